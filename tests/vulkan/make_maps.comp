#version 450

// Makes level ground with a spike on it, as a host's own shader might.

layout(local_size_x = 8, local_size_y = 8) in;

layout(binding = 0, r32f) uniform writeonly image2D heights;

layout(push_constant) uniform Shape {
    float ground;
    float tip;
};

void main() {
    ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
    bool isSpike = texel == ivec2(5, 3);
    imageStore(heights, texel, vec4(isSpike ? tip : ground));
}
