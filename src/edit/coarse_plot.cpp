#include "edit/coarse_plot.h"

namespace talus {
namespace {

/// A coarse sample has the mean height and the least weight of the fine ones up to its neighbours.
void coarsen(const ErosionPlot& fine, IVec2 stride, const Rect& band, const ErosionPlot& coarse) {
    forEachIn(band, [&](IVec2 sample) {
        const Rect under = grown({fine.rect.corner + sample * stride, IVec2(1)}, stride - 1);
        if (intersection(under, fine.rect).size != under.size)
            return;
        double sum = 0;
        float least = 1;
        forEachIn(under, [&](IVec2 place) {
            sum += *fine.heights.at(place);
            least = std::min(least, *fine.weights.at(place));
        });
        *coarse.heights.at(sample) =
            static_cast<float>(sum / static_cast<double>(area(under.size)));
        *coarse.weights.at(sample) = least;
    });
}

/// A change spreads on to the next samples but one, so those beside any that takes no part must
/// take none either. Otherwise material would leave the brush, or be lost in a void.
void shrinkWeights(const ErosionPlot& coarse, Scratch& scratch) {
    const SampleArray wide = SampleArray::take(coarse.weights.rect, scratch);
    wide.copyFrom(coarse.weights);
    forEachIn(coarse.rect, [&](IVec2 sample) {
        float& least = *coarse.weights.at(sample);
        forEachIn({sample - 1, IVec2(3)},
                  [&](IVec2 beside) { least = std::min(least, *wide.at(beside)); });
    });
}

/// The shares of four values in their cubic B-spline, at `t` from the second to the third.
Vec4 splineShares(float t) {
    const float s = 1 - t;
    return Vec4(s * s * s, 4 - 3 * t * t * (2 - t), 4 - 3 * s * s * (2 - s), t * t * t) / 6.0f;
}

/// Bilinear filtering would leave creases.
void addSmoothly(const SampleArray& coarse, IVec2 stride, const Rect& band,
                 const ErosionPlot& fine) {
    Scratch scratch;
    const auto sharesAt = [&](int axis, int index) {
        return splineShares(static_cast<float>(index % stride[axis]) /
                            static_cast<float>(stride[axis]));
    };
    const std::span<Vec4> across = scratch.take<Vec4>(static_cast<std::size_t>(stride.x));
    for (std::size_t x = 0; x < across.size(); ++x)
        across[x] = sharesAt(0, static_cast<int>(x));
    const auto mix = [](const Vec4& shares, const float* first, std::size_t apart) {
        return (shares.x * first[0] + shares.y * first[apart]) +
               (shares.z * first[2 * apart] + shares.w * first[3 * apart]);
    };

    const std::span<float> line = scratch.take<float>(coarse.width());
    for (IVec2 first = band.corner; first.y <= lastOf(band).y; ++first.y) {
        const int y = first.y - fine.rect.corner.y;
        const Vec4 down = sharesAt(1, y);
        const float* above = coarse.at({-1, y / stride.y - 1});
        for (std::size_t x = 0; x < line.size(); ++x)
            line[x] = mix(down, above + x, coarse.width());

        float* height = fine.heights.at(first);
        const float* end = height + band.size.x;
        for (const float* left = line.data(); height != end; ++left)
            for (std::size_t x = 0; x < across.size() && height != end; ++x)
                *height++ += mix(across[x], left, 1);
    }
}

} // namespace

void erodeCoarsely(const ErosionPlot& plot, IVec2 stride, const Hooks& hooks,
                   const std::function<void(const ErosionPlot&)>& change) {
    Scratch memory;
    const ErosionPlot coarse({IVec2(0), (plot.rect.size - 1) / stride + 2}, memory);
    const Hooks none;
    parallelFor(isSmall(plot.rect) ? none : hooks, coarse.rect.size.y,
                [&](int y) { coarsen(plot, stride, {{0, y}, {coarse.rect.size.x, 1}}, coarse); });
    shrinkWeights(coarse, memory);

    const SampleArray before = SampleArray::take(coarse.heights.rect, memory);
    before.copyFrom(coarse.heights);
    change(coarse);

    const SampleArray& changes = coarse.heights;
    for (std::size_t i = 0; i < before.values.size(); ++i)
        changes.values[i] -= before.values[i];
    forEachBand(plot.rect, bandRows, hooks,
                [&](const Rect& band) { addSmoothly(changes, stride, band, plot); });
}

} // namespace talus
