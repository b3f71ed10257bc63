#include "io/scenes/foliage_entries.h"

#include "base/errors.h"
#include "io/scenes/layer_entries.h"
#include "io/scenes/scene_names.h"

namespace talus::io {
namespace {

std::optional<Range> asRange(SceneSection& section, std::string_view key,
                             const std::optional<DVec2>& ends) {
    if (ends && !(ends->x <= ends->y)) {
        section.mustBe(key, sentence("[low, high], but it is [", ends->x, ", ", ends->y, "]"));
        return std::nullopt;
    }
    return ends ? std::optional(Range{Vec2(*ends).x, Vec2(*ends).y}) : std::nullopt;
}

void readGrowth(SceneSection& section, FoliageLayer& layer) {
    set(layer.density, section.number("density", Numbers::NotNegative));
    if (layer.density > FoliageLayer::densityLimit) {
        section.report().fail(section.line("density"),
                              overLimit(R"("density" may be at most )", FoliageLayer::densityLimit,
                                        " instances a square metre, but it is ", layer.density));
    }
    set(layer.slope, asRange(section, "slope", section.pair("slope", Numbers::Any)));
    set(layer.altitude, asRange(section, "altitude", section.pair("altitude", Numbers::Any)));
    set(layer.scale, asRange(section, "scale", section.numberOrPair("scale", Numbers::Positive)));
    if (const std::optional<double> clearance = section.number("road_clearance")) {
        layer.roadClearance = static_cast<float>(*clearance);
    }
    if (section.boolean("on_roads").value_or(false)) {
        layer.roadClearance.reset();
        section.refuseBoth("road_clearance", "on_roads");
    }
    set(layer.seed, section.unsignedInteger("seed", UINT32_MAX));
    set(layer.placementVersion, section.unsignedInteger("placement_version", UINT32_MAX));
}

/// Asks for the last of the table's keys, and refuses the rest.
FoliageMeshEntry readFoliageMesh(SceneSection& section) {
    FoliageMeshEntry entry;
    set(entry.model.mesh, section.file("mesh"));
    set(entry.model.desc.creaseAngle, section.number("crease_angle"));
    set(entry.model.origin, section.triple("mesh_origin"));
    CardsEntry cards;
    set(cards.image, section.file("card"));
    set(cards.height, section.number("card_height", Numbers::Positive));
    set(cards.count, section.number("card_count", Numbers::Count));
    if (section.has("card")) {
        entry.cards = cards;
    }
    set(entry.tint, section.triple("tint", Numbers::NotNegative));
    entry.alphaCutoff = section.number("alpha_cutoff");
    entry.rounding = section.number("rounding");
    std::vector<SceneSection> materials = section.sectionList("material");
    section.refuseUnknownKeys();

    section.refuseBoth("mesh", "card");
    for (const char* key : {"crease_angle", "mesh_origin", "material"}) {
        section.refuseAlone(key, "mesh");
    }
    section.refuseAlone("card_height", "card");
    section.refuseAlone("card_count", "card");
    entry.model.layers = readMeshLayers(materials);
    return entry;
}

bool namesMesh(const SceneSection& section) {
    return section.has("mesh") || section.has("card");
}

void requireMesh(SceneSection& section) {
    if (!namesMesh(section)) {
        section.report().fail(section.line(), invalid(R"(the foliage has no "mesh" or "card")"));
    }
}

FoliageMeshEntry readFartherMesh(SceneSection& section) {
    const std::optional<double> from = section.number("from", Numbers::Positive);
    FoliageMeshEntry entry = readFoliageMesh(section);
    set(entry.from, from);
    requireMesh(section);
    section.require("from");
    return entry;
}

PlacedInstance readPlaced(SceneSection& section) {
    PlacedInstance instance;
    set(instance.id, section.unsignedInteger("id"));
    set(instance.place, section.pair("position"));
    set(instance.yaw, section.number("yaw"));
    set(instance.scale, section.number("scale", Numbers::Positive));
    section.refuseUnknownKeys();
    section.require("position");
    return instance;
}

} // namespace

FoliageLayerEntry readFoliage(SceneSection& section, std::span<const LayerEntry> layers) {
    FoliageLayerEntry entry{.line = section.line()};
    FoliageLayer& layer = entry.layer;
    set(layer.name, section.text("name"));
    set(layer.userValue, section.unsignedInteger("user_value"));
    readGrowth(section, layer);
    entry.densityMap = readMask(section, "density_map");
    entry.growsOn = readLayerChoice(section, layers);
    for (const auto& [key, amount] : foliageAmountKeys) {
        set(layer.*amount, section.number(key));
    }
    set(layer.drawn, section.boolean("drawn"));
    layer.drawDistance = section.number("draw_distance", Numbers::NotNegative);
    set(layer.castsShadows, section.boolean("casts_shadows"));

    for (const std::uint64_t id : section.unsignedIntegerList("removed")) {
        entry.edits.removed.push_back(InstanceId{id});
    }
    set(entry.edits.everPlaced, section.unsignedInteger("ever_placed", UINT32_MAX));
    std::vector<SceneSection> placed = section.sectionList("placed");
    std::vector<SceneSection> farther = section.sectionList("lod");

    const FoliageMeshEntry nearest = readFoliageMesh(section);
    section.refuseAlone("density_map_channel", "density_map");
    if (layer.drawn || namesMesh(section) || !farther.empty()) {
        requireMesh(section);
        entry.meshes.push_back(nearest);
    }
    for (SceneSection& table : farther) {
        entry.meshes.push_back(readFartherMesh(table));
    }
    for (SceneSection& table : placed) {
        entry.edits.placed.push_back(readPlaced(table));
    }
    return entry;
}

} // namespace talus::io
