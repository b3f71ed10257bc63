// The surface of a triangle mesh, in a fragment shader.

#ifndef TALUS_MESH_SURFACE_GLSL
#define TALUS_MESH_SURFACE_GLSL

#include "../material.glsl"
#include "stage.glsl"

// Of an instance of foliage, only the axes and the layers are set.
TalusMesh talusFaceMesh() {
    if (!talusDrawsFoliage())
        return talusReadMesh(int(talusFace.x));
    ivec4 layers = ivec4(talusDraw.foliage.layers.xy, talusDraw.terrain.spacing.w, 0);
    return TalusMesh(talusPlantX, talusPlantY, talusPlantZ(talusPlantX.xyz, talusPlantY.xyz).xyzz,
                     vec4(0), layers, vec4(0), vec4(0), vec4(0));
}

int talusFaceLayerAddress() {
    TalusMesh mesh = talusFaceMesh();
    int slot = min(int(bitfieldExtract(talusFace.y, 0, talusCopyShift)), mesh.layers.y - 1);
    return mesh.layers.x + slot * talusLayerStride;
}

// From level ground, with u along X and v along Z, to the face's own directions.
mat3 talusUvFrame(vec3 normal) {
    vec3 u = talusCornerTangent + vec3(1e-5, 2e-5, 3e-5);
    vec3 tangent = normalize(u - normal * dot(normal, u));
    float side = (talusFace.y & talusClockwiseUvs) != 0u ? -1.0 : 1.0;
    return mat3(tangent, normal, side * cross(normal, tangent));
}

TalusSite talusFaceSite(TalusLayer layer, float range) {
    bool byUv = talusUses(layer, talusUv);
    vec3 level = vec3(talusCornerUv.x, 0, talusCornerUv.y);
    vec3 dx = talusDraw.pixel.w * mix(dFdx(talusPlace), dFdx(level), bvec3(byUv));
    vec3 dy = talusDraw.pixel.w * mix(dFdy(talusPlace), dFdy(level), bvec3(byUv));
    vec3 normal = normalize(talusCornerNormal + 1e-9);
    return TalusSite(byUv ? level : talusPlace, dx, dy, byUv ? vec3(0, 1, 0) : normal,
                     talusTriplanarShares(normal), 0.0, range, -1.0);
}

// The colour map's alpha, once the maps have been read. It saves reading them twice.
float talusFaceAlpha = 0.0;
bool talusKnowsFaceAlpha = false;

TalusBlend talusReadFaceLayer(float range) {
    int address = talusFaceLayerAddress();
    TalusLayer layer = talusReadLayer(address);
    TalusSite site = talusFaceSite(layer, range);
    if (talusUses(layer, talusCube)) {
        uint axis = bitfieldExtract(talusFace.y, talusCubeAxisShift, 3);
        layer.maps.w = bitfieldInsert(layer.maps.w, axis, talusChoiceShift, 3);
    }
    TalusBlend blend = talusEmptyBlend();
    talusAddLayer(layer, address, site, 1.0, 0.0, blend);
    if (talusUses(layer, talusUv))
        blend.normal = talusUvFrame(normalize(talusCornerNormal + 1e-9)) * blend.normal;

    talusFaceAlpha = blend.color.a;
    talusKnowsFaceAlpha = true;
    return blend;
}

// From the mesh's axes to the world, with normals turned towards the side that is seen.
mat3 talusFacingAxes() {
    return talusAxes(talusFaceMesh()) * (gl_FrontFacing ? 1.0 : -1.0);
}

vec3 talusMeshNormal() {
    return talusFacingAxes() * normalize(talusCornerNormal + 1e-9);
}

// Within a plant, from -1 to 1 across and from 0 to 1 up.
vec3 talusPlaceInPlant() {
    vec2 size = talusDraw.foliage.look.xy;
    return talusPlace * vec3(size.x, 1.0 / size.y, size.x) / talusPlantX.w;
}

// Turns a plant's normals outwards and upwards, and keeps what a normal map has added to them.
vec3 talusRounded(vec3 normal) {
    vec3 outwards = talusPlaceInPlant() * vec3(0.7, 0.4, 0.7) + vec3(0, 0.7, 0);
    vec3 turn = talusAxes(talusFaceMesh()) * normalize(outwards) - talusMeshNormal();
    return normalize(normal + talusDraw.foliage.look.z * turn + 1e-6);
}

// Instances are lighter or darker, and warmer or cooler.
vec3 talusPlantTint() {
    vec2 chance = 2.0 * fract(talusPlantY.w * vec2(1, 251)) - 1.0;
    return 1.0 + talusDraw.foliage.look.w * (0.5 * chance.x + vec3(0.35, 0, -0.35) * chance.y);
}

TalusMaterial talusMeshMaterial(float range) {
    TalusMaterial material = talusMaterialOf(talusReadFaceLayer(range), talusFacingAxes());
    if (talusDrawsFoliage()) {
        material.color = min(material.color * talusPlantTint(), 1.0);
        material.normal = talusRounded(material.normal);
        // A clump keeps the sky from its own foot.
        float depth = 1.0 - clamp(talusPlaceInPlant().y, 0.0, 1.0);
        material.occlusion *= 1.0 - 0.5 * talusDraw.foliage.look.z * depth * depth;
    }
    return material;
}

// Leaves are the faces of foliage that are cut out and have two sides.
bool talusFaceIsLeaf() {
    const uint leaf = talusCutout | talusTwoSided;
    return (talusVariant & talusCutout) != 0u && talusDrawsFoliage() &&
           (talusReadLayer(talusFaceLayerAddress()).maps.w & leaf) == leaf;
}

bool talusMeshHidesFace(float range) {
    if ((talusVariant & (talusCutout | talusTwoSided)) == 0u)
        return false;
    TalusLayer layer = talusReadLayer(talusFaceLayerAddress());
    if ((talusVariant & talusCutout) != 0u) {
        if (!talusKnowsFaceAlpha)
            talusReadFaceLayer(range);
        if (talusFaceAlpha < layer.cutout.x)
            return true;
    }
    // One draw holds layers of both kinds, so where any is two-sided the others cull here.
    return (talusVariant & talusTwoSided) != 0u && !gl_FrontFacing &&
           (layer.maps.w & talusTwoSided) == 0u;
}

#endif
