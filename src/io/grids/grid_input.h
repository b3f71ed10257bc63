#pragma once

#include "io/grids/raw.h"

namespace talus::io {

/// A grid that is being read, from one file or from a set of tiles, with all that its reader needs.
/// Its errors do not name the source.
class GridInput {
public:
    /// Both must outlast it.
    GridInput(const Source& source, const ReadOptions& options, bool forHeights = false)
        : given_(source), source_{file_, source.path, options, forHeights} {}
    GridInput(const GridInput&) = delete;
    GridInput& operator=(const GridInput&) = delete;

    Result<> open(const RawLayout& raw = {});
    /// The same, where the source is known to be one file.
    Result<> openFile(const RawLayout& raw);

    const GridSource& source() const { return source_; }
    /// Once it is open.
    GridReader& reader() { return *reader_; }

private:
    Result<> keep(OpenedGrid opened);

    Source given_;
    OpenFile file_; ///< Tiles leave it empty.
    GridSource source_;
    std::unique_ptr<GridReader> reader_;
};

} // namespace talus::io
