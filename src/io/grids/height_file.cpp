#include <talus/io/height_file.h>

#include "io/grids/formats.h"
#include "io/grids/height_rows.h"

namespace talus::io {
namespace {

Result<HeightMap> readHeightMap(const Source& source, const HeightFileDesc& desc,
                                const ReadOptions& options) {
    const Result<OpenFile> file = openSource(source, options);
    if (!file) {
        return file.error();
    }
    const GridSource grid{*file, source.path, options, !desc.encoding};
    const OpenedGrid reader = openGrid(grid, {desc.rawSize, desc.rawType, desc.bigEndian});
    if (!reader) {
        return reader.error();
    }
    const Result<HeightRows> heights = heightRowsOf(**reader, desc, grid);
    if (!heights) {
        return heights.error();
    }
    Result<HeightMap> map = HeightMap::fromRows(heights->rows, heights->desc, options.hooks);
    if (!map) {
        return map;
    }
    warnOfOddHeights(*heights, map->bounds(), grid);
    return desc.fillVoids ? map->withVoidsFilled(options.hooks) : map;
}

} // namespace

Result<HeightMap> loadHeightMap(const Source& source, const HeightFileDesc& desc,
                                const ReadOptions& options) {
    return inFile(source.path, readHeightMap(source, desc, options));
}

} // namespace talus::io
