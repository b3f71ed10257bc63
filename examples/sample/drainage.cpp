#include "sample/drainage.h"

#include <array>
#include <queue>
#include <utility>

namespace talus::examples {
namespace {

constexpr std::array<IVec2, 4> straightSteps{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};

Outflow findOutflow(const Field& heights, IVec2 at) {
    const int here = heights.index(at);
    const auto neighbour = [&](IVec2 step) {
        return heights.contains(at + step) ? heights.index(at + step) : here;
    };
    Outflow outflow{here, here, 0};
    float steepest = 0;
    for (const IVec2 step : straightSteps) {
        const IVec2 aside(step.y, step.x);
        const int straight = neighbour(step);
        const int left = neighbour(step + aside);
        const int right = neighbour(step - aside);
        const int diagonal = heights[left] < heights[right] ? left : right;

        const float ahead = heights[here] - heights[straight];
        const float across = heights[straight] - heights[diagonal];
        const float share = across <= 0 ? 0 : across >= ahead ? 1 : across / ahead;
        const float drop = ahead + share * across;
        const float squaredSlope = drop * std::abs(drop) / (1 + share * share);
        if (squaredSlope > steepest) {
            steepest = squaredSlope;
            outflow = {share < 1 ? straight : diagonal, share > 0 ? diagonal : straight, share};
        }
    }
    return outflow;
}

/// Kahn's topological order, depth first so that it stays in the cache.
std::vector<int> orderDownstream(std::span<const Outflow> outflows) {
    std::vector<std::uint8_t> waiting(outflows.size(), 1);
    for (int index = 0; index < std::ssize(outflows); ++index) {
        if (outflows[index].straight != index) {
            ++waiting[outflows[index].straight];
            ++waiting[outflows[index].diagonal];
        }
    }
    std::vector<int> order;
    order.reserve(outflows.size());
    const auto release = [&](int index) {
        if (--waiting[index] == 0)
            order.push_back(index);
    };
    std::size_t done = 0;
    for (int index = 0; index < std::ssize(outflows); ++index) {
        for (release(index); done < order.size(); ++done) {
            if (const Outflow& outflow = outflows[order[done]]; outflow.straight != order[done]) {
                release(outflow.straight);
                release(outflow.diagonal);
            }
        }
    }
    return order;
}

IVec2 findOutlet(const Field& heights) {
    IVec2 outlet{0};
    for (int row = 1; row < heights.size().y; ++row)
        if (heights[{0, row}] < heights[outlet])
            outlet.y = row;
    return outlet;
}

} // namespace

Drainage drain(const Field& heights, const Hooks& hooks) {
    Grid<Outflow> outflows =
        generate(heights.size(), hooks, [&](IVec2 at) { return findOutflow(heights, at); });
    std::vector<int> downstream = orderDownstream(outflows.values());
    Field catchment(heights.size(), 1);
    for (const int index : downstream) {
        if (const Outflow& outflow = outflows[index]; outflow.straight != index) {
            catchment[outflow.straight] += catchment[index] * (1 - outflow.diagonalShare);
            catchment[outflow.diagonal] += catchment[index] * outflow.diagonalShare;
        }
    }
    return {std::move(outflows), std::move(downstream), std::move(catchment)};
}

void fillHollows(Field& heights) {
    constexpr float leastDrop = 0.01f;
    const int columns = heights.size().x;
    using Shore = std::pair<float, int>;
    std::priority_queue<Shore, std::vector<Shore>, std::greater<>> shore;
    Grid<std::uint8_t> reached(heights.size());
    const auto flood = [&](IVec2 at, float level) {
        if (!heights.contains(at) || std::exchange(reached[at], 1) != 0)
            return;
        heights[at] = std::max(heights[at], level);
        shore.emplace(heights[at], heights.index(at));
    };

    flood(findOutlet(heights), -INFINITY);
    while (!shore.empty()) {
        const auto [level, index] = shore.top();
        shore.pop();
        for (const IVec2 step : straightSteps)
            flood(IVec2(index % columns, index / columns) + step, level + leastDrop);
    }
}

} // namespace talus::examples
