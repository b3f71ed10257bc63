#include "sample/landscape.h"

#include "sample/erosion.h"
#include "sample/noise.h"

#include <glm/geometric.hpp>

namespace talus::examples {
namespace {

float steepnessAt(const Field& heights, IVec2 at) {
    return glm::length(gradient(heights, at)) / cellSize(heights);
}

/// max(value, 0), with the corner rounded as far as `reach` to each side.
float softlyPositive(float value, float reach) {
    const float overlap = std::max(reach - std::abs(value), 0.0f);
    return std::max(value, 0.0f) + overlap * overlap / (4 * reach);
}

/// Rounds the low hills, as creeping soil does.
void creepSoil(Field& heights, const Hooks& hooks) {
    const Field smooth = blurred(heights, 2, hooks);
    forEachPosition(heights.size(), hooks, [&](IVec2 at) {
        heights[at] = glm::mix(heights[at], smooth[at], 0.5f * ramp(800, 250, heights[at]));
    });
}

/// Buries the gullies below the high faces, where the slope lets stones rest. Returns where.
Field dropScree(Field& heights, const Hooks& hooks) {
    const Field apron = blurred(heights, 9, hooks);
    return generate(heights.size(), hooks, [&](IVec2 at) {
        const float supply = ramp(400, 800, apron[at]);
        const float resting = supply * ramp(1.05f, 0.65f, steepnessAt(apron, at));
        const float depth = apron[at] - glm::mix(14.0f, 0.5f, resting) - heights[at];
        heights[at] += 0.85f * softlyPositive(depth, 2);
        return supply * ramp(-1, 3, depth);
    });
}

/// Lays level floors in the valleys, and returns the beds of the rivers that wind over them.
Field layValleyFloors(Field& heights, const Hooks& hooks) {
    const float cell = cellSize(heights);
    fillHollows(heights);
    const Drainage drainage = drain(heights, hooks);
    const Field depth = floodDepth(heights, drainage, cell, hooks);
    forEachPosition(heights.size(), hooks, [&](IVec2 at) { heights[at] += depth[at]; });

    const Field floors = blurred(heights, 5, hooks);
    const Field sediment = blurred(depth, 4, hooks);
    const Field catchment = blurred(drainage.catchment, 2, hooks);
    return generate(heights.size(), hooks, [&](IVec2 at) {
        if (sediment[at] <= 0)
            return 0.0f;
        const Vec2 place = heights.place(at);
        const float swell = 1.3f * fractalNoise(place * 70.0f, {.seed = 2, .octaves = 2});
        heights[at] = glm::mix(heights[at], floors[at] + swell, ramp(0, 4, sediment[at]));

        // The deeper the sediment, the wider the floor, and the farther a river can swing.
        const Vec2 meander = noiseVector(place * 22.0f, 3) + 0.25f * noiseVector(place * 55.0f, 4);
        const float swing = 4.5f * std::min(sediment[at], 25.0f) / sampleWidth;
        const float squareKilometers =
            catchment.sample(place + swing * meander) * cell * cell / 1e6f;
        const float riverbed = squareKilometers / (squareKilometers + 1);
        heights[at] -= riverbed * (1.5f + swell);
        return riverbed;
    });
}

/// Halves the cells, and breaks up steep, high and jutting ground into crags.
Field refinedWithCrags(const Field& heights, const Field& scree, const Field& hollow,
                       const Hooks& hooks) {
    const Field cragginess = generate(heights.size(), hooks, [&](IVec2 at) {
        const float exposure =
            steepnessAt(heights, at) + 0.45f * ramp(400, 1100, heights[at]) - 0.03f * hollow[at];
        return ramp(0.7f, 1.35f, exposure) * (1 - scree[at]);
    });
    Field fine = refined(heights, hooks);
    forEachPosition(fine.size(), hooks, [&](IVec2 at) {
        const Vec2 place = fine.place(at);
        const float craggy = cragginess.sample(place);
        fine[at] += (0.2f + 0.8f * craggy) * noise(place * 700.0f, 9);
        if (craggy > 0) {
            const auto crest = [&](float count, std::uint32_t seed) {
                return 0.3f - std::abs(noise(place * count, seed));
            };
            fine[at] += craggy * (16 * crest(60, 6) + 10 * crest(140, 7) + 5 * crest(310, 8));
        }
    });
    return fine;
}

} // namespace

Landscape makeLandscape(const Hooks& hooks) {
    Field heights = erodeMountains(hooks);
    creepSoil(heights, hooks);
    Field scree = dropScree(heights, hooks);
    Field riverbed = layValleyFloors(heights, hooks);

    Field hollow = blurred(heights, 6, hooks);
    forEachPosition(heights.size(), hooks, [&](IVec2 at) { hollow[at] -= heights[at]; });
    Field fine = refinedWithCrags(heights, scree, hollow, hooks);
    return {std::move(fine), std::move(riverbed), std::move(scree), std::move(hollow)};
}

} // namespace talus::examples
