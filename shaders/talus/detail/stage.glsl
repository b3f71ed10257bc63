// What both stages of a terrain draw have: the variant, the uniforms and the varyings. A stage first
// defines TALUS_VARYING as `in` or `out`.

#ifndef TALUS_STAGE_GLSL
#define TALUS_STAGE_GLSL

#include "records.glsl"

#if defined(VULKAN) || defined(GL_SPIRV)
layout(constant_id = 0) const uint talusVariant = 0u;
#else
const uint talusVariant = uint(TALUS_VARIANT);
#endif

#ifndef TALUS_ANY_TERRAIN
#define TALUS_FEATURES talusVariant
#endif

#include "tables.glsl"

#ifdef VULKAN
layout(set = TALUS_SET + 1, binding = 0, std140) uniform TalusDrawBlock {
#else
layout(binding = TALUS_UNIFORM_BINDING, std140) uniform TalusDrawBlock {
#endif
    TalusDraw talusDraw;
};

layout(location = 0) TALUS_VARYING vec3 talusWorld; // Before displacement.
// Of a patch: the vertex's place in it, and its level. Of a mesh: the offset.
layout(location = 1) TALUS_VARYING vec3 talusPlace;
layout(location = 2) TALUS_VARYING vec3 talusClipNow; // x, y and w, without jitter.
layout(location = 3) TALUS_VARYING vec3 talusClipBefore;

// Only meshes have these. Directions are in the terrain's own axes.
layout(location = 4) TALUS_VARYING vec3 talusCornerNormal;
layout(location = 5) TALUS_VARYING vec3 talusCornerTangent;
layout(location = 6) TALUS_VARYING vec2 talusCornerUv;
layout(location = 7) flat TALUS_VARYING uvec2 talusFace; // Its TalusMesh's address, and its traits.

// Only foliage has these. xyz: two of the instance's axes in the world. w: its scale, and its tint.
layout(location = 8) flat TALUS_VARYING vec4 talusPlantX;
layout(location = 9) flat TALUS_VARYING vec4 talusPlantY;

bool talusDrawsFoliage() {
    return (talusVariant & talusFoliage) != 0u &&
           ((talusVariant & talusMeshTerrains) == 0u || talusDraw.foliage.layers.y != 0);
}

// The third axis of an instance. It has the handedness of the host's space.
vec3 talusPlantZ(vec3 axisX, vec3 axisY) {
    TalusFoliage foliage = talusDraw.foliage;
    return cross(axisX, axisY) *
           sign(dot(cross(foliage.axisX.xyz, talusDraw.up.xyz), foliage.axisZ.xyz));
}

#endif
