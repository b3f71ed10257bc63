#version 450
#extension GL_GOOGLE_include_directive : require

// Runs where the stencil has no mark.

#include "scene.glsl"

#include "air.glsl"
#include "noise.glsl"

layout(location = 0) in vec2 screen;
layout(location = 0) out vec4 result;

void main() {
    vec3 ray = rayThrough(screen);
    vec2 overhead = ray.xz / (abs(ray.y) + 0.12);
    float wisps = 0.7 * fractal(vec3(0.8 * overhead, 3)) + 0.3 * fractal(vec3(5.0 * overhead, 7));
    float cloud = smoothstep(0.5, 0.75, wisps) * smoothstep(0.02, 0.15, ray.y);
    result = toneMap(mix(skyTowards(ray), 0.33 * sunColor + 0.2, 0.8 * cloud));
}
