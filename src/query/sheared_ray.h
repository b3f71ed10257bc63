#pragma once

// Woop, Benthin and Wald, "Watertight ray/triangle intersection", 2013. Space is sheared so that
// the ray runs along z. Two triangles then judge the edge between them by the same number.

#include "query/triangle.h"

#include <talus/hit.h>

namespace talus {

class ShearedRay {
public:
    /// `ray` has a unit direction. What it passes within `slack` of, it hits.
    ShearedRay(const Ray& ray, double slack) : origin_(ray.origin), slack_(slack) {
        z_ = largestAxis(glm::abs(ray.direction));
        x_ = (z_ + 1) % 3;
        y_ = (z_ + 2) % 3;
        shear_ = DVec3(ray.direction[x_], ray.direction[y_], 1) / ray.direction[z_];
    }

    /// From either side. Infinite if it misses.
    double distanceTo(const Triangle& triangle) const {
        if (startsOn(triangle))
            return 0;
        const Triangle seen{sheared(triangle[0]), sheared(triangle[1]), sheared(triangle[2])};
        // A wall that is only grazed yields to the roof that shares its edge.
        if (isEdgeOn(seen))
            return distanceToEdges(seen) + slack_ / 2;
        const auto& [a, b, c] = seen;
        const DVec3 weights(crossOf(b, c), crossOf(c, a), crossOf(a, b));
        const bool inside = std::min({weights.x, weights.y, weights.z}) > 0 ||
                            std::max({weights.x, weights.y, weights.z}) < 0;
        if (!inside)
            return distanceToEdges(seen);
        const double distance = a.z + (weights.y * (b.z - a.z) + weights.z * (c.z - a.z)) /
                                          (weights.x + weights.y + weights.z);
        return distance >= 0 ? distance : infinity;
    }

private:
    static double crossOf(const DVec3& a, const DVec3& b) { return a.x * b.y - a.y * b.x; }

    DVec3 sheared(const DVec3& point) const {
        const DVec3 to = point - origin_;
        return {to[x_] - shear_.x * to[z_], to[y_] - shear_.y * to[z_], shear_.z * to[z_]};
    }

    bool startsOn(const Triangle& triangle) const {
        const DVec3 normal = areaNormalOf(triangle);
        const double height = glm::dot(normal, origin_ - triangle[0]);
        return height * height <= slack_ * slack_ * squared(normal) &&
               squared(nearestPointOn(triangle, origin_) - origin_) <= slack_ * slack_;
    }

    /// Then its weights are mere rounding, and all of it lies within the slack of an edge.
    bool isEdgeOn(const Triangle& seen) const {
        const DVec3 side = seen[1] - seen[0];
        return std::abs(crossOf(side, seen[2] - seen[0])) <=
               slack_ * (std::abs(side.x) + std::abs(side.y));
    }

    double distanceToEdges(const Triangle& seen) const {
        double nearest = infinity;
        for (std::size_t edge = 0; edge < 3; ++edge) {
            const DVec3& from = seen[edge];
            const DVec3& to = seen[(edge + 1) % 3];
            const DVec3 passed =
                from + (to - from) * nearestShare(DVec2(from), DVec2(to), DVec2(0));
            if (passed.x * passed.x + passed.y * passed.y <= slack_ * slack_ && passed.z >= 0)
                nearest = std::min(nearest, passed.z);
        }
        return nearest;
    }

    DVec3 origin_;
    double slack_;
    int x_, y_, z_;
    DVec3 shear_;
};

} // namespace talus
