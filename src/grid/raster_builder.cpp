#include "grid/raster_builder.h"

#include "base/services.h"
#include "grid/raster_tiles.h"

namespace talus {
namespace {

template <class Sample>
std::shared_ptr<const RasterTile> buildTile(const Raster& raster, int level, IVec2 tile,
                                            const typename RasterBuilder<Sample>::ReadRow& readRow,
                                            const Hooks& hooks) {
    const Rect used{tile * tileCells, raster.levels().usedOfTile(level, tile)};
    TileSamples<Sample> samples;
    if (level > 0)
        reduceLevel<Sample>(raster, level, used, samples.data(), tileSide);
    else
        for (int y = 0; y < used.size.y; ++y) {
            Sample* row = &samples[offsetOf({0, y}, tileSide)];
            readRow(used.corner + IVec2(0, y), {row, row + used.size.x});
        }
    return makeRasterTile(samples, used.size, hooks);
}

/// The last row of tiles of the level before that filtering a row of `level` reads.
int lastRowUnder(const Levels& levels, int level, int row) {
    const Rect under =
        texelsUnder(levels, level, {{0, row * tileCells}, levels.usedOfTile(level, {0, row})});
    return std::min(lastOf(under).y >> tileShift, levels.tilesAt(level - 1).y - 1);
}

} // namespace

template <class Sample>
Result<Raster> RasterBuilder<Sample>::build(const RasterDesc& desc, const ReadRow& readRow,
                                            const Hooks& hooks) {
    Raster raster;
    const Levels& levels = raster.levels_ = {desc.size};
    raster.reduction_ = desc.reduction;
    raster.origin_ = std::make_shared<std::byte>();
    for (int level = 0; level < levels.count(); ++level)
        raster.trees_.emplace_back(levels.tilesAt(level));

    const auto makeRow = [&](int level, int row) -> Result<> {
        const int count = levels.tilesAt(level).x;
        std::vector<std::shared_ptr<const RasterTile>> made(static_cast<std::size_t>(count));
        parallelFor(hooks, count, [&](int x) {
            made[static_cast<std::size_t>(x)] =
                buildTile<Sample>(raster, level, {x, row}, readRow, hooks);
        });
        raster.update(level, {{0, row}, {count, 1}}, [&](IVec2 tile, const auto&) {
            return std::move(made[static_cast<std::size_t>(tile.x)]);
        });
        if (!desc.rowMade)
            return {};
        if (level > 0) // The next row starts to read in the one after these.
            raster.update(
                level - 1,
                spanning({0, std::max(2 * row - 1, 0)}, {levels.tilesAt(level - 1).x - 1, 2 * row}),
                [](IVec2, const auto&) { return nullptr; });
        return desc.rowMade(raster, level, row);
    };

    // Each row of each level is made as soon as those under it are.
    std::vector<int> rowsMade(static_cast<std::size_t>(levels.count()));
    for (const int rows = levels.tilesAt(0).y; rowsMade[0] < rows;) {
        TALUS_TRY(reportProgress(hooks, desc.task,
                                 static_cast<float>(rowsMade[0]) / static_cast<float>(rows)));
        if (desc.beginBand)
            TALUS_TRY(
                desc.beginBand(rowsMade[0] * tileCells, levels.usedOfTile(0, {0, rowsMade[0]}).y));
        TALUS_TRY(makeRow(0, rowsMade[0]++));
        for (int level = 1; level < levels.count(); ++level)
            for (int& row = rowsMade[static_cast<std::size_t>(level)];
                 row < levels.tilesAt(level).y &&
                 lastRowUnder(levels, level, row) < rowsMade[static_cast<std::size_t>(level) - 1];
                 ++row)
                TALUS_TRY(makeRow(level, row));
    }
    TALUS_TRY(reportProgress(hooks, desc.task, 1));
    return raster;
}

template class RasterBuilder<std::uint8_t>;
template class RasterBuilder<std::uint16_t>;
template class RasterBuilder<float>;

} // namespace talus
