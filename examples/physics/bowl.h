#pragma once

#include <talus/terrain.h>

namespace talus::examples {

/// A bumpy bowl, 64 metres wide, with a square hole near its bottom.
Terrain makeBowl();

/// A spiral of places in the air above the bowl's sides.
std::vector<DVec3> startsAbove(const Terrain& bowl);

} // namespace talus::examples
