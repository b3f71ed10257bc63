#pragma once

#include "terrain/terrain_state.h"

namespace talus {

/// Checks each foliage layer again, as a map that has become larger may hold too many instances.
Result<> checkAllFoliage(const TerrainState& state);

} // namespace talus
