#include "render/resident_mesh.h"

#include "lod/viewpoint.h"
#include "render/mesh_vertices.h"

namespace talus {
namespace {

/// Small enough for culling to pay, and large enough that draws do not.
constexpr std::size_t facesPerChunk = 8192;

bool touches(const Frustum& frustum, const DVec3& low, const DVec3& high, Frustum::Planes& planes) {
    return frustum.touches((low + high) / 2.0, (high - low) / 2.0, planes);
}

} // namespace

ResidentMesh::ResidentMesh(const TriangleMesh& mesh) : mesh_(mesh) {
    for (MeshChunk& chunk : splitIntoChunks(dataOf(mesh), facesPerChunk))
        parts_.push_back({std::move(chunk)});
}

std::optional<std::uint32_t> ResidentMesh::featuresOfUsers(bool mirrored) const {
    std::optional<std::uint32_t> features;
    for (const User& user : users)
        if (user.placement->mirrors() == mirrored)
            features = features.value_or(0) | user.features;
    return features;
}

void ResidentMesh::cull(const View& view, const DVec3& origin) {
    for (Part& part : parts_)
        for (std::vector<const User*>& seenBy : part.seenBy)
            seenBy.clear();

    const bool viewMirrors = mirrors(view.camera);
    for (const User& user : users) {
        const Frustum frustum(view, user.placement->matrix(origin));
        Frustum::Planes crossed = Frustum::allPlanes;
        if (!touches(frustum, dataOf(mesh_).low, dataOf(mesh_).high, crossed))
            continue;
        const std::size_t winding = viewMirrors != user.placement->mirrors() ? 1 : 0;
        for (Part& part : parts_)
            if (Frustum::Planes planes = crossed;
                touches(frustum, part.chunk.low, part.chunk.high, planes))
                part.seenBy[winding].push_back(&user);
    }
}

void ResidentMesh::draw(GpuStore& store, const View& view, const DVec3& origin,
                        std::vector<Draw>& draws, std::vector<glm::ivec4>& instances,
                        MissingChunks& missing) {
    cull(view, origin);
    for (Part& part : parts_) {
        if (part.seenBy[0].empty() && part.seenBy[1].empty())
            continue;
        if (part.indices.count() == 0 &&
            store.uploader.affordable(part.chunk.faces.size() * typicalFaceBytes) > 0)
            missing.failure.note(sendMesh(weldCorners(dataOf(mesh_), part.chunk.faces), store,
                                          part.vertices, part.indices));
        if (part.indices.count() == 0) {
            ++missing.count;
            continue;
        }
        for (const bool clockwise : {false, true}) {
            Draw draw{.shading = {.program = Program::Mesh, .clockwise = clockwise},
                      .firstIndex = static_cast<std::uint32_t>(part.indices.first()),
                      .indexCount = static_cast<std::uint32_t>(part.indices.count()),
                      .firstVertex = part.vertices.first(),
                      .firstInstance = static_cast<std::uint32_t>(instances.size())};
            for (const User* user : part.seenBy[clockwise ? 1 : 0]) {
                instances.emplace_back(user->record, 0, 0, 0);
                draw.shading.variant |= user->features;
                ++draw.instanceCount;
            }
            if (draw.instanceCount > 0)
                draws.push_back(draw);
        }
    }
}

} // namespace talus
