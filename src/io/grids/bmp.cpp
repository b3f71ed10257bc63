// Windows and OS/2 bitmaps, after Microsoft's "Bitmap Storage" and "Bitmap Compression".
//
// Pixels have 1 to 32 bits, with masks or in runs of 4 or 8 bits. A palette of greys gives one
// channel. An undeclared fourth byte is alpha, unless it is 0 everywhere.
//
// stb_image reads neither runs nor a few rows at a time, and takes a file that is cut short.

#include "io/grids/bitmap.h"
#include "io/grids/codecs.h"
#include "io/grids/size_checks.h"

#include <algorithm>
#include <climits>

namespace talus::io {
namespace {

enum class BmpCompression : std::uint32_t { None, Runs8, Runs4, Masks, MasksWithAlpha = 6 };

struct BmpHeader {
    IVec2 size{0};
    bool bottomUp = true;
    int bits = 0;
    BmpCompression compression = BmpCompression::None;
    ChannelMasks masks{};
    std::uint64_t paletteOffset = 0;
    std::uint32_t paletteEntries = 0; ///< 0: as many as a pixel can tell apart.
    std::size_t entryBytes = 4;
    std::uint64_t pixelOffset = 0;
};

Result<BmpHeader> readBmpHeader(const OpenFile& file) {
    constexpr std::size_t fileHeaderBytes = 14, os2Version = 12;
    std::array<std::byte, 70> bytes{};
    TALUS_TRY(file.read(0, std::span(bytes).first(std::clamp<std::uint64_t>(file.size, 26, 70))));
    const auto word = [&](std::size_t at) { return littleEndianAt(bytes, at, 4); };
    const auto half = [&](std::size_t at) {
        return static_cast<int>(littleEndianAt(bytes, at, 2));
    };

    const std::uint64_t version = word(14); // The length of the second header.
    BmpHeader header{.paletteOffset = fileHeaderBytes + version, .pixelOffset = word(10)};
    if (header.paletteOffset > file.size) {
        return damaged("the file is cut short");
    }
    if (version == os2Version) {
        header.size = {half(18), half(20)};
        header.bits = half(24);
        header.entryBytes = 3;
    } else {
        const int height = std::max(static_cast<int>(word(22)), -INT_MAX);
        header.size = {static_cast<int>(word(18)), std::abs(height)};
        header.bottomUp = height > 0;
        header.bits = half(28);
    }
    if (version >= 40) {
        header.compression = static_cast<BmpCompression>(word(30));
        header.paletteEntries = word(46);
        const bool alpha = version >= 56 || header.compression == BmpCompression::MasksWithAlpha;
        header.masks = {word(54), word(58), word(62), alpha ? word(66) : 0};
    }
    if (header.size.x <= 0 || header.size.y <= 0 || header.pixelOffset < header.paletteOffset) {
        return damaged("the BMP is damaged: its header gives no pixels");
    }
    return header;
}

bool isKnownKind(const BmpHeader& header) {
    const int bits = header.bits;
    switch (header.compression) {
    case BmpCompression::None: return bits == 24 || (bits > 0 && 32 % bits == 0);
    case BmpCompression::Runs8: return bits == 8;
    case BmpCompression::Runs4: return bits == 4;
    case BmpCompression::Masks:
    case BmpCompression::MasksWithAlpha: return bits == 16 || bits == 24 || bits == 32;
    }
    return false;
}

/// Where the codes go on: they can jump right and up, over pixels that keep the first colour.
struct BmpPen {
    std::uint64_t offset = 0;
    IVec2 position{0};
};

/// Follows the codes until the pen leaves its row, which gets one byte for each pixel.
Result<> drawBmpRuns(FileCursor& codes, const BmpHeader& header, BmpPen& pen,
                     std::span<std::byte> row) {
    constexpr int endOfRow = 0, endOfImage = 1, jump = 2;
    std::array<std::byte, 256> data{};
    const auto draw = [&](int count, int step) {
        // Some programs encode a row's padding too.
        for (int i = 0; i < count && pen.position.x < header.size.x; ++i) {
            row[pen.position.x++] =
                header.bits == 8
                    ? data[static_cast<std::size_t>(i) * step]
                    : (data[static_cast<std::size_t>(i / 2) * step] >> (i % 2 == 0 ? 4 : 0)) &
                          std::byte{15};
        }
    };
    for (const int y = pen.position.y; pen.position.y == y;) {
        TALUS_TRY(codes.read(std::span(data).first(2)));
        const int count = std::to_integer<int>(data[0]), code = std::to_integer<int>(data[1]);
        if (count > 0) {
            data[0] = data[1];
            draw(count, 0);
        } else if (code == endOfRow || code == endOfImage) {
            pen.position = {0, code == endOfRow ? y + 1 : header.size.y};
        } else if (code == jump) {
            TALUS_TRY(codes.read(std::span(data).first(2)));
            pen.position += IVec2(std::to_integer<int>(data[0]), std::to_integer<int>(data[1]));
            pen.position.x = std::min(pen.position.x, header.size.x);
        } else {
            const std::size_t words = (code * header.bits + 15) / 16;
            TALUS_TRY(codes.read(std::span(data).first(2 * words)));
            draw(code, 1);
        }
    }
    pen.offset = codes.offset();
    return {};
}

/// The top row comes last, so a first pass finds where each one starts.
Result<> useBmpRuns(Bitmap& bitmap, const BmpHeader& header, const GridSource& source) {
    const OpenFile& file = source.file;
    constexpr std::uint64_t mostPixelsPerByte = 1024; // Runs give 128; the rest is for jumps.
    if (ImageDesc{header.size}.totalBytes() / mostPixelsPerByte > file.size) {
        return claimsTooMuch(header.size, file.size);
    }
    std::vector<BmpPen> starts; // Of each row, or of the next one that is not jumped over.
    std::vector<std::byte> scratch(header.size.x);
    FileCursor codes(file, header.pixelOffset);
    BmpPen pen{header.pixelOffset};
    for (int y = 0; y < header.size.y; ++y) {
        TALUS_TRY(reportRow(source.options.hooks, "Finding the rows of a BMP", y, header.size.y));
        starts.push_back(pen);
        if (pen.position.y == y) {
            TALUS_TRY(drawBmpRuns(codes, header, pen, scratch));
        }
    }
    starts.push_back(pen);

    bitmap.bits = 8;
    bitmap.readRow = [&file, header, pens = std::move(starts)](int y, std::span<std::byte> row) {
        std::ranges::fill(row, std::byte{0});
        BmpPen start = pens[y];
        FileCursor rowCodes({pens[y + 1].offset, file.read}, start.offset);
        return start.position.y == y ? drawBmpRuns(rowCodes, header, start, row) : Result<>();
    };
    return {};
}

Result<> useBmpPalette(Bitmap& bitmap, const BmpHeader& header, const OpenFile& file) {
    const std::uint32_t most = 1U << header.bits;
    const std::uint64_t room = (header.pixelOffset - header.paletteOffset) / header.entryBytes;
    const std::size_t entries = std::min<std::uint64_t>(
        {header.paletteEntries == 0 ? most : header.paletteEntries, most, room});
    if (entries == 0) {
        return damaged("the BMP is damaged: it lacks its palette");
    }
    Result<std::vector<std::uint32_t>> palette =
        readPalette(file, header.paletteOffset, entries, header.entryBytes);
    TALUS_TRY(palette);
    bitmap.palette = *std::move(palette);
    return {};
}

/// Unreal's G16 heights have the header of a picture with five bits to a colour.
Result<> findSixteenBitHeights(Bitmap& bitmap, const GridSource& source) {
    const Result<bool> found = hasPixel(bitmap, source.options.hooks, [](std::uint32_t pixel) {
        return pixel != (pixel & 31U) * 0x421U;
    });
    TALUS_TRY(found);
    if (*found) {
        bitmap.masks = grey16;
        source.log(LogLevel::Warning, "the BMP's 16-bit pixels are not grey as colours, so each is "
                                      "read as one 16-bit height (G16)");
    }
    return {};
}

Result<> chooseBmpColors(Bitmap& bitmap, const BmpHeader& header, const GridSource& source) {
    bitmap.masks = header.bits == 16 ? rgb555 : rgb888;
    if (header.bits <= 8) {
        return useBmpPalette(bitmap, header, source.file);
    }
    if (header.compression == BmpCompression::None) {
        return header.bits == 16 && source.forHeights ? findSixteenBitHeights(bitmap, source)
                                                      : findUndeclaredAlpha(bitmap, source);
    }
    const std::uint32_t colorBits = header.masks[0] | header.masks[1] | header.masks[2];
    if (colorBits == 0) {
        return damaged("the BMP is damaged: it has no bits for its colours");
    }
    const bool oneField = std::ranges::all_of(std::span(header.masks).first(3), [&](auto mask) {
        return mask == 0 || mask == colorBits;
    });
    bitmap.masks =
        oneField ? ChannelMasks{colorBits, colorBits, colorBits, header.masks[3]} : header.masks;
    return {};
}

} // namespace

bool startsAsBmp(std::string_view start) {
    // Then the length of the second header, which is under 256.
    return start.starts_with("BM") && start.size() >= 18 && start[14] >= 12 &&
           start.substr(15, 3) == std::string_view("\0\0\0", 3);
}

OpenedGrid openBmp(const GridSource& source) {
    const Result<BmpHeader> header = readBmpHeader(source.file);
    TALUS_TRY(header);
    if (!isKnownKind(*header)) {
        return unsupported("a BMP of ", header->bits, " bits with compression ",
                           static_cast<std::uint32_t>(header->compression), " is not supported");
    }
    TALUS_TRY(checkLimits({header->size}, source.options.limits));

    Bitmap bitmap{.size = header->size, .bits = header->bits, .bottomUp = header->bottomUp};
    const bool hasRuns = header->compression == BmpCompression::Runs8 ||
                         header->compression == BmpCompression::Runs4;
    const std::size_t stride = (bitmap.rowBytes() + 3) / 4 * 4;
    TALUS_TRY(hasRuns ? useBmpRuns(bitmap, *header, source)
                      : useStoredRows(bitmap, source.file, header->pixelOffset, stride));
    TALUS_TRY(chooseBmpColors(bitmap, *header, source));
    return openBitmap(std::move(bitmap), source.options.limits);
}

} // namespace talus::io
