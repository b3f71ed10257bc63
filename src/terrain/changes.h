#pragma once

#include "grid/differences.h"
#include "terrain/terrain_state.h"

#include <talus/changes.h>

namespace talus {

/// As changesBetween, but for what that says of foliage.
Changes groundChanges(const TerrainState& before, const TerrainState& after);

/// The cells in which one layer's instances may differ in scaled space, so whatever the terrain's
/// position and rotation. `ground` is what groundChanges gives. Either may lack the layer.
Region changedFoliage(const TerrainState& before, const TerrainState& after, const Changes& ground,
                      FoliageId layer);

} // namespace talus
