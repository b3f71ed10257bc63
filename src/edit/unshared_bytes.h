#pragma once

#include "terrain/terrain_state.h"

namespace talus {

/// The tiles and images that `state` holds and `other` does not: what keeping it beside `other`
/// costs. Between two moments of one terrain, it takes the time of their difference.
std::size_t unsharedBytes(const TerrainState& state, const TerrainState& other);

} // namespace talus
