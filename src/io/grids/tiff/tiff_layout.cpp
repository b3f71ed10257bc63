#include "io/grids/tiff/tiff_layout.h"

#include "io/grids/size_checks.h"

#include <algorithm>

namespace talus::io {
namespace {

/// The most that a byte can become. Others can fill a block of any size from a few bytes.
std::uint64_t bestRatioOf(const TiffLayout& layout) {
    switch (layout.compression) {
    case COMPRESSION_NONE: return 1;
    case COMPRESSION_PACKBITS: return 64;
    case COMPRESSION_LZW: return 4096;
    case COMPRESSION_JPEG:
    case COMPRESSION_LZMA:
    case COMPRESSION_ZSTD: return 32768;
    default: return layout.isDeflated() ? bestDeflateRatio : UINT64_MAX;
    }
}

Result<IVec2> checkedSize(std::string_view what, std::uint32_t width, std::uint32_t height) {
    if (width == 0 || height == 0) {
        return damaged("the TIFF is damaged: ", what, " has no pixels");
    }
    if (width > maxSide || height > maxSide) {
        return overLimit(what, " has ", width, " x ", height, " pixels, and the limit is ", maxSide,
                         " a side");
    }
    return IVec2(width, height);
}

Result<> checkBlocks(TiffFile& file, const TiffLayout& layout, std::uint64_t fileBytes) {
    const IVec2 blocks = layout.blocks();
    const std::uint64_t count =
        static_cast<std::uint64_t>(blocks.x) * blocks.y * (layout.bands / layout.bandsInBlock);
    if (count > fileBytes / 2) { // Each has its place in two tables.
        return claimsTooMuch(layout.size, fileBytes);
    }
    for (std::uint64_t block = 0; block < count; ++block) {
        const BlockExtent extent(file, static_cast<std::uint32_t>(block));
        if (extent.isLeftOut()) {
            continue;
        }
        if (extent.offset > fileBytes || extent.bytes > fileBytes - extent.offset) {
            return damaged("the file is cut short");
        }
        const int rows = layout.rowsIn(static_cast<int>(block / blocks.x % blocks.y));
        if (extent.bytes == 0 ||
            rows * layout.blockRowBytes() / bestRatioOf(layout) > extent.bytes) {
            return claimsTooMuch(layout.size, fileBytes);
        }
    }
    // libtiff makes up the rest of a table that is too short, and those blocks would seem left out.
    if (file.hasShortTable()) {
        return claimsTooMuch(layout.size, fileBytes);
    }
    return file.check(true);
}

} // namespace

Result<TiffLayout> readTiffLayout(TiffFile& file, std::uint64_t fileBytes, const Limits& limits) {
    const auto length = [&](std::uint32_t tag) { return file.number<std::uint32_t>(tag, 0); };
    const auto setting = [&](std::uint32_t tag) { return file.number<std::uint16_t>(tag, 1); };
    const Result<IVec2> size =
        checkedSize("the image", length(TIFFTAG_IMAGEWIDTH), length(TIFFTAG_IMAGELENGTH));
    TALUS_TRY(size);
    TALUS_TRY(checkLimits({*size}, limits));

    const bool isTiled = TIFFIsTiled(file.handle()) != 0;
    const std::uint32_t height = size->y;
    const Result<IVec2> block =
        isTiled ? checkedSize("a tile", length(TIFFTAG_TILEWIDTH), length(TIFFTAG_TILELENGTH))
                : checkedSize("a strip", size->x,
                              std::min(file.number(TIFFTAG_ROWSPERSTRIP, height), height));
    TALUS_TRY(block);
    TALUS_TRY(checkLimits({*block}, limits));

    const int bands = setting(TIFFTAG_SAMPLESPERPIXEL);
    const TiffLayout layout{*size,
                            *block,
                            isTiled,
                            bands,
                            setting(TIFFTAG_PLANARCONFIG) == PLANARCONFIG_SEPARATE ? 1 : bands,
                            setting(TIFFTAG_BITSPERSAMPLE),
                            setting(TIFFTAG_COMPRESSION)};
    if (layout.bands < 1 || layout.bits < 1 || layout.bits > 64) {
        return unsupported("a TIFF with ", bands, " samples of ", layout.bits,
                           " bits is not supported");
    }
    if (!TIFFIsCODECConfigured(static_cast<std::uint16_t>(layout.compression))) {
        return unsupported("the TIFF's compression (number ", layout.compression,
                           ") is not supported by this libtiff; save it with deflate or LZW");
    }
    if (layout.blockRowBytes() * layout.blocks().x > limits.bytes / block->y) {
        return overLimit("a row of strips or tiles takes more than the limit of ", limits.bytes,
                         " bytes");
    }
    TALUS_TRY(checkBlocks(file, layout, fileBytes));
    return layout;
}

} // namespace talus::io
