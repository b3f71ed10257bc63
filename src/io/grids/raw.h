#pragma once

#include "io/grids/grid_reader.h"

namespace talus::io {

/// How to read a file of bare samples. What is left open is worked out from its name and length.
struct RawLayout {
    std::optional<IVec2> size{};      ///< Nothing: a square.
    std::optional<SampleType> type{}; ///< Nothing: UInt8, UInt16 or Float32.
    bool bigEndian = false;
};

bool isRawEnding(std::string_view ending);

/// Fails unless exactly one reading fits the file's length.
OpenedGrid openRaw(const GridSource& source, RawLayout layout);

} // namespace talus::io
