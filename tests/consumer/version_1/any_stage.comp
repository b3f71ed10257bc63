#version 450
#extension GL_GOOGLE_include_directive : require

// All of "talus/terrain.glsl". It is only compiled, so each answer just gets its type.

#define TALUS_SET 1
#include "talus/terrain.glsl"

layout(local_size_x = 1) in;

layout(binding = 0, std140) uniform Question {
    vec3 world;
    TalusLod lod;
};

void useSpaces(TalusTerrain terrain) {
    ivec2 samples = talusSamples(terrain);
    vec2 spacing = talusSpacing(terrain);
    vec3 up = talusUp(terrain);
    vec3 ownUp = talusTerrainUp(terrain);
    mat4 transform = talusTransform(terrain);
    vec3 local = talusWorldToLocal(terrain, world);
    vec3 back = talusLocalToWorld(terrain, local);
    vec2 uv = talusLocalToUv(terrain, local.xz);
    uv = talusWorldToUv(terrain, world);
    bool hasGround = talusInBounds(terrain, world) && !talusIsHole(terrain, world);
}

void useHeights(TalusTerrain terrain) {
    float height = talusLocalHeight(terrain, vec2(0));
    height = talusWorldHeight(terrain, world);
    height = talusDrawnHeight(terrain, lod, world);
    float above = talusDistanceToSurface(terrain, world);
    float share = talusBlendFactor(terrain, world, 0.5);
}

void usePoints(TalusTerrain terrain) {
    TalusPoint point = talusPoint(world, vec3(1, 0, 0), vec3(0, 0, 1), vec3(0));
    vec3 corner = point.world + point.dx + point.dy;
    point.pixelWidth = point.distance / 1000.0;
    vec3 normal = talusNormal(terrain, point);
    mat3 basis = talusNormalBasis(terrain, point);
}

void useMaterials(TalusTerrain terrain, TalusPoint point) {
    TalusMaterial own = talusPlainMaterial(vec3(1), vec3(0, 1, 0));
    own.roughness = own.metallic = own.occlusion = own.height = 0.5;
    talusApplyNormal(terrain, point, own);
    own = talusMix(own, talusMaterial(terrain, point), talusHeightBlend(terrain));
    own = talusMaterial(terrain, point, own.normal);
    own.color = talusColor(terrain, world, 2.0);
}

void useLayers(TalusTerrain terrain, TalusPoint point) {
    int layer = talusLayerCount(terrain) - 1;
    vec3 color = talusLayerColor(terrain, layer, world, 0.0);
    TalusMaterial material = talusLayerMaterial(terrain, layer, point);

    TalusLayerInfo info = talusLayerInfo(terrain, layer);
    color = info.tint * info.meanColor;
    vec3 strengths = vec3(info.normalStrength, info.occlusionStrength, info.heightStrength);
    vec2 factors = vec2(info.roughnessFactor, info.metallicFactor);
    float displacement = info.displacement;
    mat2 uvMatrix = info.uvMatrix;
    bool hasMaps = info.hasColorMap || info.hasNormalMap || info.hasFinishMap;
    bool isVaried = info.triplanar || info.distanceTiling || info.noTile;
}

void useControlWords(TalusTerrain terrain, TalusPoint point) {
    vec4 weights;
    uvec4 words = talusGatherControl(terrain, world, weights);
    TalusControl control = talusDecodeControl(words.x);
    control.base = control.overlay;
    control.blend = control.hole ? 0u : 255u;
    words.x = talusEncodeControl(talusDecodeControlFloat(talusEncodeControlFloat(control)));
    TalusMaterial material = talusMaterial(terrain, point, words, weights);
}

void main() {
    TalusTerrain terrain = talusTerrain(talusTerrainCount() - 1);
    TalusPoint point = talusPoint(world);
    useSpaces(terrain);
    useHeights(terrain);
    usePoints(terrain);
    useMaterials(terrain, point);
    useLayers(terrain, point);
    useControlWords(terrain, point);
}
