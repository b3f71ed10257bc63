#pragma once

#include "common/camera.h"

#include <talus/frame.h>

namespace talus::examples {

using glm::vec3;
using glm::vec4;
#include "program/compositor_constants.glsl"

/// `lighting` has a sun direction.
CompositorConstants compositorConstants(Show show, const Viewpoint& viewpoint, IVec2 size,
                                        const Lighting& lighting);

} // namespace talus::examples
