// Reading the paged maps: heights, normals, weights, colours and holes.
//
// Here and in the other includes, a loop is bounded at its start but usually leaves by a break at
// its end. Lavapipe runs the body of a plain `while` once more than it has to, and in version 22
// gets wrong results from a `do` whose pixels disagree.

#ifndef TALUS_PAGES_GLSL
#define TALUS_PAGES_GLSL

#include "tables.glsl"

// A place on a map's finest level, split so that a large map loses no precision.
struct TalusTexel {
    ivec2 whole;
    vec2 fraction;
};

// Clamped to the map.
TalusTexel talusTexelAt(TalusMap map, vec2 offset) {
    vec2 fromAnchor = clamp(offset * map.mapping.xy + map.mapping.zw, vec2(-map.grid.zw),
                            vec2(map.grid.xy - 1 - map.grid.zw));
    vec2 whole = floor(fromAnchor);
    return TalusTexel(map.grid.zw + ivec2(whole), fromAnchor - whole);
}

// The last row and column of texels belong to the cells before them.
ivec2 talusCellOf(TalusMap map, TalusTexel texel) {
    return max(min(texel.whole, map.grid.xy - 2), 0);
}

struct TalusPage {
    uint entry;
    int level;
    vec2 within; // Texels from its corner.
};

// The page of `level`, or the finest coarser one that is there.
TalusPage talusFindPage(TalusMap map, TalusTexel texel, int level) {
    ivec2 cell = talusCellOf(map, texel);
    uint entry = 0u;
    for (level = min(level, map.table.y - 1); level < map.table.y; ++level) {
        ivec2 tile = cell >> (level + talusPageShift);
        entry = talusReadWord(map.table.x, talusPageIndex(map.table.zw, level, tile));
        if (entry != 0u)
            break;
    }
    ivec2 corner = cell & ~((1 << (level + talusPageShift)) - 1);
    vec2 within = vec2(texel.whole - corner) + texel.fraction;
    return TalusPage(entry, level, within / float(1 << level));
}

vec4 talusFilterPage(sampler2DArray atlas, uint entry, vec2 within) {
    // GPUs filter in steps of 1/256 at best, and with those the sum is exact.
    vec3 corner = vec3(talusSlotCorner(entry));
    vec2 texel = corner.xy + 0.5 + floor(within * 256.0 + 0.5) / 256.0;
    return textureLod(atlas, vec3(texel / float(talusAtlasSide), corner.z), 0.0);
}

// The one or two levels of a map that a pixel calls for. The core makes the same choice.
struct TalusLevels {
    int level;
    float share; // Of `level`; 0 when all have been read.
    float rest;  // Of the next.
};

TalusLevels talusLevelsFor(TalusMap map, float pixelWidth) {
    float octaves = log2(max(pixelWidth * min(map.mapping.x, map.mapping.y), 1.0));
    octaves = min(octaves, float(map.table.y - 1));
    float blend = smoothstep(0.0, talusLevelBlend, fract(octaves));
    int level = int(octaves);
    return blend < 1.0 ? TalusLevels(level, 1.0 - blend, blend) : TalusLevels(level + 1, 1.0, 0.0);
}

bool talusNextLevel(inout TalusLevels levels) {
    levels = TalusLevels(levels.level + 1, levels.rest, 0.0);
    return levels.share > 0.0;
}

vec3 talusFilterMap(sampler2DArray atlas, TalusMap map, vec2 offset, float pixelWidth) {
    TalusTexel texel = talusTexelAt(map, offset);
    TalusLevels levels = talusLevelsFor(map, pixelWidth);
    vec3 sum = vec3(0);
    while (levels.share > 0.0) {
        TalusPage page = talusFindPage(map, texel, levels.level);
        sum += levels.share * talusFilterPage(atlas, page.entry, page.within).xyz;
        if (!talusNextLevel(levels))
            break;
    }
    return sum;
}

