// Everything that a host's vertex, fragment or compute shader can ask of the terrains.
//
//     #extension GL_GOOGLE_include_directive : require
//     #define TALUS_SET 2 // Where the host binds the renderer's descriptor set; 0 by default.
//     #include "talus/terrain.glsl"
//
// Answers are as fine as the frame's views need them at that place, and coarse out of all views.
// What has a /// comment in these files is public. The rest, and all of detail/, may change.
// The names TalusTerrain and TalusLod are public, but not their fields or sizes. A release may add
// fields to any struct, so their constructors are private, and may add any name that starts with
// talus, Talus or TALUS_.

#ifndef TALUS_TERRAIN_GLSL
#define TALUS_TERRAIN_GLSL

#include "control.glsl"
#include "drawn.glsl"
#include "material.glsl"
#include "space.glsl"

#endif
