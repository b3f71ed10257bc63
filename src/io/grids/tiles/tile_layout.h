#pragma once

#include "io/grids/tiles/tile_opener.h"

namespace talus::io {

/// ReadOptions::tiles, with what it leaves open told from the seams or else guessed, and logged.
/// What makes no difference to this set, such as the order of a single row, stays open.
Result<TileLayout> completeLayout(TileOpener& tiles, const GridSource& set);

} // namespace talus::io
