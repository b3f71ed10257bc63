#pragma once

#include <talus/handle.h>
#include <talus/layer.h>
#include <talus/packing_check.h>

#include <vector>

namespace talus {

struct RoadPoint {
    DVec3 position{0};  ///< In the terrain's local metres, along the host's axes. Within 10,000 km.
    double banking = 0; ///< Degrees by which the road leans down to its right, at most 60 each way.

    bool operator==(const RoadPoint&) const = default;
};

/// A road or a river bed: a smooth curve through some points, to which the ground is levelled. The
/// samples under it stay as they are. At a distance d from the curve, seen from above,
///
///     height = mix(road, ground, smoothstep(width / 2, width / 2 + falloff, d))
///
/// Its ends are round. Where it comes near itself, the heights of its stretches are blended.
struct Road {
    /// At least two different ones, seen from above. One that repeats the one before is passed
    /// over. From each to the next, the curve only climbs or only falls.
    std::vector<RoadPoint> points{};

    double width = 8;               ///< Local metres that are levelled fully.
    double falloff = 8;             ///< Further metres on each side, over which that fades.
    std::optional<LayerId> layer{}; ///< Painted over its width, for as long as that layer exists.

    bool operator==(const Road&) const = default;
};

using RoadId = Handle<Road>;

} // namespace talus
