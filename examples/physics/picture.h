#pragma once

#include <talus/terrain.h>

namespace talus::examples {

/// Draws the bowl and the balls to a PNG file.
void drawBalls(Terrain bowl, std::span<const DVec3> centres, double radius,
               const std::string& path);

} // namespace talus::examples
