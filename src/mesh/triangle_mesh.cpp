#include "base/maths.h"
#include "base/services.h"
#include "mesh/mesh_data.h"

#include <tuple>

namespace talus {
namespace {

constexpr std::size_t slotLimit = 65535;
constexpr float farthestPosition = 1e12f;

Result<> checkFace(const TriangleMeshDesc& desc, std::size_t index) {
    const Face& face = desc.faces[index];
    const std::tuple<std::string_view, std::uint32_t, std::size_t> uses[] = {
        {"vertex", std::ranges::max(face.vertices), desc.positions.size()},
        {"normal", std::ranges::max(face.normals), desc.normalCount},
        {"tangent", std::ranges::max(face.tangents), desc.tangentCount},
        {"slot", face.slot, desc.slotNames.size()},
    };
    for (const auto& [name, used, count] : uses)
        if (used >= count)
            return invalid("face ", index, " names ", name, " ", used, ", but the mesh has ", count,
                           ", counted from 0");
    if (face.uvs && !std::ranges::all_of(*face.uvs, [](const Vec2& uv) { return isFinite(uv); }))
        return invalid("face ", index, " has a UV that is not finite");
    return {};
}

Result<> check(const TriangleMeshDesc& desc) {
    if (desc.faces.empty())
        return invalid("a triangle mesh needs at least one face");
    if (desc.faces.size() > faceLimit ||
        std::max(desc.normalCount, desc.tangentCount) > 3 * faceLimit)
        return overLimit("a triangle mesh holds at most ", faceLimit,
                         " faces, and three times as many normals and tangents");
    if (!isFinite(desc.origin))
        return invalid("a triangle mesh's origin must be finite");
    if (desc.slotNames.size() > slotLimit)
        return overLimit("a triangle mesh holds at most ", slotLimit, " slots");
    for (std::size_t index = 0; index < desc.positions.size(); ++index)
        if (!glm::all(glm::lessThanEqual(glm::abs(desc.positions[index]), Vec3(farthestPosition))))
            return invalid("the position of vertex ", index, " is not finite, or is past ",
                           farthestPosition, " m");
    for (std::size_t index = 0; index < desc.faces.size(); ++index)
        TALUS_TRY(checkFace(desc, index));
    return {};
}

Vec3 unitOr(const DVec3& vector, const Vec3& fallback) {
    const double length = glm::length(vector);
    return length > 0 ? Vec3(vector / length) : fallback;
}

void addFace(TriangleMeshData& mesh, const Face& face) {
    const auto corner = [&](std::size_t i) { return DVec3(mesh.desc.positions[face.vertices[i]]); };
    const DVec3 first = corner(1) - corner(0);
    const DVec3 second = corner(2) - corner(0);
    const Vec3 normal = unitOr(glm::cross(first, second), Vec3(0));

    Vec3 tangent(0);
    if (face.uvs && normal != Vec3(0)) {
        const DVec2 a = DVec2((*face.uvs)[1]) - DVec2((*face.uvs)[0]);
        const DVec2 b = DVec2((*face.uvs)[2]) - DVec2((*face.uvs)[0]);
        tangent = unitOr((first * b.y - second * a.y) * glm::sign(a.x * b.y - a.y * b.x), Vec3(0));
    }
    for (std::size_t i = 0; i < 3; ++i) {
        // A face counts once, however many of its corners name the same one.
        if (std::ranges::find(face.normals, face.normals[i]) == face.normals.begin() + i)
            mesh.normals[face.normals[i]] += normal;
        if (std::ranges::find(face.tangents, face.tangents[i]) == face.tangents.begin() + i)
            mesh.tangents[face.tangents[i]] += tangent;
        mesh.low = glm::min(mesh.low, Vec3(corner(i)));
        mesh.high = glm::max(mesh.high, Vec3(corner(i)));
    }
    if (!face.uvs)
        mesh.slotHasUvs[face.slot] = false;
}

} // namespace

Result<TriangleMesh> TriangleMesh::create(TriangleMeshDesc desc, const Hooks& hooks) {
    constexpr std::string_view task = "Computing normals";
    TALUS_TRY(check(desc));
    TALUS_TRY(reportProgress(hooks, task, 0));
    auto mesh = std::make_shared<TriangleMeshData>();
    mesh->desc = std::move(desc);
    mesh->normals.resize(mesh->desc.normalCount, Vec3(0));
    mesh->tangents.resize(mesh->desc.tangentCount, Vec3(0));
    mesh->slotHasUvs.resize(mesh->desc.slotNames.size(), true);
    mesh->low = mesh->high = mesh->desc.positions[mesh->desc.faces[0].vertices[0]];
    for (const Face& face : mesh->desc.faces)
        addFace(*mesh, face);
    for (Vec3& normal : mesh->normals)
        normal = unitOr(normal, {0, 1, 0});
    for (Vec3& tangent : mesh->tangents)
        tangent = unitOr(tangent, {1, 0, 0});
    TALUS_TRY(reportProgress(hooks, task, 1));
    return Internals::wrap<TriangleMesh>(std::move(mesh));
}

const TriangleMeshDesc& TriangleMesh::desc() const {
    return data_->desc;
}

std::span<const Vec3> TriangleMesh::normals() const {
    return data_->normals;
}

std::span<const Vec3> TriangleMesh::tangents() const {
    return data_->tangents;
}

} // namespace talus
