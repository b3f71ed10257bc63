#version 450
#extension GL_GOOGLE_include_directive : require

#include "talus/detail/project.glsl"

layout(location = 0) in ivec4 inInstance; // x: the address of its TalusMesh.
layout(location = 1) in uvec4 inPlace;    // These two are a TalusMeshVertex.
layout(location = 2) in uvec4 inSurface;

vec3 unpackDirection(uint bits) {
    vec2 unfolded = unpackSnorm2x16(bits);
    float z = 1.0 - abs(unfolded.x) - abs(unfolded.y);
    vec2 outwards = mix(vec2(-1), vec2(1), greaterThanEqual(unfolded, vec2(0)));
    return vec3(unfolded + outwards * min(z, 0.0), z);
}

void main() {
    TalusMesh mesh = talusReadMesh(inInstance.x);
    vec3 scale = vec3(mesh.axisX.w, mesh.axisY.w, mesh.axisZ.w);
    vec4 local = vec4(uintBitsToFloat(inPlace.xyz), 1);
    talusPlace = local.xyz * scale;
    talusWorld = mesh.origin.xyz + talusAxes(mesh) * talusPlace;
    talusCornerNormal = normalize(unpackDirection(inSurface.z) / scale);
    talusCornerTangent = normalize(unpackDirection(inSurface.w) * scale);
    talusCornerUv = uintBitsToFloat(inSurface.xy);
    talusFace = uvec2(inInstance.x, inPlace.w);
    talusProjectVertex(talusWorld, talusWorld + local * mat3x4(mesh.backX, mesh.backY, mesh.backZ));
}
