#pragma once

#include <talus/height_map.h>
#include <talus/io/file.h>
#include <talus/packing_check.h>

#include <optional>

namespace talus::io {

/// Metres that are spread over the red, green and blue of an 8-bit picture.
enum class HeightEncoding {
    TerrainRgb, ///< Mapbox's: (65536 R + 256 G + B) / 10 - 10000.
    Terrarium,  ///< Mapzen's: 256 R + G + B / 256 - 32768.
};

/// What a height file does not say about itself, or says wrongly.
struct HeightFileDesc {
    /// Metres between columns and between rows. By default the file's own, or else 1.
    std::optional<DVec2> spacing{};
    /// In place of `spacing`: metres from the first to the last column, and row.
    std::optional<DVec2> size{};

    std::optional<HeightRange> range{}; ///< See HeightMapDesc.

    /// The stored value that marks a missing sample. It replaces the file's own, unless that is one
    /// that no ground on Earth has: then both count.
    std::optional<double> nodata{};
    bool fillVoids = false; ///< See HeightMap::withVoidsFilled.

    /// For a colour picture. Pixels that are wholly transparent are then missing.
    std::optional<HeightEncoding> encoding{};

    /// @name RAW files, which hold samples and nothing else
    /// @{
    std::optional<IVec2> rawSize{}; ///< Columns and rows. A square file needs none.
    /// By default UInt8 for .r8, UInt16 for .r16, Float32 for .r32, and for .raw the one of those
    /// that fits the file's size.
    std::optional<SampleType> rawType{};
    bool bigEndian = false;
    /// @}
};

/// Reads any format of loadImage, a few rows at a time. Hooks::log hears what was assumed, and what
/// looks wrong. A file of no known format is RAW if `desc` gives a RAW size or type.
TALUS_IO_API Result<HeightMap> loadHeightMap(const Source& source, const HeightFileDesc& desc = {},
                                             const ReadOptions& options = {});

/// Writes a few rows at a time, in the manner of saveFile, and gives the lowest and highest height.
///
/// .r32, .tif and .exr hold metres as floats, with NaN for what is missing. .png and .r16 hold 16
/// bits from the lowest height to the highest, which are the range to read them with. There a flat
/// map is all 0, and so is a missing sample, with a warning. Only .tif holds the spacing.
TALUS_IO_API Result<HeightRange> saveHeightMap(std::string_view path, const HeightMap& map,
                                               const Hooks& hooks = {});

} // namespace talus::io
