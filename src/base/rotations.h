#pragma once

// GLM's quaternions must not be used in the libraries. A host's macros reorder their fields but not
// the names of their functions, so a linker would mix the host's with ours.

#include "base/maths.h"

#include <talus/space.h>

namespace talus {

/// `unit` is a quaternion of length 1, as (x, y, z, w).
inline DVec3 rotate(const DVec4& unit, const DVec3& vector) {
    const DVec3 twice = 2.0 * glm::cross(DVec3(unit), vector);
    return vector + unit.w * twice + glm::cross(DVec3(unit), twice);
}

/// The rotation that takes X, Y and Z to the columns of `m`.
inline Rotation rotationOf(const DMat3& m) {
    // Each column is the quaternion times four of one of its parts. The largest is the most exact.
    const DVec3 sums(m[1][2] + m[2][1], m[2][0] + m[0][2], m[0][1] + m[1][0]);
    const DVec3 gaps(m[1][2] - m[2][1], m[2][0] - m[0][2], m[0][1] - m[1][0]);
    const DMat4 multiples(DVec4(1 + m[0][0] - m[1][1] - m[2][2], sums.z, sums.y, gaps.x),
                          DVec4(sums.z, 1 - m[0][0] + m[1][1] - m[2][2], sums.x, gaps.y),
                          DVec4(sums.y, sums.x, 1 - m[0][0] - m[1][1] + m[2][2], gaps.z),
                          DVec4(gaps, 1 + m[0][0] + m[1][1] + m[2][2]));
    int largest = 3;
    for (int part = 0; part < 3; ++part)
        if (multiples[part][part] > multiples[largest][largest])
            largest = part;

    const DVec4 unit = glm::normalize(multiples[largest]);
    Rotation rotation;
    rotation.x = unit.x;
    rotation.y = unit.y;
    rotation.z = unit.z;
    rotation.w = unit.w;
    return rotation;
}

} // namespace talus
