#version 450
#extension GL_GOOGLE_include_directive : require

// All that "talus/fragment.glsl" adds. It is only compiled.

#define TALUS_SET 1
#define TALUS_ANY_TERRAIN
#include "talus/fragment.glsl"

layout(location = 0) out vec4 outColor;
layout(location = 1) out vec4 outNormal;
layout(location = 2) out vec2 outMotion;
layout(location = 3) out ivec4 outKind;

void main() {
    TalusPoint point = talusFragmentPoint();
    TalusMaterial material = talusFragmentMaterial();
    vec3 normal = talusFragmentNormal();
    bool isAbsent = talusFragmentIsAbsent();

    vec3 lit = talusShade(material, point.world);
    vec3 shaded = talusShade(material, point.world, 0.0);
    float facing = dot(normal, talusToEye(point.world));
    outColor = vec4(mix(shaded, lit, 0.5), facing);
    outNormal = vec4(normal, talusFragmentIsMesh() ? 0 : talusLayerCount(talusFragmentTerrain()));
    outMotion = talusFragmentMotion();
    outKind = ivec4(talusFragmentIndex(), talusFragmentIsFoliage(), talusFragmentIsLeaf(), 0);
    if (isAbsent)
        discard;
}
