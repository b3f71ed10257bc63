#version 450
#extension GL_GOOGLE_include_directive : require

#include "talus/detail/plants.glsl"

layout(location = 0) in ivec4 inInstance; // x: the address of its TalusMesh. Or see TalusPlant.
layout(location = 1) in uvec4 inPlace;    // These two are a TalusMeshVertex.
layout(location = 2) in uvec4 inSurface;

vec3 unpackDirection(uint bits) {
    return talusFromOctahedron(unpackSnorm2x16(bits));
}

void placeMeshTerrain(vec3 position) {
    TalusMesh mesh = talusReadMesh(inInstance.x);
    vec3 scale = vec3(mesh.axisX.w, mesh.axisY.w, mesh.axisZ.w);
    talusPlace = position * scale;
    talusWorld = mesh.origin.xyz + talusAxes(mesh) * talusPlace;
    talusCornerNormal = normalize(unpackDirection(inSurface.z) / scale);
    talusCornerTangent = normalize(unpackDirection(inSurface.w) * scale);
    talusFace = uvec2(inInstance.x, inPlace.w);
    vec3 back = vec4(position, 1) * mat3x4(mesh.backX, mesh.backY, mesh.backZ);
    talusProjectVertex(talusWorld, talusWorld + back);
}

void placePlant(vec3 position) {
    int copy = int(bitfieldExtract(inPlace.w, talusCopyShift, talusCubeAxisShift - talusCopyShift));
    uvec4 words = talusRead(inInstance.x + min(copy, inInstance.y - 1));
    TalusPlant plant = TalusPlant(words.x, words.y, words.z, words.w);
    vec3 foot = talusFootOf(plant, intBitsToFloat(inInstance.zw));
    float growth = talusGrowthOf(plant, foot);
    if (copy >= inInstance.y || growth == 0.0) {
        gl_Position = vec4(2, 2, 0, 1); // All its corners meet, off the screen.
        return;
    }

    TalusFoliage foliage = talusDraw.foliage;
    float scale = talusScaleOf(plant);
    float size = scale * growth;
    vec2 chance = talusChanceOf(plant);
    mat3 axes = talusAxesOf(plant);
    foot.y = talusDrawnFootHeight(foot) + foliage.axisZ.w * size;
    precise vec3 now = talusFromOffset(talusDraw.terrain, foot) + axes * (position * size);
    vec3 before = now;
    if (foliage.wind.xy != vec2(0)) {
        now += size * talusBend(talusLeanAt(foot, chance.x, foliage.clock.x), axes[1], position.y,
                                foliage.look.y);
        before += size * talusBend(talusLeanAt(foot, chance.x, foliage.clock.y), axes[1],
                                   position.y, foliage.look.y);
    }

    talusPlace = position * scale;
    talusWorld = now;
    talusCornerNormal = normalize(unpackDirection(inSurface.z));
    talusCornerTangent = normalize(unpackDirection(inSurface.w));
    talusFace = uvec2(0, inPlace.w);
    talusPlantX = vec4(axes[0], scale);
    talusPlantY = vec4(axes[1], chance.y);
    talusProjectVertex(now, before); // The terrain's own motion is in the last frame's matrix.
}

void main() {
    talusCornerUv = uintBitsToFloat(inSurface.xy);
    if (talusDrawsFoliage())
        placePlant(uintBitsToFloat(inPlace.xyz));
    else
        placeMeshTerrain(uintBitsToFloat(inPlace.xyz));
}
