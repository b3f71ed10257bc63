#pragma once

#include "base/maths.h"
#include "base/prefetch.h"

#include <talus/hit.h>
#include <talus/triangle_mesh.h>

namespace talus {

/// Boxes around a mesh's faces, in its local space. Degenerate faces are left out.
///
/// A node has four children and a leaf four faces, side by side, so that a loop over them becomes
/// vector instructions.
struct Hierarchy {
    static constexpr std::size_t width = 4;
    static constexpr std::size_t depthLimit = 50; ///< Of nodes, for any mesh.

    template <class T>
    using Lanes = std::array<T, width>;
    using Points = std::array<Lanes<float>, 3>; ///< By axis.

    /// The index of a node, or that of a leaf with `leafFlag`.
    using Link = std::uint32_t;
    static constexpr Link root = 0;
    static constexpr Link leafFlag = 1U << 31U;

    struct alignas(cacheLine) Node {
        std::array<Points, 2> sides; ///< Low, then high. Spare lanes have them inside out.
        Lanes<Link> children;
        std::uint32_t count;
    };

    /// Spare lanes repeat the last face.
    struct Leaf {
        std::array<Points, 3> corners;
        Lanes<std::uint32_t> faces;
        Lanes<std::uint16_t> slots; ///< Spares a hit the wait for its face to come from memory.

        FaceId idOf(std::size_t lane) const { return {.index = faces[lane], .slot = slots[lane]}; }
        bool isSpare(std::size_t lane) const { return lane > 0 && faces[lane] == faces[lane - 1]; }
    };

    std::vector<Node> nodes;
    std::vector<Leaf> leaves;

    static bool isLeaf(Link link) { return (link & leafFlag) != 0; }
    const Leaf& leaf(Link link) const { return leaves[link & ~leafFlag]; }
    const std::byte* bytesAt(Link link) const {
        return isLeaf(link) ? reinterpret_cast<const std::byte*>(&leaf(link))
                            : reinterpret_cast<const std::byte*>(&nodes[link]);
    }
};

inline DVec3 pointIn(const Hierarchy::Points& points, std::size_t lane) {
    return {points[0][lane], points[1][lane], points[2][lane]};
}

Hierarchy buildHierarchy(const TriangleMeshDesc& mesh);

} // namespace talus
