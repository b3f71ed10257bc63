#version 450
#extension GL_GOOGLE_include_directive : require

// Temporal anti-aliasing, after Karis, "High Quality Temporal Supersampling" (2014): each frame is
// jittered, and averaged with what the earlier ones showed of the same ground.

#include "read_gbuffer.glsl"
#include "scene.glsl"

layout(set = 2, binding = 0) uniform sampler2D lit;
layout(set = 2, binding = 1) uniform sampler2D history;

layout(location = 0) in vec2 screen;
layout(location = 0) out vec4 result;

// Catmull-Rom, as a bilinear filter would blur the history a little more in every frame.
vec4 historyAt(vec2 place) {
    ivec2 size = textureSize(history, 0);
    vec2 texel = (0.5 * place + 0.5) * vec2(size) - 0.5;
    vec2 t = fract(texel);
    vec2 u = 1.0 - t;
    vec2 weights[4] = {-0.5 * t * u * u, u + t * u * (1.0 - 1.5 * t), t + t * u * (1.0 - 1.5 * u),
                       -0.5 * t * t * u};
    vec4 sum = vec4(0);
    for (int i = 0; i < 16; ++i) {
        ivec2 at = clamp(ivec2(floor(texel)) + ivec2(i % 4, i / 4) - 1, ivec2(0), size - 1);
        sum += weights[i % 4].x * weights[i / 4].y * texelFetch(history, at, 0);
    }
    return sum;
}

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    result = texelFetch(lit, pixel, 0);

    // The nearest neighbour gives the motion, so that an outline moves with what it outlines.
    vec2 motion = motionOf(vec4(rayThrough(screen), 0));
    float nearest = 1e30;
    vec4 lowest = result;
    vec4 highest = result;
    for (int i = 0; i < 9; ++i) {
        ivec2 at = clamp(pixel + ivec2(i % 3, i / 3) - 1, ivec2(0), textureSize(lit, 0) - 1);
        lowest = min(lowest, texelFetch(lit, at, 0));
        highest = max(highest, texelFetch(lit, at, 0));
        float distance = texelFetch(distances, at, 0).r;
        if (distance > 0.0 && distance < nearest) {
            nearest = distance;
            motion = texelFetch(motions, at, 0).xy;
        }
    }

    // History that no neighbour resembles shows something that has since been hidden or changed.
    vec2 before = screen - motion;
    if (scene.historyShare > 0.0 && before == clamp(before, -1.0, 1.0))
        result = mix(result, clamp(historyAt(before), lowest, highest), scene.historyShare);
}
