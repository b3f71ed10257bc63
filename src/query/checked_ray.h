#pragma once

#include "base/maths.h"

#include <talus/hit.h>

#include <optional>

namespace talus {

/// The ray with a unit direction, or nothing if it is one that can hit nothing.
inline std::optional<Ray> checked(const Ray& ray) {
    if (!isFinite(ray.origin) || !(ray.maxDistance >= 0))
        return std::nullopt;
    DVec3 direction = ray.direction;
    double squared = glm::dot(direction, direction);
    if (!(squared > 1e-200 && squared < 1e200)) [[unlikely]] {
        if (!isFinite(direction) || direction == DVec3(0))
            return std::nullopt;
        // The square may have overflowed or vanished.
        direction /=
            std::max({std::abs(direction.x), std::abs(direction.y), std::abs(direction.z)});
        squared = glm::dot(direction, direction);
    }
    return Ray{ray.origin, direction / std::sqrt(squared), ray.maxDistance};
}

} // namespace talus
