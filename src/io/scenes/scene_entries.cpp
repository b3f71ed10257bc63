// The keys of the scene file. docs/files.md describes each.

#include "io/scenes/scene_entries.h"

#include "base/rotations.h"
#include "io/scenes/foliage_entries.h"
#include "io/scenes/layer_entries.h"

#include <glm/ext/matrix_transform.hpp>

#include <tuple>

namespace talus::io {
namespace {

std::optional<NumberEntry> readNumberEntry(SceneSection& section, std::string_view key) {
    const std::optional<double> value = section.number(key);
    return value ? std::optional(NumberEntry{*value, section.line(key)}) : std::nullopt;
}

ModifierEntry readModifier(SceneSection& section) {
    ModifierEntry entry{.line = section.line()};
    set(entry.image, section.file("image"));
    set(entry.modifier.position, section.pair("position", Numbers::Whole));
    set(entry.modifier.scale, section.number("scale"));
    section.refuseUnknownKeys();
    section.require("image");
    return entry;
}

std::vector<RoadPoint> readRoadPoints(SceneSection& section) {
    std::vector<RoadPoint> points;
    for (const DVec3& position : section.tripleList("points")) {
        points.push_back({position});
    }
    const std::vector<double> banking = section.numberList("banking");
    if (banking.size() == 1 || banking.size() == points.size()) {
        for (std::size_t i = 0; i < points.size(); ++i) {
            points[i].banking = banking[i % banking.size()];
        }
    } else if (section.has("banking") && section.has("points")) {
        section.mustBe("banking", "a number, or a list with one for each of the " +
                                      std::to_string(points.size()) + " points");
    }
    return points;
}

RoadEntry readRoad(SceneSection& section, std::span<const LayerEntry> layers) {
    RoadEntry entry{.line = section.line()};
    entry.road.points = readRoadPoints(section);
    set(entry.road.width, section.number("width", Numbers::NotNegative));
    set(entry.road.falloff, section.number("falloff", Numbers::NotNegative));
    entry.layer = readLayerChoice(section, layers);
    section.refuseUnknownKeys();
    section.require("points");
    return entry;
}

LodSettings readLod(SceneSection& section) {
    LodSettings lod;
    set(lod.resolution, section.number("resolution", Numbers::Count));
    set(lod.rootGridSize, section.number("root_grid_size", Numbers::Count));
    set(lod.levels, section.number("levels", Numbers::Count));
    lod.ranges = section.numberList("ranges");
    set(lod.nodeBudget, section.unsignedInteger("node_budget"));
    section.refuseUnknownKeys();
    return lod;
}

HeightFileDesc readHeightFileDesc(SceneSection& section) {
    HeightFileDesc desc;
    desc.spacing = section.numberOrPair("spacing", Numbers::Positive);
    desc.size = section.numberOrPair("size", Numbers::Positive);
    section.refuseBoth("spacing", "size");

    if (const std::optional<DVec2> range = section.pair("height_range")) {
        desc.range = HeightRange{range->x, range->y};
    }
    if (const std::optional<double> span = section.number("height_scaling")) {
        desc.range = HeightRange::centered(*span);
    }
    section.refuseBoth("height_range", "height_scaling");

    desc.nodata = section.number("nodata", Numbers::Any);
    set(desc.fillVoids, section.boolean("fill_voids"));
    desc.encoding =
        section.choice<HeightEncoding>("encoding", {{"terrain-rgb", HeightEncoding::TerrainRgb},
                                                    {"terrarium", HeightEncoding::Terrarium}});
    set(desc.rawSize, section.pair("raw_size", Numbers::Count));
    desc.rawType = section.choice<SampleType>("raw_type", {{"u8", SampleType::UInt8},
                                                           {"u16", SampleType::UInt16},
                                                           {"i16", SampleType::Int16},
                                                           {"f32", SampleType::Float32}});
    set(desc.bigEndian, section.boolean("big_endian"));
    return desc;
}

TileLayout readTileLayout(SceneSection& section) {
    TileLayout layout;
    if (const std::optional<double> overlap = section.number("tile_overlap", Numbers::Count)) {
        layout.overlap = static_cast<int>(*overlap);
    }
    layout.rows = section.choice<TileRows>(
        "tile_rows", {{"top-first", TileRows::TopFirst}, {"bottom-first", TileRows::BottomFirst}});
    return layout;
}

Transform readTransform(SceneSection& section) {
    Transform transform;
    set(transform.position, section.triple("position"));
    if (const std::optional<DVec3> degrees = section.triple("rotation")) {
        const DVec3 angles = glm::radians(*degrees);
        DMat4 turn = glm::rotate(DMat4(1), angles.y, DVec3(0, 1, 0));
        turn = glm::rotate(turn, angles.x, DVec3(1, 0, 0));
        turn = glm::rotate(turn, angles.z, DVec3(0, 0, 1));
        transform.rotation = rotationOf(DMat3(turn));
    }
    if (const std::vector<double> parts = section.numberList("quaternion"); parts.size() == 4) {
        Rotation& turn = transform.rotation;
        std::tie(turn.x, turn.y, turn.z, turn.w) = std::tie(parts[0], parts[1], parts[2], parts[3]);
    } else if (section.has("quaternion")) {
        section.mustBe("quaternion", "four numbers, [x, y, z, w]");
    }
    section.refuseBoth("rotation", "quaternion");
    set(transform.scale, section.numberOrTriple("scale", Numbers::NonZero));
    return transform;
}

HeightMapEntry readHeightMapEntry(SceneSection& section) {
    section.refuseAsOnlyFor("a mesh", {"crease_angle", "mesh_origin"});
    HeightMapEntry entry;
    set(entry.heightMap, section.file("heightmap"));
    entry.heights = readHeightFileDesc(section);
    entry.tiles = readTileLayout(section);
    entry.transform = readTransform(section);
    entry.heightBlend = readNumberEntry(section, "height_blend");
    entry.paintDensity = readNumberEntry(section, "paint_density");
    entry.blendMaps = section.fileList("blend_maps");
    entry.controlMap = section.file("control_map");
    set(entry.controlMapSize, section.pair("control_map_size", Numbers::Count));
    entry.colorMap = section.file("color_map");
    entry.holes = section.file("holes");
    std::optional<SceneSection> lod = section.section("lod");
    std::vector<SceneSection> layers = section.sectionList("layer");
    std::vector<SceneSection> modifiers = section.sectionList("modifier");
    std::vector<SceneSection> roads = section.sectionList("road");
    std::vector<SceneSection> foliage = section.sectionList("foliage");
    set(entry.baseLayer, readLayerIndex(section, "base_layer", layers.size()));
    section.refuseUnknownKeys();
    section.refuseAlone("control_map_size", "control_map");
    if (!section.has("heightmap")) {
        section.report().fail(
            section.line(),
            {ErrorCode::InvalidArgument, R"(the terrain has no "heightmap", "mesh" or "world")"});
    }

    entry.lodLine = section.line("lod");
    if (lod) {
        entry.lod = readLod(*lod);
    }
    for (SceneSection& layer : layers) {
        entry.layers.push_back(readLayer(layer));
    }
    if (!section.has("layer")) {
        entry.layers.push_back({.line = section.line()});
    }
    for (SceneSection& modifier : modifiers) {
        entry.modifiers.push_back(readModifier(modifier));
    }
    for (SceneSection& road : roads) {
        entry.roads.push_back(readRoad(road, entry.layers));
    }
    for (SceneSection& layer : foliage) {
        entry.foliage.push_back(readFoliage(layer, entry.layers));
    }
    return entry;
}

MeshEntry readMeshEntry(SceneSection& section, const FileName& mesh) {
    section.refuseBoth("heightmap", "mesh");
    section.refuseAsOnlyFor("a height map", {"spacing",        "size",         "height_range",
                                             "height_scaling", "nodata",       "raw_size",
                                             "raw_type",       "big_endian",   "encoding",
                                             "fill_voids",     "height_blend", "paint_density",
                                             "blend_maps",     "control_map",  "color_map",
                                             "holes",          "lod",          "modifier",
                                             "road",           "base_layer",   "control_map_size",
                                             "tile_overlap",   "tile_rows",    "foliage"});
    MeshEntry entry{.mesh = mesh, .transform = readTransform(section)};
    set(entry.desc.creaseAngle, section.number("crease_angle"));
    set(entry.origin, section.triple("mesh_origin"));
    std::vector<SceneSection> layers = section.sectionList("layer");
    section.refuseUnknownKeys();
    entry.layers = readMeshLayers(layers);
    return entry;
}

WorldEntry readWorldEntry(SceneSection& section, const FileName& world) {
    section.refuseBoth("heightmap", "world");
    section.refuseBoth("mesh", "world");
    section.refuseAsOnlyFor("a height map or a mesh, as a world has its own",
                            {"spacing", "size", "height_range", "height_scaling", "height_blend",
                             "blend_maps", "control_map", "color_map", "holes", "lod", "layer",
                             "modifier", "road", "foliage"});
    const WorldEntry entry{world, readTransform(section)};
    section.refuseUnknownKeys();
    return entry;
}

TerrainEntry readTerrain(SceneSection& section) {
    if (const std::optional<FileName> world = section.file("world")) {
        return readWorldEntry(section, *world);
    }
    if (const std::optional<FileName> mesh = section.file("mesh")) {
        return readMeshEntry(section, *mesh);
    }
    return readHeightMapEntry(section);
}

} // namespace

std::vector<TerrainEntry> readTerrainEntries(const TomlValue& root, SceneReport& report) {
    SceneSection scene(root, "", report);
    std::vector<SceneSection> terrains = scene.sectionList("terrain");
    scene.refuseUnknownKeys();
    if (terrains.empty()) {
        report.fail(1, {ErrorCode::InvalidArgument, "the scene has no [[terrain]]"});
    }

    std::vector<TerrainEntry> entries;
    entries.reserve(terrains.size());
    for (SceneSection& terrain : terrains) {
        entries.push_back(readTerrain(terrain));
    }
    return entries;
}

} // namespace talus::io
