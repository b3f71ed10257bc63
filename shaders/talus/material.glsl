// What the ground looks like. Include "talus/terrain.glsl" to get this.

#ifndef TALUS_MATERIAL_GLSL
#define TALUS_MATERIAL_GLSL

#include "detail/blend.glsl"

/// A place to shade, and how much ground one pixel covers there. Start from a talusPoint function.
struct TalusPoint {
    vec3 world;
    vec3 dx;          ///< The change of `world` to the next pixel across.
    vec3 dy;          ///< The same, down.
    float pixelWidth; ///< Metres. Chooses the level of normals and paint, and the far colour.
    float distance;   ///< From the eye, for distance tiling.
};

/// The finest detail there is, as from close by.
TalusPoint talusPoint(vec3 world) {
    return TalusPoint(world, vec3(0), vec3(0), 0.0, 0.0);
}

/// In a fragment shader pass dFdx(world) and dFdy(world), taken before any branch or discard.
TalusPoint talusPoint(vec3 world, vec3 dx, vec3 dy, vec3 eye) {
    // The shorter axis of the pixel's footprint does not depend on how the surface is tilted.
    float sum = dot(dx, dx) + dot(dy, dy);
    float area = length(cross(dx, dy));
    float longer = sqrt(0.5 * (sum + sqrt(max(sum * sum - 4.0 * area * area, 0.0))));
    return TalusPoint(world, dx, dy, area / max(longer, 1e-20), distance(world, eye));
}

/// A metallic-roughness surface. To make one, start from talusPlainMaterial and set its fields.
struct TalusMaterial {
    vec3 color;  ///< Linear.
    vec3 normal; ///< In the world.
    float roughness;
    float metallic;
    float occlusion;
    float height; ///< From 0 to 1, as the layers' maps have it.
};

/// Rough, not metallic, unoccluded and of middle height.
TalusMaterial talusPlainMaterial(vec3 color, vec3 normal) {
    return TalusMaterial(color, normal, 1.0, 0.0, 1.0, 0.5);
}

/// From `a` at 0 to `b` at 1.
TalusMaterial talusMix(TalusMaterial a, TalusMaterial b, float amount) {
    vec4 rest = mix(vec4(a.roughness, a.metallic, a.occlusion, a.height),
                    vec4(b.roughness, b.metallic, b.occlusion, b.height), amount);
    return TalusMaterial(mix(a.color, b.color, amount), normalize(mix(a.normal, b.normal, amount)),
                         rest.x, rest.y, rest.z, rest.w);
}

/// The ground's own normal in the world, without the layers' maps.
vec3 talusNormal(TalusTerrain terrain, TalusPoint point) {
    vec2 offset = talusToOffset(terrain, point.world).xz;
    return talusAxes(terrain) * talusGroundNormal(terrain, offset, point.pixelWidth);
}

/// Three unit vectors at right angles: along the map's columns, along its rows, and the normal.
mat3 talusNormalBasis(TalusTerrain terrain, TalusPoint point) {
    vec3 normal =
        talusGroundNormal(terrain, talusToOffset(terrain, point.world).xz, point.pixelWidth);
    vec3 tangent = normalize(vec3(normal.y, -normal.x, 0));
    return talusAxes(terrain) * mat3(tangent, cross(tangent, normal), normal);
}

/// Lays a material of level ground onto the slope: its normal turns as the terrain's up would, to
/// become the ground's normal.
void talusApplyNormal(TalusTerrain terrain, TalusPoint point, inout TalusMaterial material) {
    material.normal = talusNormalBasis(terrain, point) * (material.normal * talusAxes(terrain)).xzy;
}

TalusSite talusSiteOf(TalusTerrain terrain, TalusPoint point, vec3 worldNormal) {
    mat3 axes = talusAxes(terrain);
    vec3 normal = worldNormal * axes;
    return TalusSite(talusToOffset(terrain, point.world), point.dx * axes, point.dy * axes, normal,
                     talusTriplanarShares(normal), point.pixelWidth, point.distance, -1.0);
}

TalusSite talusSiteAtMip(TalusTerrain terrain, vec3 world, float mipLevel) {
    TalusPoint point = talusPoint(world);
    TalusSite site = talusSiteOf(terrain, point, talusNormal(terrain, point));
    site.mipLevel = max(mipLevel, 0.0);
    return site;
}

TalusMaterial talusMaterialOf(TalusBlend blend, mat3 axes) {
    float share = 1.0 / max(blend.weight, 1e-30);
    vec4 color = blend.color * share;
    vec3 finish = clamp(blend.finish * share, 0.0, 1.0);
    vec3 normal = normalize(blend.normal * share + vec3(0, 1e-9, 0));
    return TalusMaterial(color.rgb, axes * normal, finish.y, finish.z, finish.x, color.a);
}

