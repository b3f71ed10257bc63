// The data that the core writes and the shaders read. This file is both GLSL and C++, so every
// record is made of whole four-word texels. Nothing here is public: fields may change.
//
// An "offset" is a position in a terrain's own axes, in the world's metres, from its anchor: a
// sample near the render origin. Offsets stay small however large and remote the terrain is.

#ifndef TALUS_RECORDS_GLSL
#define TALUS_RECORDS_GLSL

#ifdef __cplusplus
#define TALUS_CONST inline constexpr
#define TALUS_FUNCTION inline
#else
#define TALUS_CONST const
#define TALUS_FUNCTION
#endif

// Texture bindings.
TALUS_CONST int talusTablesBinding = 0;
TALUS_CONST int talusHeightsBinding = 1;
TALUS_CONST int talusNormalsBinding = 2;
TALUS_CONST int talusWeightsBinding = 3;
TALUS_CONST int talusColorMapBinding = 4;
TALUS_CONST int talusLayerColorsBinding = 5;
TALUS_CONST int talusLayerNormalsBinding = 6;
TALUS_CONST int talusLayerFinishesBinding = 7;

// The tables are a heap of texels, in layers of 256 x 256. Texel 0 holds the count of terrains and
// the address of their records.
TALUS_CONST int talusTablesShift = 8;

// A page holds one tile, 64 cells and so 65 texels a side. An atlas layer holds 15 x 15 pages; its
// side is a power of two so that a page filters to the same bits in any slot.
TALUS_CONST int talusPageShift = 6;
TALUS_CONST int talusPageSide = 65;
TALUS_CONST int talusAtlasSide = 1024;

// A level of a map is read alone up to one texel a pixel, and has given way to the next this many
// octaves later.
TALUS_CONST float talusLevelBlend = 0.5f;

// In a table of holes, any other entry is the address of a tile's bits.
TALUS_CONST uint talusNoHoles = 0u;
TALUS_CONST uint talusAllHoles = 1u;

// Texture coordinates are kept modulo this, so all patterns must repeat within it.
TALUS_CONST int talusTilingPeriod = 64;
TALUS_CONST float talusDistantScale = 0.173f;

// What a layer or a terrain uses. A draw's variant has the union of its terrain's bits, so that
// the rest is compiled out, and its Show above them.
TALUS_CONST uint talusColorMaps = 0x1u;
TALUS_CONST uint talusNormalMaps = 0x2u;
TALUS_CONST uint talusFinishMaps = 0x4u;
TALUS_CONST uint talusTriplanar = 0x8u;
TALUS_CONST uint talusDistanceTiling = 0x10u;
TALUS_CONST uint talusNoTile = 0x20u;
TALUS_CONST uint talusNearest = 0x40u;
TALUS_CONST uint talusMirrored = 0x80u;
TALUS_CONST uint talusClamped = 0x100u;
TALUS_CONST uint talusDisplaced = 0x200u;
TALUS_CONST uint talusHoles = 0x400u;
TALUS_CONST uint talusColorMap = 0x800u;
TALUS_CONST uint talusPaint = 0x1000u; // More than one layer.
TALUS_CONST uint talusCube = 0x2000u;
TALUS_CONST uint talusUv = 0x4000u;
TALUS_CONST uint talusTwoSided = 0x8000u;
TALUS_CONST uint talusCutout = 0x10000u;
TALUS_CONST uint talusMeshTerrains = 0x20000u; // These two say what places a mesh.
TALUS_CONST uint talusFoliage = 0x40000u;
TALUS_CONST uint talusAllFeatures = 0x7FFFFu;
// Bits that only layers have.
TALUS_CONST uint talusFarColor = 0x80000u;
TALUS_CONST uint talusGreenUp = 0x100000u;
TALUS_CONST uint talusHeightsInAlpha = 0x200000u;
TALUS_CONST uint talusSpreadInAlpha = 0x400000u;
// A bit that only variants have.
TALUS_CONST uint talusMeshProgram = 0x800000u;
// A layer's Axis, or a variant's Show.
TALUS_CONST int talusChoiceShift = 24;

