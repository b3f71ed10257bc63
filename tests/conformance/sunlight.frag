#version 450
#extension GL_GOOGLE_include_directive : require

#define TALUS_SET 1
#include "talus/fragment.glsl"

#include "../../examples/common/shadows.glsl"

layout(location = 0) out vec4 result;

void main() {
    vec3 world = talusFragmentPoint().world;
    result = vec4(world, sunlightAt(world, talusFragmentNormal()));
    if (talusFragmentIsAbsent())
        discard;
}
