#version 450

// Makes level ground with a spike on it, and control words, as a host's own shader might.

layout(local_size_x = 8, local_size_y = 8) in;

layout(binding = 0, r32f) uniform writeonly image2D heights;
layout(binding = 1, r32ui) uniform writeonly uimage2D words;

layout(push_constant) uniform Shape {
    float ground;
    float tip;
};

void main() {
    ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
    bool isSpike = texel == ivec2(5, 3);
    imageStore(heights, texel, vec4(isSpike ? tip : ground));

    uint blend = uint(texel.x + 8 * texel.y);
    imageStore(words, texel, uvec4(1u | 2u << 5 | blend << 10 | uint(isSpike) << 18));
}
