#include "sample/shape.h"

#include "sample/noise.h"

#include <glm/matrix.hpp>

#include <cmath>

namespace talus::examples {
namespace {

/// Calls visit(pixel, shares) for the pixels in a triangle, with the shares of its corners.
template <class Visit>
void fillTriangle(const glm::mat3& corners, IVec2 size, const Visit& visit) {
    const Vec2 a(corners[0]);
    const Vec2 b(corners[1]);
    const Vec2 c(corners[2]);
    const glm::mat2 edges(b - a, c - a);
    if (std::abs(glm::determinant(edges)) < 1e-3f)
        return;
    const glm::mat2 toShares = glm::inverse(edges);
    const IVec2 first = glm::max(IVec2(glm::min(glm::min(a, b), c)), 0);
    const IVec2 last = glm::min(IVec2(glm::max(glm::max(a, b), c)), size - 1);
    for (int row = first.y; row <= last.y; ++row) {
        for (int column = first.x; column <= last.x; ++column) {
            const Vec2 shares = toShares * (Vec2(column, row) + 0.5f - a);
            if (shares.x >= 0 && shares.y >= 0 && shares.x + shares.y <= 1)
                visit(IVec2(column, row), Vec3(1 - shares.x - shares.y, shares));
        }
    }
}

} // namespace

std::uint32_t Shape::vertexAt(Vec3 point) {
    const Vec3 steps = point * 2000.0f;
    const auto [found, isNew] = vertices_.try_emplace(
        {std::lround(steps.x), std::lround(steps.y), std::lround(steps.z)}, desc_.normalCount);
    if (isNew) {
        desc_.positions.push_back(point);
        ++desc_.normalCount;
    }
    return found->second;
}

void Shape::addSheet(IVec2 cells, std::uint32_t slot, const PointAt& pointAt) {
    const auto uvAt = [&](IVec2 at) { return Vec2(at) / Vec2(cells); };
    const Grid<std::uint32_t> vertices =
        generate(cells + 1, {}, [&](IVec2 at) { return vertexAt(pointAt(uvAt(at))); });
    const auto addFace = [&](IVec2 a, IVec2 b, IVec2 c) {
        const std::array corners{vertices[a], vertices[b], vertices[c]};
        desc_.faces.push_back({.vertices = corners,
                               .normals = corners,
                               .slot = slot,
                               .uvs = {{uvAt(a), uvAt(b), uvAt(c)}}});
    };
    forEachPosition(cells, {}, [&](IVec2 at) {
        addFace(at, at + IVec2(0, 1), at + 1);
        addFace(at, at + 1, at + IVec2(1, 0));
    });
    while (desc_.slotNames.size() <= slot)
        desc_.slotNames.push_back("part " + std::to_string(desc_.slotNames.size()));
}

void Shape::addCard(Vec3 foot, Vec3 right, Vec3 up, std::uint32_t slot) {
    addSheet({1, 1}, slot, [&](Vec2 uv) { return foot + (uv.x - 0.5f) * right + (1 - uv.y) * up; });
}

Vec2 Shape::sideSize() const {
    Vec2 size(0);
    for (const Vec3& point : desc_.positions)
        size = glm::max(size, Vec2(2 * std::abs(point.x), point.y));
    return size;
}

Sketch Shape::sideView(std::span<const Sketch* const> slots, Vec2 size) const {
    constexpr float side = 256;
    Sketch view{IVec2(side)};
    Field nearest(view.size(), -INFINITY);
    for (const Face& face : desc_.faces) {
        const Sketch& sketch = *slots[face.slot];
        const std::array<Vec2, 3> uvs = face.uvs.value_or(std::array<Vec2, 3>{});
        glm::mat3 corners(0);
        for (int corner = 0; corner < 3; ++corner) {
            const Vec3 point = desc_.positions[face.vertices[corner]];
            corners[corner] = {side * Vec2(0.5f + point.x / size.x, 1 - point.y / size.y), point.z};
        }
        // A picture has one normal, so the play of light on its parts has to be in it.
        const float light = 0.55f + 0.9f * randomAt(IVec2(corners[0]) / 12, 74).x;
        fillTriangle(corners, view.size(), [&](IVec2 pixel, Vec3 shares) {
            const Vec2 uv = glm::mat3x2(uvs[0], uvs[1], uvs[2]) * shares;
            const Vec4& texel = sketch.clamped(IVec2(uv * Vec2(sketch.size())));
            if (const float z = (corners * shares).z; texel.a >= 0.5f && z > nearest[pixel]) {
                nearest[pixel] = z;
                // What shows through from the back lies in the shade of the rest.
                view[pixel] = {Vec3(texel) * light * std::clamp(0.8f + 2 * z / size.x, 0.45f, 1.1f),
                               1};
            }
        });
    }
    return view;
}

Result<FoliageMesh> Shape::finish(std::vector<MeshLayer> layers, float from, float rounding) const {
    const Result<TriangleMesh> mesh = TriangleMesh::create(desc_);
    TALUS_TRY(mesh);
    return FoliageMesh{*mesh, std::move(layers), from, rounding};
}

Result<std::vector<FoliageMesh>> allOf(std::initializer_list<Result<FoliageMesh>> meshes) {
    std::vector<FoliageMesh> all;
    for (const Result<FoliageMesh>& mesh : meshes) {
        TALUS_TRY(mesh);
        all.push_back(*mesh);
    }
    return all;
}

Vec3 bearing(float radians) {
    return {std::sin(radians), 0, std::cos(radians)};
}

} // namespace talus::examples
