#pragma once

#include "terrain/terrain_state.h"

namespace talus {

/// Holds the surface over a rectangle of scaled space, in its metres. It loads no tile.
DVec2 heightsOver(const TerrainState& terrain, const FlatBox& area);

} // namespace talus
