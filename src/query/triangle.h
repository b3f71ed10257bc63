#pragma once

#include "base/maths.h"

#include <array>

namespace talus {

/// Counter-clockwise from the front.
using Triangle = std::array<DVec3, 3>;

inline double squared(const DVec3& vector) {
    return glm::dot(vector, vector);
}

/// Out of the front, and as long as twice the area.
inline DVec3 areaNormalOf(const Triangle& triangle) {
    return glm::cross(triangle[1] - triangle[0], triangle[2] - triangle[0]);
}

/// Up, for a sliver that rounding has left without area.
inline DVec3 normalOf(const Triangle& triangle) {
    const DVec3 normal = areaNormalOf(triangle);
    const double length = glm::length(normal);
    return length > 0 ? normal / length : DVec3(0, 1, 0);
}

/// The barycentric coordinates of a point's foot on the triangle's plane, times a positive number.
inline DVec3 weightsOf(const Triangle& triangle, const DVec3& point) {
    const DVec3 normal = areaNormalOf(triangle);
    const auto facing = [&](const DVec3& from, const DVec3& to) {
        return glm::dot(normal, glm::cross(to - from, point - from));
    };
    const auto& [a, b, c] = triangle;
    return {facing(b, c), facing(c, a), facing(a, b)};
}

/// Whether a point's foot on the triangle's plane lies strictly inside.
inline bool liesOver(const Triangle& triangle, const DVec3& point) {
    return glm::all(glm::greaterThan(weightsOf(triangle, point), DVec3(0)));
}

inline DVec3 footOn(const Triangle& triangle, const DVec3& point) {
    const DVec3 normal = normalOf(triangle);
    return point - normal * glm::dot(normal, point - triangle[0]);
}

/// How far along a segment it comes nearest to a point, from 0 to 1.
template <class Vector>
double nearestShare(const Vector& from, const Vector& to, const Vector& point) {
    const double along = glm::dot(point - from, to - from);
    return along > 0 ? std::min(along / glm::dot(to - from, to - from), 1.0) : 0.0;
}

inline DVec3 nearestPointOn(const Triangle& triangle, const DVec3& point) {
    if (liesOver(triangle, point))
        return footOn(triangle, point);
    DVec3 nearest = triangle[0];
    for (std::size_t edge = 0; edge < 3; ++edge) {
        const DVec3& from = triangle[edge];
        const DVec3& to = triangle[(edge + 1) % 3];
        const DVec3 onEdge = from + (to - from) * nearestShare(from, to, point);
        if (squared(onEdge - point) < squared(nearest - point))
            nearest = onEdge;
    }
    return nearest;
}

} // namespace talus