// The shading normal, in the terrain's axes.
vec3 talusGroundNormal(TalusTerrain terrain, vec2 offset, float pixelWidth) {
    vec3 sum = talusFilterMap(talusNormalPages, terrain.normals, offset, pixelWidth);
    return normalize(vec3(sum.x, max(sum.y, 1e-6), sum.z));
}

// The local height of the two-triangle surface of a page's level.
float talusHeightInPage(TalusMap map, TalusTexel texel, TalusPage page) {
    ivec2 cell = talusCellOf(map, texel) >> page.level;
    ivec2 first = cell << page.level;
    ivec2 last = min((cell + 1) << page.level, map.grid.xy - 1);
    precise vec2 along = (vec2(texel.whole - first) + texel.fraction) / vec2(last - first);

    ivec3 corner = talusSlotCorner(page.entry);
    corner.xy += cell & ((1 << talusPageShift) - 1);
    ivec3 beside = along.x >= along.y ? ivec3(1, 0, 0) : ivec3(0, 1, 0);
    float most = max(along.x, along.y);
    float least = min(along.x, along.y);
    precise float height = (1.0 - most) * texelFetch(talusHeightPages, corner, 0).x +
                           (most - least) * texelFetch(talusHeightPages, corner + beside, 0).x +
                           least * texelFetch(talusHeightPages, corner + ivec3(1, 1, 0), 0).x;
    return height;
}

// The same for `level`, or the finest coarser one there is.
float talusHeightOfLevel(TalusMap map, TalusTexel texel, int level) {
    return talusHeightInPage(map, texel, talusFindPage(map, texel, level));
}

float talusHeightToOffset(TalusTerrain terrain, float localHeight) {
    precise float offset = (localHeight - terrain.anchor.w) * terrain.axisY.w;
    return offset;
}

// Holes have no coarser levels: a bit a cell is small enough to keep whole.
bool talusIsHoleCell(TalusTerrain terrain, ivec2 cell) {
    if (!talusMayUse(talusHoles) || terrain.tables.z == 0)
        return false;
    int index = talusPageIndex(terrain.heights.table.zw, 0, cell >> talusPageShift);
    uint entry = talusReadWord(terrain.tables.z, index);
    if (entry == talusNoHoles || entry == talusAllHoles)
        return entry == talusAllHoles;
    ivec2 within = cell & ((1 << talusPageShift) - 1);
    int bit = (within.y << talusPageShift) + within.x;
    return ((talusReadWord(int(entry), bit >> 5) >> (bit & 31)) & 1u) != 0u;
}

// Up to four of the layers in a tile, with their weights at one place.
struct TalusGroup {
    ivec4 layers;
    vec4 weights;
    int following;
};

const int talusGroupLimit = 1 << talusWordsShift;

TalusGroup talusReadGroup(TalusPage page, int index) {
    uvec4 group = talusRead(int(page.entry) + index);
    vec4 weights = vec4(1, 0, 0, 0);
    if (group.x != 0u)
        weights = talusFilterPage(talusWeightPages, group.x, page.within);
    uvec4 layers = uvec4(group.y, group.y >> 16, group.z, group.z >> 16) & 0xFFFFu;
    return TalusGroup(ivec4(layers), weights, int(group.w) & (talusGroupLimit - 1));
}

bool talusHasWeight(TalusGroup group) {
    return any(greaterThan(group.weights, vec4(0)));
}

// Removes the first layer that has weight, and gives that weight.
float talusTakeLayer(inout TalusGroup group, out int layer) {
    bvec4 has = greaterThan(group.weights, vec4(0));
    int first = has.x ? 0 : has.y ? 1 : has.z ? 2 : 3;
    layer = has.x   ? group.layers.x
            : has.y ? group.layers.y
            : has.z ? group.layers.z
                    : group.layers.w;
    vec4 taken = group.weights * vec4(equal(ivec4(first), ivec4(0, 1, 2, 3)));
    group.weights -= taken;
    return dot(taken, vec4(1));
}

#endif
