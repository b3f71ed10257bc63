#include "mesh/chunks.h"

#include "base/maths.h"

namespace talus {
namespace {

struct PlacedFace {
    Vec3 place; ///< The sum of its corners.
    std::uint32_t index;
};

MeshChunk chunkOf(const TriangleMeshData& mesh, std::span<const PlacedFace> faces) {
    MeshChunk chunk{.low = mesh.high, .high = mesh.low};
    chunk.faces.reserve(faces.size());
    for (const PlacedFace& face : faces) {
        chunk.faces.push_back(face.index);
        for (const std::uint32_t vertex : mesh.desc.faces[face.index].vertices) {
            chunk.low = glm::min(chunk.low, mesh.desc.positions[vertex]);
            chunk.high = glm::max(chunk.high, mesh.desc.positions[vertex]);
        }
    }
    std::ranges::sort(chunk.faces);
    return chunk;
}

void split(const TriangleMeshData& mesh, std::span<PlacedFace> faces, std::size_t mostFaces,
           std::vector<MeshChunk>& chunks) {
    if (faces.size() <= mostFaces) {
        chunks.push_back(chunkOf(mesh, faces));
        return;
    }
    Vec3 low = faces[0].place;
    Vec3 high = low;
    for (const PlacedFace& face : faces) {
        low = glm::min(low, face.place);
        high = glm::max(high, face.place);
    }
    const int axis = largestAxis(high - low);
    const std::size_t half = faces.size() / 2;
    std::ranges::nth_element(faces, faces.subspan(half).begin(), {},
                             [axis](const PlacedFace& face) { return face.place[axis]; });
    split(mesh, faces.first(half), mostFaces, chunks);
    split(mesh, faces.subspan(half), mostFaces, chunks);
}

} // namespace

std::vector<MeshChunk> splitIntoChunks(const TriangleMeshData& mesh, std::size_t mostFaces) {
    const std::vector<Vec3>& positions = mesh.desc.positions;
    std::vector<PlacedFace> faces;
    faces.reserve(mesh.desc.faces.size());
    for (const Face& face : mesh.desc.faces) {
        const auto& [a, b, c] = face.vertices;
        faces.push_back(
            {positions[a] + positions[b] + positions[c], static_cast<std::uint32_t>(faces.size())});
    }
    std::vector<MeshChunk> chunks;
    split(mesh, faces, mostFaces, chunks);
    return chunks;
}

} // namespace talus
