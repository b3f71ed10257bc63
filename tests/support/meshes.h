#pragma once

#include "support/fields.h"

#include <talus/mesh_terrain.h>

namespace talus::test {

/// A side of a cube, with its directions as an image on it has them.
struct CubeSide {
    DVec3 outwards, right, down;
};

/// In the order of the Axis that faces each.
inline const std::array<CubeSide, 6> cubeSides{{{{0, 1, 0}, {1, 0, 0}, {0, 0, 1}},
                                                {{0, -1, 0}, {-1, 0, 0}, {0, 0, 1}},
                                                {{0, 0, 1}, {1, 0, 0}, {0, -1, 0}},
                                                {{0, 0, -1}, {-1, 0, 0}, {0, -1, 0}},
                                                {{1, 0, 0}, {0, 0, -1}, {0, -1, 0}},
                                                {{-1, 0, 0}, {0, 0, 1}, {0, -1, 0}}}};

/// From -1 to 1, with hard edges, and a slot and a whole image for each side.
inline TriangleMeshDesc cube() {
    TriangleMeshDesc desc{
        .normalCount = 6, .tangentCount = 6, .slotNames = std::vector<std::string>(6)};
    forEachPlace({2, 4}, [&](IVec2 at) {
        desc.positions.emplace_back(2 * at.x - 1, at.y % 2 * 2 - 1, at.y / 2 * 2 - 1);
    });
    for (std::uint32_t index = 0; index < 6; ++index) {
        const CubeSide& side = cubeSides[index];
        for (const std::array<Vec2, 3>& uvs :
             {std::array<Vec2, 3>{{{0, 0}, {0, 1}, {1, 1}}}, {{{0, 0}, {1, 1}, {1, 0}}}}) {
            Face face{.normals = {index, index, index},
                      .tangents = {index, index, index},
                      .slot = index,
                      .uvs = uvs};
            for (std::size_t i = 0; i < 3; ++i) {
                const Vec3 place = side.outwards + (2.0 * uvs[i].x - 1) * side.right +
                                   (2.0 * uvs[i].y - 1) * side.down;
                face.vertices[i] = static_cast<std::uint32_t>(
                    std::ranges::find(desc.positions, place) - desc.positions.begin());
            }
            desc.faces.push_back(face);
        }
    }
    return desc;
}

/// A field's two triangles a cell, with soft edges and no UVs.
inline TriangleMesh meshOf(const Field& field) {
    TriangleMeshDesc desc{.tangentCount = 1};
    forEachPlace(field.size(),
                 [&](IVec2 sample) { desc.positions.emplace_back(field.vertex(sample)); });
    desc.normalCount = static_cast<std::uint32_t>(desc.positions.size());
    forEachPlace(field.size() - 1, [&](IVec2 cell) {
        const auto first = static_cast<std::uint32_t>(cell.y * field.size().x + cell.x);
        const std::uint32_t below = first + field.size().x;
        for (const std::array<std::uint32_t, 3>& corners :
             {std::array{first, below, below + 1}, {first, below + 1, first + 1}})
            desc.faces.push_back({corners, corners});
    });
    return unwrap(TriangleMesh::create(std::move(desc)));
}

} // namespace talus::test
