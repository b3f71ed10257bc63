#pragma once

#include "io/grids/grid_reader.h"

namespace talus::io {

/// The first part of an OpenEXR file that is not deep.
struct ExrPart {
    int index = 0;
    IVec2 origin{0}; ///< Of its data window.
    IVec2 size{0};
    std::vector<std::string> channels{};
};

/// Checks that the file holds all that its headers claim, and that the part is within the limits.
Result<ExrPart> checkExrStructure(const GridSource& source);

} // namespace talus::io
