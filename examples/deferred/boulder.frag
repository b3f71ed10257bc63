#version 450
#extension GL_GOOGLE_include_directive : require

#include "scene.glsl"

#include "talus/terrain.glsl"

#include "stone.glsl"
#include "write_gbuffer.glsl"

layout(location = 0) in vec3 world;
layout(location = 1) in vec3 outward;
layout(location = 2) in vec3 normal;
layout(location = 3) flat in float blendLength;

void main() {
    TalusTerrain terrain = talusTerrain(0);
    TalusMaterial stone = stoneAt(world, normalize(normal));

    // The ground climbs higher in some places, but `foot` is always 1 where the stone meets it.
    float climb = blendLength * (0.25 + 1.5 * fractal(1.6 * world));
    float foot = talusBlendFactor(terrain, world, climb);

    // Layers are projected from above, and would smear down a steep face. So ask for the ground
    // that this place would touch if the face were pushed over inwards.
    float above = talusDistanceToSurface(terrain, world);
    vec3 flattened = world - above * vec3(outward.x, 1, outward.z);
    TalusPoint point = talusPoint(flattened, dFdx(flattened), dFdy(flattened), scene.eye.xyz);

    // The ground's normal bends into the stone's, and the ground's material is laid on that curve.
    vec3 bent = normalize(mix(stone.normal, talusNormal(terrain, point), foot));
    TalusMaterial ground = talusMaterial(terrain, point, bent);

    // Tall tufts and the stone's hollows stay covered longest, which frays the edge.
    float fray = foot * (1.0 - foot) * 3.5 * (ground.height - stone.height);
    float cover = smoothstep(0.3, 0.55, foot + fray);
    writeGBuffer(talusMix(stone, ground, cover), 0.0, world, motionOf(vec4(world, 1)));
}
