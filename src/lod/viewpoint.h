#pragma once

#include "base/maths.h"

#include <talus/result.h>
#include <talus/view.h>

#include <array>

namespace talus {

Result<> checkView(const View& view, const DVec3& origin);

DMat4 clipFromWorld(const Camera& camera);

/// Whether it turns counter-clockwise faces of a right-handed world clockwise on the screen, as a
/// reflecting view or a flipped Y does.
bool mirrors(const Camera& camera);

/// Where a camera is, and how large its pixels are.
struct Viewpoint {
    DVec3 eye{0};          ///< Less the render origin.
    double pixelAngle = 0; ///< In perspective, a pixel's width per metre of distance; else 0.
    double pixelSize = 0;  ///< In an orthographic view, a pixel's width; else 0.

    explicit Viewpoint(const Camera& camera);
};

inline const Camera& lodCameraOf(const View& view) {
    return view.lodCamera ? *view.lodCamera : view.camera;
}

/// That of the LOD camera, with pixels as large as the mip bias makes them for reading maps.
Viewpoint shadingViewpointOf(const View& view);

/// The planes of a clip matrix (Gribb and Hartmann, "Fast Extraction of Viewing Frustum Planes",
/// 2001).
class Frustum {
public:
    /// A bit for each plane that a box may still cross.
    using Planes = unsigned;
    static constexpr Planes allPlanes = 63;

    /// What `view` culls with, in the space that `toWorld` starts from.
    Frustum(const View& view, const DMat4& toWorld);

    /// False if the box is outside. Otherwise `planes` loses those that it is wholly within.
    bool touches(const DVec3& center, const DVec3& halfSize, Planes& planes) const {
        for (unsigned i = 0; i < planes_.size(); ++i) {
            if ((planes >> i & 1U) == 0)
                continue;
            const DVec3 normal(planes_[i]);
            const double distance = glm::dot(normal, center) + planes_[i].w;
            const double reach = glm::dot(glm::abs(normal), halfSize);
            if (distance < -reach)
                return false;
            if (distance > reach)
                planes &= ~(1U << i);
        }
        return true;
    }

private:
    std::array<DVec4, 6> planes_;
};

} // namespace talus
