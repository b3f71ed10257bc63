#include "render/foliage/plant_shape.h"

#include "render/mesh_vertices.h"

#include <bit>
#include <numeric>

namespace talus {
namespace {

constexpr std::size_t facesPerBatch = 1024;
constexpr std::size_t mostCopies = 64;

MeshVertices repeated(const MeshVertices& one, const Vec3& origin, int copies) {
    MeshVertices all;
    for (std::uint32_t copy = 0; copy < static_cast<std::uint32_t>(copies); ++copy) {
        for (const std::uint32_t index : one.indices)
            all.indices.push_back(index + static_cast<std::uint32_t>(all.vertices.size()));
        for (const auto& [place, surface] : one.vertices) {
            const Vec3 position = std::bit_cast<Vec3>(glm::uvec3(place)) + origin;
            const std::uint32_t traits = place.w | copy << gpu::talusCopyShift;
            all.vertices.push_back({{std::bit_cast<glm::uvec3>(position), traits}, surface});
        }
    }
    return all;
}

} // namespace

PlantShape::PlantShape(const TriangleMesh& mesh)
    : mesh_(mesh),
      copies_(static_cast<int>(
          std::clamp<std::size_t>(facesPerBatch / mesh.desc().faces.size(), 1, mostCopies))) {
    const Vec3 origin(mesh.desc().origin);
    const Vec3 high = dataOf(mesh).high + origin;
    const Vec3 farthest = glm::max(glm::abs(dataOf(mesh).low + origin), glm::abs(high));
    radius_ = glm::length(farthest);
    // Shaders divide by these.
    halfWidth_ = std::max({farthest.x, farthest.z, radius_ / 100});
    height_ = std::max(high.y, radius_ / 100);
}

Result<> PlantShape::send(GpuStore& store) {
    const std::size_t faceCount = mesh_.desc().faces.size();
    if (isSent() || store.uploader.affordable(faceCount * static_cast<std::size_t>(copies_) *
                                              typicalFaceBytes) == 0)
        return {};
    std::vector<std::uint32_t> faces(faceCount);
    std::iota(faces.begin(), faces.end(), 0U);
    return sendMesh(repeated(weldCorners(dataOf(mesh_), faces), mesh_.desc().origin, copies_),
                    store, vertices_, indices_);
}

std::shared_ptr<PlantShape> PlantShapes::of(const TriangleMesh& mesh) {
    std::erase_if(shapes_, [](const auto& it) { return it.expired(); });
    for (const std::weak_ptr<PlantShape>& known : shapes_)
        if (std::shared_ptr<PlantShape> shape = known.lock(); shape->mesh() == mesh)
            return shape;
    auto shape = std::make_shared<PlantShape>(mesh);
    shapes_.push_back(shape);
    return shape;
}

} // namespace talus
