#include "io/models/mesh_export_placed.h"

#include <talus/bake.h>

#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

#include <map>

namespace talus::io {
namespace {

/// Finds the corners that can share a vertex, by keeping a list of vertices for each position.
class VertexSharer {
public:
    explicit VertexSharer(std::size_t positions) : latest_(positions, none) {}

    void addCorner(PlacedMesh::Part& part, const PlacedMesh::Vertex& vertex) {
        std::uint32_t& latest = latest_[vertex.position];
        std::uint32_t index = latest;
        for (int tried = 0; index != none && tried < patience; ++tried, index = earlier_[index]) {
            if (part.vertices[index] == vertex) {
                part.corners.push_back(index);
                return;
            }
        }
        earlier_.push_back(latest);
        latest = static_cast<std::uint32_t>(part.vertices.size());
        part.vertices.push_back(vertex);
        part.corners.push_back(latest);
    }

    /// Gets ready for the next part.
    void forget(const PlacedMesh::Part& part) {
        for (const PlacedMesh::Vertex& vertex : part.vertices) {
            latest_[vertex.position] = none;
        }
        earlier_.clear();
    }

private:
    static constexpr std::uint32_t none = ~0U;
    /// Keeps the tip of a large fan from taking quadratic time. A vertex written twice is harmless.
    static constexpr int patience = 32;

    std::vector<std::uint32_t> latest_;  ///< By position.
    std::vector<std::uint32_t> earlier_; ///< By vertex: the one before it at its position.
};

std::vector<PlacedMesh::Part> partsOf(const TriangleMeshDesc& mesh, bool mirrored) {
    std::map<std::pair<std::uint32_t, bool>, std::vector<const Face*>> groups;
    for (const Face& face : mesh.faces) {
        groups[{face.slot, face.uvs.has_value()}].push_back(&face);
    }

    std::vector<PlacedMesh::Part> parts;
    VertexSharer sharer(mesh.positions.size());
    for (const auto& [kind, faces] : groups) {
        PlacedMesh::Part part{
            .slot = kind.first, .material = mesh.slotNames[kind.first], .hasUvs = kind.second};
        for (const Face* face : faces) {
            for (std::size_t corner = 0; corner < 3; ++corner) {
                const std::size_t i = mirrored ? 2 - corner : corner;
                const Vec2 uv = face->uvs ? (*face->uvs)[i] : Vec2(0);
                sharer.addCorner(part, {face->vertices[i], face->normals[i], uv});
            }
        }
        sharer.forget(part);
        parts.push_back(std::move(part));
    }
    return parts;
}

} // namespace

PlacedMesh place(const MeshTerrain& terrain) {
    const TriangleMesh& mesh = terrain.mesh();
    const glm::dmat4 matrix = exportMatrix(terrain);
    const glm::dmat3 linear(matrix);
    const glm::dmat3 normalMatrix = glm::transpose(glm::inverse(linear));

    PlacedMesh placed{.parts = partsOf(mesh.desc(), glm::determinant(linear) < 0)};
    for (const Vec3& position : mesh.desc().positions) {
        placed.positions.emplace_back(matrix * glm::dvec4(position, 1));
    }
    for (const Vec3& normal : mesh.normals()) {
        placed.normals.emplace_back(glm::normalize(normalMatrix * DVec3(normal)));
    }
    return placed;
}

} // namespace talus::io
