#include "edit/footprint.h"

#include <utility>

namespace talus {
namespace {

constexpr double leastSpacing = 0.01;
constexpr int mostDabs = 1 << 16;

/// The shorter side of a cell, in metres.
double cellSide(const GridPlacement& grid) {
    return std::min(grid.step.x, grid.step.z);
}

/// Other points on the same path put a dab in the same place but for rounding. Snapping to a power
/// of two near a thousandth of a cell takes that away.
DVec3 snapped(const DVec3& point, const GridPlacement& grid) {
    const double lattice = std::ldexp(1.0, std::ilogb(cellSide(grid)) - 10);
    return glm::floor(point / lattice + 0.5) * lattice;
}

/// A straight piece of a path, seen from above, in metres from the middle of the map.
struct Leg {
    DVec2 start;
    DVec2 way;
    double length;

    Leg(const DVec3& from, const DVec3& to, const GridPlacement& grid)
        : start(fromAbove(from - grid.position, grid)),
          way(fromAbove(to - from, grid)),
          length(glm::length(way)) {}

    static DVec2 fromAbove(const DVec3& vector, const GridPlacement& grid) {
        return {glm::dot(vector, grid.axes[0]), glm::dot(vector, grid.axes[2])};
    }

    /// The distances along its line between which that is within `half` of the middle.
    std::pair<double, double> within(const DVec2& half) const {
        double enter = -infinity;
        double leave = infinity;
        for (int axis = 0; axis < 2; ++axis) {
            const double pace = way[axis] / length;
            if (pace == 0) {
                if (std::abs(start[axis]) > half[axis])
                    return {infinity, -infinity};
                continue;
            }
            const double side = std::copysign(half[axis], pace);
            enter = std::max(enter, (-side - start[axis]) / pace);
            leave = std::min(leave, (side - start[axis]) / pace);
        }
        return {enter, leave};
    }
};

} // namespace

Stroke::Stroke(Brush brush, Tool tool, double spacing)
    : brush_(std::move(brush)), tool_(std::move(tool)), spacing_(spacing) {}

Result<> Stroke::moveTo(Terrain& terrain, const DVec3& point) {
    if (!(spacing_ >= leastSpacing && spacing_ <= longestLength))
        return invalid("a stroke's spacing must be from ", leastSpacing, " to ", longestLength,
                       " radii, but it is ", spacing_);
    TALUS_TRY(checkPoint(point, "a stroke's point"));
    const GridPlacement grid = Internals::of(terrain)->grid;
    if (!last_) {
        TALUS_TRY(dab(terrain, brush_, tool_, snapped(point, grid)));
        last_ = point;
        return {};
    }

    const Leg leg(*last_, point, grid);
    const double interval = std::max(spacing_ * brush_.radius, cellSide(grid) / 16);
    // Rounding must not decide whether a dab at the very end of the path is made.
    const double slack = cellSide(grid) * 0x1p-20;
    const double due = leg.length > 0 ? std::floor((sinceDab_ + leg.length + slack) / interval) : 0;

    if (due > 0 && brush_.radius > 0) {
        // Dabs count from 1. Those that cannot reach the map are passed over without a loop.
        const DVec3 halfMap = grid.center * grid.step;
        const auto [enter, leave] =
            leg.within(DVec2(halfMap.x, halfMap.z) + brush_.radius + cellSide(grid));
        const double first = std::max(std::ceil((sinceDab_ + enter) / interval), 1.0);
        const double last = std::min(std::floor((sinceDab_ + leave) / interval), due);
        if (last - first >= mostDabs)
            return overLimit("one step of a stroke may make ", mostDabs,
                             " dabs, but this one would make ", last - first + 1);

        Terrain changed = terrain;
        for (int i = 0; i <= last - first; ++i) {
            const double share = std::min(((first + i) * interval - sinceDab_) / leg.length, 1.0);
            TALUS_TRY(
                dab(changed, brush_, tool_, snapped(*last_ + (point - *last_) * share, grid)));
        }
        terrain = std::move(changed);
    }
    sinceDab_ += leg.length - due * interval;
    last_ = point;
    return {};
}

} // namespace talus
