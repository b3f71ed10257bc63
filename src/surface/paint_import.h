#pragma once

// Turns the packed forms of paint into a mask for each layer.

#include "grid/bit_grid.h"
#include "grid/raster.h"

#include <talus/mask.h>

namespace talus {

/// By layer index, from 0, which has none.
Result<std::vector<Mask>> splitBlendMaps(std::span<const Image> maps, const Hooks& hooks);

struct ControlPaint {
    Image words;              ///< As UInt32.
    std::vector<Mask> paints; ///< By layer index. Empty for a layer that has no weight anywhere.
    BitGrid holes;
};

Result<ControlPaint> splitControlMap(const Image& image, std::size_t layerCount, IVec2 cells,
                                     const Hooks& hooks);

/// Red, green and blue as 8-bit sRGB.
struct ColorMap {
    std::array<Raster, 3> channels;
};

Result<ColorMap> tileColorMap(const Image& image, const Hooks& hooks);

/// The texel that decides whether a cell is a hole, in a map of holes of any size.
IVec2 holeTexel(IVec2 cell, IVec2 cells, IVec2 mapSize);

} // namespace talus
