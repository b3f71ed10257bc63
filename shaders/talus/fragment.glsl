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

/// talusToEye(world) is the unit direction from a point towards the camera.
/// talusShade(material, world) applies the frame's sun, sky and haze. The result is linear.

/// The terrain that is being drawn.
TalusTerrain talusFragmentTerrain() {
    return talusDraw.terrain;
}

/// This pixel's place on it, before displacement. Call it before any branch or discard.
TalusPoint talusFragmentPoint() {
    float range = talusRangeTo(talusInWorld);
    return TalusPoint(talusInWorld, dFdx(talusInWorld), dFdy(talusInWorld),
                      talusDraw.pixel.x + talusDraw.pixel.y * range, range);
}

#endif
