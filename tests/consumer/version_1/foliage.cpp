// Foliage layers and their instances.

#include "host.h"

#include <talus/foliage.h>
#include <talus/scatter.h>

namespace host {
namespace {

static_assert(FoliageLayer::densityLimit >= 1000 && FoliageLayer::meshLimit >= 8 &&
              FoliageLayer::inRangeLimit >= 1U << 24U);
static_assert(Terrain::foliageLimit >= 4096 && scatterLimit >= 1U << 25U);

const Box area{DVec3(-5), DVec3(5)};

FoliageLayer bushes(LayerId ground) {
    const FoliageMesh distant{.mesh = triangle(), .layers = {{}}, .from = 20, .rounding = 0.5f};
    return {.name = "bushes",
            .userValue = 4,
            .density = 1,
            .densityMap = take(Mask::even({4, 4}, 1)),
            .growsOn = ground,
            .slope = Range{.low = 0, .high = 45},
            .altitude = {},
            .roadClearance = 2.0f,
            .seed = 7,
            .placementVersion = 1,
            .scale = {2, 2},
            .yawJitter = 90,
            .tiltJitter = 0,
            .alignment = 0,
            .offset = -0.25f,
            .drawn = true,
            .meshes = {take(foliageCards(evenImage(255, 4), 1.5f, 2)), distant},
            .drawDistance = 60,
            .minDistance = 1,
            .castsShadows = false,
            .sway = 0.5f,
            .tintJitter = 0.2f};
}

std::vector<FoliageInstance> instancesOf(const Terrain& terrain, FoliageId id) {
    std::vector<FoliageInstance> instances;
    REQUIRE(take(scatter(terrain, id, area, instances, Loading::Never)) == QueryStatus::Hit);
    return instances;
}

} // namespace

void useFoliage() {
    Terrain terrain = grassyRamp();
    const FoliageLayer layer = bushes(terrain.layerId(0));
    const FoliageId id = take(terrain.addFoliage({.drawn = false}));
    take(terrain.setFoliage(0, layer));
    REQUIRE(terrain.foliageCount() == 1 && terrain.foliageId(0) == id &&
            terrain.findFoliage(id) == 0U);
    REQUIRE(terrain.foliage(0) == layer && layer.meshes[0] != layer.meshes[1] &&
            layer.scale != Range{});
    REQUIRE(drawDistanceOf(layer) == 60 && isNear(expectedInstances(terrain, id, area), 100, 1));

    const std::vector<FoliageInstance> grown = instancesOf(terrain, id);
    const FoliageInstance& one = grown[0];
    REQUIRE(isNear(one.position.y, 7.5 + one.position.x / 2) && isNear(one.up, {0, 1, 0}, 0.001));
    REQUIRE(one.scale == 2 && one.yaw >= 0 && one.yaw <= 360);
    REQUIRE(transformOf(one, Space::RightHandedYUp).position == one.position);

    take(terrain.removeInstance(id, one.id));
    const InstanceId placed = take(terrain.placeInstance(id, {1, 0, 2}, 90, 3));
    const FoliageEdits edits{
        .removed = {one.id},
        .placed = {PlacedInstance{.id = placed, .place = {1, 2}, .yaw = 90, .scale = 3}},
        .everPlaced = 1};
    REQUIRE(take(terrain.foliageEdits(id)) == edits && instancesOf(terrain, id) != grown);
    take(terrain.setFoliageEdits(id, {}));
    REQUIRE(instancesOf(terrain, id) == grown);
    take(terrain.removeFoliage(0));
    REQUIRE(!terrain.findFoliage(id));
}

} // namespace host
