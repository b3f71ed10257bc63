#pragma once

// A mesh along a road, for the host to draw as its asphalt, its markings or its water.

#include <talus/collider.h>
#include <talus/packing_check.h>

namespace talus {

/// Lengths are the terrain's local metres, like the road's.
struct RibbonDesc {
    double step = 1;         ///< The most from one row of vertices to the next, along the middle.
    int columns = 4;         ///< Quads across the road's width. At least 1.
    double lift = 0.05;      ///< Above the ground, so that the ground does not show through.
    double repeatLength = 1; ///< Along which v grows by 1.
    DVec3 origin{0};         ///< The point of the world that positions start from.
};

/// Its vertices come in rows of `columns` + 1, from the road's left to its right, and the rows run
/// from its first point to its last.
struct Ribbon {
    std::vector<Vec3> positions{}; ///< In the world, less the origin.
    std::vector<Vec3> normals{};
    /// u is 0 at the left edge and 1 at the right. v is the way from the start as seen from above.
    std::vector<Vec2> uvs{};
    /// Wound as in collider.h. Those that a bend tighter than the road would fold over are left
    /// out.
    std::vector<IndexedTriangle> triangles{};
};

/// Each vertex lies over the ground as it is now, holes or not. Beyond the map, where there is
/// none, it lies over the road's own height.
TALUS_API Result<Ribbon> makeRibbon(const Terrain& terrain, const RoadId& road,
                                    const RibbonDesc& desc = {});

} // namespace talus
