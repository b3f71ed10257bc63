// Blending the layers that are present at a point.

#ifndef TALUS_BLEND_GLSL
#define TALUS_BLEND_GLSL

#include "layer.glsl"
#include "pages.glsl"

// Sums over layers, each times its weight after height blending.
struct TalusBlend {
    vec4 color; // a: the height.
    vec3 finish;
    vec3 normal;
    float displacement;
    float weight;
};

TalusBlend talusEmptyBlend() {
    return TalusBlend(vec4(0), vec3(0), vec3(0), 0.0, 0.0);
}

void talusAddLayer(TalusLayer layer, int address, TalusSite site, float weight, float sharpness,
                   inout TalusBlend sum) {
    TalusTexels texels = talusReadTexels(layer, address, site);

    float relief = texels.color.a - 0.5;
    weight *= exp2(clamp(16.0 * sharpness * layer.tint.a * relief, -60.0, 60.0));
    sum.color += weight * texels.color * vec4(layer.tint.rgb, 1);
    vec3 finish =
        vec3(mix(1.0, texels.finish.x, layer.factors.x), texels.finish.yz * layer.factors.yz);
    // Bumps too small to see scatter light all the same. Without this, far ground would be a
    // mirror.
    float spread = texels.finish.w * layer.factors.w * layer.factors.w;
    finish.y = sqrt(sqrt(finish.y * finish.y * finish.y * finish.y + 4.0 * spread));
    sum.finish += weight * finish;
    sum.normal += weight * inversesqrt(dot(texels.normal, texels.normal) + 1e-12) * texels.normal;
    sum.displacement += weight * 2.0 * relief * layer.scales.x;
    sum.weight += weight;
}

void talusAddLayer(TalusTerrain terrain, TalusSite site, int index, float weight,
                   inout TalusBlend sum) {
    int address = terrain.tables.x + index * talusLayerStride;
    talusAddLayer(talusReadLayer(address), address, site, weight, terrain.spacing.z, sum);
}

void talusAddGroup(TalusTerrain terrain, TalusSite site, TalusGroup group, inout TalusBlend sum) {
    while (talusHasWeight(group)) {
        int layer;
        float weight = talusTakeLayer(group, layer);
        talusAddLayer(terrain, site, layer, weight, sum);
        if (!talusHasWeight(group))
            break;
    }
}

// Up to four layers in rising order. Those that did not fit wait for the next batch.
struct TalusBatch {
    ivec4 layers;
    vec4 weights;
    bool overflowed;
};

const int talusNoLayer = 1 << 16;

void talusCollect(inout TalusBatch batch, int layer, float weight, int after) {
    layer = weight > 0.0 && layer > after ? layer : talusNoLayer;
    bvec4 same = equal(batch.layers, ivec4(layer));
    if (layer != talusNoLayer && !any(same)) {
        bvec4 later = greaterThan(batch.layers, ivec4(layer));
        same = bvec4(later.x, notEqual(later.yzw, later.xyz));
        batch.overflowed = batch.overflowed || batch.layers.w != talusNoLayer;
        batch.layers = mix(mix(batch.layers, batch.layers.xxyz, later), ivec4(layer), same);
        batch.weights = mix(mix(batch.weights, batch.weights.xxyz, later), vec4(0), same);
    }
    batch.weights += vec4(same) * (layer != talusNoLayer ? weight : 0.0);
}

// The first four layers above `after` that have weight here, from any group of either level.
TalusBatch talusCollectPaint(TalusMap map, TalusTexel texel, TalusLevels levels, int after) {
    TalusBatch batch = TalusBatch(ivec4(talusNoLayer), vec4(0), false);
    while (levels.share > 0.0) {
        TalusPage page = talusFindPage(map, texel, levels.level);
        for (int index = 0; index < talusGroupLimit; ++index) {
            TalusGroup group = talusReadGroup(page, index);
            for (int i = 0; i < 4; ++i)
                talusCollect(batch, group.layers[i], levels.share * group.weights[i], after);
            if (group.following == 0)
                break;
        }
        if (!talusNextLevel(levels))
            break;
    }
    return batch;
}

// Collecting first means that each layer's maps are read once, and that neighbouring pixels read
// theirs in step, however many layers their tile has.
TalusBlend talusBlendPaint(TalusTerrain terrain, TalusSite site) {
    TalusBlend sum = talusEmptyBlend();
    if (!talusMayUse(talusPaint)) {
        talusAddLayer(terrain, site, 0, 1.0, sum);
        return sum;
    }
    TalusTexel texel = talusTexelAt(terrain.weights, site.offset.xz);
    TalusLevels levels = talusLevelsFor(terrain.weights, site.pixelWidth);
    for (int after = -1; after < talusNoLayer;) {
        TalusBatch batch = talusCollectPaint(terrain.weights, texel, levels, after);
        talusAddGroup(terrain, site, TalusGroup(batch.layers, batch.weights, 0), sum);
        if (!batch.overflowed)
            break;
        after = batch.layers.w;
    }
    return sum;
}

#endif
