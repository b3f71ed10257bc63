#pragma once

#include "terrain/terrain_state.h"

#include <talus/map_edit.h>

namespace talus {

/// All that can be known to be wrong with an edit before its pixels are there.
Result<> checkMapEdit(const TerrainState& terrain, const MapEdit& edit, const ImageDesc& image);

} // namespace talus
