#pragma once

// A world that is far larger than memory and needs no file: each tile is worked out when it is
// wanted.

#include "sample/sample.h"

#include <talus/streaming.h>

namespace talus::examples {

inline constexpr int generatedSamples = 65537;
inline constexpr float generatedSpacing = 2;

/// 131 km of mountains, plains and lakes.
TileSource generatedHeights();

/// Those heights with their layers. It reads only the coarsest tiles.
Result<Terrain> makeGeneratedWorld(const Streamer& streamer, const Hooks& hooks);

/// A view over a lake to the mountains, for a vertical field of about 50 degrees.
SampleViewpoint generatedViewpoint();

} // namespace talus::examples
