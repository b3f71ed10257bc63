#include "query/plumb_line.h"

#include <bit>

namespace talus {
namespace {

/// Cells by which a point may miss a triangle, so that rounding loses no border, rim or seam.
constexpr double slack = 1e-7;

/// The two triangles of a cell.
class Cell {
public:
    Cell(const Raster& heights, IVec2 position) : position_(position) {
        heights.read(0, {position, IVec2(2)}, corners_);
    }

    /// The upper triangle is the one with within.x >= within.y.
    SurfacePoint at(const DVec2& within, bool upper) const {
        const double topLeft = corners_[0];
        const double bottomRight = corners_[3];
        const DVec2 rise = upper ? DVec2(corners_[1] - topLeft, bottomRight - corners_[1])
                                 : DVec2(bottomRight - corners_[2], corners_[2] - topLeft);
        return {position_, within, topLeft + glm::dot(rise, within), rise};
    }

private:
    IVec2 position_;
    std::array<float, 4> corners_{};
};

std::optional<SurfacePoint> lookUp(const TerrainState& terrain, const DVec2& grid) {
    const DVec2 cells(terrain.map().cells());
    if (!(grid.x >= -slack && grid.y >= -slack && grid.x <= cells.x + slack &&
          grid.y <= cells.y + slack))
        return std::nullopt;
    // On a hole's rim, the solid cell is one of the neighbours.
    for (const double nudgeY : {0.0, -slack, slack}) {
        for (const double nudgeX : {0.0, -slack, slack}) {
            const IVec2 cell = glm::clamp(grid + DVec2(nudgeX, nudgeY), DVec2(0), cells - 1.0);
            if (terrain.holes[cell])
                continue;
            const DVec2 within = glm::clamp(grid - DVec2(cell), 0.0, 1.0);
            return Cell(terrain.map().heights, cell).at(within, within.x >= within.y);
        }
    }
    return std::nullopt;
}

/// Follows an endless line, in (column, height, row), down the pyramid of bounds.
class SlantedLine {
public:
    SlantedLine(const TerrainState& terrain, const DVec3& through, const DVec3& direction)
        : terrain_(terrain), through_(through), direction_(direction) {}

    std::optional<SurfacePoint> firstHit() {
        const IVec2 cells = terrain_.map().cells();
        const unsigned width = std::bit_ceil(static_cast<unsigned>(std::max(cells.x, cells.y)));
        visit(IVec2(0), static_cast<int>(width));
        return hit_;
    }

private:
    bool reachesSooner(const DVec3& low, const DVec3& high) const {
        double enter = -infinity;
        double leave = hitAt_;
        for (int axis = 0; axis < 3; ++axis) {
            const double toLow = low[axis] - through_[axis];
            const double toHigh = high[axis] - through_[axis];
            if (direction_[axis] != 0) {
                enter =
                    std::max(enter, std::min(toLow / direction_[axis], toHigh / direction_[axis]));
                leave =
                    std::min(leave, std::max(toLow / direction_[axis], toHigh / direction_[axis]));
            } else if (toLow > 0 || toHigh < 0) {
                return false;
            }
        }
        return enter <= leave;
    }

    void visit(IVec2 corner, int width) {
        if (!contains(terrain_.map().cells(), corner))
            return;
        const Interval heights = terrain_.map().heights.boundsOfCells({corner, IVec2(width)});
        if (!reachesSooner(DVec3(corner.x, heights.low, corner.y) - slack,
                           DVec3(corner.x + width, heights.high, corner.y + width) + slack))
            return;
        if (width > 1)
            forEachIn({IVec2(0), IVec2(2)},
                      [&](IVec2 child) { visit(corner + child * (width / 2), width / 2); });
        else if (!terrain_.holes[corner])
            intersect(corner);
    }

    void intersect(IVec2 position) {
        const Cell cell(terrain_.map().heights, position);
        const DVec2 start = DVec2(through_.x, through_.z) - DVec2(position);
        const DVec2 step(direction_.x, direction_.z);
        for (const bool upper : {true, false}) {
            const SurfacePoint plane = cell.at(start, upper);
            const double at =
                (plane.height - through_.y) / (direction_.y - glm::dot(plane.rise, step));
            const DVec2 within = start + at * step;
            const double larger = upper ? within.x : within.y;
            const double smaller = upper ? within.y : within.x;
            if (at < hitAt_ && smaller >= -slack && larger <= 1 + slack &&
                smaller <= larger + slack) {
                hitAt_ = at;
                hit_ = cell.at(glm::clamp(within, 0.0, 1.0), upper);
            }
        }
    }

    const TerrainState& terrain_;
    DVec3 through_;
    DVec3 direction_;
    double hitAt_ = infinity;
    std::optional<SurfacePoint> hit_;
};

} // namespace

std::optional<SurfacePoint> dropPlumbLine(const TerrainState& terrain, const DVec3& point) {
    const Placement& placement = terrain.placement;
    // Only the line matters, so take the point on it that is level with the terrain's origin.
    const DVec3 level = glm::mix(point, placement.position, glm::notEqual(placement.up, DVec3(0)));
    if (!isFinite(level))
        return std::nullopt;
    const DVec3 local = placement.toLocal(level);
    const DVec2 grid = terrain.map().toGrid(local);

    const DVec3 tilt = placement.up * placement.axes;
    if (std::abs(tilt.x) + std::abs(tilt.z) < 1e-14)
        return lookUp(terrain, grid);
    const DVec3 down = placement.directionToLocal(-placement.up);
    const DVec2 spacing = terrain.map().spacing;
    return SlantedLine(terrain, {grid.x, local.y, grid.y}, down / DVec3(spacing.x, 1, spacing.y))
        .firstHit();
}

} // namespace talus
