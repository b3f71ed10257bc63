#include "grid/raster_builder.h"

#include "base/services.h"
#include "base/srgb.h"

namespace talus {
namespace {

/// Rows of tiles between two calls of the progress hook.
constexpr int rowsPerStep = 16;

template <class Sample>
std::pair<Sample, Sample> extremes(const std::array<Sample, tileSamples>& samples) {
    Sample low = samples[0];
    Sample high = samples[0];
    for (const Sample sample : samples) {
        low = std::min(low, sample);
        high = std::max(high, sample);
    }
    return {low, high};
}

/// The 1-2-1 filter around `center`, over toLinear(sample).
template <class Sample, class ToLinear>
float tent(const Sample* center, int stride, const ToLinear& toLinear) {
    const auto row = [&](const Sample* middle) {
        return toLinear(middle[-1]) + 2 * toLinear(middle[0]) + toLinear(middle[1]);
    };
    return (row(center - stride) + 2 * row(center) + row(center + stride)) / 16;
}

template <class Sample>
Sample reduced(const Sample* center, int stride, Reduction reduction) {
    if constexpr (std::is_same_v<Sample, std::uint8_t>)
        if (reduction == Reduction::AverageSrgb)
            return linearToSrgb(tent(center, stride, [](Sample s) { return srgbToLinear(s); }));
    const float mean = tent(center, stride, [](Sample s) { return static_cast<float>(s); });
    return static_cast<Sample>(mean + (std::is_integral_v<Sample> ? 0.5f : 0.0f));
}

} // namespace

template <class Sample>
Result<Raster> RasterBuilder<Sample>::build(const RasterDesc& desc, const ReadRow& readRow,
                                            const Hooks& hooks) {
    RasterBuilder builder(desc, hooks);
    Raster& raster = builder.raster_;
    raster.levels_ = {desc.size};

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
                Samples samples;
                for (IVec2 tile(0, top + y); tile.x < tiles.x; ++tile.x) {
                    if (level == 0)
                        builder.readFinest(tile, readRow, samples);
                    else
                        builder.reduce(level, tile, samples);
                    made[offsetOf({tile.x, y}, tiles.x)] = builder.makeTile(samples);
                }
            });
            tree.update(band, [&](IVec2 tile, const auto&) {
                return std::move(made[offsetOf(tile - band.corner, tiles.x)]);
            });
            done += static_cast<float>(made.size());
        }
        raster.trees_.push_back(std::move(tree));
    }
    TALUS_TRY(reportProgress(hooks, desc.task, 1));
    return std::move(raster);
}

template <class Sample>
void RasterBuilder<Sample>::readFinest(IVec2 tile, const ReadRow& readRow, Samples& samples) const {
    const IVec2 corner = tile * tileCells;
    const int width = std::min(tileSide, desc_.size.x - corner.x);
    for (int y = 0; y < tileSide; ++y) {
        Sample* row = &samples[offsetOf({0, y}, tileSide)];
        readRow({corner.x, std::min(corner.y + y, desc_.size.y - 1)}, {row, row + width});
        std::fill(row + width, row + tileSide, row[width - 1]);
    }
}

template <class Sample>
void RasterBuilder<Sample>::reduce(int level, IVec2 tile, Samples& samples) const {
    // The four tiles below, with one more sample all round for the filter.
    constexpr int side = 2 * tileCells + 3;
    std::vector<Sample> finer(area(IVec2(side)));
    const IVec2 corner = tile * (2 * tileCells) - 1;
    raster_.gather(level - 1, {corner, IVec2(side)}, finer.data(),
                   [](auto sample) { return static_cast<Sample>(sample); });

    const IVec2 last = raster_.levels_.sizeAt(level - 1) - 1 - corner;
    forEachIn({IVec2(0), IVec2(tileSide)}, [&](IVec2 position) {
        const Sample* center = &finer[offsetOf(glm::min(2 * position + 1, last), side)];
        samples[offsetOf(position, tileSide)] = reduced(center, side, desc_.reduction);
    });
}

template <class Sample>
std::shared_ptr<const RasterTile> RasterBuilder<Sample>::makeTile(const Samples& samples) const {
    const auto [low, high] = extremes(samples);
    std::pmr::vector<Sample> kept(
        samples.begin(), low == high ? samples.begin() + 1 : samples.end(), bulkMemory(hooks_));
    return makeBulk<RasterTile>(hooks_, RasterTile{std::move(kept), {valueOf(low), valueOf(high)}});
}

template class RasterBuilder<std::uint8_t>;
template class RasterBuilder<std::uint16_t>;
template class RasterBuilder<float>;

} // namespace talus
