#pragma once

#include "heights/height_map_data.h"
#include "heights/placement.h"

namespace talus {

/// Takes the world to a map's grid, (column, local height, row), and back in as few steps as can
/// be. It divides where it could multiply, so that a sample's own position gives whole numbers.
struct GridPlacement {
    DVec3 position{0};
    DMat3 axes{1};
    DVec3 step{1};      ///< The world's metres for a column, a local metre of height and a row.
    DVec3 center{0};    ///< Where the terrain's origin lies in the grid.
    DMat3 fromWorld{1}; ///< For directions. Quick, but not exact.
    DVec2 slopeOfRise{1};
    bool yUp = true; ///< Otherwise Z is.

    /// Whether heights run along the up axis, one way or the other. Then these say it all.
    bool upright = true;
    DVec2 flatPosition{0};
    DVec2 flatColumns{1, 0};
    DVec2 flatRows{0, 1};
    double baseHeight = 0;
    double heightStep = 1;

    GridPlacement() = default;
    GridPlacement(const Placement& placement, const HeightMapData& map)
        : position(placement.position),
          axes(placement.axes),
          step(placement.scale * DVec3(map.spacing.x, 1, map.spacing.y)),
          center(map.cells().x / 2.0, 0, map.cells().y / 2.0),
          fromWorld(glm::transpose(DMat3(axes[0] / step.x, axes[1] / step.y, axes[2] / step.z))),
          slopeOfRise(step.y / step.x, step.y / step.z),
          yUp(placement.up.y != 0),
          upright(std::abs(heightOf(axes[0])) + std::abs(heightOf(axes[2])) < 1e-14),
          flatPosition(flatten(position)),
          flatColumns(flatten(axes[0])),
          flatRows(flatten(axes[2])),
          baseHeight(heightOf(position)),
          heightStep(heightOf(axes[1]) * step.y) {}

    /// A world vector's two level parts, and its third.
    DVec2 flatten(const DVec3& world) const { return {world.x, yUp ? world.z : world.y}; }
    double heightOf(const DVec3& world) const { return yUp ? world.y : world.z; }
    DVec3 withHeight(const DVec3& world, double height) const {
        return yUp ? DVec3(world.x, height, world.z) : DVec3(world.x, world.y, height);
    }

    DVec3 toGrid(const DVec3& world) const { return ((world - position) * axes) / step + center; }
    DVec3 toWorld(const DVec3& grid) const { return position + axes * ((grid - center) * step); }

    /// For an upright map: the column and row on the vertical line through a point.
    DVec2 under(const DVec3& world) const {
        const DVec2 flat = flatten(world) - flatPosition;
        return (flat.x * DVec2(flatColumns.x, flatRows.x) +
                flat.y * DVec2(flatColumns.y, flatRows.y)) /
                   DVec2(step.x, step.z) +
               DVec2(center.x, center.z);
    }

    /// For an upright map: a local height as a coordinate along the up axis.
    double toWorldHeight(double height) const { return baseHeight + heightStep * height; }

    /// Of ground that rises so much for each column and each row.
    DVec3 normalFor(const DVec2& rise) const {
        const DVec2 slope = rise * slopeOfRise;
        return (axes[1] - axes[0] * slope.x - axes[2] * slope.y) *
               (1 / std::sqrt(glm::dot(slope, slope) + 1));
    }
};

} // namespace talus
