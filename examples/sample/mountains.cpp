#include "sample/mountains.h"

#include "sample/erosion.h"
#include "sample/noise.h"

#include <glm/geometric.hpp>

namespace talus::examples {
namespace {

/// The main valley winds from the middle of the map to its left border.
float distanceFromValley(Vec2 place) {
    const float course = 0.56f - 0.12f * place.x + 0.04f * std::sin(place.x * 11 + 0.5f);
    return glm::length(Vec2(std::max(place.x - 0.5f, 0.0f), place.y - course));
}

/// From 0 to 1 towards the peak that closes the valley.
float massifAt(Vec2 place) {
    return ramp(0.26f, 0, glm::distance(place, Vec2(0.8f, 0.47f)));
}

/// Ground that only leans towards the valley, for the first streams to form on.
float firstHeightAt(Vec2 place) {
    const float fromValley = distanceFromValley(place);
    const float hills = 1 + fractalNoise(place * 6.0f, {.seed = 5, .octaves = 3});
    return 300 * place.x + 1500 * fromValley + 200 * ramp(0, 0.1f, fromValley) * hills +
           600 * massifAt(place);
}

/// The gradient that hillsides tend to. It eases at the borders, so that summits stand inside.
float upliftAt(Vec2 place) {
    const float fromValley =
        distanceFromValley(place) + 0.015f * fractalNoise(place * 9.0f, {.seed = 6, .octaves = 3});
    const float fromBorder = 0.5f - std::max(std::abs(place.x - 0.5f), std::abs(place.y - 0.5f));
    const float range = 0.78f + 0.22f * ramp(0.1f, 0.75f, place.x) + 0.1f * massifAt(place) +
                        0.15f * noise(place * 4.0f, 7);
    const float inland = glm::mix(0.55f, 1.0f, ramp(0, 0.14f, fromBorder));
    return glm::mix(0.05f, range * inland, ramp(0.005f, 0.06f, fromValley));
}

/// From about -1 to 1: tilted beds of soft and hard rock, which make ledges and cliffs.
float hardnessAt(Vec2 place, float height) {
    const Vec2 inBeds(14 * place.x + 18 * place.y, (height + 1500 * place.x) / 170);
    return fractalNoise(inBeds, {.seed = 11, .octaves = 3, .gain = 0.7f});
}

/// Halves the cells. Streams settle along the grid's eight directions, so this also bends them.
Field refinedAndBent(const Field& heights, const Hooks& hooks) {
    const Field fine = refined(heights, hooks);
    const Grid<Vec2> bends = generate(heights.size(), hooks, [&](IVec2 at) {
        return 1.1f * noiseVector(Vec2(at) * 0.18f, heights.size().x) / Vec2(heights.size());
    });
    return generate(fine.size(), hooks, [&](IVec2 at) {
        return fine.sample(fine.place(at) + bends.sample(fine.place(at)));
    });
}

void erode(Field& heights, const Field& uplift, int rounds, const Hooks& hooks) {
    const float cell = cellSize(heights);
    const std::uint32_t seed = heights.size().x;
    Field steepness(heights.size());
    forEachPosition(heights.size(), hooks, [&](IVec2 at) {
        const Vec2 place = heights.place(at);
        const float rising = uplift.sample(place);
        const float alpine = ramp(250, 1100, heights[at]);
        const float bump = noise(Vec2(at) * 0.31f, seed);
        steepness[at] = rising * glm::mix(0.85f, 1.1f, alpine) *
                        std::exp(0.35f * alpine * hardnessAt(place, heights[at]) + 0.15f * bump);
        // Water runs evenly off a smooth slope. Bumps gather it, and so start gullies.
        heights[at] += 0.2f * cell * rising * (bump + randomAt(at, seed).x - 0.5f);
    });
    for (int round = 0; round < rounds; ++round) {
        // On the fine grids this is slow, and their hollows are too small to turn a river.
        if (cell > 20)
            fillHollows(heights);
        incise(heights, steepness, cell, hooks);
    }
}

} // namespace

// Rivers find their courses on a coarse grid, where that is cheap, and each finer grid adds their
// tributaries.
Field erodeMountains(int cells, const Hooks& hooks) {
    const Field uplift = tabulate(256, hooks, upliftAt);
    Field heights = tabulate(64, hooks, firstHeightAt);
    erode(heights, uplift, 20, hooks);
    for (const int rounds : {8, 6, 4, 2}) {
        if (heights.size().x > cells)
            break;
        heights = refinedAndBent(heights, hooks);
        erode(heights, uplift, rounds, hooks);
    }
    return heights;
}

} // namespace talus::examples
