#pragma once

#include <talus/mesh_terrain.h>
#include <talus/packing_check.h>
#include <talus/terrain.h>

namespace talus {

/// How often a texture repeats on a baked mesh. u follows the columns and v the rows, both from 0.
enum class BakedUvs { PerCell, PerTerrain };

struct BakeDesc {
    /// How far above or below any sample the mesh may lie, along the terrain's own up axis and in
    /// the world's metres. 0 keeps both triangles of every cell.
    double maxError = 0;

    /// Cells along a chunk's side; the last of a row or column may have fewer. 0 makes one mesh.
    int chunkCells = 0;

    BakedUvs uvs = BakedUvs::PerCell;
    Tag tag{}; ///< Given to every chunk.
};

/// Turns a terrain's surface into triangle meshes in its local space, with soft normals, UVs and
/// one slot, "terrain". A MeshTerrain with the same space and transform lies where it does.
///
/// Holes are left out exactly. There are no gaps or T-junctions, within chunks or between them,
/// but a chunk's normals come from its own faces alone. Chunks are given row by row, without those
/// that are all hole, so there may be none.
///
/// It works through the terrain's hooks, and gives the same result on any number of threads.
TALUS_API Result<std::vector<TriangleMesh>> bake(const Terrain& terrain, const BakeDesc& desc = {});

enum class BakedMap {
    /// 16-bit RGB: the shading normal * 0.5 + 0.5. Red points along the columns, blue along the
    /// terrain's own up, and green as the convention says.
    Normal,
    /// 16-bit grey: that normal's angle from the terrain's own up, 0 to 90 degrees.
    Slope,
    /// 8-bit sRGB and alpha: the blend of the layers' mean colours, times the colour map, as the
    /// ground is drawn from far away. Alpha is 0 in holes.
    Color,
};

struct BakeMapDesc {
    BakedMap map = BakedMap::Color;
    std::optional<IVec2> size{}; ///< By default the height map's.
    NormalConvention normalConvention = NormalConvention::OpenGL;
};

/// Makes an image that lies on the terrain as a Mask of its size does. The terrain's scale counts,
/// but not its rotation or its mirroring. It works through the terrain's hooks.
TALUS_API Result<Image> bakeMap(const Terrain& terrain, const BakeMapDesc& desc = {});

struct PackDesc {
    /// Larger maps are scaled down, as for RendererSettings::layerMapSize.
    int largestSide = 2048;

    /// Makes the same slice with compression, which should depend only on its kind: see
    /// io::compressSlice. Empty: slices are left with none.
    std::function<Result<PackedSlice>(const PackedSlice& plain)> compress{};
};

/// Gives all the layers, and the foliage's, packed slices in place of their images, as a renderer
/// would make them. The slices of one kind get one size and compression, and equal maps share
/// theirs. Those that are packed already and fit in only lose their top mip levels.
///
/// It gives the same bytes on any number of threads. After an error, nothing has changed.
TALUS_API Result<> packLayerMaps(std::span<Terrain> terrains, std::span<MeshTerrain> meshTerrains,
                                 const PackDesc& desc = {}, const Hooks& hooks = {});

/// For writing model files: takes a mesh's positions to the world, with the axes of
/// Space::RightHandedYUp whatever the terrain's space. It mirrors if its determinant is negative.
TALUS_API glm::mat<4, 4, double, glm::packed_highp> exportMatrix(const MeshTerrain& terrain);

} // namespace talus
