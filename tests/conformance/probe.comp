#version 450
#extension GL_GOOGLE_include_directive : require

// Calls each public function at each point, on the frame's last terrain.

#define TALUS_SET 1
#include "talus/terrain.glsl"

layout(local_size_x = 8) in;

struct Probe {
    vec4 world; // w: a mip level.
    uvec4 ownWords;
    vec4 rows; // The way that rows run in the host's space.
    vec4 up, counts, shape, local, back, uvs, heights, tests;
    vec4 normal, tangent, bitangent, applied;
    vec4 layerColor, color, material, blurred, onWall, ownMaterial, mixed;
    uvec4 words, recoded;
    vec4 wordWeights;
    vec4 terrainUp, transformed, plain;
    vec4 aloneColor, aloneNormal, aloneFinish;
    vec4 tint, meanColor, factors, uvMatrix, maps, switches;
};

layout(binding = 0, std430) buffer Probes {
    Probe probes[];
};
layout(binding = 1, std140) uniform Lod {
    TalusLod lod;
};

void main() {
    Probe p = probes[gl_GlobalInvocationID.x];
    vec3 world = p.world.xyz;
    TalusTerrain t = talusTerrain(talusTerrainCount() - 1);
    TalusPoint point = talusPoint(world);

    vec3 local = talusWorldToLocal(t, world);
    p.counts = vec4(talusTerrainCount(), talusLayerCount(t), talusHeightBlend(t), 0);
    p.up.xyz = talusUp(t);
    p.shape = vec4(talusSamples(t), talusSpacing(t));
    p.local.xyz = local;
    p.back.xyz = talusLocalToWorld(t, local);
    p.terrainUp.xyz = talusTerrainUp(t);
    p.transformed = talusTransform(t) * vec4(1, 2, 3, 1);
    p.uvs = vec4(talusLocalToUv(t, local.xz), talusWorldToUv(t, world));
    p.heights = vec4(talusLocalHeight(t, local.xz), talusWorldHeight(t, world),
                     talusDistanceToSurface(t, world), talusDrawnHeight(t, lod, world));
    p.tests.xyz =
        vec3(talusInBounds(t, world), talusIsHole(t, world), talusBlendFactor(t, world, 4.0));

    mat3 basis = talusNormalBasis(t, point);
    TalusMaterial level;
    level.normal = vec3(0.6, 0, 0) + 0.8 * talusUp(t);
    talusApplyNormal(t, point, level);
    p.normal.xyz = talusNormal(t, point);
    p.tangent.xyz = basis[0];
    p.bitangent.xyz = basis[1];
    p.applied.xyz = level.normal;

    p.layerColor.rgb = talusLayerColor(t, 1, world, p.world.w);
    p.color.rgb = talusColor(t, world, p.world.w);
    TalusMaterial material = talusMaterial(t, point);
    p.material = vec4(material.color, material.roughness);
    p.blurred.rgb =
        talusMaterial(t, talusPoint(world, vec3(1e-3, 0, 0), 50.0 * p.rows.xyz, world)).color;
    p.onWall.xyz = talusMaterial(t, point, vec3(1, 0, 0)).normal;
    p.ownMaterial.rgb = talusMaterial(t, point, p.ownWords, vec4(0.1, 0.2, 0.3, 0.4)).color;

    TalusMaterial alone = talusLayerMaterial(t, 1, point);
    p.aloneColor.rgb = alone.color;
    p.aloneNormal.xyz = alone.normal;
    p.aloneFinish = vec4(alone.roughness, alone.metallic, alone.occlusion, alone.height);

    TalusLayerInfo info = talusLayerInfo(t, 1);
    p.tint = vec4(info.tint, info.heightStrength);
    p.meanColor = vec4(info.meanColor, info.displacement);
    p.factors = vec4(info.normalStrength, info.roughnessFactor, info.metallicFactor,
                     info.occlusionStrength);
    p.uvMatrix = vec4(info.uvMatrix[0], info.uvMatrix[1]);
    p.maps.xyz = vec3(info.hasColorMap, info.hasNormalMap, info.hasFinishMap);
    p.switches.xyz = vec3(info.triplanar, info.distanceTiling, info.noTile);

    TalusMaterial other = talusPlainMaterial(vec3(0), vec3(1, 0, 0));
    p.plain = vec4(other.roughness, other.metallic, other.occlusion, other.height);
    other.metallic = 1.0;
    other.occlusion = 0.0;
    TalusMaterial mixed = talusMix(material, other, 0.25);
    p.mixed = vec4(mixed.color.r, mixed.normal.x, mixed.metallic, mixed.occlusion);

    p.words = talusGatherControl(t, world, p.wordWeights);
    TalusControl control = talusDecodeControl(p.ownWords.x);
    p.recoded =
        uvec4(control.base, control.overlay, control.blend,
              talusEncodeControl(talusDecodeControlFloat(talusEncodeControlFloat(control))));
    probes[gl_GlobalInvocationID.x] = p;
}
