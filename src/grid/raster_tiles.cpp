#include "grid/raster_tiles.h"

#include "base/services.h"
#include "base/srgb.h"

#include <bit>

namespace talus {
namespace {

template <class Sample>
std::pair<Sample, Sample> extremes(const TileSamples<Sample>& samples) {
    // Floats that are not negative are in the order of their bits, and integers vectorise.
    using Bits = std::conditional_t<std::is_floating_point_v<Sample>, std::int32_t, Sample>;
    Bits low = std::bit_cast<Bits>(samples[0]);
    Bits high = low;
    for (const Sample sample : samples) {
        low = std::min(low, std::bit_cast<Bits>(sample));
        high = std::max(high, std::bit_cast<Bits>(sample));
    }
    return {std::bit_cast<Sample>(low), std::bit_cast<Sample>(high)};
}

/// The 1-2-1 filter around `center`.
float tent(const float* center, int stride) {
    const auto row = [](const float* middle) { return middle[-1] + 2 * middle[0] + middle[1]; };
    return (row(center - stride) + 2 * row(center) + row(center + stride)) / 16;
}

/// Filters toLinear(sample), and keeps fromLinear(mean).
template <class Sample, class ToLinear, class FromLinear>
void filter(const Raster& raster, int level, const Rect& rect, Sample* samples, int stride,
            const ToLinear& toLinear, const FromLinear& fromLinear) {
    const Rect under = texelsUnder(raster.levels(), level, rect);
    const auto finer = std::make_unique_for_overwrite<float[]>(area(under.size));
    raster.gather(level - 1, under, finer.get(),
                  [&](auto sample) { return toLinear(convertSample<Sample>(sample)); });

    // The last column and row lie on the finer level's last, which may be odd.
    const IVec2 last = under.size - 2;
    for (int y = 0; y < rect.size.y; ++y, samples += stride) {
        const float* row = &finer[offsetOf({0, std::min(2 * y + 1, last.y)}, under.size.x)];
        for (int x = 0; x < rect.size.x - 1; ++x)
            samples[x] = fromLinear(tent(row + 2 * x + 1, under.size.x));
        samples[rect.size.x - 1] = fromLinear(tent(row + last.x, under.size.x));
    }
}

} // namespace

template <class Sample>
std::shared_ptr<const RasterTile> makeRasterTile(TileSamples<Sample>& samples, IVec2 used,
                                                 const Hooks& hooks) {
    for (int y = 0; y < tileSide; ++y) {
        Sample* row = &samples[offsetOf({0, y}, tileSide)];
        if (y < used.y)
            std::fill(row + used.x, row + tileSide, row[used.x - 1]);
        else
            std::copy_n(row - tileSide, tileSide, row);
    }
    const auto [low, high] = extremes(samples);
    std::pmr::vector<Sample> kept(low == high ? 1 : tileSamples, bulkMemory(hooks));
    std::copy_n(samples.begin(), kept.size(), kept.begin());
    return makeBulk<RasterTile>(hooks, RasterTile{std::move(kept), {valueOf(low), valueOf(high)}});
}

Rect texelsUnder(const Levels& levels, int level, const Rect& rect) {
    const IVec2 last = levels.sizeAt(level - 1) - 1;
    return spanning(glm::min(2 * rect.corner, last) - 1, glm::min(2 * lastOf(rect), last) + 1);
}

template <class Sample>
void reduceLevel(const Raster& raster, int level, const Rect& rect, Sample* samples, int stride) {
    if constexpr (std::is_same_v<Sample, std::uint8_t>)
        if (raster.reduction() == Reduction::AverageSrgb)
            return filter(
                raster, level, rect, samples, stride,
                [](Sample sample) { return srgbToLinear(sample); }, linearToSrgb);
    constexpr float rounding = std::is_integral_v<Sample> ? 0.5f : 0.0f;
    filter(
        raster, level, rect, samples, stride,
        [](Sample sample) { return static_cast<float>(sample); },
        [](float mean) { return static_cast<Sample>(mean + rounding); });
}

template std::shared_ptr<const RasterTile> makeRasterTile(TileSamples<std::uint8_t>&, IVec2,
                                                          const Hooks&);
template std::shared_ptr<const RasterTile> makeRasterTile(TileSamples<std::uint16_t>&, IVec2,
                                                          const Hooks&);
template std::shared_ptr<const RasterTile> makeRasterTile(TileSamples<float>&, IVec2, const Hooks&);
template void reduceLevel(const Raster&, int, const Rect&, std::uint8_t*, int);
template void reduceLevel(const Raster&, int, const Rect&, std::uint16_t*, int);
template void reduceLevel(const Raster&, int, const Rect&, float*, int);

} // namespace talus
