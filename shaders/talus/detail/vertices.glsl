// Where a CDLOD vertex is drawn. It is a pure function of its whole-number coordinates and the
// view, so patches that share a vertex agree on it to the bit, whichever pages have arrived.

#ifndef TALUS_VERTICES_GLSL
#define TALUS_VERTICES_GLSL

#include "blend.glsl"

// The parts of a TalusLod that hold for all levels.
struct TalusLodEye {
    ivec4 grid;
    vec4 eye;
    vec4 cell;
    float finestRange;
};

float talusMorphEnd(vec2 morph) {
    return morph.x + 1.0 / max(morph.y, 1e-30);
}

// Macros, because a function would copy the whole array.
#define TALUS_MORPH(lod, level) \
    (((level) & 1) == 0 ? (lod).morphs[(level) >> 1].xy : (lod).morphs[(level) >> 1].zw)
#define TALUS_LOD_EYE(lod) \
    TalusLodEye((lod).grid, (lod).eye, (lod).cell, talusMorphEnd((lod).morphs[0].xy))

float talusLodDistance(TalusLodEye lod, ivec2 steps) {
    precise vec2 flatOffset = vec2(steps - lod.grid.xy) * lod.cell.xy - lod.eye.xy;
    precise float squared = flatOffset.x * flatOffset.x + flatOffset.y * flatOffset.y;
    return max(sqrt(squared), lod.eye.z);
}

vec3 talusRestingOffset(TalusTerrain terrain, TalusLodEye lod, ivec2 steps) {
    TalusMap map = terrain.heights;
    int perSample = 1 << lod.grid.z;
    TalusTexel texel =
        TalusTexel(steps >> lod.grid.z, vec2(steps & (perSample - 1)) / float(perSample));

    // Read the coarsest level that has this vertex, whatever the level of the patch that asks.
    ivec2 inner = mix(steps, ivec2(0), equal(texel.whole, map.grid.xy - 1));
    int level = max(findLSB(inner.x | inner.y | 1 << 30) - lod.grid.z, 0);
    float height = talusHeightToOffset(terrain, talusHeightOfLevel(map, texel, level));
    precise vec2 flatOffset = vec2(steps - (map.grid.zw << lod.grid.z)) * lod.cell.xy;
    return vec3(flatOffset.x, height, flatOffset.y);
}

vec3 talusDisplacement(TalusTerrain terrain, TalusLodEye lod, ivec2 steps, vec3 offset) {
    float distance = talusLodDistance(lod, steps);
    if (!talusMayUse(talusDisplaced) || distance >= lod.eye.w)
        return vec3(0);
    // Read the maps about as coarsely as the vertices around here lie.
    vec2 cell = lod.cell.xy * exp2(lod.cell.z) * max(2.0 * distance / lod.finestRange, 1.0);
    vec3 normal = talusGroundNormal(terrain, offset.xz, 0.0);
    TalusSite site = TalusSite(offset, vec3(cell.x, 0, 0), vec3(0, 0, cell.y), normal,
                               talusTriplanarShares(normal), 0.0, 0.0, -1.0);
    TalusBlend blend = talusBlendPaint(terrain, site);
    float fade = 1.0 - smoothstep(0.5, 1.0, distance / lod.eye.w);
    return normal * (fade * blend.displacement / max(blend.weight, 1e-30));
}

struct TalusVertex {
    vec3 resting; // On the surface.
    vec3 drawn;   // With displacement.
    float morph;
};

// The vertex at `steps` on the grid whose cells are 2^shift steps wide.
TalusVertex talusVertex(TalusTerrain terrain, TalusLodEye lod, ivec2 steps, int shift, vec2 morph) {
    ivec2 last = (terrain.heights.grid.xy - 1) << lod.grid.z;
    ivec2 own = min(steps, last);
    ivec2 even = min(steps & ~(1 << shift), last);
    precise float amount = clamp((talusLodDistance(lod, own) - morph.x) * morph.y, 0.0, 1.0);
    // A finished morph is the coarser vertex itself, not a mix that rounds to nearly that.
    if (amount == 1.0)
        own = even;

    vec3 from = talusRestingOffset(terrain, lod, own);
    vec3 moved = talusDisplacement(terrain, lod, own, from);
    if (amount == 0.0 || own == even)
        return TalusVertex(from, from + moved, amount);
    vec3 to = talusRestingOffset(terrain, lod, even);
    precise vec3 resting = from + (to - from) * amount;
    precise vec3 drawn =
        resting + moved + (talusDisplacement(terrain, lod, even, to) - moved) * amount;
    return TalusVertex(resting, drawn, amount);
}

#endif
