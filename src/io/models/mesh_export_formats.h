#pragma once

// One function for each format that meshes are written in. Their errors do not name the file.

#include <talus/mesh_terrain.h>

namespace talus::io {

Result<std::string> encodeObj(std::span<const MeshTerrain> terrains, const Tag& tag);
Result<std::string> encodeGlb(std::span<const MeshTerrain> terrains, const Tag& tag);

} // namespace talus::io
