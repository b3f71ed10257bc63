// A sphere first touches a triangle on its face, an edge or a corner, which is where its centre
// meets a plane, a cylinder or a sphere: Ericson, "Real-Time Collision Detection", 5.5.6.

#include "query/moving_sphere.h"

namespace talus {
namespace {

/// When offset + t * velocity comes within `radius` of zero. It is worked out from the nearest
/// approach, as the usual discriminant would lose a small radius on a long way.
double timeToReach(const DVec3& offset, const DVec3& velocity, double radius) {
    const double closing = -glm::dot(offset, velocity);
    if (!(closing > 0))
        return infinity;
    const double nearestAt = closing / squared(velocity);
    const double room = radius * radius - squared(offset + velocity * nearestAt);
    return room >= 0 ? std::max(nearestAt - std::sqrt(room / squared(velocity)), 0.0) : infinity;
}

/// Without its ends.
double distanceToEdge(const MovingSphere& sphere, const DVec3& from, const DVec3& to) {
    const DVec3 edge = to - from;
    const DVec3 axis = glm::normalize(edge);
    const double distance = timeToReach(glm::cross(sphere.path.origin - from, axis),
                                        glm::cross(sphere.path.direction, axis), sphere.radius);
    const double along = glm::dot(sphere.centreAt(distance) - from, edge);
    return along >= 0 && along <= squared(edge) ? distance : infinity;
}

} // namespace

double MovingSphere::distanceTo(const Triangle& triangle) const {
    const DVec3 normal = normalOf(triangle);
    const double height = glm::dot(normal, path.origin - triangle[0]);
    if (const double gap = std::abs(height) - radius; gap > 0) {
        const double closing = glm::dot(normal, path.direction) * (height > 0 ? -1 : 1);
        if (!(closing > 0 && gap <= closing * path.maxDistance))
            return infinity;
        if (liesOver(triangle, centreAt(gap / closing)))
            return gap / closing;
    }
    double nearest = infinity;
    for (std::size_t i = 0; i < 3; ++i)
        nearest = std::min({nearest, timeToReach(path.origin - triangle[i], path.direction, radius),
                            distanceToEdge(*this, triangle[i], triangle[(i + 1) % 3])});
    return nearest;
}

double MovingSphere::distanceClearOf(const Box& box, double tolerance) const {
    const Passage passage = passageThrough(widened(box, radius), path);
    if (!passage)
        return infinity;
    // That took the sphere for a cube, which says little if it is large. The gap to the box is a
    // convex function of the distance, so Newton's method closes in and never goes too far.
    constexpr int stepLimit = 12;
    double distance = passage.enter;
    for (int step = 0; step < stepLimit; ++step) {
        const DVec3 centre = centreAt(distance);
        const DVec3 toBox = glm::clamp(centre, box.low, box.high) - centre;
        const double length = glm::length(toBox);
        if (length <= radius + tolerance)
            break;
        const double closing = glm::dot(toBox, path.direction) / length;
        if (!(closing > 0))
            return infinity;
        distance += (length - radius) / closing;
        if (distance > passage.leave)
            return infinity;
    }
    return distance;
}

} // namespace talus
