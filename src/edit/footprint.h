#pragma once

#include "terrain/terrain_state.h"

#include <talus/brush.h>

namespace talus {

/// One dab of a brush on a terrain: how much of a tool's effect it has at each place.
class Footprint {
public:
    /// Refuses a brush or a centre that makes no sense. `terrain` and `brush` must outlive it, and
    /// `terrain` must stay as it is.
    static Result<Footprint> create(const TerrainState& terrain, const Brush& brush,
                                    const DVec3& center);

    /// The texels of `grid` that it may reach. It may be empty.
    Rect rectOn(const MapGrid& grid) const;

    /// From 0 to 1 for each texel of `rect`, row by row. It runs within jobs.
    std::span<float> weigh(const MapGrid& grid, const Rect& rect, Scratch& scratch) const;
};

} // namespace talus
