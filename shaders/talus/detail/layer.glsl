// Reading one layer's maps: projections, the distant repeat, no-tile and the far colour.

#ifndef TALUS_LAYER_GLSL
#define TALUS_LAYER_GLSL

#include "tables.glsl"

// What all the layers at a point have in common, in the terrain's axes.
struct TalusSite {
    vec3 offset;
    vec3 dx;
    vec3 dy;
    vec3 normal;
    vec3 projections; // Triplanar's shares: the layer's own axis, along Z, and along X.
    float pixelWidth;
    float distance;
    float mipLevel; // Below 0: from dx and dy.
};

vec3 talusTriplanarShares(vec3 normal) {
    const float cos30 = 0.866025;
    const float cos65 = 0.422618;
    float sides = 1.0 - smoothstep(cos65, cos30, abs(normal.y));
    vec2 squares = normal.xz * normal.xz;
    float alongX = smoothstep(0.35, 0.65, squares.x / max(squares.x + squares.y, 1e-12));
    return vec3(1.0 - sides, sides * (1.0 - alongX), sides * alongX);
}

// A layer's maps, before its tint and factors.
struct TalusTexels {
    vec4 color;
    vec4 finish; // w: the spread of the normals.
    vec3 normal;
};

bool talusUses(TalusLayer layer, uint features) {
    return talusMayUse(features) && (layer.maps.w & features) != 0u;
}

// One way of laying the maps on the ground.
struct TalusProjection {
    vec2 uv;
    vec2 dx;
    vec2 dy;
    mat3 frame; // From the normal map's space to the terrain's.
};

TalusProjection talusProject(TalusLayer layer, int address, TalusSite site, int axis,
                             bool distant) {
    mat2x3 directions = mat2x3(talusAxisU(axis), talusAxisV(axis)) *
                        mat2(layer.uvMatrix.xy, layer.uvMatrix.zw) *
                        (distant ? talusDistantScale : 1.0);
    vec4 phases = talusReadFloats(address + talusLayerTexels + axis);

    // The nudge keeps the tangent finite where the projection grazes the ground.
    vec3 u = normalize(directions[0]) + vec3(1e-5, 2e-5, 3e-5);
    vec3 tangent = normalize(u - site.normal * dot(site.normal, u));
    vec3 bitangent = cross(site.normal, tangent);
    bool flip = (dot(bitangent, directions[1]) < 0.0) != ((layer.maps.w & talusGreenUp) != 0u);
    mat3 frame = mat3(tangent * layer.factors.w,
                      bitangent * (flip ? -layer.factors.w : layer.factors.w), site.normal);

    TalusProjection projection =
        TalusProjection(site.offset * directions + (distant ? phases.zw : phases.xy),
                        site.dx * directions, site.dy * directions, frame);
    if (site.mipLevel >= 0.0) {
        vec2 texel = exp2(site.mipLevel) / vec2(textureSize(talusLayerColors, 0).xy);
        projection.dx = vec2(texel.x, 0);
        projection.dy = vec2(0, texel.y);
    }
    return projection;
}

// All layers share one sampler, so their other filters and wraps are done here.
vec4 talusReadSlice(sampler2DArray slices, uint slice, TalusLayer layer, TalusProjection at) {
    vec2 uv = at.uv;
    if (talusUses(layer, talusMirrored | talusClamped | talusNearest)) {
        vec2 size = vec2(textureSize(slices, 0).xy);
        if (talusUses(layer, talusMirrored))
            uv = 1.0 - abs(1.0 - mod(uv, 2.0));
        if (talusUses(layer, talusMirrored | talusClamped)) {
            vec2 margin = min(max(0.5 / size, max(abs(at.dx), abs(at.dy))), 0.5);
            uv = clamp(uv, margin, 1.0 - margin);
        }
        if (talusUses(layer, talusNearest)) {
            uv = (floor(uv * size) + 0.5) / size;
            // A map that was scaled up stays crisp for as long as its own texels exceed a pixel.
            if (max(length(at.dx * layer.scales.zw), length(at.dy * layer.scales.zw)) < 1.0)
                at.dx = at.dy = vec2(0);
        }
    }
    return textureGrad(slices, vec3(uv, float(slice)), at.dx, at.dy);
}

void talusAddTexels(TalusLayer layer, TalusProjection at, float share, inout TalusTexels sum) {
    TalusTexels texels = TalusTexels(layer.meanColor, layer.meanFinish, at.frame[2]);
    if (talusUses(layer, talusColorMaps)) {
        vec4 stored = talusReadSlice(talusLayerColors, layer.maps.x, layer, at);
        texels.color = vec4(stored.rgb, (layer.maps.w & talusHeightsInAlpha) != 0u ? stored.a : 0.5);
    }
    if (talusUses(layer, talusNormalMaps)) {
        vec4 stored = talusReadSlice(talusLayerNormals, layer.maps.y, layer, at);
        texels.normal = at.frame * (stored.xyz * 2.0 - 1.0);
        texels.finish.w = (layer.maps.w & talusSpreadInAlpha) != 0u ? stored.w : 0.0;
    }
    if (talusUses(layer, talusFinishMaps))
        texels.finish.xyz = talusReadSlice(talusLayerFinishes, layer.maps.z, layer, at).xyz;
    sum.color += share * texels.color;
    sum.finish += share * texels.finish;
    sum.normal += share * texels.normal;
}