TALUS_CONST uint talusShowLit = 0u;
TALUS_CONST uint talusShowAlbedo = 1u;
TALUS_CONST uint talusShowNormal = 2u;
TALUS_CONST uint talusShowLod = 3u;
TALUS_CONST uint talusShowWireframe = 4u;
TALUS_CONST uint talusShowMotion = 5u;

// A pyramid of pages. Its page table has a word for each tile: 0 if that is not there; else, for
// weights, the address of its groups, and for the rest, the code of its slot.
//
// A group is one texel for up to four layers. x: the slot code of their weights, or 0 if the
// first has it all; y, z: their indices, 16 bits each; w: the count of groups that follow, and
// above talusWordsShift the slot code of the tile's control words, or 0.
struct TalusMap {
    ivec4 grid;   // xy: texels. zw: the texel at the anchor.
    vec4 mapping; // xy: texels per metre. zw: how far past that texel the anchor is.
    ivec4 table;  // x: the address, or 0 for no map. y: levels. zw: tiles at level 0.
};
TALUS_CONST int talusWordsShift = 14;

struct TalusTerrain {
    vec4 axisX;   // xyz: in the world. w: the absolute scale along it.
    vec4 axisY;
    vec4 axisZ;
    vec4 anchor;  // xyz: in the world. w: its local height.
    vec4 spacing; // xy: metres between samples, scaled. z: the sharpness of height blending.
                  // w: its index in the frame.
    ivec4 tables; // x: the layers' address. y: their count. z: the holes' table, or 0. w: up axis.
    TalusMap heights;
    TalusMap normals;
    TalusMap weights;
    TalusMap colors;
};
TALUS_CONST int talusTerrainTexels = 18;

// A terrain that places a triangle mesh. Its anchor is its origin.
struct TalusMesh {
    vec4 axisX; // As in TalusTerrain.
    vec4 axisY;
    vec4 axisZ;
    vec4 origin;
    ivec4 layers; // x: their address. y: their count. z: its index in the frame.
    vec4 backX;   // Rows that give, for a local position, the way back to its last frame's place.
    vec4 backY;
    vec4 backZ;
};
TALUS_CONST int talusMeshTexels = 8;

struct TalusMeshVertex {
    uvec4 place;   // xyz: the position's bits. w: traits: the slot, and above it the following.
    uvec4 surface; // xy: the UV's bits. z, w: the normal and the tangent, on an octahedron.
};
TALUS_CONST int talusCubeAxisShift = 24;
TALUS_CONST uint talusClockwiseUvs = 0x80000000u; // Taking v as up.
// A foliage mesh is stored several times over. Between slot and axis is the number of the copy.
TALUS_CONST int talusCopyShift = 16;

// One instance of foliage. Each of the GPU's instances draws a batch of them, one with each copy of
// the mesh. Its attribute has x: the first one's address, y: their count, zw: the bits of the offset
// of their cell's corner.
struct TalusPlant {
    uint height; // The bits of a float: its foot in scaled space.
    uint place;  // Twice 16 bits, across its cell.
    uint stance; // Twice 12 bits for its up, on an octahedron. Then 8 for its share.
    uint pose;   // 16 bits of yaw. Then 16 of scale: those of a float, shifted down, less a bias.
};
TALUS_CONST int talusScaleShift = 13;
TALUS_CONST uint talusScaleBias = 0x15000u;

// Far foliage follows the ground as it is drawn, by at most this share of its distance.
TALUS_CONST float talusGroundShift = 0.0625f;
// Gusts repeat within these.
TALUS_CONST float talusWindMeters = 256.0f;
TALUS_CONST float talusWindSeconds = 64.0f;

