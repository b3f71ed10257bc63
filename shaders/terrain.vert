#version 450
#extension GL_GOOGLE_include_directive : require

#include "talus/detail/project.glsl"
#include "talus/detail/vertices.glsl"

#ifdef VULKAN
#define VERTEX_INDEX gl_VertexIndex
#else
#define VERTEX_INDEX gl_VertexID
#endif

layout(location = 0) in ivec4 inPatch; // xy: its corner, in steps. z: its level.

void main() {
    // Dividing floats is much quicker than dividing integers, and exact for so few vertices.
    float index = float(VERTEX_INDEX);
    float row = floor((index + 0.5) / talusDraw.pixel.z);
    vec2 place = vec2(index - row * talusDraw.pixel.z, row);

    int level = inPatch.z;
    int shift = level + int(talusDraw.lod.cell.z);
    TalusVertex vertex =
        talusVertex(talusDraw.terrain, TALUS_LOD_EYE(talusDraw.lod),
                    inPatch.xy + (ivec2(place) << shift), shift, TALUS_MORPH(talusDraw.lod, level));

    talusWorld = talusFromOffset(talusDraw.terrain, vertex.resting);
    talusPlace = vec3(place, float(level) + vertex.morph);
    precise vec3 drawn = talusFromOffset(talusDraw.terrain, vertex.drawn);
    talusProjectVertex(drawn, drawn); // The terrain's own motion is in the last frame's matrix.
}
