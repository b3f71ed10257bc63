#pragma once

#include <talus/image.h>
#include <talus/io/file.h>

#include <optional>

namespace talus::io {

/// How to read a file of bare samples. What is left open is worked out from the file's length.
struct RawLayout {
    std::optional<IVec2> size{};      ///< Nothing: a square.
    std::optional<SampleType> type{}; ///< Nothing: UInt8, UInt16 or Float32.
    bool bigEndian = false;
};

/// Fails unless exactly one reading fits the file's length.
Result<Image> decodeRaw(std::span<const std::byte> file, const RawLayout& layout,
                        const ReadOptions& options);

} // namespace talus::io
