#version 450
#extension GL_GOOGLE_include_directive : require

// Talus's own look, with the sun's shadows, and with water that mirrors the land and the sky.

#define TALUS_SET 1
#include "talus/fragment.glsl"

#include "../common/shadows.glsl"
#include "sky.glsl"

layout(location = 0) out vec4 result;

// How far a ray from the ground goes before it meets the ground again. Negative if it never does.
// The loop does nothing unless `wanted`, as a software driver would run both sides of a branch.
float distanceToGround(TalusTerrain terrain, vec3 start, vec3 ray, bool wanted) {
    float clear = 0.0;
    float buried = -1.0;
    float along = 4.0;
    for (int count = wanted ? 0 : 100; count < 100; ++count) {
        vec3 point = start + along * ray;
        float above = talusDistanceToSurface(terrain, point);
        bool inside = talusInBounds(terrain, point);
        if (above < 0.0 && inside)
            buried = along;
        else
            clear = along;
        if (buried < 0.0 ? !inside : buried - clear < 0.004 * along)
            break;
        // It strides on until it is under the ground, and then halves the last stride.
        along = buried < 0.0 ? along + max(0.9 * above, 0.03 * along + 6.0) : 0.5 * (clear + buried);
    }
    return buried;
}

// From 1 for a mirror to 0 for ground that is left to talusShade.
float smoothness(TalusMaterial material) {
    return 1.0 - smoothstep(0.25, 0.45, material.roughness);
}

// Schlick's share of the light that is mirrored. Ripples keep it below 1.
vec3 fresnel(TalusMaterial material, vec3 toEye) {
    float grazing = 1.0 - clamp(dot(material.normal, toEye), 0.0, 1.0);
    return mix(mix(vec3(0.04), material.color, material.metallic), vec3(0.9),
               (grazing * grazing) * (grazing * grazing) * grazing);
}

// Shades the ground, and then in the same way the ground that it mirrors.
vec3 shadeGround(TalusPoint point) {
    TalusTerrain terrain = talusFragmentTerrain();
    vec3 toEye = talusToEye(point.world);
    vec3 light = vec3(0);
    vec3 share = vec3(1);
    for (int bounce = 0; bounce < 2; ++bounce) {
        vec3 normal = talusNormal(terrain, point);
        TalusMaterial material = talusMaterial(terrain, point, normal);
        float gloss = bounce == 0 ? smoothness(material) : 0.0;
        vec3 mirrored = gloss * fresnel(material, toEye);
        material.roughness = mix(material.roughness, 1.0, gloss);
        light += share * (1.0 - mirrored) * talusShade(material, point.world, sunlightAt(point.world, normal));
        share *= mirrored;
        if (gloss == 0.0)
            break;

        vec3 ray = reflect(-toEye, material.normal);
        ray.y = max(abs(ray.y), 0.005);
        float along = distanceToGround(terrain, point.world, ray, gloss > 0.0);
        if (along < 0.0) {
            light += share * sky(ray, shadows.toSun);
            break;
        }
        point.world += along * ray;
        point.distance += along;
        point.pixelWidth += 0.003 * along;
        point.dx = vec3(point.pixelWidth, 0, 0);
        point.dy = vec3(0, point.pixelWidth, point.pixelWidth);
    }
    return light;
}

vec3 shadeMesh(vec3 world) {
    vec3 normal = talusFragmentNormal();
    // A leaf shows the light that falls on its sunny side, whichever side is seen.
    if (talusFragmentIsLeaf() && dot(normal, shadows.toSun) < 0.0)
        normal = -normal;
    return talusShade(talusFragmentMaterial(), world, sunlightAt(world, normal));
}

void main() {
    TalusPoint point = talusFragmentPoint();
    result = vec4(talusFragmentIsMesh() ? shadeMesh(point.world) : shadeGround(point), 1.0);
    if (talusFragmentIsAbsent())
        discard;
}
