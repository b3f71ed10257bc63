// Makes terrains of a scene file's entries.

#include <talus/io/scene.h>

#include "base/errors.h"
#include "base/rotations.h"
#include "base/spaces.h"
#include "io/nesting.h"
#include "io/scenes/scene_foliage.h"
#include "io/scenes/scene_materials.h"
#include "io/text_file.h"

#include <algorithm>
#include <limits>

namespace talus::io {
namespace {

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

void addLayers(Terrain& terrain, const HeightMapEntry& entry, SceneAssets& assets,
               SceneReport& report) {
    // The first that a terrain gets is its base, wherever the others go.
    std::vector<Layer> layers;
    layers.reserve(entry.layers.size());
    for (const LayerEntry& layer : entry.layers) {
        layers.push_back(makeLayer(layer, assets));
    }
    if (!layers.empty()) {
        report.check(entry.layers[entry.baseLayer].line, terrain.addLayer(layers[entry.baseLayer]));
    }
    for (std::size_t index = 0; index < layers.size() && !report.error(); ++index) {
        if (index != entry.baseLayer) {
            report.check(entry.layers[index].line, terrain.insertLayer(index, layers[index]));
        }
    }
}

Result<> writeWholePaint(Terrain& terrain, LayerId layer, const Image& paint) {
    const IVec2 size = terrain.paintSize();
    if (paint.size() != size) {
        return invalid("the paint is ", paint.size(), ", but the terrain's paint grid is ", size);
    }
    constexpr int rowsAtOnce = 64;
    std::vector<float> values;
    for (int top = 0; top < size.y; top += rowsAtOnce) {
        const Rect band{{0, top}, {size.x, std::min(rowsAtOnce, size.y - top)}};
        values.clear();
        forEachIn(band, [&](IVec2 texel) { values.push_back(paint.pixel(texel).r); });
        TALUS_TRY(terrain.writePaint(layer, band, values));
    }
    return {};
}

Result<> addBrushedPaint(Terrain& terrain, LayerId layer, const Image& paint, const Hooks& hooks) {
    if (paint.size() == terrain.paintSize()) {
        return writeWholePaint(terrain, layer, paint);
    }
    // Paint keeps the grid that it was brushed on. A mask of its size brings that grid about.
    const Result<Mask> mask = Mask::create(paint, Channel::Red, hooks);
    TALUS_TRY(mask);
    TALUS_TRY(terrain.insertLayer(0, {.mask = *mask}));
    TALUS_TRY(writeWholePaint(terrain, layer, paint));
    return terrain.removeLayer(0);
}

void addPaint(Terrain& terrain, std::span<const LayerEntry> layers, const Hooks& hooks,
              SceneAssets& assets, SceneReport& report) {
    for (std::size_t index = 0; index < layers.size(); ++index) {
        const std::optional<FileName>& file = layers[index].paint;
        if (const Image paint = file ? assets.image(*file) : Image(); file && !report.error()) {
            report.check(file->line,
                         addBrushedPaint(terrain, terrain.layerId(index), paint, hooks));
        }
    }
}

void addSurface(Terrain& terrain, const HeightMapEntry& entry, SceneAssets& assets,
                SceneReport& report) {
    if (const std::optional<NumberEntry>& blend = entry.heightBlend) {
        report.check(blend->line, terrain.setHeightBlend(static_cast<float>(blend->value)));
    }
    if (const std::optional<NumberEntry>& density = entry.paintDensity) {
        report.check(density->line, terrain.setPaintDensity(density->value));
    }
    addLayers(terrain, entry, assets, report);
    if (!entry.blendMaps.empty()) {
        std::vector<Image> maps;
        maps.reserve(entry.blendMaps.size());
        for (const FileName& file : entry.blendMaps) {
            maps.push_back(assets.image(file));
        }
        report.check(entry.blendMaps.front().line, terrain.setBlendMaps(maps));
    }
    if (const std::optional<FileName>& file = entry.controlMap) {
        const Image words = assets.controlWords(
            *file, entry.controlMapSize.value_or(terrain.heightMap().samples()));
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
        if (report.error()) {
            return;
        }
        HeightModifier modifier = entry.modifier;
        modifier.image = assets.image(entry.image);
        report.check(entry.line, terrain.addModifier(modifier));
    }
}

void addRoads(Terrain& terrain, std::span<const RoadEntry> entries, SceneReport& report) {
    for (const RoadEntry& entry : entries) {
        if (report.error()) {
            return;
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
    assets.followTilesOf(entry);
    const std::optional<HeightMap> heights = assets.heightMap(entry.heightMap, entry.heights);
    if (!heights) {
        return;
    }
    const TerrainDesc desc{options.space, inSpace(entry.transform, options.space), entry.lod};
    Result<Terrain> terrain = Terrain::create(*heights, desc, options.read.hooks);
    if (report.check(entry.lodLine, terrain)) {
        addSurface(*terrain, entry, assets, report);
        addPaint(*terrain, entry.layers, options.read.hooks, assets, report);
        addModifiers(*terrain, entry.modifiers, assets, report);
        addRoads(*terrain, entry.roads, report);
        for (const FoliageLayerEntry& foliage : entry.foliage) {
            addFoliage(*terrain, foliage, assets, report);
        }
        scene.terrains.push_back(*terrain);
        scene.order.push_back(TerrainKind::HeightMap);
    }
}

void addTerrain(Scene& scene, const MeshEntry& entry, const SceneOptions& options,
                SceneAssets& assets, SceneReport& report) {
    const std::optional<Model> model = assets.model(entry.mesh, entry.desc, entry.origin);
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

/// `inner` and then `outer`, where that needs no shear.
Result<Transform> combined(const Transform& outer, const Transform& inner) {
    const auto unitOf = [](const Rotation& turn) {
        return glm::normalize(DVec4(turn.x, turn.y, turn.z, turn.w));
    };
    const DVec4 outerTurn = unitOf(outer.rotation);
    Transform result{outer.position + rotate(outerTurn, outer.scale * inner.position)};
    DMat3 axes(1);
    for (int axis = 0; axis < 3; ++axis) {
        const DVec3 stretched = outer.scale * rotate(unitOf(inner.rotation), axes[axis]);
        const double stretch = std::copysign(glm::length(stretched), outer.scale[axis]);
        result.scale[axis] = inner.scale[axis] * stretch;
        axes[axis] = rotate(outerTurn, stretched / stretch);
    }
    if (std::abs(glm::dot(axes[0], axes[1])) + std::abs(glm::dot(axes[1], axes[2])) +
            std::abs(glm::dot(axes[2], axes[0])) >
        1e-9) {
        return invalid("this scale would shear a terrain that is turned within the world");
    }
    result.rotation = rotationOf(axes);
    return result;
}

void addTerrain(Scene& scene, const WorldEntry& entry, const SceneOptions& options,
                SceneAssets& assets, SceneReport& report) {
    const Scene world = assets.world(entry.world, options.space);
    const auto addAll = [&](const auto& from, auto& to) {
        for (auto terrain : from) {
            if (entry.transform != Transform{}) {
                const Result<Transform> moved =
                    combined(inSpace(entry.transform, options.space), terrain.transform());
                report.check(entry.world.line,
                             moved ? terrain.setTransform(*moved) : moved.error());
            }
            to.push_back(terrain);
        }
    };
    addAll(world.terrains, scene.terrains);
    addAll(world.meshTerrains, scene.meshTerrains);
    scene.order.insert(scene.order.end(), world.order.begin(), world.order.end());
}

/// As TOML requires it: UTF-8, with lines that end in line feeds.
Result<std::string> readSceneText(const Source& source, const ReadOptions& options) {
    const Result<std::vector<std::byte>> file = readFile(source, options);
    Result<std::string_view> unread = file ? textIn(*file) : file.error();
    TALUS_TRY(unread);
    std::string text;
    while (!unread->empty()) {
        text += asUtf8(takeLine(*unread));
        text += unread->empty() ? "" : "\n";
    }
    TALUS_TRY(checkNesting(text, Syntax::Toml, options.limits));
    return text;
}

} // namespace

Result<Scene> loadScene(const Source& source, const SceneOptions& options) {
    const std::string_view path = source.path;
    const Result<std::string> text = readSceneText(source, options.read);
    if (!text) {
        return inFile(path, text.error());
    }
    const Result<TomlValue> root = parseToml(*text, path);
    TALUS_TRY(root);

    // All keys are checked first, so that a slip in the last line is not found after a long load.
    SceneReport report(path, static_cast<int>(std::ranges::count(*text, '\n')) + 1,
                       options.read.hooks);
    const std::vector<TerrainEntry> entries = readTerrainEntries(*root, report);

    SceneAssets assets(path, options.read, report);
    Scene scene;
    report.reach(0);
    for (const TerrainEntry& entry : entries) {
        std::visit([&](const auto& kind) { addTerrain(scene, kind, options, assets, report); },
                   entry);
    }
    report.reach(std::numeric_limits<int>::max());
    if (report.error()) {
        return *report.error();
    }
    return scene;
}

} // namespace talus::io
