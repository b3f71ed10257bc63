#version 450
#extension GL_GOOGLE_include_directive : require

#include "talus/fragment.glsl"

layout(location = 0) out vec4 outColor;

vec3 levelColor(TalusTerrain terrain, TalusPoint point) {
    vec3 hue = 0.5 + 0.45 * cos(talusInPatch.z * 1.1 + vec3(0.0, -2.1, 2.1));
    float light = max(dot(talusNormal(terrain, point), talusDraw.sunDirection.xyz), 0.0);
    return hue * hue * (0.35 + 0.65 * light);
}

// 1 on the edges of the triangles. Drawing lines would need an optional feature.
float edgeCover() {
    vec3 grid = vec3(talusInPatch.xy, talusInPatch.x - talusInPatch.y);
    vec3 pixels = abs(grid - round(grid)) / max(fwidth(grid), 1e-6);
    return 1.0 - smoothstep(0.2, 0.9, min(pixels.x, min(pixels.y, pixels.z)));
}

vec3 shown(TalusTerrain terrain, TalusPoint point) {
    const uint show = talusVariant >> talusChoiceShift;
    if (show == talusShowLod)
        return levelColor(terrain, point);
    if (show == talusShowWireframe)
        return (1.0 - 0.92 * edgeCover()) * levelColor(terrain, point);
    return talusShowMaterial(talusMaterial(terrain, point), point.world);
}

void main() {
    TalusTerrain terrain = talusFragmentTerrain();
    TalusPoint point = talusFragmentPoint();
    outColor = vec4(shown(terrain, point), 1);
    if (talusMayUse(talusHoles) && talusIsHole(terrain, point.world))
        discard;
}
