#pragma once

#include "io/grids/tiff/tiff_file.h"

#include <algorithm>

namespace talus::io {

/// How a TIFF's samples lie in its blocks, which are strips or tiles.
struct TiffLayout {
    IVec2 size{0};
    IVec2 block{0};
    bool isTiled = false;
    int bands = 1;        ///< Samples in a pixel.
    int bandsInBlock = 1; ///< All of them, or 1 where each band has blocks of its own.
    int bits = 1;         ///< In a sample.
    int compression = COMPRESSION_NONE;
    bool isMask = false; ///< Whether this is the mask that follows the image.

    IVec2 blocks() const { return (size + block - 1) / block; }
    std::size_t blockRowBytes() const {
        return (static_cast<std::size_t>(block.x) * bandsInBlock * bits + 7) / 8;
    }
    /// Without those that a tile has beyond the image.
    int rowsIn(int blockRow) const { return std::min(block.y, size.y - blockRow * block.y); }
    bool isDeflated() const {
        return compression == COMPRESSION_ADOBE_DEFLATE || compression == COMPRESSION_DEFLATE;
    }
};

/// Where a block lies in the file.
struct BlockExtent {
    BlockExtent(const TiffFile& file, std::uint32_t block)
        : offset(TIFFGetStrileOffset(file.handle(), block)),
          bytes(TIFFGetStrileByteCount(file.handle(), block)) {}

    /// GDAL leaves out a block that would hold only nodata, or only zeros if there is no nodata.
    bool isLeftOut() const { return offset == 0 && bytes == 0; }

    std::uint64_t offset;
    std::uint64_t bytes;
};

/// Refuses blocks that are past the limits, or that the file cannot hold.
Result<TiffLayout> readTiffLayout(TiffFile& file, std::uint64_t fileBytes, const Limits& limits);

} // namespace talus::io
