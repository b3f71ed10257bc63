#include "io/scenes/scene_materials.h"

#include "io/file_access.h"

#include <algorithm>

namespace talus::io {
namespace {

Error noSuchMaterial(const std::string& name, std::span<const std::string> materials) {
    std::string names;
    for (const std::string& material : materials) {
        names += (names.empty() ? "" : ", ") +
                 (material.empty() ? "one with no name" : inQuotes(material));
    }
    return {ErrorCode::InvalidArgument,
            "the mesh has no material " + inQuotes(name) + "; it has " + names};
}

} // namespace

void addMaps(Material& material, std::span<const MapEntry> maps, SceneAssets& assets) {
    for (const MapEntry& map : maps) {
        material.*map.map = assets.image(map.file);
    }
}

void replaceMaterials(MeshTerrain& terrain, std::span<const MeshLayerEntry> entries,
                      SceneAssets& assets, SceneReport& report) {
    const std::vector<std::string>& materials = terrain.mesh().desc().slotNames;
    for (const MeshLayerEntry& entry : entries) {
        if (!entry.name.empty() && std::ranges::count(materials, entry.name) == 0) {
            report.fail(entry.line, noSuchMaterial(entry.name, materials));
        }
        MeshLayer layer = entry.layer;
        addMaps(layer.material, entry.maps, assets);
        for (std::size_t slot = 0; slot < materials.size(); ++slot) {
            const bool isNamed =
                std::ranges::count(entries, materials[slot], &MeshLayerEntry::name) > 0;
            if (entry.name == (isNamed ? materials[slot] : "")) {
                const MeshLayer& own = terrain.layers()[slot];
                layer.twoSided = entry.twoSided.value_or(own.twoSided);
                layer.alphaCutoff = entry.alphaCutoff.value_or(own.alphaCutoff);
                report.check(entry.line, terrain.setLayer(slot, layer));
            }
        }
    }
}

} // namespace talus::io
