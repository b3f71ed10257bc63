#pragma once

#include <talus/height_map.h>
#include <talus/io/file.h>
#include <talus/packing_check.h>

#include <optional>

namespace talus::io {

/// What a height file does not say about itself.
struct HeightFileDesc {
    /// Metres between columns and between rows. By default 1.
    std::optional<DVec2> spacing{};
    /// In place of `spacing`: metres from the first to the last column, and row.
    std::optional<DVec2> size{};

    std::optional<HeightRange> range{}; ///< See HeightMapDesc.
    std::optional<double> nodata{};     ///< See HeightMapDesc.

    /// @name RAW files, which hold samples and nothing else
    /// @{
    std::optional<IVec2> rawSize{}; ///< Columns and rows. A square file needs none.
    /// By default UInt8 for .r8, UInt16 for .r16, Float32 for .r32, and for .raw the one of those
    /// that fits the file's size.
    std::optional<SampleType> rawType{};
    bool bigEndian = false;
    /// @}
};

/// Reads a grey image (see loadImage) or a RAW file. A file that is no image is RAW if its name
/// ends in .r8, .r16, .r32 or .raw, or if `desc` gives a RAW size or type.
TALUS_IO_API Result<HeightMap> loadHeightMap(std::string_view path, const HeightFileDesc& desc = {},
                                             const ReadOptions& options = {});

} // namespace talus::io
