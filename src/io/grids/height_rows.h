#pragma once

#include "io/grids/grid_reader.h"

#include <talus/io/height_file.h>

namespace talus::io {

/// A file's samples in one channel, and what they stand for.
struct HeightRows {
    ImageRows rows{};
    HeightMapDesc desc{};
    bool isDecoded = false; ///< From colours.
};

/// Joins what the file says with what the user does. The rows come from `reader`.
Result<HeightRows> heightRowsOf(GridReader& reader, const HeightFileDesc& given,
                                const GridSource& source);

/// Warns of what is seldom meant, given the lowest and the highest height that were read.
void warnOfOddHeights(const HeightRows& read, const HeightRange& bounds, const GridSource& source);

/// For a colour picture that was given as heights.
Error notGrey();

} // namespace talus::io
