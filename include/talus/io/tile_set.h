#pragma once

// A map that was exported in tiles, as World Machine and Gaea do. loadHeightMap, loadImage and
// scenes read one where they would read a file, given either of these:
//
// - A pattern, such as "export/height_x{x}_y{y}.png". It also works through ReadOptions::openFile.
// - A folder on disk, with files such as height_x0_y0.png or Height_y01_x01.r16.

#include <talus/io/height_file.h>
#include <talus/packing_check.h>

#include <string>

namespace talus::io {

struct TileSet {
    std::string name{};    ///< "splat", for splat_x0_y0.png.
    std::string pattern{}; ///< The path to read it by.
};

struct TileFolder {
    TileSet heights{};
    std::vector<TileSet> others{}; ///< In the order of their patterns.
};

/// Whether it is a pattern or a folder. It need not hold any tiles.
TALUS_IO_API bool isTileSet(const Source& source, const ReadOptions& options = {});

/// The sets in a folder on disk or, if it has none, in the folders within it. The heights are those
/// that loadHeightMap takes: the only set, or the one that its name or RAW ending sets apart.
TALUS_IO_API Result<TileFolder> listTileFolder(std::string_view folder);

/// ReadOptions::tiles, completed as loadHeightMap does it. Read the map's paint with the result:
/// the seams of paint are often too even to tell anything.
TALUS_IO_API Result<TileLayout> findTileLayout(std::string_view heights,
                                               const HeightFileDesc& desc = {},
                                               const ReadOptions& options = {});

} // namespace talus::io
