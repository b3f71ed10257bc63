#pragma once

#include "terrain/terrain_state.h"

#include <talus/streaming.h>

namespace talus {

/// Wishes for the stored tiles that an interest calls for, the sooner the nearer they are.
Result<> wishForArea(std::span<const Terrain> terrains, const Interest& area, Wishes& wishes);

} // namespace talus
