// The surface of a triangle mesh, in a fragment shader.

#ifndef TALUS_MESH_SURFACE_GLSL
#define TALUS_MESH_SURFACE_GLSL

#include "../material.glsl"
#include "stage.glsl"

int talusFaceLayerAddress(TalusMesh mesh) {
    int slot = min(int(bitfieldExtract(talusFace.y, 0, talusCubeAxisShift)), mesh.layers.y - 1);
    return mesh.layers.x + slot * talusLayerStride;
}

// From level ground, with u along X and v along Z, to the face's own directions.
mat3 talusUvFrame(vec3 normal) {
    vec3 u = talusCornerTangent + vec3(1e-5, 2e-5, 3e-5);
    vec3 tangent = normalize(u - normal * dot(normal, u));
    float side = (talusFace.y & talusClockwiseUvs) != 0u ? -1.0 : 1.0;
    return mat3(tangent, normal, side * cross(normal, tangent));
}

TalusBlend talusReadFaceLayer(int address, float range) {
    TalusLayer layer = talusReadLayer(address);
    bool byUv = talusUses(layer, talusUv);
    vec3 level = vec3(talusCornerUv.x, 0, talusCornerUv.y);
    vec3 dx = talusDraw.pixel.w * mix(dFdx(talusPlace), dFdx(level), bvec3(byUv));
    vec3 dy = talusDraw.pixel.w * mix(dFdy(talusPlace), dFdy(level), bvec3(byUv));
    vec3 normal = normalize(talusCornerNormal + 1e-9);
    TalusSite site = TalusSite(byUv ? level : talusPlace, dx, dy, byUv ? vec3(0, 1, 0) : normal,
                               talusTriplanarShares(normal), 0.0, range, -1.0);
    if (talusUses(layer, talusCube)) {
        uint axis = bitfieldExtract(talusFace.y, talusCubeAxisShift, 3);
        layer.maps.w = bitfieldInsert(layer.maps.w, axis, talusChoiceShift, 3);
    }
    TalusBlend blend = talusEmptyBlend();
    talusAddLayer(layer, address, site, 1.0, 0.0, blend);
    if (byUv)
        blend.normal = talusUvFrame(normal) * blend.normal;
    return blend;
}

// From the mesh's axes to the world, with normals turned towards the side that is seen.
mat3 talusFacingAxes(TalusMesh mesh) {
    return talusAxes(mesh) * (gl_FrontFacing ? 1.0 : -1.0);
}

vec3 talusMeshNormal() {
    return talusFacingAxes(talusReadMesh(int(talusFace.x))) * normalize(talusCornerNormal + 1e-9);
}

TalusMaterial talusMeshMaterial(float range) {
    TalusMesh mesh = talusReadMesh(int(talusFace.x));
    return talusMaterialOf(talusReadFaceLayer(talusFaceLayerAddress(mesh), range),
                           talusFacingAxes(mesh));
}

// One draw holds layers of both kinds, so where any is two-sided the others cull here.
bool talusMeshHidesFace() {
    if ((talusVariant & talusTwoSided) == 0u || gl_FrontFacing)
        return false;
    TalusLayer layer = talusReadLayer(talusFaceLayerAddress(talusReadMesh(int(talusFace.x))));
    return (layer.maps.w & talusTwoSided) == 0u;
}

#endif
