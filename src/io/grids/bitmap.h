#pragma once

// What BMP and TGA share: rows in either order, of little-endian pixels that index a palette or
// hold their channels in fields of bits.

#include "io/grids/grid_reader.h"

namespace talus::io {

/// The bits of a pixel that hold red, green, blue and alpha. Grey has the same bits for all three.
using ChannelMasks = std::array<std::uint32_t, 4>;

inline constexpr ChannelMasks rgb555{0x7C00, 0x03E0, 0x001F, 0};
inline constexpr ChannelMasks rgb888{0xFF0000, 0xFF00, 0xFF, 0};
inline constexpr ChannelMasks grey16{0xFFFF, 0xFFFF, 0xFFFF, 0};
inline constexpr std::uint32_t fourthByte = 0xFF000000;

struct Bitmap {
    IVec2 size{0};
    int bits = 8; ///< Of one stored pixel: 1, 2, 4, 8, 16, 24 or 32.
    ChannelMasks masks{};
    /// If there is one, the masks are those of its entries.
    std::vector<std::uint32_t> palette{};
    std::uint32_t firstIndex = 0; ///< What stands for the palette's first entry.
    bool bottomUp = true;
    bool rightToLeft = false;
    /// Gives the bytes of any one row, counted in the file's order.
    std::function<Result<>(int row, std::span<std::byte> bytes)> readRow{};

    std::size_t rowBytes() const { return (static_cast<std::size_t>(size.x) * bits + 7) / 8; }
};

Result<std::vector<std::uint32_t>> readPalette(const OpenFile& file, std::uint64_t offset,
                                               std::size_t entries, std::size_t entryBytes);

/// Sets readRow for rows that are not compressed, if the file can hold them.
Result<> useStoredRows(Bitmap& bitmap, const OpenFile& file, std::uint64_t offset,
                       std::size_t stride);

/// Reads rows until a stored pixel passes the test. For what a header leaves open.
Result<bool> hasPixel(const Bitmap& bitmap, const Hooks& hooks, bool (*test)(std::uint32_t pixel));

/// Some programs keep alpha in a fourth byte that they do not declare; the others leave it zero.
Result<> findUndeclaredAlpha(Bitmap& bitmap, const GridSource& source);

OpenedGrid openBitmap(Bitmap bitmap, const Limits& limits);

/// Tells the progress of a pass over the rows, at some of them.
Result<> reportRow(const Hooks& hooks, std::string_view task, int row, int rows);

} // namespace talus::io
