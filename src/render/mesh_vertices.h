#pragma once

#include "mesh/mesh_data.h"
#include "render/records.h"

namespace talus {

struct MeshVertices {
    std::vector<gpu::TalusMeshVertex> vertices;
    std::vector<std::uint32_t> indices;
};

/// Some faces as a GPU takes them: corners that agree in everything become one vertex.
MeshVertices weldCorners(const TriangleMeshData& mesh, std::span<const std::uint32_t> faces);

} // namespace talus