// How one view draws one mesh of a foliage layer.
struct TalusFoliage {
    vec4 axisX;   // xyz: the mesh's in the world, with no yaw or lean. w: a cell's width.
    vec4 axisZ;   // w: the layer's offset.
    vec4 eye;     // xyz: the offset that distances are measured from.
    vec4 range;   // The squares of the mesh's first distance and its end; where the fade starts,
                  // and 1 over its length.
    vec4 look;    // x: 1 over the mesh's half width. y: its height. z: rounding. w: tint jitter.
    vec4 wind;    // xy: the most lean, along the terrain's X and Z. zw: the anchor among the gusts.
    vec4 clock;   // x: now. y: in the last frame.
    ivec4 layers; // x: their address. y: their count, or 0 if this is no draw of foliage.
};

// In the tables, a layer is followed by a texel for each Axis: the texture coordinates at the
// anchor (xy), and those of the distant repeat (zw). "Finish" is occlusion, roughness and metallic.
struct TalusLayer {
    vec4 meanColor;    // Of the map. a: the mean height.
    vec4 meanFinish;   // Of the map. w: the spread of all the normals.
    vec4 tint;         // a: the height strength, or 0 if there are no heights.
    vec4 factors;      // xyz: of the finish. w: the normal strength.
    vec4 uvMatrix;     // The rows of rotation * scale.
    uvec4 maps;        // xyz: the slices of colour, normal and finish. w: bits, and the Axis.
    vec4 scales;       // x: metres of displacement. y: repeats per metre. zw: the maps' own size.
    vec4 cutout;       // x: the alpha cutoff.
};
TALUS_CONST int talusLayerTexels = 8;
TALUS_CONST int talusLayerStride = talusLayerTexels + 6;

// How one view draws one terrain. Vertices are counted in "steps", which are samples, or the parts
// of subdivided cells.
struct TalusLod {
    ivec4 grid;      // xy: a step near the eye. z: log2 of the steps per sample. w: levels.
    vec4 eye;        // xy: metres from that step to the eye. z: to the nearest leaf.
                     // w: the distance at which displacement has faded out, or 0 for none.
    vec4 cell;       // xy: metres per step. z: log2 of the steps in a finest cell.
    vec4 morphs[16]; // For two levels each: where the morph starts, and 1 over its length.
};

struct TalusDraw {
    mat4 clipFromWorld;
    mat4 lastClipFromWorld; // From this frame's world to the last frame's screen.
    vec4 jitter;      // xy: in normalised device coordinates.
    vec4 eye;         // The camera's place (w = 1), or the direction towards it (w = 0).
    vec4 lodEye;      // xyz: where detail is measured from.
    vec4 up;
    vec4 pixel;       // A pixel is x + y * distance wide. z: vertices in a row of a patch.
                      // w: 2 to the mip bias, which x and y include.
    vec4 sunDirection;
    vec4 sunColor;
    vec4 skyColor;
    vec4 groundColor;
    vec4 hazeColor;
    vec4 haze;        // x: the density at height z. y: 1 over the height of its fall by e.
    TalusTerrain terrain;
    TalusLod lod;
    TalusFoliage foliage;
};

// Levels follow each other down a page table that is as wide as level 0.
TALUS_FUNCTION int talusPageIndex(ivec2 finestTiles, int level, ivec2 tile) {
    int firstRow = 2 * finestTiles.y - ((2 * finestTiles.y) >> level) + level;
    return (firstRow + tile.y) * finestTiles.x + tile.x;
}

// Names a slot of an atlas. It is never 0.
TALUS_FUNCTION uint talusSlotCode(int column, int row, int layer) {
    return uint(1 + column + 16 * row + 256 * layer);
}

TALUS_FUNCTION ivec3 talusSlotCorner(uint code) {
    int bits = code == 0u ? 0 : int(code) - 1; // 0 is left where memory has run out.
    return ivec3((bits & 15) * talusPageSide, ((bits >> 4) & 15) * talusPageSide, bits >> 8);
}

// The directions of u and v in a projection along an Axis.
TALUS_FUNCTION vec3 talusAxisU(int axis) {
    float side = (axis & 1) == 0 ? 1.0f : -1.0f;
    return axis < 4 ? vec3(side, 0, 0) : vec3(0, 0, -side);
}

TALUS_FUNCTION vec3 talusAxisV(int axis) {
    return axis < 2 ? vec3(0, 0, 1) : vec3(0, -1, 0);
}

#endif
