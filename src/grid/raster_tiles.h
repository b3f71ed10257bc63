#pragma once

// What building a raster and editing one have in common, so that both give the same bits.

#include "grid/raster.h"

#include <talus/hooks.h>

namespace talus {

template <class Sample>
using TileSamples = std::array<Sample, tileSamples>;

/// A sample of any type as the nearest of another.
template <class To, class From>
To convertSample(From sample) {
    if constexpr (std::is_same_v<To, From>)
        return sample;
    else if constexpr (std::is_floating_point_v<To>)
        return valueOf(sample);
    else
        return quantize<To>(valueOf(sample));
}

/// Only the first `used` columns and rows need be set: it fills the rest by repeating the last.
template <class Sample>
std::shared_ptr<const RasterTile> makeRasterTile(TileSamples<Sample>& samples, IVec2 used,
                                                 const Hooks& hooks);

/// What `reduceLevel` reads of the level before.
Rect texelsUnder(const Levels& levels, int level, const Rect& rect);

/// Filters a rectangle of a level from the level before, into rows that are `stride` apart.
template <class Sample>
void reduceLevel(const Raster& raster, int level, const Rect& rect, Sample* samples, int stride);

} // namespace talus
