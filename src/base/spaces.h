#pragma once

// Between the axes of Space::RightHandedYUp, which scene files have, and those of any space.

#include <talus/space.h>

namespace talus {

inline DVec3 inSpace(const DVec3& v, Space space) {
    switch (space) {
    case Space::RightHandedYUp: return v;
    case Space::LeftHandedYUp: return {v.x, v.y, -v.z};
    case Space::RightHandedZUp: return {v.x, -v.z, v.y};
    case Space::LeftHandedZUp: return {v.x, v.z, v.y};
    }
    return v;
}

inline DVec3 fromSpace(const DVec3& v, Space space) {
    // The mirrored spaces are their own inverses.
    return space == Space::RightHandedZUp ? DVec3(v.x, v.z, -v.y) : inSpace(v, space);
}

/// `convert` is inSpace or fromSpace.
inline Transform withAxes(const Transform& transform, DVec3 (*convert)(const DVec3&, Space),
                          Space space) {
    // In a mirrored space, the same turn goes the other way about its axis.
    const bool mirrored = space == Space::LeftHandedYUp || space == Space::LeftHandedZUp;
    Rotation rotation = transform.rotation;
    const DVec3 axis = convert(DVec3(rotation.x, rotation.y, rotation.z), space);
    rotation.x = mirrored ? -axis.x : axis.x;
    rotation.y = mirrored ? -axis.y : axis.y;
    rotation.z = mirrored ? -axis.z : axis.z;

    // Scales change places with their axes, but keep their signs.
    const DVec3 scale = convert(transform.scale, space) * convert(DVec3(1), space);
    return {convert(transform.position, space), rotation, scale};
}

inline Transform inSpace(const Transform& transform, Space space) {
    return withAxes(transform, inSpace, space);
}

inline Transform fromSpace(const Transform& transform, Space space) {
    return withAxes(transform, fromSpace, space);
}

} // namespace talus
