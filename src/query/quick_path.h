#pragma once

// The usual vertical question, in as few instructions as can be. Its time goes to waiting for the
// samples, and the shorter it is, the more of its callers' next questions the processor has begun
// meanwhile.

#include "query/surface_point.h"

#include <talus/query.h>

/// For a function that is to call nothing but what is marked TALUS_OUT_OF_LINE.
#if defined(__GNUC__)
#define TALUS_QUICK_PATH [[gnu::flatten]]
#define TALUS_OUT_OF_LINE [[gnu::noinline]]
#elif defined(_MSC_VER)
#define TALUS_QUICK_PATH
#define TALUS_OUT_OF_LINE __declspec(noinline)
#else
#define TALUS_QUICK_PATH
#define TALUS_OUT_OF_LINE
#endif

namespace talus {

/// Null unless the set is one upright height map.
inline const TerrainState* soleUprightMap(const TerrainSet& set) {
    if (set.terrains.size() != 1 || !set.meshTerrains.empty())
        return nullptr;
    const TerrainState* terrain = Internals::of(set.terrains[0]).get();
    return terrain->grid.upright ? terrain : nullptr;
}

/// The tile at a column and row. Null at the border, outside, near a hole and where it is stored.
inline TileRef plainTileAt(const TerrainState& terrain, const DVec2& place) {
    const DVec3& center = terrain.grid.center;
    if (!(std::abs(place.x - center.x) < center.x && std::abs(place.y - center.z) < center.z))
        return {};
    const IVec2 tile = IVec2(place) >> tileShift;
    const BitGrid& holes = terrain.holes;
    if (holes.stored() != nullptr || (!holes.tree().empty() && holes.tree().find(tile) != nullptr))
        return {};
    return terrain.map().heights.tile(0, tile);
}

/// Asks for the samples under a point, if the map is upright.
inline void prefetchUnder(const TerrainState& terrain, const DVec3& point) {
    const DVec2 place = terrain.grid.under(point);
    if (const TileRef tile = plainTileAt(terrain, place))
        tile.visitSamples([&](const auto* samples) {
            const auto* first = samples + offsetOf(IVec2(place) & (tileCells - 1), tileSide);
            prefetch(first);
            prefetch(first + tileSide + 1);
        });
}

inline SurfacePoint surfaceIn(TileRef tile, const TerrainState& terrain, const DVec2& place) {
    const IVec2 cell(place);
    return {cell, place - DVec2(cell), {tile, terrain.map().heights.encoding(), cell}};
}

} // namespace talus
