#pragma once

#include <talus/packing_check.h>
#include <talus/vectors.h>

namespace talus {

/// The host's world axes, in metres. World positions and directions are in this space; a mesh's own
/// positions are always in RightHandedYUp. Seen from above, a height map is never mirrored:
///
/// | Space          | Columns run along | Rows run along | Up |
/// |----------------|-------------------|----------------|----|
/// | RightHandedYUp | +X                | +Z             | +Y |
/// | LeftHandedYUp  | +X                | -Z             | +Y |
/// | RightHandedZUp | +X                | -Y             | +Z |
/// | LeftHandedZUp  | +X                | +Y             | +Z |
enum class Space { RightHandedYUp, LeftHandedYUp, RightHandedZUp, LeftHandedZUp };

/// A rotation as a quaternion of any length but zero. It is not GLM's, whose order of fields
/// depends on the host's macros, but it converts from that.
struct Rotation {
    double x = 0, y = 0, z = 0, w = 1;

    Rotation() = default;
    template <class T, glm::qualifier Q>
    Rotation(const glm::qua<T, Q>& q) : x(q.x), y(q.y), z(q.z), w(q.w) {}

    bool operator==(const Rotation&) const = default;
};

/// world = position + rotation * (scale * local), all along the host's axes.
struct Transform {
    DVec3 position{0};
    Rotation rotation{};
    DVec3 scale{1}; ///< Not zero. A negative scale mirrors.

    bool operator==(const Transform&) const = default;
};

/// Along the world's axes. It is empty if `low` is above `high` on any of them.
struct Box {
    DVec3 low{0};
    DVec3 high{0};
};

} // namespace talus
