#include "heights/modifier_sums.h"

namespace talus {
namespace {

constexpr double stepsPerMeter = 1 << 20;
constexpr double largestTerm = 1e6;

template <class Sample>
double shareOf(Sample pixel) {
    if constexpr (std::is_unsigned_v<Sample>) {
        constexpr Sample middle = std::numeric_limits<Sample>::max() / 2;
        return (static_cast<double>(pixel) - (pixel <= middle ? middle : middle + 1.0)) /
               (2.0 * middle);
    } else {
        return std::isnan(static_cast<double>(pixel)) ? 0 : pixel;
    }
}

/// To the nearest step, whatever the processor's rounding mode.
std::int64_t toSteps(double meters) {
    return static_cast<std::int64_t>(meters * stepsPerMeter + std::copysign(0.5, meters));
}

} // namespace

Result<> checkModifier(const HeightModifier& modifier) {
    if (modifier.image.empty())
        return invalid("a modifier needs an image");
    if (!isGrey(modifier.image))
        return invalid("a modifier needs a grey image, but this one is in colour");
    if (!std::isfinite(modifier.scale))
        return invalid("a modifier's scale must be finite, but it is ", modifier.scale);
    const double largest =
        visitPlane(modifier.image, 0, []<class Sample>(const Plane<Sample>& plane) {
            double share = std::is_unsigned_v<Sample> ? 0.5 : 0;
            if (!std::is_unsigned_v<Sample>)
                forEachIn({IVec2(0), plane.size},
                          [&](IVec2 at) { share = std::max(share, std::abs(shareOf(plane[at]))); });
            return share;
        });
    if (!(largest * std::abs(modifier.scale) <= largestTerm))
        return overLimit("a modifier may move the ground by at most ", largestTerm,
                         " m, but its image reaches ", largest, " and its scale is ",
                         modifier.scale);
    return {};
}

Rect ModifierSums::samplesUnder(const HeightModifier& modifier) const {
    return intersection({modifier.position, modifier.image.size()}, {IVec2(0), levels_.size});
}

void ModifierSums::change(const HeightModifier& modifier, int sign, const Hooks& hooks) {
    const Rect samples = samplesUnder(modifier);
    const double scale = double{modifier.scale} * sign;
    tree_.update(
        levels_.tilesHolding(samples), [&](IVec2 position, const TileTree<Tile>::Shared& old) {
            std::shared_ptr<Tile> tile = old ? makeBulk<Tile>(hooks, *old) : makeBulk<Tile>(hooks);
            visitPlane(modifier.image, 0, [&](const auto& plane) {
                forEachIn(intersection(samples, samplesOfTile(position)), [&](IVec2 sample) {
                    (*tile)[offsetOf(sample - position * tileCells, tileSide)] +=
                        static_cast<std::uint64_t>(
                            toSteps(scale * shareOf(plane[sample - modifier.position])));
                });
            });
            return std::ranges::any_of(*tile, std::identity{}) ? tile : nullptr;
        });
}

void ModifierSums::apply(const Rect& samples, std::span<float> heights, double sign) const {
    if (empty() || isEmpty(samples))
        return;
    // A sample on a border is taken from the later of its two tiles.
    const IVec2 lastTile = levels_.tilesAt(0) - 1;
    const Rect tiles = spanning(glm::min(samples.corner >> tileShift, lastTile),
                                glm::min(lastOf(samples) >> tileShift, lastTile));
    const double step = sign / stepsPerMeter;
    forEachIn(tiles, [&](IVec2 position) {
        const Tile* tile = tree_.find(position);
        if (tile == nullptr)
            return;
        const Rect own{position * tileCells, tileCells + IVec2(glm::equal(position, lastTile))};
        forEachIn(intersection(samples, own), [&](IVec2 sample) {
            const auto sum =
                static_cast<std::int64_t>((*tile)[offsetOf(sample - own.corner, tileSide)]);
            float& height = heights[offsetOf(sample - samples.corner, samples.size.x)];
            height =
                sum == 0 ? height : static_cast<float>(height + static_cast<double>(sum) * step);
        });
    });
}

} // namespace talus
