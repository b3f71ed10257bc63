// For the fragment shader of a terrain pass: the default one, or a host's own in its place. It
// brings all of "talus/terrain.glsl", and must be included before that. Talus binds
// descriptor sets 0 and 1 here, so leave TALUS_SET undefined.

#ifndef TALUS_FRAGMENT_GLSL
#define TALUS_FRAGMENT_GLSL

#include "detail/stage.glsl"

#include "detail/lighting.glsl"
#include "terrain.glsl"

layout(location = 0) in vec3 talusInWorld;
layout(location = 1) in vec3 talusInPatch; // xy: the vertex's place in its patch. z: its level.

/// The terrain that is being drawn.
TalusTerrain talusFragmentTerrain() {
    return talusDraw.terrain;
}

/// This pixel's place on it, before displacement. Call it before any branch or discard.
TalusPoint talusFragmentPoint() {
    float range = distance(talusInWorld, talusDraw.lodEye.xyz) * float(talusDraw.pixel.y > 0.0);
    return TalusPoint(talusInWorld, dFdx(talusInWorld), dFdy(talusInWorld),
                      talusDraw.pixel.x + talusDraw.pixel.y * range, range);
}

/// The unit direction from a world point towards the camera.
vec3 talusToEye(vec3 world) {
    return normalize(talusDraw.eye.xyz - world * talusDraw.eye.w);
}

/// Lights a material with the frame's sun and sky, and adds its haze. The result is linear.
vec3 talusShade(TalusMaterial material, vec3 world) {
    vec3 up = talusUp(talusDraw.terrain);
    vec3 toEye = talusToEye(world);
    return talusAddHaze(talusSunLight(material, toEye) + talusSkyLight(material, toEye, up), world,
                        up);
}

#endif
