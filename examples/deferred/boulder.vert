#version 450
#extension GL_GOOGLE_include_directive : require

#include "scene.glsl"

#include "talus/terrain.glsl"

layout(push_constant) uniform Constants {
    mat4 toClip; // Of the camera, jitter included, or of a cascade.
    vec4 boulder; // x, z, radius and turn.
};

layout(location = 0) in vec3 meshPosition;
layout(location = 1) in vec3 meshNormal;

layout(location = 0) out vec3 world;
layout(location = 1) out vec3 outward;
layout(location = 2) out vec3 normal;
layout(location = 3) flat out float blendLength;

void main() {
    // It sits on the ground, more than half buried, and follows any edit.
    vec3 center = vec3(boulder.x, 0, boulder.y);
    center.y = talusWorldHeight(talusTerrain(0), center) - 0.18 * boulder.z;

    float angle = boulder.w;
    mat3 turn = mat3(cos(angle), 0, -sin(angle), 0, 1, 0, sin(angle), 0, cos(angle));
    outward = turn * meshPosition;
    normal = turn * meshNormal;
    world = center + boulder.z * outward;
    blendLength = scene.blendLength * sqrt(boulder.z);
    gl_Position = toClip * vec4(world, 1);
}
