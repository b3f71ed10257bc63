// What both stages of a terrain draw have: the variant and the draw's uniforms.

#ifndef TALUS_STAGE_GLSL
#define TALUS_STAGE_GLSL

#include "records.glsl"

#if defined(VULKAN) || defined(GL_SPIRV)
layout(constant_id = 0) const uint talusVariant = 0u;
#else
const uint talusVariant = TALUS_VARIANT;
#endif
#define TALUS_FEATURES talusVariant

#ifdef VULKAN
layout(set = 1, binding = 0, std140) uniform TalusDrawBlock {
#else
layout(binding = 0, std140) uniform TalusDrawBlock {
#endif
    TalusDraw talusDraw;
};

#endif
