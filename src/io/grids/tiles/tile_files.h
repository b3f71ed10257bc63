#pragma once

// Which files make up a set of tiles.

#include "io/file_access.h"

namespace talus::io {

struct TileFiles {
    IVec2 count{0};
    /// By column and row, counted from the lowest x and y.
    std::function<std::string(IVec2 tile)> pathOf{};
};

/// `path` is a pattern or a folder. From a folder of several sets, only heights can be chosen.
Result<TileFiles> findTileFiles(std::string_view path, const ReadOptions& options, bool forHeights);

} // namespace talus::io
