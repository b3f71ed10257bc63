#pragma once

// Cameras as GLM makes them: Y up, and depth from 0 to 1.

#include <talus/view.h>

#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>

namespace talus::test {

inline Camera lookAt(const Vec3& eye, const Vec3& target, IVec2 viewport = {1280, 720}) {
    const float aspect = static_cast<float>(viewport.x) / static_cast<float>(viewport.y);
    return {glm::lookAtRH(eye, target, Vec3(0, 1, 0)),
            glm::perspectiveRH_ZO(glm::radians(50.0f), aspect, 0.5f, 20000.0f), viewport};
}

/// Sees so many metres either side of the origin, from above.
inline Camera lookDown(float reach, int pixels) {
    return {glm::lookAtRH(Vec3(0), Vec3(0, -1, 0), Vec3(0, 0, -1)),
            glm::orthoRH_ZO(-reach, reach, -reach, reach, -2000.0f, 2000.0f), IVec2(pixels)};
}

} // namespace talus::test
