#pragma once

#include "mesh/mesh_data.h"
#include "render/gpu_store.h"

namespace talus {

/// What a face takes if it shares its vertices, as most do.
inline constexpr std::size_t typicalFaceBytes =
    3 * sizeof(std::uint32_t) + sizeof(gpu::TalusMeshVertex);

struct MeshVertices {
    std::vector<gpu::TalusMeshVertex> vertices;
    std::vector<std::uint32_t> indices;
};

/// A unit vector as a point on an unfolded octahedron, in two signed numbers of so many bits
/// (Cigolle and others, "A Survey of Efficient Representations for Independent Unit Vectors",
/// 2014).
inline std::uint32_t packDirection(Vec3 direction, unsigned bits) {
    direction /= std::abs(direction.x) + std::abs(direction.y) + std::abs(direction.z);
    const std::uint32_t mask = (1U << bits) - 1;
    const auto part = [&](float own, float other) {
        const float unfolded = direction.z >= 0 ? own : std::copysign(1 - std::abs(other), own);
        const float steps = unfolded * static_cast<float>(mask >> 1U);
        return static_cast<std::uint32_t>(static_cast<int>(steps + std::copysign(0.5f, steps))) &
               mask;
    };
    return part(direction.x, direction.y) | part(direction.y, direction.x) << bits;
}

/// Some faces as a GPU takes them: corners that agree in everything become one vertex.
MeshVertices weldCorners(const TriangleMeshData& mesh, std::span<const std::uint32_t> faces);

/// Gives both their ranges. After a failure the vertices may have theirs, and are not sent again.
Result<> sendMesh(const MeshVertices& mesh, GpuStore& store, RangePool::Range& vertices,
                  RangePool::Range& indices);

} // namespace talus
