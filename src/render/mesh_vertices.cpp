#include "render/mesh_vertices.h"

#include <bit>

namespace talus {
namespace {

/// The Axis opposite to the normal's largest part. Ties go to Y, then X.
Axis cubeAxisFor(const DVec3& normal) {
    const DVec3 size = glm::abs(normal);
    if (size.y >= std::max(size.x, size.z))
        return normal.y >= 0 ? Axis::NegativeY : Axis::PositiveY;
    if (size.x >= size.z)
        return normal.x > 0 ? Axis::NegativeX : Axis::PositiveX;
    return normal.z > 0 ? Axis::NegativeZ : Axis::PositiveZ;
}

std::uint32_t traitsOf(const TriangleMeshData& mesh, const Face& face) {
    const auto corner = [&](std::size_t i) { return DVec3(mesh.desc.positions[face.vertices[i]]); };
    const Axis axis = cubeAxisFor(glm::cross(corner(1) - corner(0), corner(2) - corner(0)));
    const std::array<Vec2, 3> uvs = face.uvs.value_or(std::array<Vec2, 3>{});
    const DVec2 a = uvs[1] - uvs[0];
    const DVec2 b = uvs[2] - uvs[0];
    return face.slot | static_cast<std::uint32_t>(axis) << gpu::talusCubeAxisShift |
           (a.x * b.y < a.y * b.x ? gpu::talusClockwiseUvs : 0);
}

std::size_t hashOf(const gpu::TalusMeshVertex& vertex) {
    std::uint64_t hash = 0;
    for (int i = 0; i < 4; ++i)
        hash = (std::rotl(hash, 23) ^ vertex.place[i] ^ std::uint64_t{vertex.surface[i]} << 32U) *
               0x9E3779B97F4A7C15U;
    return static_cast<std::size_t>(hash >> 32U);
}

} // namespace

MeshVertices weldCorners(const TriangleMeshData& mesh, std::span<const std::uint32_t> faces) {
    MeshVertices result;
    result.indices.reserve(3 * faces.size());
    std::vector<std::uint32_t> table(std::bit_ceil(4 * faces.size())); // A vertex's index, plus 1.
    const auto indexOf = [&](const gpu::TalusMeshVertex& vertex) {
        for (std::size_t probe = hashOf(vertex);; ++probe) {
            std::uint32_t& entry = table[probe & (table.size() - 1)];
            if (entry == 0) {
                result.vertices.push_back(vertex);
                entry = static_cast<std::uint32_t>(result.vertices.size());
            }
            const gpu::TalusMeshVertex& known = result.vertices[entry - 1];
            if (known.place == vertex.place && known.surface == vertex.surface)
                return entry - 1;
        }
    };

    for (const std::uint32_t index : faces) {
        const Face& face = mesh.desc.faces[index];
        const std::uint32_t traits = traitsOf(mesh, face);
        for (std::size_t i = 0; i < 3; ++i)
            result.indices.push_back(indexOf({
                .place = {std::bit_cast<glm::uvec3>(mesh.desc.positions[face.vertices[i]]), traits},
                .surface = {std::bit_cast<glm::uvec2>(face.uvs ? (*face.uvs)[i] : Vec2(0)),
                            packDirection(mesh.normals[face.normals[i]], 16),
                            packDirection(mesh.tangents[face.tangents[i]], 16)},
            }));
    }
    return result;
}

Result<> sendMesh(const MeshVertices& mesh, GpuStore& store, RangePool::Range& vertices,
                  RangePool::Range& indices) {
    store.uploader.spend(std::span(mesh.vertices).size_bytes() +
                         std::span(mesh.indices).size_bytes());
    const auto keep = [](Result<RangePool::Range> stored, RangePool::Range& range) -> Result<> {
        TALUS_TRY(stored);
        range = *std::move(stored);
        return {};
    };
    if (vertices.count() == 0)
        TALUS_TRY(keep(store.vertices.store(mesh.vertices), vertices));
    return keep(store.indices.store(mesh.indices), indices);
}

} // namespace talus
