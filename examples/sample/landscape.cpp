#include "sample/landscape.h"

#include "sample/erosion.h"
#include "sample/noise.h"

#include <glm/geometric.hpp>

namespace talus::examples {
namespace {

/// From 0 to 1 in the stretch of the main valley that a glacier has dug out.
float basinAt(Vec2 place) {
    return ramp(0.115f, 0.085f,
                glm::distance(place, Vec2(0.44f, 0.485f)) + 0.012f * noise(place * 30.0f, 13));
}

Field blurredOver(const Field& field, float meters, const Hooks& hooks) {
    return blurred(field, static_cast<int>(meters / cellSize(field)), hooks);
}

/// max(value, 0), with the corner rounded as far as `reach` to each side.
float softlyPositive(float value, float reach) {
    const float overlap = std::max(reach - std::abs(value), 0.0f);
    return std::max(value, 0.0f) + overlap * overlap / (4 * reach);
}

/// Makes the slopes steeper the higher they are, as frost and ice do.
void raiseSummits(Field& heights, const Hooks& hooks) {
    forEachPosition(heights.size(), hooks, [&](IVec2 at) {
        const float massif = ramp(0.3f, 0.08f, glm::distance(heights.place(at), Vec2(0.8f, 0.47f)));
        heights[at] += (0.1f + 0.3f * massif) * softlyPositive(heights[at] - 650, 350);
    });
}

/// Rounds the low hills, as creeping soil does.
void creepSoil(Field& heights, const Hooks& hooks) {
    const Field smooth = blurredOver(heights, 48, hooks);
    forEachPosition(heights.size(), hooks, [&](IVec2 at) {
        heights[at] = glm::mix(heights[at], smooth[at], 0.8f * ramp(750, 200, heights[at]));
    });
}

/// Buries the gullies below the high faces, where the slope lets stones rest. Returns where.
Field dropScree(Field& heights, const Hooks& hooks) {
    const Field apron = blurredOver(heights, 104, hooks);
    return generate(heights.size(), hooks, [&](IVec2 at) {
        const float supply = ramp(330, 700, apron[at]);
        const float resting = supply * ramp(1.1f, 0.7f, steepnessAt(apron, at));
        const float depth = apron[at] - glm::mix(18.0f, 1.0f, resting) - heights[at];
        heights[at] += 0.9f * softlyPositive(depth, 2);
        return supply * ramp(-1, 4, depth);
    });
}

/// Lays floors in the valleys, and returns the beds of the rivers that wind over them. In the
/// basin the floor falls upstream, which leaves a hollow.
Field layValleyFloors(Field& heights, const Hooks& hooks) {
    const float cell = cellSize(heights);
    fillHollows(heights);
    const Drainage drainage = drain(heights, hooks);
    const Field gradients = generate(heights.size(), hooks, [&](IVec2 at) {
        return glm::mix(0.05f, -0.012f, basinAt(heights.place(at)));
    });
    const Field depth = floodDepth(heights, drainage, gradients, cell, hooks);
    forEachPosition(heights.size(), hooks, [&](IVec2 at) { heights[at] += depth[at]; });

    const Field floors = blurredOver(heights, 88, hooks);
    const Field sediment = blurredOver(depth, 88, hooks);
    const Field catchment = blurredOver(drainage.catchment, 16, hooks);
    const Field nearRivers = blurredOver(drainage.catchment, 160, hooks);
    const float squareKilometers = cell * cell / 1e6f;
    return generate(heights.size(), hooks, [&](IVec2 at) {
        if (sediment[at] <= 0)
            return 0.0f;
        // The deeper the sediment, the wider the floor, and the farther a river can swing.
        const Vec2 place = heights.place(at);
        const Vec2 meander = noiseVector(place * 22.0f, 3) + 0.25f * noiseVector(place * 55.0f, 4);
        const Vec2 source = place + 4.5f * std::min(sediment[at], 25.0f) / sampleWidth * meander;
        const float flow = catchment.sample(source) * squareKilometers;
        const float riverbed = flow / (flow + 1);

        const float untouched = 1 / (1 + 3 * nearRivers.sample(source) * squareKilometers);
        const float hummocks = 4 + 5 * fractalNoise(place * 36.0f, {.seed = 2, .gain = 0.45f});
        heights[at] =
            glm::mix(heights[at], floors[at] + untouched * hummocks, ramp(0, 16, sediment[at]));
        heights[at] -= 1.5f * ramp(0, 0.5f, riverbed);
        return riverbed;
    });
}

/// Halves the cells, and breaks up steep, high and jutting ground into crags and ledges.
Field refinedWithCrags(const Field& heights, const Field& scree, const Field& hollow,
                       const Hooks& hooks) {
    const Field cragginess = generate(heights.size(), hooks, [&](IVec2 at) {
        const float exposure =
            steepnessAt(heights, at) + 0.5f * ramp(350, 1000, heights[at]) - 0.03f * hollow[at];
        return ramp(0.75f, 1.35f, exposure) * (1 - scree[at]);
    });
    const Field folds = tabulate(256, hooks, [](Vec2 place) {
        return 1500 * place.x + 900 * place.y + 30 * fractalNoise(place * 20.0f, {.seed = 12});
    });
    Field fine = refined(heights, hooks);
    forEachPosition(fine.size(), hooks, [&](IVec2 at) {
        const Vec2 place = fine.place(at);
        const float craggy = cragginess.sample(place);
        fine[at] += (0.15f + 2.2f * craggy) * noise(place * 700.0f, 9);
        if (craggy > 0) {
            const auto crest = [&](float count, std::uint32_t seed) {
                return 0.3f - std::abs(noise(place * count, seed));
            };
            fine[at] += craggy * (18 * crest(60, 6) + 11 * crest(140, 7) + 6 * crest(310, 8));
            const Vec2 inBeds((fine[at] + folds.sample(place)) / 42, 45 * (place.x - place.y));
            fine[at] += craggy * (7 + 9 * noise(place * 45.0f, 14)) * noise(inBeds, 10);
        }
    });
    return fine;
}

/// Fills the basin up to its sill, and returns the depth. The sill is the highest point that the
/// river has to pass on its way left.
Field floodBasin(Field& heights, const Hooks& hooks) {
    float level = -INFINITY;
    int sill = 0;
    for (int column = heights.size().x / 4; column < heights.size().x * 2 / 5; ++column) {
        float lowest = INFINITY;
        for (int row = 0; row < heights.size().y; ++row)
            lowest = std::min(lowest, heights[IVec2(column, row)]);
        if (lowest > level) {
            level = lowest;
            sill = column;
        }
    }
    const float cell = cellSize(heights);
    return generate(heights.size(), hooks, [&](IVec2 at) {
        const float depth =
            std::min(level - heights[at], 0.05f * cell * static_cast<float>(at.x - sill));
        if (depth > 0)
            heights[at] = level;
        return depth;
    });
}

} // namespace

float steepnessAt(const Field& heights, IVec2 at) {
    return glm::length(gradient(heights, at)) / cellSize(heights);
}

Landscape makeLandscape(int cells, const Hooks& hooks) {
    Field heights = erodeMountains(cells / 2, hooks);
    raiseSummits(heights, hooks);
    creepSoil(heights, hooks);
    Field scree = dropScree(heights, hooks);
    Field riverbed = layValleyFloors(heights, hooks);

    Field hollow = blurredOver(heights, 48, hooks);
    forEachPosition(heights.size(), hooks, [&](IVec2 at) { hollow[at] -= heights[at]; });
    Field fine = refinedWithCrags(heights, scree, hollow, hooks);
    Field lakeDepth = floodBasin(fine, hooks);
    return {std::move(fine), std::move(lakeDepth), std::move(riverbed), std::move(scree),
            std::move(hollow)};
}

} // namespace talus::examples
