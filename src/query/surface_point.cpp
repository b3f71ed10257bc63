#include "query/surface_point.h"

#include "query/ray_walk.h"

namespace talus {

std::optional<IVec2> solidCellAround(const TerrainState& terrain, DVec2 place, Fetcher& fetcher) {
    const DVec2 cells(terrain.map().cells());
    if (!(place.x >= -cellSlack && place.y >= -cellSlack && place.x <= cells.x + cellSlack &&
          place.y <= cells.y + cellSlack))
        return std::nullopt;
    for (const double nudgeY : {0.0, -cellSlack, cellSlack}) {
        for (const double nudgeX : {0.0, -cellSlack, cellSlack}) {
            const IVec2 cell = glm::clamp(place + DVec2(nudgeX, nudgeY), DVec2(0), cells - 1.0);
            if (!terrain.holes.at(cell, &fetcher))
                return fetcher.missedAny() ? std::nullopt : std::optional(cell);
        }
    }
    return std::nullopt;
}

std::optional<SurfacePoint> storedSurfaceAt(const HeightTree& heights, IVec2 cell, DVec2 within,
                                            Fetcher& fetcher) {
    const HeldTile tile = fetcher.fetch(*heights.stored(), {0, cell >> tileShift});
    if (!tile)
        return std::nullopt;
    return SurfacePoint{cell, within, {TileRef::in(tile), heights.encoding(), cell}};
}

std::optional<SurfacePoint> surfaceUnderTilted(const TerrainState& terrain, const DVec3& point,
                                               Fetcher& fetcher) {
    // Only the line matters, so take the point on it that is level with the terrain's origin.
    const DVec3 level = terrain.grid.withHeight(point, terrain.grid.baseHeight);
    RayWalk walk;
    if (walk.aim(terrain, level, -terrain.placement.up, -infinity, infinity))
        walk.finish(fetcher);
    return walk.hit();
}

} // namespace talus