float talusLatticeValue(ivec2 point) {
    uvec2 wrapped = uvec2(point & (talusTilingPeriod - 1));
    uint bits = (wrapped.x * 73u + wrapped.y * 3163u + 11u) * 0x9E3779B1u;
    return float(((bits ^ (bits >> 15)) * 0x85EBCA6Bu) >> 16) / 65535.0;
}

// Smooth noise picks one of several shifts of the image, and the maps are mixed only near where the
// pick changes (after Quilez, "Texture repetition", 2015). Gives the pick, with the mix as its
// fraction.
float talusPickShift(vec2 uv) {
    ivec2 point = ivec2(floor(uv));
    vec2 t = smoothstep(0.0, 1.0, fract(uv));
    vec2 above = vec2(talusLatticeValue(point), talusLatticeValue(point + ivec2(1, 0)));
    vec2 below = vec2(talusLatticeValue(point + ivec2(0, 1)), talusLatticeValue(point + 1));
    vec2 middle = mix(above, below, t.y);
    float pick = 4.0 * mix(middle.x, middle.y, t.x);
    return floor(pick) + smoothstep(0.2, 0.8, fract(pick));
}

// The distant repeat is always shifted about: it is there to hide repetition, not to add its own.
void talusAddProjection(TalusLayer layer, TalusProjection at, bool distant, float share,
                        inout TalusTexels sum) {
    bool mayShift = talusMayUse(talusNoTile | talusDistanceTiling);
    float pick =
        mayShift && (distant || talusUses(layer, talusNoTile)) ? talusPickShift(at.uv) : 0.0;
    vec2 uv = at.uv;
    for (float shift = floor(pick); shift < pick + 1.0; ++shift) {
        at.uv = uv + shift * vec2(0.754878, 0.569840);
        talusAddTexels(layer, at, share * (1.0 - abs(pick - shift)), sum);
        if (!mayShift || shift >= pick)
            break;
    }
}

// The shares of the layer's own repeat and of the distant one. The mean colour has the rest.
vec2 talusRepeatShares(TalusLayer layer, TalusSite site) {
    float repeatsPerMeter = layer.scales.y;
    float distant = talusUses(layer, talusDistanceTiling)
                        ? smoothstep(2.0, 4.5, log2(max(site.distance * repeatsPerMeter, 1.0)))
                        : 0.0;
    vec2 shares = vec2(1.0 - distant, distant);
    if ((layer.maps.w & talusFarColor) != 0u) {
        vec2 repeatsPerPixel = site.pixelWidth * repeatsPerMeter * vec2(1.0, talusDistantScale);
        shares *= 1.0 - smoothstep(1.0 / 8.0, 1.0 / 4.0, repeatsPerPixel);
    }
    return shares;
}

TalusTexels talusReadTexels(TalusLayer layer, int address, TalusSite site) {
    const uint anyMap = talusColorMaps | talusNormalMaps | talusFinishMaps;
    vec2 repeats = talusUses(layer, anyMap) ? talusRepeatShares(layer, site) : vec2(0);
    float far = 1.0 - repeats.x - repeats.y;
    TalusTexels sum = TalusTexels(far * layer.meanColor, far * layer.meanFinish, far * site.normal);

    // A bit for each pair of projection and repeat that has a share.
    vec3 projections = talusUses(layer, talusTriplanar) ? site.projections : vec3(1, 0, 0);
    ivec3 bits = ivec3(greaterThan(projections, vec3(0))) << ivec3(0, 2, 4);
    int pending = (bits.x | bits.y | bits.z) * (int(repeats.x > 0.0) | int(repeats.y > 0.0) << 1);
    while (talusMayUse(anyMap) && pending != 0) {
        int bit = pending & -pending;
        bool distant = (bit & 0x2A) != 0;
        int axis = bit < 4    ? int(layer.maps.w >> talusChoiceShift)
                   : bit < 16 ? (site.normal.z > 0.0 ? 2 : 3)
                              : (site.normal.x > 0.0 ? 4 : 5);
        float share = (bit < 4 ? projections.x : bit < 16 ? projections.y : projections.z) *
                      (distant ? repeats.y : repeats.x);
        TalusProjection at = talusProject(layer, address, site, axis, distant);
        talusAddProjection(layer, at, distant, share, sum);
        pending -= bit;
        if (!talusMayUse(talusTriplanar | talusDistanceTiling) || pending == 0)
            break;
    }
    return sum;
}

#endif
