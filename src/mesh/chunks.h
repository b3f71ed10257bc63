#pragma once

#include "mesh/mesh_data.h"

namespace talus {

/// Faces that lie close together, and so are culled together.
struct MeshChunk {
    std::vector<std::uint32_t> faces; ///< In the mesh's order, which suits a vertex cache.
    Vec3 low{0};
    Vec3 high{0};
};

/// Halves the faces along their longest extent until each part has at most `mostFaces`.
std::vector<MeshChunk> splitIntoChunks(const TriangleMeshData& mesh, std::size_t mostFaces);

} // namespace talus
