// TGA, after Truevision's "TGA File Format Specification", version 2.0.
//
// It may have any origin, but no interleaved rows. Grey of 16 bits is one height, unless the header
// gives it alpha bits. Grey palettes and an undeclared fourth byte are as in BMP.
//
// stb_image cannot read a few rows at a time or 16-bit heights, and takes a file that is cut short.

#include "io/grids/bitmap.h"
#include "io/grids/codecs.h"
#include "io/grids/size_checks.h"

#include <algorithm>

namespace talus::io {
namespace {

enum class TgaKind : std::uint8_t { Palette = 1, Color, Grey };

struct TgaHeader {
    TgaKind kind = TgaKind::Color;
    bool hasRuns = false;
    int colorBits = 0; ///< Of a pixel, or of the palette's entry that it stands for.
    int alphaBits = 0;
    std::uint64_t paletteOffset = 0;
    std::size_t paletteEntries = 0;
    std::uint64_t pixelOffset = 0;
};

/// Also gives the bitmap its shape.
Result<TgaHeader> readTgaHeader(const OpenFile& file, Bitmap& bitmap) {
    constexpr int runsFlag = 8, rightToLeftFlag = 0x10, topDownFlag = 0x20, interleaveFlags = 0xC0;
    std::array<std::byte, 18> bytes{};
    TALUS_TRY(file.read(0, bytes));
    const auto number = [&](std::size_t at, std::size_t count = 1) {
        return static_cast<int>(littleEndianAt(bytes, at, count));
    };
    const auto wholeBytes = [](int bits) { return bits == 15 ? 16 : bits; };
    const int flags = number(17), entryBits = wholeBytes(number(7));
    bitmap.size = {number(12, 2), number(14, 2)};
    bitmap.bits = wholeBytes(number(16));
    bitmap.firstIndex = number(3, 2);
    bitmap.bottomUp = (flags & topDownFlag) == 0;
    bitmap.rightToLeft = (flags & rightToLeftFlag) != 0;

    TgaHeader header{.kind = static_cast<TgaKind>(number(2) & ~runsFlag),
                     .hasRuns = (number(2) & runsFlag) != 0,
                     .alphaBits = flags & 15,
                     .paletteOffset = bytes.size() + number(0),
                     .paletteEntries = static_cast<std::size_t>(number(1) == 1 ? number(5, 2) : 0)};
    header.colorBits = header.kind == TgaKind::Palette ? entryBits : bitmap.bits;
    header.pixelOffset = header.paletteOffset + header.paletteEntries * (entryBits / 8);

    const bool oneNumber = bitmap.bits == 8 || bitmap.bits == 16;
    const bool color = header.colorBits == 16 || header.colorBits == 24 || header.colorBits == 32;
    const bool known =
        (header.kind == TgaKind::Palette && oneNumber && color && header.paletteEntries > 0) ||
        (header.kind == TgaKind::Color && color) || (header.kind == TgaKind::Grey && oneNumber);
    if (!known || number(1) > 1 || bitmap.size.x == 0 || bitmap.size.y == 0) {
        return damaged("the file is damaged or misnamed: it does not start as TGA files do");
    }
    if ((flags & interleaveFlags) != 0) {
        return unsupported("a TGA with interleaved rows is not supported");
    }
    return header;
}

ChannelMasks masksOf(const TgaHeader& header) {
    if (header.kind != TgaKind::Grey) {
        ChannelMasks masks = header.colorBits == 16 ? rgb555 : rgb888;
        masks[3] = header.colorBits == 32 && header.alphaBits > 0 ? fourthByte : 0;
        return masks;
    }
    if (header.colorBits == 16 && header.alphaBits == 0) {
        return grey16;
    }
    return {0xFF, 0xFF, 0xFF, header.colorBits == 16 ? 0xFF00U : 0};
}

/// Where a row starts. In older files, a packet may go on from one row into the next.
struct TgaRowStart {
    std::uint64_t packet = 0;  ///< Its offset.
    std::size_t used = 0;      ///< Of its bytes once unpacked, by the rows before.
    std::uint64_t reached = 0; ///< How far the rows before have read.
};

/// Gives the start of the next row.
Result<TgaRowStart> unpackTgaRow(const OpenFile& file, TgaRowStart at, std::size_t pixelBytes,
                                 std::span<std::byte> row, std::vector<std::byte>& packets) {
    TALUS_TRY(file.read(at.packet, packets));
    std::span<const std::byte> rest = packets;
    while (!row.empty()) {
        const std::size_t code = rest.empty() ? 0 : std::to_integer<std::size_t>(rest[0]);
        const std::size_t unpacked = (code % 128 + 1) * pixelBytes;
        const std::size_t stored = code >= 128 ? pixelBytes : unpacked;
        if (rest.size() <= stored) {
            return damaged("the file is cut short");
        }
        const std::size_t count = std::min(unpacked - at.used, row.size());
        for (std::size_t i = 0, from = at.used % stored; i < count; ++i) {
            row[i] = rest[1 + from];
            from = from + 1 == stored ? 0 : from + 1;
        }
        row = row.subspan(count);
        rest = rest.subspan(1 + stored);
        at.reached = at.packet + 1 + stored;
        at.used = (at.used + count) % unpacked;
        at.packet = at.used == 0 ? at.reached : at.packet;
    }
    return at;
}

/// The top row may come last, so a first pass finds where each one starts.
Result<> useTgaRuns(Bitmap& bitmap, std::uint64_t offset, const GridSource& source) {
    constexpr std::size_t longestPacket = 128;
    const OpenFile& file = source.file;
    const std::size_t pixelBytes = bitmap.bits / 8;
    const std::uint64_t fewestPackets = ImageDesc{bitmap.size}.totalBytes() / longestPacket;
    if (offset + fewestPackets * (1 + pixelBytes) > file.size) {
        return claimsTooMuch(bitmap.size, file.size);
    }
    const std::size_t longestRow = (bitmap.size.x + 2 * longestPacket) * (1 + pixelBytes);
    std::vector<TgaRowStart> starts{{offset}};
    std::vector<std::byte> scratch(bitmap.rowBytes()), packets;
    for (int y = 0; y < bitmap.size.y; ++y) {
        TALUS_TRY(reportRow(source.options.hooks, "Finding the rows of a TGA", y, bitmap.size.y));
        packets.resize(std::min<std::uint64_t>(longestRow, file.size - starts[y].packet));
        const Result<TgaRowStart> next =
            unpackTgaRow(file, starts[y], pixelBytes, scratch, packets);
        TALUS_TRY(next);
        starts.push_back(*next);
    }
    bitmap.readRow = [&file, pixelBytes, rows = std::move(starts),
                      stored = std::move(packets)](int y, std::span<std::byte> row) mutable {
        stored.resize(rows[y + 1].reached - rows[y].packet);
        const Result<TgaRowStart> next = unpackTgaRow(file, rows[y], pixelBytes, row, stored);
        return next ? Result<>() : next.error();
    };
    return {};
}

} // namespace

OpenedGrid openTga(const GridSource& source) {
    Bitmap bitmap;
    const Result<TgaHeader> header = readTgaHeader(source.file, bitmap);
    TALUS_TRY(header);
    TALUS_TRY(checkLimits({bitmap.size}, source.options.limits));
    TALUS_TRY(header->hasRuns
                  ? useTgaRuns(bitmap, header->pixelOffset, source)
                  : useStoredRows(bitmap, source.file, header->pixelOffset, bitmap.rowBytes()));
    bitmap.masks = masksOf(*header);
    if (header->kind == TgaKind::Palette) {
        Result<std::vector<std::uint32_t>> palette = readPalette(
            source.file, header->paletteOffset, header->paletteEntries, header->colorBits / 8);
        TALUS_TRY(palette);
        bitmap.palette = *std::move(palette);
    } else if (header->alphaBits == 0) {
        TALUS_TRY(findUndeclaredAlpha(bitmap, source));
    }
    return openBitmap(std::move(bitmap), source.options.limits);
}

} // namespace talus::io
