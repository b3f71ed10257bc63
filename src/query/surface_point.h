#pragma once

#include "heights/cell_surface.h"
#include "terrain/terrain_state.h"

namespace talus {

/// Cells by which a point may miss a triangle, so that rounding loses no border, rim or seam.
inline constexpr double cellSlack = 1e-7;

/// A point on one of a height map's triangles.
struct SurfacePoint {
    IVec2 cell{0};
    DVec2 within{0}; ///< 0 to 1 across the cell.
    CellSurface surface;

    double height() const { return surface.heightAt(within); }
    DVec2 rise() const { return surface.riseAt(within); }
    DVec2 place() const { return DVec2(cell) + within; }
    FaceId face(TerrainIndex terrain) const {
        return {terrain, cell, std::uint32_t{!CellSurface::isUpper(within)}};
    }
};

/// The solid cell that a column and row lie in or on the edge of, if there is one.
std::optional<IVec2> solidCellAround(const TerrainState& terrain, DVec2 place, Fetcher& fetcher);

/// For a cell whose tile is only stored.
std::optional<SurfacePoint> storedSurfaceAt(const HeightTree& heights, IVec2 cell, DVec2 within,
                                            Fetcher& fetcher);

/// The surface at a column and row.
TALUS_ALWAYS_INLINE std::optional<SurfacePoint> surfaceAt(const TerrainState& terrain,
                                                          const DVec2& place, Fetcher& fetcher) {
    const HeightTree& heights = terrain.map().heights;
    const DVec3& center = terrain.grid.center;
    const bool inside =
        std::abs(place.x - center.x) < center.x && std::abs(place.y - center.z) < center.z;
    IVec2 cell(inside ? place : DVec2(0));
    DVec2 within = place - DVec2(cell);
    if (!inside || terrain.holes.at(cell, &fetcher) || fetcher.missedAny()) [[unlikely]] {
        const std::optional<IVec2> solid = solidCellAround(terrain, place, fetcher);
        if (!solid)
            return std::nullopt;
        cell = *solid;
        within = glm::clamp(place - DVec2(cell), 0.0, 1.0);
    }
    const TileRef tile = heights.tile(0, cell >> tileShift);
    if (!tile) [[unlikely]]
        return storedSurfaceAt(heights, cell, within, fetcher);
    return SurfacePoint{cell, within, {tile, heights.encoding(), cell}};
}

/// Where the host's vertical through a world point first meets a tilted map, coming from above.
std::optional<SurfacePoint> surfaceUnderTilted(const TerrainState& terrain, const DVec3& point,
                                               Fetcher& fetcher);

/// The same for any map.
inline std::optional<SurfacePoint> surfaceUnder(const TerrainState& terrain, const DVec3& point,
                                                Fetcher& fetcher) {
    return terrain.grid.upright ? surfaceAt(terrain, terrain.grid.under(point), fetcher)
                                : surfaceUnderTilted(terrain, point, fetcher);
}

} // namespace talus
