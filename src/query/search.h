#pragma once

// Branch and bound over a terrain's triangles, in scaled space. A search says what a box could cost
// at least, and tries triangles; a descent offers it the most promising boxes first, and leaves out
// those that cannot beat what it has.

#include "query/scaled_space.h"

#include <concepts>

namespace talus {

template <class T>
concept Search = requires(T search, Box box, Triangle triangle, FaceId face) {
    /// Holds all that could be of use.
    { search.region() } -> std::same_as<Box>;
    /// No triangle in the box costs less.
    { search.leastCostIn(box) } -> std::same_as<double>;
    { search.costToBeat() } -> std::same_as<double>;
    search.consider(triangle, face);
};

/// Calls visit(i) for those of up to four boxes that are still worth it, the cheapest first.
template <class BoxAt, class Visit>
void visitPromising(const Search auto& search, std::size_t count, const BoxAt& boxAt,
                    const Visit& visit) {
    std::array<double, 4> costs{infinity, infinity, infinity, infinity};
    for (std::size_t i = 0; i < count; ++i)
        costs[i] = std::min(infinity, search.leastCostIn(boxAt(i))); // NaN becomes infinite.
    for (;;) {
        const auto cheapest = std::ranges::min_element(costs);
        if (!(*cheapest < search.costToBeat()))
            return;
        *cheapest = infinity;
        visit(static_cast<std::size_t>(cheapest - costs.begin()));
    }
}

} // namespace talus
