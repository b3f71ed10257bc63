#pragma once

#include <talus/vectors.h>

namespace talus::examples {

/// The x and z at which digCave opens the hillside.
inline constexpr Vec2 caveMouth{-1150, 330};

} // namespace talus::examples
