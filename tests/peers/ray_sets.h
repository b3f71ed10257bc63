#pragma once

// The rays that a game casts, the same on every run. Their lengths are given for a map 4096 m wide,
// and grow and shrink with the map.

#include <talus/query.h>

#include <vector>

namespace talus::test {

/// `ground` is a square without holes, `width` metres wide and centred on the origin.
using RaySet = std::vector<Ray>(const TerrainSet& ground, double width, std::size_t count);

/// Straight down, from 300 m above the ground.
std::vector<Ray> verticalRays(const TerrainSet& ground, double width, std::size_t count);

/// From 50 to 300 m above the ground, 5 to 45 degrees down, in any direction and without end.
std::vector<Ray> pickingRays(const TerrainSet& ground, double width, std::size_t count);

/// Between two points 2 m above the ground, 100 to 2000 m apart.
std::vector<Ray> sightRays(const TerrainSet& ground, double width, std::size_t count);

} // namespace talus::test
