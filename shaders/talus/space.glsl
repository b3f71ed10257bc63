// Terrains, their coordinates and their heights. Include "talus/terrain.glsl" to get this.
//
// "World" positions are in the host's space, less the render origin. "Local" ones are the height
// map's own: Y up, centred, before the terrain's transform.

#ifndef TALUS_SPACE_GLSL
#define TALUS_SPACE_GLSL

#include "detail/pages.glsl"

/// The terrains of the frame, in the order in which it lists them.
int talusTerrainCount() {
    return int(talusRead(0).x);
}

/// Its fields are private: use the functions.
TalusTerrain talusTerrain(int index) {
    return talusReadTerrain(int(talusRead(0).y) + index * talusTerrainTexels);
}

/// The height map's columns and rows.
ivec2 talusSamples(TalusTerrain terrain) {
    return terrain.heights.grid.xy;
}

/// Local metres between columns and between rows.
vec2 talusSpacing(TalusTerrain terrain) {
    return terrain.spacing.xy / talusScale(terrain).xz;
}

/// May be 0: the terrain is then white.
int talusLayerCount(TalusTerrain terrain) {
    return terrain.tables.y;
}

/// The sharpness of height blending, from 0 to 1.
float talusHeightBlend(TalusTerrain terrain) {
    return terrain.spacing.z;
}

/// The host's up axis.
vec3 talusUp(TalusTerrain terrain) {
    return terrain.tables.w == 1 ? vec3(0, 1, 0) : vec3(0, 0, 1);
}

/// The unit vector in the world along which its heights rise. It tilts with the terrain.
vec3 talusTerrainUp(TalusTerrain terrain) {
    return terrain.axisY.xyz;
}

vec3 talusLocalAnchor(TalusTerrain terrain) {
    vec2 fromMiddle = vec2(terrain.heights.grid.zw) - 0.5 * vec2(talusSamples(terrain) - 1);
    return vec3(fromMiddle * talusSpacing(terrain), terrain.anchor.w).xzy;
}

/// Undoes the terrain's transform.
vec3 talusWorldToLocal(TalusTerrain terrain, vec3 world) {
    return talusLocalAnchor(terrain) + talusToOffset(terrain, world) / talusScale(terrain);
}

/// Applies the terrain's transform.
vec3 talusLocalToWorld(TalusTerrain terrain, vec3 local) {
    return talusFromOffset(terrain, (local - talusLocalAnchor(terrain)) * talusScale(terrain));
}

/// The same as a matrix. The lengths of its first three columns are the terrain's absolute scale.
/// Far from the map's centre, talusLocalToWorld is more precise.
mat4 talusTransform(TalusTerrain terrain) {
    mat3 axes = talusAxes(terrain);
    vec3 scale = talusScale(terrain);
    return mat4(vec4(axes[0] * scale.x, 0), vec4(axes[1] * scale.y, 0), vec4(axes[2] * scale.z, 0),
                vec4(talusLocalToWorld(terrain, vec3(0)), 1));
}

/// (0, 0) at the top-left sample and (1, 1) at the bottom-right.
vec2 talusLocalToUv(TalusTerrain terrain, vec2 localXz) {
    return localXz / (talusSpacing(terrain) * vec2(talusSamples(terrain) - 1)) + 0.5;
}

/// The same, for the place over or under a world point.
vec2 talusWorldToUv(TalusTerrain terrain, vec3 world) {
    return talusLocalToUv(terrain, talusWorldToLocal(terrain, world).xz);
}

/// Whether the point lies over or under the map. Outside, the other functions take the border.
bool talusInBounds(TalusTerrain terrain, vec3 world) {
    vec2 uv = talusWorldToUv(terrain, world);
    return uv == clamp(uv, 0.0, 1.0);
}

/// Whether the cell over or under the point is a hole.
bool talusIsHole(TalusTerrain terrain, vec3 world) {
    TalusTexel texel = talusTexelAt(terrain.heights, talusToOffset(terrain, world).xz);
    return talusIsHoleCell(terrain, talusCellOf(terrain.heights, texel));
}

float talusHeightAtOffset(TalusTerrain terrain, vec2 offset) {
    return talusHeightOfLevel(terrain.heights, talusTexelAt(terrain.heights, offset), 0);
}

/// The surface that queries see, at the finest level that a view of the frame draws there.
float talusLocalHeight(TalusTerrain terrain, vec2 localXz) {
    vec2 offset = (localXz - talusLocalAnchor(terrain).xz) * talusScale(terrain).xz;
    return talusHeightAtOffset(terrain, offset);
}

/// Metres above the surface along the terrain's own up; negative below it.
float talusDistanceToSurface(TalusTerrain terrain, vec3 world) {
    vec3 offset = talusToOffset(terrain, world);
    return offset.y - talusHeightToOffset(terrain, talusHeightAtOffset(terrain, offset.xz));
}

/// The world height of the surface, reached from `world` along the terrain's own up.
float talusWorldHeight(TalusTerrain terrain, vec3 world) {
    return dot(world - terrain.axisY.xyz * talusDistanceToSurface(terrain, world),
               talusUp(terrain));
}

/// 1 at the surface and below, falling evenly to 0 at `blendLength` above. 0 outside the map.
float talusBlendFactor(TalusTerrain terrain, vec3 world, float blendLength) {
    float above = talusDistanceToSurface(terrain, world) / max(blendLength, 1e-6);
    return talusInBounds(terrain, world) ? clamp(1.0 - above, 0.0, 1.0) : 0.0;
}

#endif
