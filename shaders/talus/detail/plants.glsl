// Where an instance of foliage is drawn, in a vertex shader.

#ifndef TALUS_PLANTS_GLSL
#define TALUS_PLANTS_GLSL

#include "project.glsl"
#include "vertices.glsl"

const float talusTurn = 6.2831853;

// The offset of its foot, on the surface that queries see.
vec3 talusFootOf(TalusPlant plant, vec2 cellCorner) {
    vec2 within = vec2(plant.place & 0xFFFFu, plant.place >> 16) + 0.5;
    precise vec2 level = cellCorner + within * (talusDraw.foliage.axisX.w / 65536.0);
    precise float height =
        uintBitsToFloat(plant.height) - talusDraw.terrain.anchor.w * talusDraw.terrain.axisY.w;
    return vec3(level.x, height, level.y);
}

// The share of its size that it has, or 0 if this draw leaves it out. Each one shrinks away over a
// part of the fade, and its share says which.
float talusGrowthOf(TalusPlant plant, vec3 foot) {
    const float shrinking = 0.4;
    vec4 range = talusDraw.foliage.range;
    precise vec3 way = foot - talusDraw.foliage.eye.xyz;
    precise float squared = way.x * way.x + way.y * way.y + way.z * way.z;
    float left = 1.0 - (sqrt(squared) - range.z) * range.w;
    float share = float(plant.stance >> 24) / 255.0;
    float growth = clamp((left - share * (1.0 - shrinking)) / shrinking, 0.0, 1.0);
    return squared >= range.x && squared < range.y ? growth : 0.0;
}

float talusScaleOf(TalusPlant plant) {
    return uintBitsToFloat(((plant.pose >> 16) + talusScaleBias) << talusScaleShift);
}

// Two numbers from 0 to 1 that are its own.
vec2 talusChanceOf(TalusPlant plant) {
    uint bits = plant.place * 0x9E3779B1u;
    return unpackUnorm2x16((bits ^ (bits >> 15)) * 0x85EBCA6Bu);
}

// The mesh's axes in the world: its yaw, then the shortest turn to its up, as in transformOf.
mat3 talusAxesOf(TalusPlant plant) {
    int stance = int(plant.stance);
    vec2 level = vec2(bitfieldExtract(stance, 0, 12), bitfieldExtract(stance, 12, 12)) / 2047.0;
    vec3 up = normalize(talusAxes(talusDraw.terrain) * talusFromOctahedron(level).xzy);

    float yaw = float(plant.pose & 0xFFFFu) * (talusTurn / 65536.0);
    vec3 side = cos(yaw) * talusDraw.foliage.axisX.xyz - sin(yaw) * talusDraw.foliage.axisZ.xyz;
    vec3 between = up + talusDraw.up.xyz;
    between = dot(between, between) > 1e-10 ? normalize(between)
                                            : cross(vec3(1, 0, 0), talusDraw.up.xyz);
    side -= 2.0 * dot(side, between) * between;
    side = normalize(side - dot(side, up) * up);
    return mat3(side, up, talusPlantZ(side, up));
}

// The height of one level of detail. Where no view has its page, nobody sees the foot either.
float talusLevelUnder(vec3 foot, TalusTexel texel, int level) {
    TalusMap map = talusDraw.terrain.heights;
    int wanted = min(level + int(talusDraw.lod.cell.z) - talusDraw.lod.grid.z, map.table.y - 1);
    if (wanted <= 0)
        return foot.y;
    TalusPage page = talusFindPage(map, texel, wanted);
    float height = talusHeightToOffset(talusDraw.terrain, talusHeightInPage(map, texel, page));
    return page.level == wanted ? height : foot.y;
}

// Near to what talusDrawnHeight gives, for a fraction of the work.
float talusDrawnFootHeight(vec3 foot) {
    TalusLodEye lod = TALUS_LOD_EYE(talusDraw.lod);
    TalusTexel texel = talusTexelAt(talusDraw.terrain.heights, foot.xz);
    vec2 steps = vec2((texel.whole << lod.grid.z) - lod.grid.xy) +
                 texel.fraction * float(1 << lod.grid.z);
    float distance = max(length(steps * lod.cell.xy - lod.eye.xy), lod.eye.z);

    int level = 0;
    while (level + 1 < lod.grid.w && distance > talusMorphEnd(TALUS_MORPH(talusDraw.lod, level)))
        ++level;
    vec2 morph = TALUS_MORPH(talusDraw.lod, level);
    float amount = clamp((distance - morph.x) * morph.y, 0.0, 1.0);
    float height = talusLevelUnder(foot, texel, level);
    if (amount > 0.0)
        height = mix(height, talusLevelUnder(foot, texel, level + 1), amount);
    return foot.y + clamp(height - foot.y, -talusGroundShift * distance, talusGroundShift * distance);
}

// How far the wind leans what stands at `foot`, in the world. It is at most 1 long. A wave runs
// along each of the terrain's axes, so a wind that turns moves no crest.
vec3 talusLeanAt(vec3 foot, float chance, float seconds) {
    vec2 wind = talusDraw.foliage.wind.xy;
    vec2 place = (foot.xz + talusDraw.foliage.wind.zw) * (talusTurn / talusWindMeters);
    float time = seconds * (talusTurn / talusWindSeconds);
    vec2 waves = sin(19.0 * sign(wind) * place + 1.5 * sin(11.0 * place.yx) - 21.0 * time);
    float gust = dot(waves, wind * wind) / max(dot(wind, wind), 1e-12);
    float flutter = sin(53.0 * time + talusTurn * chance);
    vec2 lean = wind * (0.55 + 0.3 * gust + 0.1 * flutter) + vec2(wind.y, -wind.x) * 0.15 * flutter;
    return talusAxes(talusDraw.terrain) * vec3(lean.x, 0, lean.y);
}

// How a point that is `rise` above the foot moves. The stem curves, and keeps about its length.
vec3 talusBend(vec3 lean, vec3 up, float rise, float height) {
    vec3 slant = (lean - up * dot(lean, up)) * clamp(rise / height, 0.0, 1.0);
    return rise * (slant - up * 0.5 * dot(slant, slant));
}

#endif
