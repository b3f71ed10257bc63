#pragma once

#include "terrain/terrain_state.h"

#include <talus/backend.h>

namespace talus {

/// Planner::planReadback, for the terrain that is at `index` in the frame.
Result<Readback> planReadbackOf(const TerrainState& terrain, std::size_t index, const MapEdit& edit,
                                const TexelLayout& layout, IVec2 size);

} // namespace talus
