#pragma once

#include "benchmarks/race.h"

#include <talus/query.h>

namespace talus::bench {

/// Sets `ground`, which is made of `elevation`, against a peer's pass over the same rays. The race
/// refers to the terrains and the rays.
Race rayRace(const Elevation& elevation, const TerrainSet& ground, std::span<const Ray> rays,
             RayQuery query, Pass peer);

/// Throws unless rays find the same ground on both sides.
void requireSameGround(const Elevation& elevation, const TerrainSet& ground, const RayPeer& peer);

} // namespace talus::bench
