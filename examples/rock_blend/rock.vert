#version 450
#extension GL_GOOGLE_include_directive : require

#include "rock_stage.glsl"

layout(location = 0) in vec3 meshPosition;
layout(location = 1) in vec3 meshNormal;

layout(location = 0) out vec3 world;
layout(location = 1) out vec3 outward;
layout(location = 2) out vec3 normal;
layout(location = 3) flat out float blendLength;

void main() {
    vec4 rock = rocks[gl_InstanceIndex];
    mat3 turn = mat3(cos(rock.w), 0, -sin(rock.w), 0, 1, 0, sin(rock.w), 0, cos(rock.w));
    outward = turn * meshPosition;
    normal = turn * meshNormal;
    world = centerOf(talusTerrain(0), rock) + rock.z * outward;
    // The first rock is left bare, for comparison.
    blendLength = gl_InstanceIndex == 0 ? 0.0 : constants.blendLength * sqrt(rock.z);
    gl_Position = constants.viewProjection * vec4(world, 1);
}
