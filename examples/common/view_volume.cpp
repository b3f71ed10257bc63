#include "common/view_volume.h"

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

#include <algorithm>
#include <cmath>

namespace talus::examples {
namespace {

double signAhead(const Camera& camera) {
    const Vec4 fromZ = camera.projection[2];
    const float farther = camera.depth == DepthRange::OneToZero ? -fromZ.z : fromZ.z;
    return (fromZ.w != 0 ? fromZ.w : farther) > 0 ? 1 : -1;
}

} // namespace

Corners cornersOf(const Box& box) {
    Corners corners{};
    for (std::size_t i = 0; i < corners.size(); ++i) {
        corners[i] = glm::mix(box.low, box.high, glm::bvec3(i & 1U, i & 2U, i & 4U));
    }
    return corners;
}

Box boxAround(const Corners& corners, const glm::dmat3& rotation) {
    Box box{rotation * corners[0], rotation * corners[0]};
    for (const DVec3& corner : corners) {
        box = {glm::min(box.low, rotation * corner), glm::max(box.high, rotation * corner)};
    }
    return box;
}

ViewVolume::ViewVolume(const Camera& camera, const DVec3& origin)
    : projection_(camera.projection),
      toWorld_(glm::inverse(glm::dmat4(camera.view))),
      ahead_(signAhead(camera)) {
    toWorld_[3] += glm::dvec4(origin, 0);
}

Corners ViewVolume::corners(const Slice& slice) const {
    Corners result = localCorners(slice);
    for (DVec3& corner : result) {
        corner = toWorld_ * glm::dvec4(corner, 1);
    }
    return result;
}

Slice ViewVolume::depthsOf(const Box& box) const {
    const double middle = glm::dot((box.low + box.high) / 2.0 - eye(), forward());
    const double reach = glm::dot((box.high - box.low) / 2.0, glm::abs(forward()));
    return {middle - reach, middle + reach};
}

double ViewVolume::diameter(const Slice& slice) const {
    const Corners points = localCorners(slice);
    double longest = 0;
    for (const DVec3& a : points) {
        for (const DVec3& b : points) {
            longest = std::max(longest, glm::distance(a, b));
        }
    }
    return longest;
}

Corners ViewVolume::localCorners(const Slice& slice) const {
    const glm::dmat2 unproject = glm::inverse(glm::dmat2(projection_));
    Corners result = cornersOf({{-1, -1, ahead_ * slice.start}, {1, 1, ahead_ * slice.end}});
    for (DVec3& corner : result) {
        const glm::dvec4 axis = projection_ * glm::dvec4(0, 0, corner.z, 1);
        corner = DVec3(unproject * (DVec2(corner) * axis.w - DVec2(axis)), corner.z);
    }
    return result;
}

} // namespace talus::examples
