// The keys of a terrain that is a height map.

#include "base/internals.h"
#include "base/spaces.h"
#include "io/grids/height_steps.h"
#include "io/scenes/writer/scene_writer.h"
#include "io/text_file.h"

namespace talus::io {
namespace {

/// Whether its name leads a reader, which takes the first of that name, to this layer.
bool isFoundByName(const Terrain& terrain, std::size_t index) {
    const std::string name = markingBadUtf8(terrain.layer(index).name);
    for (std::size_t earlier = 0; earlier < index; ++earlier) {
        if (markingBadUtf8(terrain.layer(earlier).name) == name) {
            return false;
        }
    }
    return !name.empty();
}

} // namespace

void SceneWriter::add(const Terrain& terrain) {
    const Result<TerrainSources> found = sourcesOf(terrain);
    if (!folder_.check(found)) {
        return;
    }
    const TerrainSources& sources = *found;
    startTerrain();
    addHeights(terrain.baseHeightMap());
    addTransform(terrain.transform(), terrain.space());
    toml_.set("height_blend", terrain.heightBlend(), 0.5f);
    addMaps(sources);
    if (terrain.layerCount() == 0) {
        toml_.set("layer", std::vector<int>());
    }
    addLod(sources.lod);
    for (std::size_t index = 0; index < terrain.layerCount(); ++index) {
        addLayer(terrain.layer(index), index, sources);
    }
    for (const ModifierId& id : terrain.modifiers()) {
        addModifier(terrain.modifier(id).value_or(HeightModifier{}));
    }
    for (const RoadId& id : terrain.roads()) {
        addRoad(terrain.road(id).value_or(Road{}), terrain);
    }
    for (std::size_t index = 0; index < terrain.foliageCount(); ++index) {
        addFoliage(terrain, index);
    }
}

SceneWriter::WrittenHeights SceneWriter::writeHeights(const HeightMap& map) {
    const Result<HeightSurvey> found = survey(map, folder_.hooks());
    if (!folder_.check(found)) {
        return {};
    }
    const HeightRange range = map.range();
    const bool holdsMetres = range.low == 0 && range.high == 1;
    if (found->isOnSteps && found->missing == 0) {
        return {folder_.add("heights", ".png", [&] { return rowsInSteps(map, range, true); })};
    }
    if (!holdsMetres) {
        lose("the heights are kept exactly, as metres, but their nominal range of ", range.low,
             " to ", range.high, " is not");
    }
    return {folder_.add("heights", ".r32", [&] { return rowsInMetres(map); }), true};
}

void SceneWriter::addHeights(const HeightMap& map) {
    const auto [written, isNew] = heights_.try_emplace(Internals::of(map).get());
    if (isNew) {
        written->second = writeHeights(map);
    }
    const auto& [path, isFloat] = written->second;
    const HeightRange range = isFloat ? HeightRange{} : map.range();
    toml_.set("heightmap", path);
    if (isFloat) {
        toml_.set("raw_size", map.samples());
    }
    toml_.set("spacing", map.spacing());
    toml_.set("height_range", DVec2(range.low, range.high));
}

void SceneWriter::addMaps(const TerrainSources& sources) {
    toml_.set("paint_density", sources.paintDensity, 0);
    toml_.set("base_layer", static_cast<int>(sources.baseLayer), 0);
    std::vector<std::string> blendMaps;
    blendMaps.reserve(sources.blendMaps.size());
    for (const Image& map : sources.blendMaps) {
        blendMaps.push_back(folder_.add("blend", map).value_or(""));
    }
    toml_.set("blend_maps", blendMaps, {});
    if (const Image& words = sources.controlMap; !words.empty()) {
        toml_.set("control_map", folder_.add("control", ".u32", [&] { return words.rows(); }));
        toml_.set("control_map_size", words.size());
    }
    if (!sources.weights.empty()) {
        lose("the blend maps or the control map no longer fit the layers, so the same weights are "
             "kept as weight maps");
    }
    toml_.set("color_map", folder_.add("color_map", sources.colorMap));
    toml_.set("holes", folder_.add("holes", sources.holes));
}

void SceneWriter::addLod(const LodSettings& lod) {
    const LodSettings usual;
    if (lod == usual) {
        return;
    }
    toml_.table("[terrain.lod]");
    toml_.set("resolution", lod.resolution, usual.resolution);
    toml_.set("root_grid_size", lod.rootGridSize, usual.rootGridSize);
    toml_.set("levels", lod.levels, usual.levels);
    toml_.set("ranges", lod.ranges, usual.ranges);
    toml_.set("node_budget", lod.nodeBudget, usual.nodeBudget);
}

void SceneWriter::addLayer(const Layer& layer, std::size_t index, const TerrainSources& sources) {
    toml_.table("[[terrain.layer]]");
    addName(layer.name, sentence("layer ", index));
    toml_.set("user_value", layer.userValue, 0);
    addMaterial(layer.material);
    addTiling(layer.tiling, {});
    const Mask& weight = sources.weights.empty() ? layer.weight : sources.weights[index];
    toml_.set("weight", folder_.add("weight", weight));
    toml_.set("mask", folder_.add("mask", layer.mask));
    toml_.set("paint", folder_.add("paint", sources.paint[index]));
    addRule("slope", layer.slope, std::nullopt);
    addRule("altitude", layer.altitude, sources.altitudeSoftness);
}

void SceneWriter::addRule(const std::string& key, const std::optional<Rule>& rule,
                          std::optional<float> usualSoftness) {
    if (rule) {
        toml_.set(key, Vec2(rule->low, rule->high));
        toml_.set(key + "_softness", rule->softness ? rule->softness : usualSoftness);
    }
}

void SceneWriter::addModifier(const HeightModifier& modifier) {
    toml_.table("[[terrain.modifier]]");
    toml_.set("image", folder_.addShared("modifier", modifier.image));
    toml_.set("position", modifier.position);
    toml_.set("scale", modifier.scale);
}

void SceneWriter::addRoad(const Road& road, const Terrain& terrain) {
    std::vector<DVec3> points;
    std::vector<double> banking;
    for (const RoadPoint& point : road.points) {
        points.push_back(fromSpace(point.position, terrain.space()));
        banking.push_back(point.banking);
    }
    toml_.table("[[terrain.road]]");
    toml_.set("points", points);
    toml_.set("banking", banking, std::vector(banking.size(), 0.0));
    toml_.set("width", road.width);
    toml_.set("falloff", road.falloff);
    if (road.layer) {
        addLayerChoice(*road.layer, terrain);
    }
}

bool SceneWriter::addLayerChoice(LayerId id, const Terrain& terrain) {
    const std::optional<std::size_t> layer = terrain.findLayer(id);
    if (layer && isFoundByName(terrain, *layer)) {
        toml_.set("layer", terrain.layer(*layer).name);
    } else if (layer) {
        toml_.set("layer_index", static_cast<int>(*layer));
    }
    return layer.has_value();
}

} // namespace talus::io
