#pragma once

#include <talus/handle.h>
#include <talus/layer.h>

#include <vector>

namespace talus {

struct RoadPoint {
    DVec3 position{0};  ///< In the terrain's local metres, along the host's axes.
    double banking = 0; ///< Degrees by which the road leans to its right.

    bool operator==(const RoadPoint&) const = default;
};

/// A road or a river bed: a smooth curve through some points, to which the ground is levelled. The
/// samples under it stay as they are.
struct Road {
    std::vector<RoadPoint> points{}; ///< At least two different ones.
    double width = 8;                ///< Local metres that are levelled fully.
    double falloff = 8;              ///< Further metres on each side, over which that fades.
    std::optional<LayerId> layer{};  ///< Painted over its width.

    bool operator==(const Road&) const = default;
};

using RoadId = Handle<Road>;

} // namespace talus
