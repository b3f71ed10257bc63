#pragma once

#include <talus/terrain.h>

namespace talus::examples {

/// A bumpy bowl, 64 metres wide, with a square hole near its bottom.
Terrain makeBowl();

/// A spiral of places in the air above the bowl's sides.
std::vector<DVec3> startsAbove(const Terrain& bowl);

inline constexpr double craterRadius = 4.5;
inline constexpr double craterDepth = 3;

void digCrater(Terrain& terrain, const DVec3& center);

} // namespace talus::examples
