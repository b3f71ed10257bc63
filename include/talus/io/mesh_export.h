#pragma once

#include <talus/io/file.h>
#include <talus/mesh_terrain.h>

namespace talus::io {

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
