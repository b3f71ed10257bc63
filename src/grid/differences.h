#pragma once

// Where two grids of one size differ, in the time that their unshared tiles take. Each function
// gives a rectangle for each tile that has any difference, the least that holds them.

#include "grid/bit_grid.h"
#include "grid/raster.h"

namespace talus {

using Region = std::vector<Rect>;

Region changedBits(const BitGrid& before, const BitGrid& after);

/// At level 0.
Region changedTexels(const Raster& before, const Raster& after);

/// Adds the least rectangle that holds the differences between two arrays that both fill `rect`.
void addDifference(const Rect& rect, std::span<const float> before, std::span<const float> after,
                   Region& region);

/// The same for one tile of two Rasters or HeightTrees.
template <class Source>
void addDifference(const Source& before, const Source& after, IVec2 tile, Region& region) {
    const Rect rect = intersection(samplesOfTile(tile), {IVec2(0), after.size()});
    std::array<std::array<float, tileSamples>, 2> room;
    const std::span<float> was(room[0].data(), area(rect.size));
    const std::span<float> is(room[1].data(), area(rect.size));
    before.read(0, rect, was);
    after.read(0, rect, is);
    addDifference(rect, was, is, region);
}

/// The texels of a level that a change to `finest` can reach, by way of filters or gradients.
inline Rect reachAt(const Levels& levels, int level, const Rect& finest) {
    return intersection(spanning((finest.corner >> level) - 1, shiftUp(lastOf(finest), level) + 1),
                        {IVec2(0), levels.sizeAt(level)});
}

/// Joins neighbours, where one rectangle is no larger than the two were.
void coalesce(Region& region);

} // namespace talus
