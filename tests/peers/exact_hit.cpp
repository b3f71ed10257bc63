#include "peers/exact_hit.h"

#include <glm/geometric.hpp>

#include <algorithm>

namespace talus::test {
namespace {

/// The ray meets the triangle's plane, and the point must lie to the left of all three edges.
std::optional<ExactHit> hitTriangle(const DVec3& origin, const DVec3& direction, const DVec3& a,
                                    const DVec3& b, const DVec3& c) {
    const DVec3 normal = glm::normalize(glm::cross(b - a, c - a));
    const double distance = glm::dot(a - origin, normal) / glm::dot(direction, normal);
    const DVec3 point = origin + distance * direction;
    const auto isLeftOf = [&](const DVec3& from, const DVec3& to) {
        return glm::dot(glm::cross(to - from, point - from), normal) >= 0;
    };
    if (distance >= 0 && isLeftOf(a, b) && isLeftOf(b, c) && isLeftOf(c, a))
        return ExactHit{distance, normal};
    return std::nullopt;
}

} // namespace

std::optional<ExactHit> exactHit(const Elevation& elevation, const Ray& ray) {
    const DVec3 direction = glm::normalize(ray.direction);
    std::optional<ExactHit> nearest;
    const auto tryCell = [&](IVec2 cell) {
        const auto corner = [&](int x, int z) { return elevation.vertex(cell.x + x, cell.y + z); };
        for (const auto& hit :
             {hitTriangle(ray.origin, direction, corner(0, 0), corner(1, 1), corner(1, 0)),
              hitTriangle(ray.origin, direction, corner(0, 0), corner(0, 1), corner(1, 1))})
            if (hit && hit->distance <= (nearest ? nearest->distance : ray.maxDistance))
                nearest = hit;
    };

    // Each cell along its major axis, the track moves at most one across, so three are enough.
    const DVec2 start =
        (DVec2(ray.origin.x, ray.origin.z) + elevation.width() / 2) / elevation.spacing;
    const DVec2 heading(direction.x, direction.z);
    const int major = std::abs(heading.x) >= std::abs(heading.y) ? 0 : 1;
    const int minor = 1 - major;
    const double drift = heading[major] == 0 ? 0 : heading[minor] / heading[major];
    const int lastCell = elevation.side - 2;
    for (IVec2 cell(0); cell[major] <= lastCell; ++cell[major]) {
        const auto middle =
            static_cast<int>(std::floor(start[minor] + drift * (cell[major] + 0.5 - start[major])));
        for (cell[minor] = std::max(middle - 1, 0); cell[minor] <= std::min(middle + 1, lastCell);
             ++cell[minor])
            tryCell(cell);
    }
    return nearest;
}

} // namespace talus::test
