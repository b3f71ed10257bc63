#pragma once

#include <talus/vectors.h>

namespace talus::examples {

using glm::mat4;
using glm::vec2;
using glm::vec4;
#include "deferred/shared.glsl"

} // namespace talus::examples
