// Smoothing with a separable tent filter, and sharpening with the difference of two such.

#include "edit/reshape.h"
#include "edit/sculpting.h"

namespace talus {
namespace {

/// The ground in any rectangle, with NaN where a sample is missing or outside the map.
SampleArray readPresent(const TerrainState& terrain, const Rect& rect, Scratch& scratch) {
    const SampleArray inside =
        SampleArray::take(intersection(rect, {IVec2(0), terrain.map().samples()}), scratch);
    constexpr float absent = std::numeric_limits<float>::quiet_NaN();
    terrain.readGround(inside.rect, inside.values);
    inside.fillWhereMissing(terrain.map(), absent);
    if (inside.rect.size == rect.size)
        return inside;
    const SampleArray all = SampleArray::take(rect, scratch);
    std::ranges::fill(all.values, absent);
    all.copyFrom(inside);
    return all;
}

class TentFilter {
public:
    TentFilter(const GridPlacement& grid, double reach) {
        const DVec2 step(grid.step.x, grid.step.z);
        halfWidth_ = glm::clamp(std::max(reach, 2 * std::max(step.x, step.y)) / step, 2.0, 64.0);
    }

    double reachOn(const GridPlacement& grid) const { return halfWidth_.x * grid.step.x; }

    /// How many samples it reads to each side.
    IVec2 margin() const { return IVec2(glm::ceil(halfWidth_)) - 1; }

    /// The result lacks that margin.
    SampleArray operator()(const SampleArray& source, const Band& band) const {
        return along(0, along(1, source, band), band);
    }

private:
    /// It sums differences from the middle sample. So level ground stays level to the bit, and an
    /// absent neighbour simply adds nothing.
    SampleArray along(int axis, const SampleArray& source, const Band& band) const {
        const int taps = margin()[axis];
        const IVec2 unit(1 - axis, axis);
        const double half = halfWidth_[axis];
        const double total = half * (2 * taps + 1) - taps * (taps + 1);

        const SampleArray result =
            SampleArray::zeros(grown(source.rect, -taps * unit), band.scratch);
        for (IVec2 first = result.rect.corner; first.y <= lastOf(result.rect).y; ++first.y) {
            float* sums = result.at(first);
            const float* middle = source.at(first);
            for (int tap = taps; tap > 0; --tap)
                for (const int side : {-tap, tap})
                    band.kernels.addDifference(sums, source.at(first + side * unit), middle,
                                               static_cast<float>((half - tap) / total),
                                               result.width());
            band.kernels.addScaled(sums, middle, 1, result.width());
        }
        return result;
    }

    DVec2 halfWidth_; ///< In columns and in rows.
};

/// Enough that bands do not spend their time on their margins.
int rowsFor(IVec2 margin) {
    return std::max(bandRows, 4 * margin.y);
}

} // namespace

Result<> apply(const tool::Smooth& tool, const Footprint& footprint, TerrainState& terrain) {
    TALUS_TRY(checkWithin(tool.reach, 0, longestLength, "the reach of smoothing"));
    const TentFilter blur(terrain.grid, tool.reach);
    const IVec2 margin = blur.margin();
    const auto smooth = [&](const Band& band) {
        const SampleArray ground = readPresent(terrain, grown(band.rect, margin), band.scratch);
        band.approach(blur(ground, band).values);
    };
    return reshape(footprint, terrain, smooth, rowsFor(margin));
}

Result<> apply(const tool::Sharpen& tool, const Footprint& footprint, TerrainState& terrain) {
    TALUS_TRY(checkWithin(tool.reach, 0, longestLength, "the reach of sharpening"));
    const TentFilter blur(terrain.grid, tool.reach);
    const IVec2 margin = 2 * blur.margin();
    // What stands out by this much is sharp already, and would otherwise grow without end.
    const auto enough = static_cast<float>(blur.reachOn(terrain.grid) / 4 / terrain.grid.step.y);
    // Adding the ground less its blur would double the finest grain with every dab of a stroke.
    const auto sharpen = [&](const Band& band) {
        const SampleArray ground = readPresent(terrain, grown(band.rect, margin), band.scratch);
        const SampleArray soft = blur(ground, band);
        const SampleArray softer = blur(soft, band);
        const SampleArray targets = SampleArray::take(band.rect, band.scratch);
        targets.copyFrom(ground);
        for (IVec2 first = band.rect.corner; first.y <= lastOf(band.rect).y; ++first.y) {
            float* row = targets.at(first);
            const float* fine = soft.at(first);
            const float* coarse = softer.at(first);
            for (std::size_t x = 0; x < targets.width(); ++x) {
                const float relief = fine[x] - coarse[x];
                const float room = std::min(std::abs(relief), enough - std::abs(relief));
                row[x] += room > 0 ? std::copysign(room, relief) : 0;
            }
        }
        band.approach(targets.values);
    };
    return reshape(footprint, terrain, sharpen, rowsFor(margin));
}

} // namespace talus
