#include "deferred/world.h"

#include "common/failure.h"
#include "sample/materials.h"
#include "sample/noise.h"
#include "sample/pixels.h"
#include "sample/sample.h"

#include <glm/gtc/quaternion.hpp>

namespace talus::examples {
namespace {

constexpr int cells = 384;
constexpr float spacing = 0.125f;

template <class ValueAt>
Image overHilltop(const Hooks& hooks, const ValueAt& valueAt) {
    const auto inMetres = [&](IVec2 at) { return valueAt(spacing * Vec2(at - cells / 2)); };
    return orThrow(toImage(generate(IVec2(cells + 1), hooks, inMetres), hooks));
}

float bareness(Vec2 place) {
    return ramp(0.25f, 0.9f, fractalNoise(place / 4.0f, {.seed = 7, .gain = 0.7f}));
}

World makeHilltop(const Hooks& hooks) {
    const HeightMap heights = orThrow(
        HeightMap::create(overHilltop(hooks, hilltopHeight), {.spacing = DVec2(spacing)}, hooks));
    const Materials materials = orThrow(makeMaterials(hooks));
    Layer soil = tinted(materials.sand, "soil", {0.42f, 0.4f, 0.3f});
    soil.mask = orThrow(Mask::create(overHilltop(hooks, bareness), {}, hooks));

    Terrain hilltop = orThrow(Terrain::create(heights, {}, hooks));
    orThrow(hilltop.addLayer(materials.grass));
    orThrow(hilltop.addLayer(soil));
    const LayerId scorched =
        orThrow(hilltop.addLayer(tinted(materials.sand, "scorched", {0.06f, 0.06f, 0.07f})));
    return {{hilltop}, scorched};
}

/// The sample, with its best view along -Z from the origin.
Terrain makeMountains(const Hooks& hooks) {
    Terrain mountains = orThrow(makeSample(hooks));
    const glm::dquat turn = glm::angleAxis(glm::radians(82.0), DVec3(0, 1, 0));
    orThrow(mountains.setTransform({.position = turn * -sampleViewpoint().eye, .rotation = turn}));
    return mountains;
}

} // namespace

// Uneven, and level up to a brow that hides the map's far edge.
float hilltopHeight(Vec2 place) {
    const float beyond = std::max(-place.y - 5, 0.0f);
    return 0.35f * fractalNoise(place / 6.0f, {.seed = 2}) - 0.03f * beyond * beyond;
}

Box World::bounds() const {
    Box all = hilltop().bounds();
    for (const Terrain& terrain : terrains)
        all = {glm::min(all.low, terrain.bounds().low), glm::max(all.high, terrain.bounds().high)};
    all.high.y += 3; // For the boulders.
    return all;
}

World makeWorld(bool withMountains, const Hooks& hooks) {
    World world = makeHilltop(hooks);
    if (withMountains)
        world.terrains.push_back(makeMountains(hooks));
    return world;
}

} // namespace talus::examples
