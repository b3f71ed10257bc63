#pragma once

// Places on the sample are given from (0, 0) at its top left to (1, 1) at its bottom right.

#include "sample/grid.h"

namespace talus::examples {

inline constexpr float sampleWidth = 8192; ///< Metres.

/// Metres between the values of a field that covers the sample.
inline float cellSize(const Field& field) {
    return sampleWidth / static_cast<float>(field.size().x - 1);
}

/// The x and z of a place in the world.
inline Vec2 inMeters(Vec2 place) {
    return (place - 0.5f) * sampleWidth;
}

/// Bedrock that streams have carved, as heights in metres. All of it drains into one valley, which
/// leaves the map on the left. `cells` is a power of two from 64 to 1024.
Field erodeMountains(int cells, const Hooks& hooks);

} // namespace talus::examples
