#pragma once

#include "io/grids/grid_reader.h"

namespace talus::io {

/// Elevation data of one channel as floats, with NaN where the last channel of `coverage` is 0.
/// Both have one size.
std::unique_ptr<GridReader> coveredHeights(std::unique_ptr<GridReader> heights,
                                           std::unique_ptr<GridReader> coverage);

} // namespace talus::io
