#include "common/camera.h"

#include <glm/geometric.hpp>
#include <glm/matrix.hpp>
#include <glm/trigonometric.hpp>

#include <algorithm>
#include <cmath>
#include <limits>

namespace talus::examples {
namespace {

constexpr double nearestDistance = 0.1;
constexpr double infinity = std::numeric_limits<double>::infinity();

Mat4 viewMatrix(const Basis& basis, const DVec3& eye) {
    const glm::dmat3 rotation = glm::transpose(glm::dmat3(basis.right, basis.up, -basis.forward));
    glm::dmat4 view(rotation);
    view[3] = glm::dvec4(rotation * -eye, 1);
    return {view};
}

/// From -1 at the image's top-left corner to 1 at its bottom-right.
DVec2 pixelCenter(IVec2 pixel, IVec2 viewport) {
    return (DVec2(pixel) + 0.5) / DVec2(viewport) * 2.0 - 1.0;
}

/// The heights at depth 0 and 1. The margin keeps the ground, even if flat, away from both.
HeightRange depthSpan(const Box& bounds) {
    const double margin = std::max(1.0, (bounds.high.y - bounds.low.y) / 64);
    return {bounds.low.y - margin, bounds.high.y + margin};
}

} // namespace

Basis basisOf(const Viewpoint& viewpoint) {
    const DVec3 forward = glm::normalize(viewpoint.target - viewpoint.eye);
    const double level = std::hypot(forward.x, forward.z);
    const DVec3 right = level > 1e-9 ? DVec3(-forward.z, 0, forward.x) / level : DVec3(1, 0, 0);
    return {right, glm::cross(right, forward), forward};
}

DVec2 halfTangents(const Viewpoint& viewpoint, IVec2 viewport) {
    const double vertical = std::tan(glm::radians(viewpoint.fov) / 2);
    return {vertical * viewport.x / viewport.y, vertical};
}

Camera perspectiveCamera(const Viewpoint& viewpoint, IVec2 viewport,
                         const std::optional<DVec3>& origin) {
    const DVec2 tangents = halfTangents(viewpoint, viewport);
    // The near plane is farthest from the eye at its corners.
    const double nearPlane = nearestDistance / glm::length(DVec3(tangents, 1));

    glm::dmat4 projection(0);
    projection[0][0] = 1 / tangents.x;
    projection[1][1] = -1 / tangents.y;
    projection[2][3] = -1;
    projection[3][2] = nearPlane;
    return {viewMatrix(basisOf(viewpoint), viewpoint.eye - origin.value_or(viewpoint.eye)),
            Mat4(projection), viewport, DepthRange::OneToZero};
}

DVec3 rayThrough(const Viewpoint& viewpoint, IVec2 viewport, IVec2 pixel) {
    const Basis basis = basisOf(viewpoint);
    const DVec2 slope = pixelCenter(pixel, viewport) * halfTangents(viewpoint, viewport);
    return glm::normalize(basis.forward + slope.x * basis.right - slope.y * basis.up);
}

double distanceFromEye(const Camera& camera, IVec2 pixel, float depth) {
    if (depth == 0) {
        return infinity;
    }
    const glm::dmat4 projection(camera.projection);
    const DVec2 slope =
        pixelCenter(pixel, camera.viewport) / DVec2(projection[0][0], projection[1][1]);
    return projection[3][2] / depth * glm::length(DVec3(slope, 1));
}

DVec3 TopView::origin() const {
    const DVec2 center = (topLeft + bottomRight) / 2.0;
    return {center.x, depthSpan(bounds).high, center.y};
}

Camera topCamera(const TopView& view, IVec2 viewport) {
    const DVec2 size = view.bottomRight - view.topLeft;
    const HeightRange span = depthSpan(view.bounds);

    glm::dmat4 projection(1);
    projection[0][0] = 2 / size.x;
    projection[1][1] = -2 / size.y;
    projection[2][2] = 1 / (span.high - span.low);
    projection[3][2] = 1;
    const Basis down = basisOf({.target = {0, -1, 0}});
    return {viewMatrix(down, DVec3(0)), Mat4(projection), viewport, DepthRange::OneToZero};
}

double worldHeight(const TopView& view, float depth) {
    const HeightRange span = depthSpan(view.bounds);
    return depth == 0 ? infinity : std::lerp(span.low, span.high, double{depth});
}

} // namespace talus::examples
