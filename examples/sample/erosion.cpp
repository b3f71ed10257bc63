#include "sample/erosion.h"

namespace talus::examples {
namespace {

/// A stream's gradient against that of a hillside, by the square metres that it drains. Debris
/// flows flatten gullies a little; rivers follow Flint's law.
float relativeGradient(float area) {
    return std::pow(area / 1000, -0.07f) / std::sqrt(1 + area / 6e5f);
}

/// Calls visit(index, outflow) for each sample that drains, after those that it drains to.
template <class Visit>
void walkUpstream(const Drainage& drainage, const Visit& visit) {
    for (std::size_t place = drainage.downstream.size(); place-- > 0;) {
        const int index = drainage.downstream[place];
        if (drainage.outflows[index].straight != index)
            visit(index, drainage.outflows[index]);
    }
}

} // namespace

void incise(Field& heights, const Field& steepness, float cellSize, const Hooks& hooks) {
    // Fine grids forget what lies far downstream, so they add gullies and keep the mountains.
    const float forgetting = cellSize < 50 ? cellSize / 400 : 0;
    constexpr float pace = 0.4f;

    const Drainage drainage = drain(heights, hooks);
    const Field rise = generate(heights.size(), hooks, [&](IVec2 at) {
        const float area = drainage.catchment[at] * cellSize * cellSize;
        return cellSize * drainage.outflows[at].length() * steepness[at] * relativeGradient(area);
    });
    Field steady = heights;
    walkUpstream(drainage, [&](int index, const Outflow& outflow) {
        steady[index] = glm::mix(outflow.sample(steady) + rise[index], heights[index], forgetting);
    });
    forEachPosition(heights.size(), hooks,
                    [&](IVec2 at) { heights[at] = glm::mix(heights[at], steady[at], pace); });
}

Field floodDepth(const Field& heights, const Drainage& drainage, const Field& floorGradient,
                 float cellSize, const Hooks& hooks) {
    Field floors = generate(heights.size(), hooks, [&](IVec2 at) {
        const float squareKilometers = drainage.catchment[at] * cellSize * cellSize / 1e6f;
        return heights[at] + 14 * (std::min(std::sqrt(squareKilometers), 2.5f) - 0.3f);
    });
    walkUpstream(drainage, [&](int index, const Outflow& outflow) {
        const float rise = floorGradient[index] * cellSize * outflow.length();
        floors[index] = std::max(floors[index], outflow.sample(floors) + rise);
    });
    return generate(heights.size(), hooks,
                    [&](IVec2 at) { return std::max(floors[at] - heights[at], 0.0f); });
}

} // namespace talus::examples
