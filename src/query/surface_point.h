#pragma once

#include "heights/cell_triangle.h"
#include "terrain/terrain_state.h"

namespace talus {

/// Cells by which a point may miss a triangle, so that rounding loses no border, rim or seam.
inline constexpr double cellSlack = 1e-7;

/// A point on one of a height map's triangles.
struct SurfacePoint {
    CellTriangle triangle;
    DVec2 within{0}; ///< 0 to 1 across the cell.

    double height() const { return triangle.heightAt(within); }
    DVec2 place() const { return DVec2(triangle.cell) + within; }
    FaceId face() const { return {.cell = triangle.cell, .index = triangle.upper ? 0U : 1U}; }
};

inline SurfacePoint pointInCell(const HeightTree& heights, IVec2 cell, const DVec2& within) {
    return {{heights.tile(0, cell >> tileShift), heights.encoding(), cell, within.x >= within.y},
            within};
}

/// The solid cell that a column and row lie in or on the edge of, if there is one.
std::optional<IVec2> solidCellAround(const TerrainState& terrain, const DVec2& place);

/// The surface at a column and row.
inline std::optional<SurfacePoint> surfaceAt(const TerrainState& terrain, const DVec2& place) {
    const HeightTree& heights = terrain.map().heights;
    const DVec2 cells(heights.size() - 1);
    if (place.x >= 0 && place.y >= 0 && place.x < cells.x && place.y < cells.y) [[likely]] {
        if (const IVec2 cell(place); !terrain.holes[cell]) [[likely]]
            return pointInCell(heights, cell, place - DVec2(cell));
    }
    const std::optional<IVec2> cell = solidCellAround(terrain, place);
    if (!cell)
        return std::nullopt;
    return pointInCell(heights, *cell, glm::clamp(place - DVec2(*cell), 0.0, 1.0));
}

/// Where the host's vertical through a world point first meets a tilted map, coming from above.
std::optional<SurfacePoint> surfaceUnderTilted(const TerrainState& terrain, const DVec3& point);

/// The same for any map.
inline std::optional<SurfacePoint> surfaceUnder(const TerrainState& terrain, const DVec3& point) {
    return terrain.grid.upright ? surfaceAt(terrain, terrain.grid.under(point))
                                : surfaceUnderTilted(terrain, point);
}

} // namespace talus
