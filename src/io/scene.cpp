// Makes terrains of a scene file's entries.

#include <talus/io/scene.h>

#include "io/file_access.h"
#include "io/scene_assets.h"

#include <algorithm>

namespace talus::io {
namespace {

/// The host's coordinates of a vector that is given in Space::RightHandedYUp.
DVec3 inSpace(const DVec3& v, Space space) {
    switch (space) {
    case Space::RightHandedYUp: return v;
    case Space::LeftHandedYUp: return {v.x, v.y, -v.z};
    case Space::RightHandedZUp: return {v.x, -v.z, v.y};
    case Space::LeftHandedZUp: return {v.x, v.z, v.y};
    }
    return v;
}

Transform inSpace(const Transform& transform, Space space) {
    // In a mirrored space, the same turn goes the other way about its axis.
    const bool mirrored = space == Space::LeftHandedYUp || space == Space::LeftHandedZUp;
    Rotation rotation = transform.rotation;
    const DVec3 axis = inSpace(DVec3(rotation.x, rotation.y, rotation.z), space);
    rotation.x = mirrored ? -axis.x : axis.x;
    rotation.y = mirrored ? -axis.y : axis.y;
    rotation.z = mirrored ? -axis.z : axis.z;

    // Scales change places with their axes, but keep their signs.
    const DVec3 scale = inSpace(transform.scale, space) * inSpace(DVec3(1), space);
    return {inSpace(transform.position, space), rotation, scale};
}

void addMaps(Material& material, std::span<const MapEntry> maps, SceneAssets& assets) {
    for (const MapEntry& map : maps) {
        material.*map.map = assets.image(map.file);
    }
}

Layer makeLayer(const LayerEntry& entry, SceneAssets& assets) {
    Layer layer = entry.layer;
    addMaps(layer.material, entry.maps, assets);
    if (entry.weight) {
        layer.weight = assets.mask(*entry.weight);
    }
    if (entry.mask) {
        layer.mask = assets.mask(*entry.mask);
    }
    return layer;
}

void addSurface(Terrain& terrain, const HeightMapEntry& entry, SceneAssets& assets,
                SceneReport& report) {
    if (const std::optional<NumberEntry>& blend = entry.heightBlend) {
        report.check(blend->line, terrain.setHeightBlend(static_cast<float>(blend->value)));
    }
    if (const std::optional<NumberEntry>& density = entry.paintDensity) {
        report.check(density->line, terrain.setPaintDensity(density->value));
    }
    for (const LayerEntry& layer : entry.layers) {
        report.check(layer.line, terrain.addLayer(makeLayer(layer, assets)));
    }
    if (!entry.blendMaps.empty()) {
        std::vector<Image> maps;
        maps.reserve(entry.blendMaps.size());
        for (const FileName& file : entry.blendMaps) {
            maps.push_back(assets.image(file));
        }
        report.check(entry.blendMaps.front().line, terrain.setBlendMaps(maps));
    }
    if (const std::optional<FileName>& file = entry.controlMap) {
        const Image words = assets.controlWords(*file, terrain.heightMap().samples());
        report.check(file->line, terrain.setControlMap(words));
    }
    if (const std::optional<FileName>& file = entry.colorMap) {
        report.check(file->line, terrain.setColorMap(assets.image(*file)));
    }
    if (const std::optional<FileName>& file = entry.holes) {
        report.check(file->line, terrain.setHoles(assets.mask({*file})));
    }
}

void addModifiers(Terrain& terrain, std::span<const ModifierEntry> entries, SceneAssets& assets,
                  SceneReport& report) {
    for (const ModifierEntry& entry : entries) {
        HeightModifier modifier = entry.modifier;
        modifier.image = assets.image(entry.image);
        report.check(entry.line, terrain.addModifier(modifier));
    }
}

void addRoads(Terrain& terrain, std::span<const RoadEntry> entries, SceneReport& report) {
    for (const RoadEntry& entry : entries) {
        if (report.error()) {
            return; // Its layer may be missing.
        }
        Road road = entry.road;
        for (RoadPoint& point : road.points) {
            point.position = inSpace(point.position, terrain.space());
        }
        if (entry.layer) {
            road.layer = terrain.layerId(*entry.layer);
        }
        report.check(entry.line, terrain.addRoad(road));
    }
}

void addTerrain(Scene& scene, const HeightMapEntry& entry, const SceneOptions& options,
                SceneAssets& assets, SceneReport& report) {
    const std::optional<HeightMap> heights = assets.heightMap(entry.heightMap, entry.heights);
    if (!heights) {
        return;
    }
    const TerrainDesc desc{options.space, inSpace(entry.transform, options.space), entry.lod};
    Result<Terrain> terrain = Terrain::create(*heights, desc, options.read.hooks);
    if (report.check(entry.lodLine, terrain)) {
        addSurface(*terrain, entry, assets, report);
        addModifiers(*terrain, entry.modifiers, assets, report);
        addRoads(*terrain, entry.roads, report);
        scene.terrains.push_back(*terrain);
        scene.order.push_back(TerrainKind::HeightMap);
    }
}

Error noSuchMaterial(const std::string& name, std::span<const std::string> materials) {
    std::string names;
    for (const std::string& material : materials) {
        names += (names.empty() ? "" : ", ") +
                 (material.empty() ? "one with no name" : inQuotes(material));
    }
    return {ErrorCode::InvalidArgument,
            "the mesh has no material " + inQuotes(name) + "; it has " + names};
}

void replaceMaterials(MeshTerrain& terrain, std::span<const MeshLayerEntry> entries,
                      SceneAssets& assets, SceneReport& report) {
    const std::vector<std::string>& materials = terrain.mesh().desc().slots;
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
                layer.twoSided = entry.twoSided.value_or(terrain.layers()[slot].twoSided);
                report.check(entry.line, terrain.setLayer(slot, layer));
            }
        }
    }
}

void addTerrain(Scene& scene, const MeshEntry& entry, const SceneOptions& options,
                SceneAssets& assets, SceneReport& report) {
    const std::optional<Model> model = assets.model(entry.mesh, entry.desc);
    if (!model) {
        return;
    }
    Result<MeshTerrain> terrain = MeshTerrain::create(
        model->mesh, {options.space, inSpace(entry.transform, options.space), model->layers});
    if (report.check(entry.mesh.line, terrain)) {
        replaceMaterials(*terrain, entry.layers, assets, report);
        scene.meshTerrains.push_back(*terrain);
        scene.order.push_back(TerrainKind::Mesh);
    }
}

} // namespace

Result<Scene> loadScene(const Source& source, const SceneOptions& options) {
    const std::string_view path = source.path;
    const Result<std::vector<std::byte>> file = readFile(source, options.read);
    if (!file) {
        return inFile(path, file.error());
    }
    const Result<TomlValue> root = parseToml(asText(*file), path);
    if (!root) {
        return root.error();
    }

    // All keys are checked first, so that a slip in the last line is not found after a long load.
    SceneReport report(path, options.read.hooks);
    const std::vector<TerrainEntry> entries = readTerrainEntries(*root, report);

    SceneAssets assets(path, options.read, report);
    Scene scene;
    for (const TerrainEntry& entry : entries) {
        std::visit([&](const auto& kind) { addTerrain(scene, kind, options, assets, report); },
                   entry);
    }
    if (report.error()) {
        return *report.error();
    }
    return scene;
}

} // namespace talus::io
