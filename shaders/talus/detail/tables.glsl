// The descriptor set, and reading records from the tables.

#ifndef TALUS_TABLES_GLSL
#define TALUS_TABLES_GLSL

#include "records.glsl"

#ifndef TALUS_SET
#define TALUS_SET 0
#endif

// As in opengl::RendererDesc.
#ifndef TALUS_FIRST_TEXTURE
#define TALUS_FIRST_TEXTURE 8
#endif
#ifndef TALUS_UNIFORM_BINDING
#define TALUS_UNIFORM_BINDING 8
#endif

// A host's shader serves any terrain; our own stages narrow this to the one that they draw.
#ifndef TALUS_FEATURES
#define TALUS_FEATURES talusAllFeatures
#endif

#ifdef VULKAN
#define TALUS_TEXTURE(slot) layout(set = TALUS_SET, binding = slot) uniform
#else
#define TALUS_TEXTURE(slot) layout(binding = TALUS_FIRST_TEXTURE + slot) uniform
#endif

TALUS_TEXTURE(talusTablesBinding) usampler2DArray talusTables;
TALUS_TEXTURE(talusHeightsBinding) sampler2DArray talusHeightPages;
TALUS_TEXTURE(talusNormalsBinding) sampler2DArray talusNormalPages;
TALUS_TEXTURE(talusWeightsBinding) sampler2DArray talusWeightPages;
TALUS_TEXTURE(talusColorMapBinding) sampler2DArray talusColorPages;
TALUS_TEXTURE(talusLayerColorsBinding) sampler2DArray talusLayerColors;
TALUS_TEXTURE(talusLayerNormalsBinding) sampler2DArray talusLayerNormals;
TALUS_TEXTURE(talusLayerFinishesBinding) sampler2DArray talusLayerFinishes;

bool talusMayUse(uint features) {
    return (TALUS_FEATURES & features) != 0u;
}

uvec4 talusRead(int address) {
    const int mask = (1 << talusTablesShift) - 1;
    ivec3 texel = ivec3(address & mask, (address >> talusTablesShift) & mask,
                        address >> (2 * talusTablesShift));
    return texelFetch(talusTables, texel, 0);
}

vec4 talusReadFloats(int address) {
    return uintBitsToFloat(talusRead(address));
}

uint talusReadWord(int address, int index) {
    uvec4 words = talusRead(address + (index >> 2));
    uvec2 pair = (index & 2) == 0 ? words.xy : words.zw;
    return (index & 1) == 0 ? pair.x : pair.y;
}

TalusMap talusReadMap(int at) {
    return TalusMap(ivec4(talusRead(at)), talusReadFloats(at + 1), ivec4(talusRead(at + 2)));
}

TalusTerrain talusReadTerrain(int at) {
    return TalusTerrain(talusReadFloats(at), talusReadFloats(at + 1), talusReadFloats(at + 2),
                        talusReadFloats(at + 3), talusReadFloats(at + 4), ivec4(talusRead(at + 5)),
                        talusReadMap(at + 6), talusReadMap(at + 9), talusReadMap(at + 12),
                        talusReadMap(at + 15));
}

TalusMesh talusReadMesh(int at) {
    return TalusMesh(talusReadFloats(at), talusReadFloats(at + 1), talusReadFloats(at + 2),
                     talusReadFloats(at + 3), ivec4(talusRead(at + 4)), talusReadFloats(at + 5),
                     talusReadFloats(at + 6), talusReadFloats(at + 7));
}

TalusLayer talusReadLayer(int at) {
    return TalusLayer(talusReadFloats(at), talusReadFloats(at + 1), talusReadFloats(at + 2),
                      talusReadFloats(at + 3), talusReadFloats(at + 4), talusRead(at + 5),
                      talusReadFloats(at + 6), talusReadFloats(at + 7));
}

mat3 talusAxes(TalusTerrain terrain) {
    return mat3(terrain.axisX.xyz, terrain.axisY.xyz, terrain.axisZ.xyz);
}

mat3 talusAxes(TalusMesh mesh) {
    return mat3(mesh.axisX.xyz, mesh.axisY.xyz, mesh.axisZ.xyz);
}

vec3 talusScale(TalusTerrain terrain) {
    return vec3(terrain.axisX.w, terrain.axisY.w, terrain.axisZ.w);
}

vec3 talusToOffset(TalusTerrain terrain, vec3 world) {
    return (world - terrain.anchor.xyz) * talusAxes(terrain);
}

vec3 talusFromOffset(TalusTerrain terrain, vec3 offset) {
    return terrain.anchor.xyz + talusAxes(terrain) * offset;
}

#endif
