#pragma once

// Places on the sample are given from (0, 0) at its top left to (1, 1) at its bottom right.

#include "sample/grid.h"

namespace talus::examples {

inline constexpr float sampleWidth = 8192; ///< Metres.

/// Metres between the values of a field that covers the sample.
inline float cellSize(const Field& field) {
    return sampleWidth / static_cast<float>(field.size().x - 1);
}

/// Bedrock that streams have carved, as 1025 x 1025 heights in metres. All of it drains into one
/// valley, which leaves the map on the left.
Field erodeMountains(const Hooks& hooks);

} // namespace talus::examples
