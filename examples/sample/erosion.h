#pragma once

// What running water does to heights. Lengths are metres.

#include "sample/drainage.h"

namespace talus::examples {

/// Moves the ground part of the way to where streams cut as fast as it rises: the steady state of
/// the stream power law, summed up each stream from its mouth. `steepness` is the gradient of a
/// hillside; streams are flatter the larger they are. Repeat it, and streams capture one another
/// and sharpen the ridges between them.
void incise(Field& heights, const Field& steepness, float cellSize, const Hooks& hooks);

/// How deep rivers bury the ground: up to a floor that is higher by larger rivers, and that climbs
/// upstream by at least `floorGradient`.
Field floodDepth(const Field& heights, const Drainage& drainage, const Field& floorGradient,
                 float cellSize, const Hooks& hooks);

} // namespace talus::examples
