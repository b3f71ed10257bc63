#pragma once

// The shaders' records, as C++.

#include "base/levels.h"
#include "base/maths.h"

#include <talus/backend.h>

namespace talus::gpu {

// NOLINTBEGIN: the names and the arrays are GLSL's.
using uint = std::uint32_t;
using glm::ivec2;
using glm::ivec3;
using glm::ivec4;
using glm::mat4;
using glm::uvec4;
using glm::vec3;
using glm::vec4;

#include "talus/detail/records.glsl"
// NOLINTEND

using Texel = uvec4;

static_assert(talusPageShift == tileShift && talusPageSide == tileSide);
static_assert(sizeof(TalusTerrain) == talusTerrainTexels * sizeof(Texel));
static_assert(sizeof(TalusPlant) == sizeof(Texel));
static_assert(sizeof(TalusMesh) == talusMeshTexels * sizeof(Texel));
static_assert(sizeof(TalusLayer) == talusLayerTexels * sizeof(Texel));
static_assert(sizeof(TalusDraw) == drawUniformBytes && sizeof(TalusLod) == sizeof(ShaderLod));
static_assert(talusLayerFinishesBinding + 1 == textureCount);
static_assert(static_cast<uint>(Show::Motion) == talusShowMotion);

} // namespace talus::gpu
