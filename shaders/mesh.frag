#version 450
#extension GL_GOOGLE_include_directive : require

#include "talus/detail/stage.glsl"

#include "talus/detail/lighting.glsl"

layout(location = 0) in vec3 inOffset;
layout(location = 1) in vec3 inNormal;
layout(location = 2) in vec3 inTangent;
layout(location = 3) in vec2 inUv;
layout(location = 4) flat in uvec2 inFace;

layout(location = 0) out vec4 outColor;

// From level ground, with u along X and v along Z, to the face's own directions.
mat3 uvFrame(vec3 normal) {
    vec3 u = inTangent + vec3(1e-5, 2e-5, 3e-5);
    vec3 tangent = normalize(u - normal * dot(normal, u));
    float side = (inFace.y & talusClockwiseUvs) != 0u ? -1.0 : 1.0;
    return mat3(tangent, normal, side * cross(normal, tangent));
}

// Takes derivatives, so it must come before any branch or discard.
TalusBlend readLayer(TalusLayer layer, int address, float range) {
    bool byUv = talusUses(layer, talusUv);
    vec3 level = vec3(inUv.x, 0, inUv.y);
    vec3 dx = mix(dFdx(inOffset), dFdx(level), bvec3(byUv));
    vec3 dy = mix(dFdy(inOffset), dFdy(level), bvec3(byUv));
    vec3 normal = normalize(inNormal + 1e-9);
    TalusSite site = TalusSite(byUv ? level : inOffset, dx, dy, byUv ? vec3(0, 1, 0) : normal,
                               talusTriplanarShares(normal), 0.0, range, -1.0);
    if (talusUses(layer, talusCube)) {
        uint axis = bitfieldExtract(inFace.y, talusCubeAxisShift, 3);
        layer.maps.w = bitfieldInsert(layer.maps.w, axis, talusChoiceShift, 3);
    }
    TalusBlend blend = talusEmptyBlend();
    talusAddLayer(layer, address, site, 1.0, 0.0, blend);
    if (byUv)
        blend.normal = uvFrame(normal) * blend.normal;
    return blend;
}

void main() {
    TalusMesh mesh = talusReadMesh(int(inFace.x));
    int slot = min(int(bitfieldExtract(inFace.y, 0, talusCubeAxisShift)), mesh.layers.y - 1);
    int address = mesh.layers.x + slot * talusLayerStride;
    TalusLayer layer = talusReadLayer(address);
    vec3 world = mesh.origin.xyz + talusAxes(mesh) * inOffset;

    TalusBlend blend = readLayer(layer, address, talusRangeTo(world));
    TalusMaterial material = talusMaterialOf(blend, talusAxes(mesh));
    if (!gl_FrontFacing)
        material.normal = -material.normal;
    outColor = vec4(talusShowMaterial(material, world), 1);

    // One draw holds layers of both kinds, so where any is two-sided the others cull here.
    if (talusMayUse(talusTwoSided) && !gl_FrontFacing && !talusUses(layer, talusTwoSided))
        discard;
}
