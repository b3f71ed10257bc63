#pragma once

#include "terrain/terrain_state.h"

namespace talus {

/// A point on one of a height map's triangles.
struct SurfacePoint {
    IVec2 cell{0};
    DVec2 within{0};   ///< 0 to 1 across the cell.
    double height = 0; ///< Local.
    DVec2 rise{0};     ///< Of the triangle, per column and per row.
};

/// Where the host's vertical through a world point first meets the surface, coming from above.
std::optional<SurfacePoint> dropPlumbLine(const TerrainState& terrain, const DVec3& point);

} // namespace talus
