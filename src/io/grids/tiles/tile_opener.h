#pragma once

#include "io/grids/grid_input.h"
#include "io/grids/tiles/tile_files.h"

namespace talus::io {

/// A tile that is being read. Its errors name it.
class TileInput {
public:
    TileInput(std::string path, const ReadOptions& options, bool forHeights)
        : path_(std::move(path)), input_(path_, options, forHeights) {}

    Result<> open(const RawLayout& raw) { return inFile(name(), input_.openFile(raw)); }
    Result<> readRow(std::span<std::byte> row);

    const GridInfo& info() { return input_.reader().info; }
    std::string name() const { return toUtf8(fromUtf8(path_).filename()); }

private:
    std::string path_;
    GridInput input_;
};

/// Opens the tiles of one set, and refuses any that is unlike the first.
class TileOpener {
public:
    TileOpener(const GridSource& set, const RawLayout& raw);
    TileOpener(const TileOpener&) = delete;
    TileOpener& operator=(const TileOpener&) = delete;

    /// Finds the files and reads the first one's header. The other calls follow it.
    Result<> start();

    IVec2 count() const { return files_.count; }
    /// That of each tile.
    const GridInfo& info() const { return info_; }
    const std::string& firstName() const { return firstName_; }
    /// By column and row, counted from the lowest x and y.
    Result<std::unique_ptr<TileInput>> open(IVec2 tile);

private:
    Result<> checkIsLikeFirst(TileInput& tile) const;

    const GridSource& set_;
    RawLayout raw_;
    ReadOptions options_;
    bool hasLogged_ = false;
    TileFiles files_;
    GridInfo info_;
    std::string firstName_;
};

} // namespace talus::io
