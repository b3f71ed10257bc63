#include "io/grids/grid_input.h"

#include "io/grids/formats.h"
#include "io/grids/tiles/stitching.h"

#include <talus/io/tile_set.h>

namespace talus::io {

Result<> GridInput::open(const RawLayout& raw) {
    return isTileSet(given_, source_.options) ? keep(openTiles(source_, raw)) : openFile(raw);
}

Result<> GridInput::openFile(const RawLayout& raw) {
    Result<OpenFile> file = openSource(given_, source_.options);
    TALUS_TRY(file);
    file_ = *std::move(file);
    return keep(openGrid(source_, raw));
}

Result<> GridInput::keep(OpenedGrid opened) {
    TALUS_TRY(opened);
    reader_ = *std::move(opened);
    return {};
}

} // namespace talus::io