TalusMaterial talusFinishBlend(TalusTerrain terrain, TalusSite site, TalusBlend blend) {
    TalusMaterial material = talusMaterialOf(blend, talusAxes(terrain));
    if (talusMayUse(talusColorMap) && terrain.colors.table.x != 0)
        material.color *=
            talusFilterMap(talusColorPages, terrain.colors, site.offset.xz, site.pixelWidth);
    return material;
}

/// The terrain's material as it would lie on a surface with another normal, such as a rock's.
/// Layers that are not triplanar are stretched where that is steep.
TalusMaterial talusMaterial(TalusTerrain terrain, TalusPoint point, vec3 worldNormal) {
    TalusSite site = talusSiteOf(terrain, point, worldNormal);
    return talusFinishBlend(terrain, site, talusBlendPaint(terrain, site));
}

/// The material that the terrain is drawn with.
TalusMaterial talusMaterial(TalusTerrain terrain, TalusPoint point) {
    return talusMaterial(terrain, point, talusNormal(terrain, point));
}

/// The blended linear colour, from one mip level of the layers' maps.
vec3 talusColor(TalusTerrain terrain, vec3 world, float mipLevel) {
    TalusSite site = talusSiteAtMip(terrain, world, mipLevel);
    return talusFinishBlend(terrain, site, talusBlendPaint(terrain, site)).color;
}

int talusNearestLayer(TalusTerrain terrain, int layer) {
    return max(min(layer, terrain.tables.y - 1), 0);
}

TalusMaterial talusLayerAtSite(TalusTerrain terrain, int layer, TalusSite site) {
    TalusBlend blend = talusEmptyBlend();
    talusAddLayer(terrain, site, talusNearestLayer(terrain, layer), 1.0, blend);
    return talusMaterialOf(blend, talusAxes(terrain));
}

/// One layer's material, as if it alone were painted there, without the colour map. An index out of
/// range stands for the nearest layer, here and below.
TalusMaterial talusLayerMaterial(TalusTerrain terrain, int layer, TalusPoint point) {
    return talusLayerAtSite(terrain, layer,
                            talusSiteOf(terrain, point, talusNormal(terrain, point)));
}

/// That material's linear colour, from one mip level of its map.
vec3 talusLayerColor(TalusTerrain terrain, int layer, vec3 world, float mipLevel) {
    return talusLayerAtSite(terrain, layer, talusSiteAtMip(terrain, world, mipLevel)).color;
}

/// A layer's Material and Tiling, as the frame draws them. A switch is false if the layer has no
/// map for it to act on, or the frame's Quality leaves it out.
struct TalusLayerInfo {
    vec3 tint;      ///< Linear.
    vec3 meanColor; ///< Of its map, linear and without the tint.
    float normalStrength;
    float roughnessFactor;
    float metallicFactor;
    float occlusionStrength;
    float heightStrength; ///< 0 if it has no heights.
    float displacement;   ///< Metres. Likewise, and below Quality::High.
    mat2 uvMatrix;        ///< Rot(rotation) * scale: from projected metres to repeats.
    bool hasColorMap;     ///< Or a height map. These three are false until the map has arrived.
    bool hasNormalMap;
    bool hasFinishMap; ///< Of occlusion, roughness or metallic.
    bool triplanar;
    bool distanceTiling;
    bool noTile;
};

/// What a layer is set to. It reads no map.
TalusLayerInfo talusLayerInfo(TalusTerrain terrain, int layer) {
    TalusLayer record =
        talusReadLayer(terrain.tables.x + talusNearestLayer(terrain, layer) * talusLayerStride);
    TalusLayerInfo info;
    info.tint = record.tint.rgb;
    info.meanColor = record.meanColor.rgb;
    info.normalStrength = record.factors.w;
    info.roughnessFactor = record.factors.y;
    info.metallicFactor = record.factors.z;
    info.occlusionStrength = record.factors.x;
    info.heightStrength = record.tint.a;
    info.displacement = record.scales.x;
    info.uvMatrix = transpose(mat2(record.uvMatrix));
    info.hasColorMap = talusUses(record, talusColorMaps);
    info.hasNormalMap = talusUses(record, talusNormalMaps);
    info.hasFinishMap = talusUses(record, talusFinishMaps);
    info.triplanar = talusUses(record, talusTriplanar);
    info.distanceTiling = talusUses(record, talusDistanceTiling);
    info.noTile = talusUses(record, talusNoTile);
    return info;
}

#endif
