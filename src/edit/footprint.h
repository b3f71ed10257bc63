#pragma once

#include "simd/brush_kernels.h"
#include "terrain/terrain_state.h"

#include <talus/brush.h>

namespace talus {

/// A new map of any size takes next to no memory, but one dab over all of it would take all.
inline constexpr IVec2 largestDab(8193);

/// Refuses a point that is not finite, or far beyond any world.
Result<> checkPoint(const DVec3& point, std::string_view name);

/// One dab of a brush on a terrain: how much of a tool's effect it has at each place.
class Footprint {
public:
    /// Refuses a brush or a centre that makes no sense. `terrain` and `brush` must outlive it, and
    /// `terrain` must stay as it is.
    static Result<Footprint> create(const TerrainState& terrain, const Brush& brush,
                                    const DVec3& center);

    double radius() const { return brush_->radius; }
    const BrushKernels& kernels() const { return *kernels_; }

    /// As (column, local height, row).
    const DVec3& center() const { return center_; }

    /// Whether it has no effect anywhere, for want of size or strength or by lying outside.
    bool isIdle() const;

    /// The texels of `grid` that it may reach. It may be empty.
    Rect rectOn(const MapGrid& grid) const;

    /// From 0 to 1 for each texel of `rect`, row by row. It runs within jobs.
    std::span<float> weigh(const MapGrid& grid, const Rect& rect, Scratch& scratch) const;

    /// The same for an image that lies as the brush's shape does: its first channel, filtered.
    std::span<float> project(const Image& image, const MapGrid& grid, const Rect& rect,
                             Scratch& scratch) const;

private:
    Footprint(const TerrainState& terrain, const Brush& brush, const DVec3& center);

    /// The radius, in columns and in rows.
    DVec2 reach() const;

    /// From the centre to each column (axis 0) or row (axis 1) of `rect`, in radii.
    std::span<float> offsets(int axis, const MapGrid& grid, const Rect& rect,
                             Scratch& scratch) const;

    const TerrainState* terrain_;
    const Brush* brush_;
    const BrushKernels* kernels_;
    DVec3 center_;
};

} // namespace talus
