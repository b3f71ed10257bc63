#pragma once

// Trees of trunks and cut-out cards. Each has four meshes, of which the farthest two are crossed
// pictures of the nearest.

#include <talus/foliage.h>

namespace talus::examples {

/// Lengths are metres, and colours are linear.
struct Tree {
    float height = 0;
    float radius = 0;
    float bareTrunk = 0; ///< Up to the crown.
    Vec3 green{0};
    std::uint32_t seed = 0;
};

Result<std::vector<FoliageMesh>> makeConifer(const Tree& tree, const Hooks& hooks);

/// With no bare trunk, it is a shrub.
Result<std::vector<FoliageMesh>> makeBroadleaf(const Tree& tree, const Hooks& hooks);

} // namespace talus::examples
