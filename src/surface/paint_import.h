#pragma once

// Turns the packed forms of paint into a mask for each layer.

#include "grid/bit_grid.h"
#include "grid/raster.h"
#include "grid/word_grid.h"

#include <talus/mask.h>
#include <talus/paint.h>

namespace talus {

/// By layer index, from 0, which has none.
Result<std::vector<Mask>> splitBlendMaps(std::span<const Image> maps, const Hooks& hooks);

Result<> checkControlImage(const ImageDesc& image);

/// The same bits as UInt32, for an image that has passed that check.
Image integerWords(const Image& image, const Hooks& hooks);

/// In 255ths.
std::uint8_t weightIn(ControlWord word, std::size_t layer);

/// A bit for each layer that has weight in `pixels`. An error if one of them does not exist.
Result<std::uint32_t> findWeightedLayers(const Plane<std::uint32_t>& words, const Rect& pixels,
                                         std::size_t layerCount);

struct ControlPaint {
    WordGrid words;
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

/// The cells for which that is one of `texels`.
Rect cellsDecidedBy(const Rect& texels, IVec2 cells, IVec2 mapSize);

} // namespace talus
