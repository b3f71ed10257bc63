#pragma once

#include "sample/landscape.h"

#include <talus/road.h>

namespace talus::examples {

/// The points of a road through some places, by the way that climbs least steeply, keeps out of
/// the lake and fords few rivers.
std::vector<RoadPoint> findRoute(const Landscape& landscape, std::span<const Vec2> stops,
                                 const Hooks& hooks);

} // namespace talus::examples
