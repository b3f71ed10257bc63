// The keys of a height map's foliage.

#include "io/scenes/writer/scene_writer.h"

#include <tuple>

namespace talus::io {
namespace {

struct CardKeys {
    float height = 0;
    int count = 0;
};

/// What foliageCards made it from, if nothing has changed since that a card has no key for.
std::optional<CardKeys> cardKeysOf(const FoliageMesh& mesh) {
    const TriangleMeshDesc& desc = mesh.mesh.desc();
    if (mesh.layers.size() != 1) {
        return std::nullopt;
    }
    const MeshLayer& look = mesh.layers[0];
    const CardKeys keys{desc.positions.back().y, static_cast<int>(desc.faces.size() / 2)};
    Result<FoliageMesh> cards = foliageCards(look.material.color, keys.height, keys.count);
    if (!cards) {
        return std::nullopt;
    }
    cards->layers[0].material.tint = glm::abs(look.material.tint);
    cards->layers[0].alphaCutoff = look.alphaCutoff;
    const auto partsOf = [](const TriangleMeshDesc& one) {
        return std::tie(one.positions, one.faces, one.slotNames, one.tag, one.origin);
    };
    const bool isSame = cards->layers[0] == look && partsOf(cards->mesh.desc()) == partsOf(desc);
    return isSame ? std::optional(keys) : std::nullopt;
}

Vec2 endsOf(const Range& range) {
    return {range.low, range.high};
}

} // namespace

void SceneWriter::addFoliage(const Terrain& terrain, std::size_t index) {
    const FoliageEdits edits = *terrain.foliageEdits(terrain.foliageId(index));
    const FoliageLayer& layer = terrain.foliage(index);
    const FoliageLayer usual;
    toml_.table("[[terrain.foliage]]");
    addName(layer.name, sentence("foliage ", index));
    toml_.set("user_value", layer.userValue, 0);
    addGrowth(layer, terrain, index);
    for (const auto& [key, amount] : foliageAmountKeys) {
        toml_.set(key, layer.*amount, usual.*amount);
    }
    toml_.set("drawn", layer.drawn, usual.drawn);
    toml_.set("draw_distance", layer.drawDistance);
    toml_.set("casts_shadows", layer.castsShadows, usual.castsShadows);

    std::vector<std::uint64_t> removed(edits.removed.size());
    std::ranges::transform(edits.removed, removed.begin(),
                           [](InstanceId id) { return static_cast<std::uint64_t>(id); });
    toml_.set("removed", removed, {});
    toml_.set("ever_placed", std::uint64_t{edits.everPlaced}, 0);

    for (const FoliageMesh& mesh : layer.meshes) {
        if (mesh.from > 0) {
            toml_.table("[[terrain.foliage.lod]]");
            toml_.set("from", mesh.from);
        }
        addFoliageMesh(mesh, mesh.from > 0 ? "terrain.foliage.lod" : "terrain.foliage");
    }
    for (const PlacedInstance& instance : edits.placed) {
        toml_.table("[[terrain.foliage.placed]]");
        toml_.set("id", static_cast<std::uint64_t>(instance.id));
        toml_.set("position", instance.place);
        toml_.set("yaw", instance.yaw, 0);
        toml_.set("scale", instance.scale, 1);
    }
}

void SceneWriter::addGrowth(const FoliageLayer& layer, const Terrain& terrain, std::size_t index) {
    const FoliageLayer usual;
    const bool isBarren = layer.growsOn && !addLayerChoice(*layer.growsOn, terrain);
    if (isBarren) {
        lose("foliage ", index, " grew on a layer that has been removed, so its density of ",
             layer.density, " becomes 0");
    }
    toml_.set("density", isBarren ? 0.0f : layer.density);
    toml_.set("density_map", folder_.add("density", layer.densityMap));
    toml_.set("slope", endsOf(layer.slope), endsOf(usual.slope));
    toml_.set("altitude", endsOf(layer.altitude), endsOf(usual.altitude));
    toml_.set("scale", endsOf(layer.scale), endsOf(usual.scale));
    if (layer.roadClearance != usual.roadClearance) {
        toml_.set("road_clearance", layer.roadClearance);
    }
    toml_.set("on_roads", !layer.roadClearance, false);
    toml_.set("seed", std::uint64_t{layer.seed.value_or(0)});
    toml_.set("placement_version", std::uint64_t{layer.placementVersion});
}

void SceneWriter::addFoliageMesh(const FoliageMesh& mesh, const std::string& table) {
    const std::optional<CardKeys> cards = cardKeysOf(mesh);
    toml_.set("rounding", mesh.rounding, cards ? 1.0f : 0.0f);
    if (!cards) {
        addMeshLayers("[[" + table + ".material]]", addMesh(mesh.mesh), mesh.layers);
        return;
    }
    const MeshLayer& look = mesh.layers[0];
    toml_.set("card", folder_.addShared("card", look.material.color));
    toml_.set("card_height", cards->height);
    toml_.set("card_count", cards->count);
    toml_.set("tint", look.material.tint, Vec3(1));
    toml_.set("alpha_cutoff", look.alphaCutoff);
}

} // namespace talus::io
