#version 450
#extension GL_GOOGLE_include_directive : require

// Lights the G-buffer where the stencil has a mark. Nothing here needs Talus.

#include "read_gbuffer.glsl"
#include "scene.glsl"

#include "air.glsl"

#define SHADOW_SET 2
#include "../common/shadows.glsl"

layout(location = 0) in vec2 screen;
layout(location = 0) out vec4 result;

// Normalised Blinn-Phong. Rough ground shadows most of its own reflections.
float highlight(vec3 normal, vec3 ray, float roughness) {
    float power = 2.0 / pow(max(roughness, 0.1), 4.0) - 1.99;
    float cosine = max(dot(normal, normalize(scene.toSun.xyz - ray)), 0.0);
    return (1.0 - roughness) * (power + 2.0) / 8.0 * pow(cosine, power);
}

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    vec4 colorAndOcclusion = texelFetch(colors, pixel, 0);
    vec4 normalAndRoughness = texelFetch(normals, pixel, 0);
    vec2 metalAndGlow = texelFetch(motions, pixel, 0).zw;
    float distance = texelFetch(distances, pixel, 0).r;

    vec3 ray = rayThrough(screen);
    vec3 normal = normalAndRoughness.xyz;
    vec3 diffuse = colorAndOcclusion.rgb * (1.0 - metalAndGlow.x);
    vec3 specular = mix(vec3(0.04), colorAndOcclusion.rgb, metalAndGlow.x) *
                    highlight(normal, ray, normalAndRoughness.w);
    float sun = max(dot(normal, scene.toSun.xyz), 0.0) *
                sunlightAt(scene.eye.xyz + distance * ray, normal);

    vec3 light = (diffuse + specular) * sun * sunColor +
                 diffuse * colorAndOcclusion.a * ambientOn(normal) +
                 metalAndGlow.y * vec3(1, 0.11, 0.008);
    result = toneMap(addHaze(light, ray, distance));
}
