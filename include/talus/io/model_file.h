#pragma once

#include <talus/io/file.h>
#include <talus/mesh_terrain.h>
#include <talus/packing_check.h>

namespace talus::io {

/// All that a mesh file shows, as one mesh with a slot for each material in use.
struct Model {
    TriangleMesh mesh;
    /// By slot: the file's material, with Projection::Uv where it has UVs.
    std::vector<MeshLayer> layers{};
};

/// What a mesh file may not say about itself.
struct ModelFileDesc {
    /// Degrees, 0 to 180. Where a file has neither normals nor smoothing groups, an edge is hard if
    /// its faces' normals differ by more than this.
    double creaseAngle = 30;
};

/// Whether the name ends in .obj, .gltf or .glb, in either case, or else the file starts as glTF.
TALUS_IO_API bool isModelFile(const Source& source, const ReadOptions& options = {});

/// Reads an OBJ or a glTF file, and the materials, buffers and images that it names. glTF is
/// recognised by its content. Anything else is OBJ if its name ends in .obj, or it has no name.
TALUS_IO_API Result<Model> loadModel(const Source& source, const ModelFileDesc& desc = {},
                                     const ReadOptions& options = {});

/// Whether saveModel writes a file of this name: one that ends in .obj or .glb, in either case. The
/// error says why not.
TALUS_IO_API Result<> checkModelEnding(std::string_view path);

/// Writes one or more terrains to a file, as saveFile does, each as an object at its place in the
/// world. The file is right-handed with Y up, whatever their space.
///
/// It holds positions, normals, UVs, the tag, and a plain material for each name of a slot. Of the
/// layers, a .glb has only `twoSided` and `alphaCutoff`. Bytes of text that are not UTF-8 become
/// U+FFFD.
TALUS_IO_API Result<> saveModel(std::string_view path, std::span<const MeshTerrain> terrains,
                                const Tag& tag = {});

} // namespace talus::io
