#pragma once

#include "base/maths.h"

#include <talus/result.h>
#include <talus/space.h>

namespace talus {

/// A transform and the host's space, folded into one. Local space is always right-handed with Y up.
/// "Scaled" space is local space times the absolute scale: its metres are the world's.
struct Placement {
    DVec3 position{0};
    DMat3 axes{1};     ///< From scaled space to the world. Orthonormal, and mirroring or not.
    DVec3 scale{1};    ///< From local to scaled space. Positive.
    DVec3 up{0, 1, 0}; ///< The host's.

    static Result<Placement> create(const Transform& transform, Space space);

    DVec3 toWorld(const DVec3& local) const { return position + axes * (scale * local); }
    Box toWorld(const Box& local) const; ///< The box around it.
    DVec3 toLocal(const DVec3& world) const { return directionToLocal(world - position); }
    /// What scaling multiplies the rise along columns and along rows by.
    Vec2 stretch() const { return scale.y / DVec2(scale.x, scale.z); }
    DVec3 directionToLocal(const DVec3& world) const { return (world * axes) / scale; }
    DVec3 normalToWorld(const DVec3& local) const { return glm::normalize(axes * (local / scale)); }
    bool mirrors() const { return glm::dot(glm::cross(axes[0], axes[1]), axes[2]) < 0; }

    /// From local space to the world less a render origin.
    DMat4 matrix(const DVec3& origin) const {
        return {DVec4(axes[0] * scale.x, 0), DVec4(axes[1] * scale.y, 0),
                DVec4(axes[2] * scale.z, 0), DVec4(position - origin, 1)};
    }
    /// Degrees by which the columns are turned, anticlockwise seen from above.
    double heading(Space space) const;
    DVec2 horizontalScale() const { return {scale.x, scale.z}; }
};

/// From the axes of Space::RightHandedYUp to those of `space`.
DMat3 basisOf(Space space);

} // namespace talus
