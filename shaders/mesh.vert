#version 450
#extension GL_GOOGLE_include_directive : require

#include "talus/detail/stage.glsl"
#include "talus/detail/tables.glsl"

layout(location = 0) in ivec4 inInstance; // x: the address of its TalusMesh.
layout(location = 1) in uvec4 inPlace;    // These two are a TalusMeshVertex.
layout(location = 2) in uvec4 inSurface;

// All in the terrain's own axes, after scaling.
layout(location = 0) out vec3 outOffset;
layout(location = 1) out vec3 outNormal;
layout(location = 2) out vec3 outTangent;
layout(location = 3) out vec2 outUv;
layout(location = 4) flat out uvec2 outFace; // x: the instance's address. y: the traits.

invariant gl_Position;

vec3 unpackDirection(uint bits) {
    vec2 unfolded = unpackSnorm2x16(bits);
    float z = 1.0 - abs(unfolded.x) - abs(unfolded.y);
    vec2 outwards = mix(vec2(-1), vec2(1), greaterThanEqual(unfolded, vec2(0)));
    return vec3(unfolded + outwards * min(z, 0.0), z);
}

void main() {
    TalusMesh mesh = talusReadMesh(inInstance.x);
    vec3 scale = vec3(mesh.axisX.w, mesh.axisY.w, mesh.axisZ.w);
    outOffset = uintBitsToFloat(inPlace.xyz) * scale;
    outNormal = normalize(unpackDirection(inSurface.z) / scale);
    outTangent = normalize(unpackDirection(inSurface.w) * scale);
    outUv = uintBitsToFloat(inSurface.xy);
    outFace = uvec2(inInstance.x, inPlace.w);
    precise vec4 position =
        talusDraw.clipFromWorld * vec4(mesh.origin.xyz + talusAxes(mesh) * outOffset, 1);
    gl_Position = position;
}
