// The default light: metallic-roughness PBR under a sun and a two-colour sky, seen through haze.

#ifndef TALUS_LIGHTING_GLSL
#define TALUS_LIGHTING_GLSL

#include "../material.glsl"
#include "mesh_surface.glsl"

vec3 talusReflectance(TalusMaterial material) {
    return mix(vec3(0.04), material.color, material.metallic);
}

float talusSchlick(float cosine) {
    float rest = 1.0 - clamp(cosine, 0.0, 1.0);
    return (rest * rest) * (rest * rest) * rest;
}

// Lambert, and GGX with Hammon's approximation of Smith's masking ("PBR Diffuse Lighting for
// GGX+Smith Microsurfaces", 2017). The sun's colour has absorbed the factor of pi.
vec3 talusSunLight(TalusMaterial material, vec3 toEye) {
    vec3 toSun = talusDraw.sunDirection.xyz;
    vec3 halfway = normalize(toSun + toEye + 1e-6 * material.normal);
    float sunCosine = max(dot(material.normal, toSun), 0.0);
    float eyeCosine = abs(dot(material.normal, toEye));
    float halfCosine = max(dot(material.normal, halfway), 0.0);

    float alpha = max(material.roughness * material.roughness, 0.004);
    float lobe = alpha / (1.0 + halfCosine * halfCosine * (alpha * alpha - 1.0));
    float masking = 0.5 / (mix(2.0 * sunCosine * eyeCosine, sunCosine + eyeCosine, alpha) + 1e-5);
    // Rough ground shadows its own glancing reflections far more than a plane of facets does.
    vec3 reflectance = talusReflectance(material);
    vec3 fresnel = mix(reflectance, max(reflectance, 1.0 - material.roughness),
                       talusSchlick(dot(halfway, toEye)));
    vec3 diffuse = material.color * (1.0 - material.metallic);
    float specular = lobe * lobe * masking * material.occlusion;
    return talusDraw.sunColor.rgb * sunCosine * mix(diffuse, vec3(specular), fresnel);
}

// What comes through a leaf: some in all directions, and more on the way that the light was going.
// It has crossed the pigment, so its colour is deeper.
vec3 talusLeafLight(TalusMaterial material, vec3 toEye) {
    vec3 toSun = talusDraw.sunDirection.xyz;
    float behind = clamp(0.6 - 0.6 * dot(material.normal, toSun), 0.0, 1.0);
    float ahead = max(-dot(toEye, toSun), 0.0);
    vec3 color = material.color;
    vec3 deeper = color * sqrt(color / max(max(color.r, color.g), max(color.b, 1e-6)));
    return talusDraw.sunColor.rgb * deeper * material.occlusion *
           (0.4 * behind + 0.5 * (ahead * ahead) * (ahead * ahead));
}

vec3 talusSkyTowards(vec3 direction, vec3 up) {
    return mix(talusDraw.groundColor.rgb, talusDraw.skyColor.rgb, 0.5 + 0.5 * dot(direction, up));
}

vec3 talusSkyLight(TalusMaterial material, vec3 toEye, vec3 up) {
    // Rough ground mirrors little, even at a grazing angle, and what it mirrors lies about its
    // normal.
    float gloss = 1.0 - material.roughness;
    vec3 fresnel = mix(talusReflectance(material) * (0.5 + 0.5 * gloss), vec3(1),
                       gloss * gloss * talusSchlick(dot(material.normal, toEye)));
    vec3 mirrored = mix(material.normal, reflect(-toEye, material.normal), gloss);
    vec3 diffuse =
        material.color * (1.0 - material.metallic) * talusSkyTowards(material.normal, up);
    return material.occlusion *
           (diffuse * (1.0 - fresnel) + talusSkyTowards(mirrored, up) * fresnel);
}

// Haze that thins out exponentially with height, integrated along the line of sight.
vec3 talusAddHaze(vec3 color, vec3 world, vec3 up) {
    vec2 heights = vec2(dot(talusDraw.eye.xyz, up), dot(world, up)) - talusDraw.haze.z;
    heights = max(heights * talusDraw.haze.y, -8.0);
    vec2 densities = exp(-heights);
    float climb = heights.y - heights.x;
    float mean = abs(climb) > 0.01 ? (densities.x - densities.y) / climb
                                   : 0.5 * (densities.x + densities.y);
    float depth = talusDraw.haze.x * mean * distance(world, talusDraw.eye.xyz) * talusDraw.eye.w;
    return mix(talusDraw.hazeColor.rgb, color, exp(-depth));
}

vec3 talusToEye(vec3 world) {
    return normalize(talusDraw.eye.xyz - world * talusDraw.eye.w);
}

// The distance that detail goes by. An orthographic view has none.
float talusRangeTo(vec3 world) {
    return distance(world, talusDraw.lodEye.xyz) * float(talusDraw.pixel.y > 0.0);
}

vec3 talusShade(TalusMaterial material, vec3 world, float sunlight) {
    vec3 up = talusDraw.up.xyz;
    vec3 toEye = talusToEye(world);
    vec3 sun = talusSunLight(material, toEye);
    if (talusFaceIsLeaf())
        sun += talusLeafLight(material, toEye);
    return talusAddHaze(sunlight * sun + talusSkyLight(material, toEye, up), world, up);
}

vec3 talusShade(TalusMaterial material, vec3 world) {
    return talusShade(material, world, 1.0);
}

#endif
