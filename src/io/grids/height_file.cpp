#include <talus/io/height_file.h>

#include "io/grids/grid_input.h"
#include "io/grids/height_rows.h"
#include "io/worlds/spill_file.h"

namespace talus::io {
namespace {

Result<HeightMap> readHeightMap(const Source& source, const HeightFileDesc& desc,
                                const ReadOptions& options) {
    GridInput input(source, options, !desc.encoding);
    TALUS_TRY(input.open({desc.rawSize, desc.rawType, desc.bigEndian}));
    const GridSource& grid = input.source();
    const Result<HeightRows> heights = heightRowsOf(input.reader(), desc, grid);
    TALUS_TRY(heights);
    Result<HeightMap> map = heightMapOf(heights->rows, heights->desc, options);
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
