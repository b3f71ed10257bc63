// The ground as one view draws it. Include "talus/terrain.glsl" to get this.

#ifndef TALUS_DRAWN_GLSL
#define TALUS_DRAWN_GLSL

#include "detail/vertices.glsl"
#include "space.glsl"

// The barycentric coordinates of `point`, seen from above.
vec3 talusBarycentric(vec2 point, vec2 a, vec2 b, vec2 c) {
    float area = determinant(mat2(b - a, c - a));
    vec2 far = vec2(determinant(mat2(point - a, c - a)), determinant(mat2(b - a, point - a)));
    return area > 0.0 ? vec3(area - far.x - far.y, far) / area : vec3(-1e9);
}

/// As talusWorldHeight, but of the triangles that a view draws, morph and displacement included:
/// for roads, decals and shorelines that must lie on them. `lod` holds the bytes of the renderer's
/// shaderLod for that view and terrain, in a std140 block of the host's.
float talusDrawnHeight(TalusTerrain terrain, TalusLod lod, vec3 world) {
    TalusLodEye eye = TALUS_LOD_EYE(lod);
    vec3 offset = talusToOffset(terrain, world);
    TalusTexel texel = talusTexelAt(terrain.heights, offset.xz);
    ivec2 last = (talusSamples(terrain) - 1) << lod.grid.z;
    ivec2 steps = (texel.whole << lod.grid.z) + ivec2(texel.fraction * float(1 << lod.grid.z));
    steps = min(steps, last - 1);
    offset.xz = (vec2(texel.whole - terrain.heights.grid.zw) + texel.fraction) * terrain.spacing.xy;

    // Past its range a level looks just like the next, so change over where all of a block is past.
    float distance = talusLodDistance(eye, steps);
    float block = 2.0 * length(lod.cell.xy) * exp2(lod.cell.z);
    int level = 0;
    while (level + 1 < lod.grid.w &&
           distance > talusMorphEnd(TALUS_MORPH(lod, level)) + block * float(1 << level))
        ++level;

    // Vertices morph within their block of 2 x 2 cells, so one of its triangles holds the point.
    int shift = level + int(lod.cell.z);
    ivec2 corner = steps >> (shift + 1) << (shift + 1);
    vec3 vertices[9];
    for (int i = 0; i < 9; ++i) {
        ivec2 place = corner + (ivec2(i % 3, i / 3) << shift);
        vertices[i] = talusVertex(terrain, eye, place, shift, TALUS_MORPH(lod, level)).drawn;
    }
    float best = -1e9;
    for (int i = 0; i < 8; ++i) {
        int first = (i >> 1 & 1) + 3 * (i >> 2);
        vec3 a = vertices[first];
        vec3 b = vertices[first + ((i & 1) == 0 ? 1 : 4)];
        vec3 c = vertices[first + ((i & 1) == 0 ? 4 : 3)];
        vec3 shares = talusBarycentric(offset.xz, a.xz, b.xz, c.xz);
        float inside = min(shares.x, min(shares.y, shares.z));
        if (inside > best) {
            best = inside;
            offset.y = dot(shares, vec3(a.y, b.y, c.y));
        }
    }
    return dot(talusFromOffset(terrain, offset), talusUp(terrain));
}

#endif
