#pragma once

#include "io/grids/raw.h"

namespace talus::io {

/// Opens a file of any format that holds a grid, by its content or else by its name. A size or a
/// type in `raw` makes a file of no known format a RAW one.
OpenedGrid openGrid(const GridSource& source, const RawLayout& raw = {});

/// Whether files of one of those formats end so.
bool isGridEnding(std::string_view ending);

} // namespace talus::io
