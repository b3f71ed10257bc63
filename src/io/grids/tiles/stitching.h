#pragma once

#include "io/grids/raw.h"

namespace talus::io {

/// Reads the set of tiles at `set.path` as one grid, with one row of them open at a time. `raw`
/// describes each tile.
OpenedGrid openTiles(const GridSource& set, const RawLayout& raw);

} // namespace talus::io
