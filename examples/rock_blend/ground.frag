#version 450
#extension GL_GOOGLE_include_directive : require

// Takes the place of Talus's fragment shader, to give the ground the host's light.

#include "talus/fragment.glsl"

#include "scene.glsl"

layout(location = 0) out vec4 outColor;

void main() {
    TalusTerrain terrain = talusFragmentTerrain();
    TalusPoint point = talusFragmentPoint();
    TalusMaterial ground = talusMaterial(terrain, point);
    outColor = vec4(shade(terrain, point.world, ground.color, ground.normal), 1);
}
