#version 450
#extension GL_GOOGLE_include_directive : require

#include "talus/fragment.glsl"

layout(location = 0) out vec4 outColor;

vec3 levelColor() {
    float light = dot(talusFragmentNormal(), talusDraw.sunDirection.xyz);
    if (talusFragmentIsMesh())
        return vec3(0.25 + 0.2 * light);
    vec3 hue = 0.5 + 0.45 * cos(talusPlace.z * 1.1 + vec3(0.0, -2.1, 2.1));
    return hue * hue * (0.35 + 0.65 * max(light, 0.0));
}

// 1 on the edges of a patch's triangles. Drawing lines would need an optional feature.
float edgeCover() {
    vec3 grid = vec3(talusPlace.xy, talusPlace.x - talusPlace.y);
    vec3 pixels = abs(grid - round(grid)) / max(fwidth(grid), 1e-6);
    float cover = 1.0 - smoothstep(0.2, 0.9, min(pixels.x, min(pixels.y, pixels.z)));
    return talusFragmentIsMesh() ? 0.0 : cover;
}

vec3 shown() {
    const uint show = talusVariant >> talusChoiceShift;
    if (show == talusShowMotion)
        return vec3(talusFragmentMotion(), 0);
    if (show == talusShowLod)
        return levelColor();
    if (show == talusShowWireframe)
        return (1.0 - 0.92 * edgeCover()) * levelColor();

    TalusMaterial material = talusFragmentMaterial();
    if (show == talusShowAlbedo)
        return material.color;
    if (show == talusShowNormal)
        return material.normal * 0.5 + 0.5;
    return talusShade(material, talusWorld);
}

void main() {
    outColor = vec4(shown(), 1);
    if (talusFragmentIsAbsent())
        discard;
}
