#version 450
#extension GL_GOOGLE_include_directive : require

// Talus's own look, with the sun's shadows.

#define TALUS_SET 1
#include "talus/fragment.glsl"

#include "../shadows.glsl"

layout(location = 0) out vec4 result;

void main() {
    vec3 world = talusFragmentPoint().world;
    vec3 normal = talusFragmentNormal();
    // A leaf shows the light that falls on its sunny side, whichever side is seen.
    if (talusFragmentIsLeaf() && dot(normal, shadows.toSun) < 0.0)
        normal = -normal;
    float sunlight = sunlightAt(world, normal);
    result = vec4(talusShade(talusFragmentMaterial(), world, sunlight), 1.0);
    if (talusFragmentIsAbsent())
        discard;
}
