#pragma once

#include "base/maths.h"

#include <talus/result.h>
#include <talus/road.h>
#include <talus/space.h>

#include <span>

namespace talus {

/// A place on a road's centre line, in local space.
struct Station {
    DVec2 position{0}; ///< x and z.
    double height = 0;
    double bank = 0; ///< The fall for each metre to the right.

    bool operator==(const Station&) const = default;
};

/// To the right of a direction in x and z, seen from above.
inline DVec2 rightOf(const DVec2& direction) {
    return {-direction.y, direction.x};
}

/// Stations along a curve through `points`, about `step` metres apart or closer. Those between two
/// points depend only on these and their neighbours.
Result<std::vector<Station>> traceSpline(std::span<const RoadPoint> points, Space space,
                                         double step);

} // namespace talus
