#include "grid/raster_builder.h"

#include "base/services.h"
#include "grid/raster_tiles.h"

namespace talus {
namespace {

/// Rows of tiles between two calls of the progress hook.
constexpr int rowsPerStep = 16;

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

} // namespace

template <class Sample>
Result<Raster> RasterBuilder<Sample>::build(const RasterDesc& desc, const ReadRow& readRow,
                                            const Hooks& hooks) {
    Raster raster;
    raster.levels_ = {desc.size};
    raster.reduction_ = desc.reduction;
    raster.origin_ = std::make_shared<std::byte>();

    const auto total = static_cast<float>(area(raster.levels_.tilesAt(0))) * 4 / 3;
    float done = 0;
    for (int level = 0; level < raster.levels_.count(); ++level) {
        const IVec2 tiles = raster.levels_.tilesAt(level);
        TileTree<RasterTile> tree(tiles);
        for (int top = 0; top < tiles.y; top += rowsPerStep) {
            TALUS_TRY(reportProgress(hooks, desc.task, std::min(done / total, 1.0f)));
            const Rect band{{0, top}, {tiles.x, std::min(rowsPerStep, tiles.y - top)}};
            std::vector<std::shared_ptr<const RasterTile>> made(area(band.size));
            parallelFor(hooks, band.size.y, [&](int y) {
                for (IVec2 tile(0, top + y); tile.x < tiles.x; ++tile.x)
                    made[offsetOf({tile.x, y}, tiles.x)] =
                        buildTile<Sample>(raster, level, tile, readRow, hooks);
            });
            tree.update(band, [&](IVec2 tile, const auto&) {
                return std::move(made[offsetOf(tile - band.corner, tiles.x)]);
            });
            done += static_cast<float>(made.size());
        }
        raster.trees_.push_back(std::move(tree));
    }
    TALUS_TRY(reportProgress(hooks, desc.task, 1));
    return raster;
}

template class RasterBuilder<std::uint8_t>;
template class RasterBuilder<std::uint16_t>;
template class RasterBuilder<float>;

} // namespace talus
