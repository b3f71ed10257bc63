#include "heights/placement.h"

#include "base/errors.h"
#include "base/rotations.h"
#include "base/spaces.h"
#include "base/trigonometry.h"

namespace talus {
namespace {

constexpr double smallestScale = 1e-6;
constexpr double largestScale = 1e6;

} // namespace

DMat3 basisOf(Space space) {
    const bool yUp = space == Space::RightHandedYUp || space == Space::LeftHandedYUp;
    const bool leftHanded = space == Space::LeftHandedYUp || space == Space::LeftHandedZUp;
    const DVec3 right(1, 0, 0);
    const DVec3 up = yUp ? DVec3(0, 1, 0) : DVec3(0, 0, 1);
    return {right, up, leftHanded ? glm::cross(up, right) : glm::cross(right, up)};
}

Box Placement::toWorld(const Box& local) const {
    Box box{position, position};
    for (int axis = 0; axis < 3; ++axis) {
        const DVec3 low = axes[axis] * (scale[axis] * local.low[axis]);
        const DVec3 high = axes[axis] * (scale[axis] * local.high[axis]);
        box = {box.low + glm::min(low, high), box.high + glm::max(low, high)};
    }
    return box;
}

Result<Placement> Placement::create(const Transform& transform, Space space) {
    if (!isFinite(transform.position))
        return invalid("the position must be finite");
    for (int axis = 0; axis < 3; ++axis) {
        const double size = std::abs(transform.scale[axis]);
        if (!(size >= smallestScale && size <= largestScale))
            return invalid("the scale must be finite and not zero (", smallestScale, " to ",
                           largestScale, " either way), but it is ", transform.scale[axis]);
    }
    const Rotation& q = transform.rotation;
    const DVec4 rotation = glm::normalize(DVec4(q.x, q.y, q.z, q.w));
    if (!(glm::length(rotation) > 0.5))
        return invalid("the rotation must be a finite quaternion other than zero");

    const DMat3 basis = basisOf(space);
    Placement result{.position = transform.position, .up = basis[1]};
    for (int axis = 0; axis < 3; ++axis) {
        const DVec3 scaled = transform.scale * basis[axis];
        result.scale[axis] = std::abs(scaled.x + scaled.y + scaled.z); // Two of them are zero.
        result.axes[axis] = rotate(rotation, scaled / result.scale[axis]);
    }
    return result;
}

double Placement::heading(Space space) const {
    const DVec3 columns = fromSpace(axes[0], space);
    return degreesOf({columns.x, -columns.z});
}

} // namespace talus
