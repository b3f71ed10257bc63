#pragma once

#include "grid/map_grid.h"
#include "heights/height_map_data.h"

namespace talus {

/// A rectangle in local x and z.
struct FlatBox {
    DVec2 low{0};
    DVec2 high{0};

    FlatBox grown(double margin) const { return {low - margin, high + margin}; }
    FlatBox with(const FlatBox& other) const {
        return {glm::min(low, other.low), glm::max(high, other.high)};
    }
    FlatBox within(const FlatBox& other) const {
        return {glm::max(low, other.low), glm::min(high, other.high)};
    }
    /// The high sides are not part of it.
    bool holds(const DVec2& place) const {
        return place.x >= low.x && place.x < high.x && place.y >= low.y && place.y < high.y;
    }
    bool overlaps(const FlatBox& other) const {
        return low.x <= other.high.x && other.low.x <= high.x && low.y <= other.high.y &&
               other.low.y <= high.y;
    }
};

/// Where a map's samples, or the texels of one level of a grid over it, lie in local x and z. As
/// in Levels, those outside lie on the border.
class Lattice {
public:
    explicit Lattice(const HeightMapData& map)
        : levels_{map.samples()}, level_(0), step_(map.spacing) {}
    Lattice(const HeightMapData& map, const MapGrid& grid, int level)
        : levels_(grid.levels), level_(level), step_(map.extent() / grid.texelsAcross()) {}

    /// Metres from one to the next.
    DVec2 spacing() const { return step_ * static_cast<double>(1 << level_); }

    DVec2 positionOf(IVec2 index) const {
        const DVec2 fine(levels_.finePosition(0, index.x, level_),
                         levels_.finePosition(1, index.y, level_));
        return (fine - middle()) * step_;
    }

    FlatBox boxOf(const Rect& rect) const {
        return {positionOf(rect.corner), positionOf(lastOf(rect))};
    }

    /// The part of `rect` that holds all of it that lies in `box`, and a little more.
    Rect within(const FlatBox& box, const Rect& rect) const {
        if (isEmpty(rect) || !box.overlaps(boxOf(rect)))
            return {};
        const auto indexAt = [&](const DVec2& position) {
            return glm::clamp((position / step_ + middle()) / static_cast<double>(1 << level_),
                              DVec2(rect.corner), DVec2(lastOf(rect)));
        };
        const FlatBox all = boxOf(rect);
        return spanning(glm::mix(IVec2(glm::floor(indexAt(box.low))), rect.corner,
                                 glm::lessThanEqual(box.low, all.low)),
                        glm::mix(IVec2(glm::ceil(indexAt(box.high))), lastOf(rect),
                                 glm::greaterThanEqual(box.high, all.high)));
    }

    bool operator==(const Lattice&) const = default;

private:
    DVec2 middle() const { return DVec2(levels_.size - 1) / 2.0; }

    Levels levels_;
    int level_;
    DVec2 step_; ///< At level 0.
};

} // namespace talus
