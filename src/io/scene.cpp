// Makes terrains of a scene file's entries.

#include <talus/io/scene.h>

#include "file_access.h"
#include "scene_assets.h"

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

Layer makeLayer(const LayerEntry& entry, SceneAssets& assets) {
    Layer layer = entry.layer;
    for (const MapEntry& map : entry.maps) {
        layer.material.*map.map = assets.image(map.file);
    }
    if (entry.weight) {
        layer.weight = assets.mask(*entry.weight);
    }
    if (entry.mask) {
        layer.mask = assets.mask(*entry.mask);
    }
    return layer;
}

void addSurface(Terrain& terrain, const TerrainEntry& entry, SceneAssets& assets,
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

} // namespace

Result<Scene> loadScene(std::string_view path, const SceneOptions& options) {
    const Result<std::vector<std::byte>> file = readFile(path, options.read);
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
        const std::optional<HeightMap> heights = assets.heightMap(entry.heightMap, entry.heights);
        if (!heights) {
            break;
        }
        const TerrainDesc desc{options.space, inSpace(entry.transform, options.space), entry.lod};
        Result<Terrain> terrain = Terrain::create(*heights, desc, options.read.hooks);
        if (report.check(entry.lodLine, terrain)) {
            addSurface(*terrain, entry, assets, report);
            scene.terrains.push_back(*terrain);
        }
    }
    if (report.error()) {
        return *report.error();
    }
    return scene;
}

} // namespace talus::io
