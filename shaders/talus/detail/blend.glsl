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

void talusAddLayer(TalusTerrain terrain, TalusSite site, int index, float weight,
                   inout TalusBlend sum) {
    int address = terrain.tables.x + index * talusLayerStride;
    TalusLayer layer = talusReadLayer(address);
    TalusTexels texels = talusReadTexels(layer, address, site);

    float relief = texels.color.a - 0.5;
    weight *= exp2(clamp(16.0 * terrain.spacing.z * layer.tint.a * relief, -60.0, 60.0));
    sum.color += weight * texels.color * vec4(layer.tint.rgb, 1);
    sum.finish += weight * vec3(mix(1.0, texels.finish.x, layer.factors.x),
                                texels.finish.yz * layer.factors.yz);
    sum.normal += weight * inversesqrt(dot(texels.normal, texels.normal) + 1e-12) * texels.normal;
    sum.displacement += weight * 2.0 * relief * layer.displacement.x;
    sum.weight += weight;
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

TalusBlend talusBlendPaint(TalusTerrain terrain, TalusSite site) {
    TalusBlend sum = talusEmptyBlend();
    TalusTexel texel = talusTexelAt(terrain.weights, site.offset.xz);
    TalusLevels levels = talusLevelsFor(terrain.weights, site.pixelWidth);
    while (levels.share > 0.0) {
        TalusPage page = talusFindPage(terrain.weights, texel, levels.level);
        for (int index = 0; index < talusGroupLimit; ++index) {
            TalusGroup group = talusReadGroup(page, index);
            group.weights *= levels.share;
            talusAddGroup(terrain, site, group, sum);
            if (group.following == 0)
                break;
        }
        if (!talusNextLevel(levels))
            break;
    }
    return sum;
}

#endif
