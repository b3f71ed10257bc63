// Triangles are clipped to the area: Sutherland and Hodgman, "Reentrant polygon clipping", 1974.

#include "query/height_map_descent.h"
#include "query/mesh_descent.h"
#include "query/terrain_set.h"

namespace talus {
namespace {

/// What is left of a triangle after up to four cuts.
class Polygon {
public:
    Polygon() = default;
    explicit Polygon(const Triangle& triangle) : count_(3) {
        std::ranges::copy(triangle, corners_.begin());
    }

    std::span<const DVec3> corners() const { return {corners_.data(), count_}; }

    /// The part where depthOf(point) is not negative. Within `slack`, a depth counts as zero.
    template <class DepthOf>
    Polygon clipped(const DepthOf& depthOf, double slack) const {
        Polygon kept;
        for (std::size_t i = 0; i < count_; ++i) {
            const DVec3& from = corners_[i];
            const DVec3& to = corners_[i + 1 < count_ ? i + 1 : 0];
            const double before = depthOf(from);
            const double after = depthOf(to);
            if (before >= -slack)
                kept.corners_[kept.count_++] = from;
            if (std::min(before, after) < -slack && std::max(before, after) > slack)
                kept.corners_[kept.count_++] = from + (to - from) * (before / (before - after));
        }
        return kept;
    }

private:
    /// A cut adds one corner, or half as many again if rounding has dented the polygon.
    std::array<DVec3, 13> corners_;
    std::size_t count_ = 0;
};

/// The box around a box that is turned by `axes`.
Box turned(const DMat3& axes, const Box& box) {
    return Placement{.axes = axes}.toWorld(box);
}

/// Searches for the lowest point in an area, in a frame whose x and y are level and whose z is the
/// cost. With z pointing down, that is the highest.
class Lowest {
public:
    /// `frame` takes scaled space to that of `area`.
    Lowest(const DMat3& frame, const Box& area, double slack, double rounding)
        : frame_(frame), area_(area), slack_(slack), rounding_(rounding) {}

    Box region() const { return turned(glm::transpose(frame_), widened(area_, slack_)); }
    double leastCostIn(const Box& scaled) const {
        const Box box = widened(turned(frame_, scaled), slack_);
        const bool overlaps = box.low.x <= area_.high.x && box.high.x >= area_.low.x &&
                              box.low.y <= area_.high.y && box.high.y >= area_.low.y;
        return overlaps ? box.low.z + slack_ : infinity;
    }
    /// A little under the best, so that level ground is not all looked into.
    double costToBeat() const { return best_ - rounding_; }

    void consider(const Triangle& scaled, const FaceId& /*face*/) {
        Polygon polygon({frame_ * scaled[0], frame_ * scaled[1], frame_ * scaled[2]});
        for (int axis = 0; axis < 2; ++axis) {
            const auto pastLow = [&](const DVec3& at) { return at[axis] - area_.low[axis]; };
            const auto beforeHigh = [&](const DVec3& at) { return area_.high[axis] - at[axis]; };
            polygon = polygon.clipped(pastLow, slack_).clipped(beforeHigh, slack_);
        }
        for (const DVec3& corner : polygon.corners())
            best_ = std::min(best_, corner.z);
    }

    /// Infinite if there is no ground.
    double best() const { return best_; }

private:
    DMat3 frame_;
    Box area_;
    double slack_;
    double rounding_;
    double best_ = infinity;
};

/// With `sign` -1, the least of the negated heights. Nothing if that is not loaded.
template <class State>
std::optional<double> lowestIn(const State& terrain, const Box& world, double sign,
                               Loading loading) {
    const Placement& placement = terrain.placement;
    const int up = placement.up.y != 0 ? 1 : 2;
    const auto reordered = [&](const DVec3& at) { return DVec3(at.x, at[3 - up], at[up] * sign); };
    const DMat3 frame(reordered(placement.axes[0]), reordered(placement.axes[1]),
                      reordered(placement.axes[2]));

    const Box bounds = scaledBoundsOf(terrain);
    const double slack = slackOf(placement, bounds);
    const DVec2 low(reordered(world.low - placement.position));
    const DVec2 high(reordered(world.high - placement.position));
    Box area = widened(turned(frame, bounds), slack);
    for (int axis = 0; axis < 2; ++axis) {
        if (!(low[axis] <= high[axis] && low[axis] <= area.high[axis] &&
              high[axis] >= area.low[axis]))
            return infinity;
        area.low[axis] = std::max(area.low[axis], low[axis]);
        area.high[axis] = std::min(area.high[axis], high[axis]);
    }
    Lowest search(frame, area, slack, roundingAt(magnitudeOf(bounds)));
    if (descend(terrain, search, loading))
        return std::nullopt;
    return reordered(placement.position).z + search.best();
}

} // namespace

HeightSpan heightsIn(const TerrainSet& set, const Box& area) {
    HeightSpan span{QueryStatus::Hit, infinity, -infinity};
    forEachTerrain(set, [&](const auto& terrain, TerrainIndex /*index*/) {
        const std::optional<double> lowest = lowestIn(terrain, area, 1, set.loading);
        if (lowest == infinity)
            return;
        const std::optional<double> negatedHighest = lowestIn(terrain, area, -1, set.loading);
        if (!lowest || !negatedHighest) {
            span.status = QueryStatus::NotLoaded;
            return;
        }
        span.lowest = std::min(span.lowest, *lowest);
        span.highest = std::max(span.highest, -*negatedHighest);
    });
    if (span.status == QueryStatus::NotLoaded)
        return {span.status};
    return span.lowest < infinity ? span : HeightSpan{};
}

} // namespace talus
