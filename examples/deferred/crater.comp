#version 450
#extension GL_GOOGLE_include_directive : require

// The ground around an impact, a texel to a sample: new heights in red, and scorching in green.

#define TALUS_SET 1
#include "talus/terrain.glsl"

#include "noise.glsl"
#include "shared.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
layout(set = 0, binding = 0, rgba32f) uniform writeonly image2D result;
layout(push_constant) uniform Constants {
    CraterShape crater;
};

void main() {
    TalusTerrain terrain = talusTerrain(0);
    ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
    vec2 offset = vec2(texel - imageSize(result) / 2) * talusSpacing(terrain);
    float r = length(offset) / crater.radius;

    float bowl = min(r * r - 1.0, 0.0);
    float clods = fractal(vec3(2.2 * offset, 0));
    float rim = smoothstep(0.6, 1.0, r) * (1.0 - smoothstep(0.9, 1.7, r)) * 0.45 * clods;
    float height = talusLocalHeight(terrain, crater.center + offset) + crater.depth * (bowl + rim);

    float streaks = fractal(vec3(5.0 * offset / (length(offset) + 0.1), r));
    float scorch = 1.0 - smoothstep(1.0, 1.2 + 1.3 * streaks * streaks + 0.5 * clods, r);
    imageStore(result, texel, vec4(height, scorch, 0, 0));
}
