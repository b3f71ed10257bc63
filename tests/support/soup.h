#pragma once

// Terrains of both kinds beside plain lists of their triangles, to search by brute force.

#include "support/meshes.h"
#include "support/placements.h"

namespace talus::test {

inline DVec3 upOf(const TerrainDesc& setting) {
    return alongAxesOf(setting.space, {0, 1, 0});
}

inline int upAxisOf(const TerrainDesc& setting) {
    return upOf(setting).y == 1 ? 1 : 2;
}

/// Plain, turned, tilted, stretched, mirrored and remote, in every space.
inline const std::array<TerrainDesc, 5> settings{{
    {},
    {Space::RightHandedYUp, {{1e7, -2e6, -1e7}, turned(37, {0, 1, 0}), {2, 0.5, -0.7}}},
    {Space::LeftHandedYUp, {{10, -3, 7}, turned(25, {1, 0.2, 0.5}), {0.6, 1.5, 3}}},
    {Space::RightHandedZUp, {{-1e7, 1e7, 300}, turned(110, {1, 2, 3}), {-1.5, 1, 0.8}}},
    {Space::LeftHandedZUp, {{5, 6, 7}, turned(-70, {0, 0, 1}), {1, 2, -0.5}}},
}};

inline DVec3 anyDirection(Dice& dice) {
    return glm::normalize(DVec3{dice(-1, 1), dice(-1, 1), dice(-1, 1)});
}

/// A triangle in the world.
struct Facet {
    DVec3 a, b, c;
    DVec3 normal;
    FaceId face;

    /// Along a unit direction, and negative behind the origin. NaN if the line misses.
    double crossing(const DVec3& origin, const DVec3& direction) const {
        const DVec3 hit = glm::inverse(glm::dmat3(b - a, c - a, -direction)) * (origin - a);
        return hit.x >= 0 && hit.y >= 0 && hit.x + hit.y <= 1 ? hit.z : NAN;
    }

    double gapTo(const DVec3& point) const {
        double gap = std::abs(crossing(point, normal));
        for (const auto& [from, to] : {std::pair(a, b), {b, c}, {c, a}}) {
            const DVec3 edge = to - from;
            const double share = glm::dot(point - from, edge) / glm::dot(edge, edge);
            gap = std::fmin(gap, glm::length(point - from - edge * std::clamp(share, 0.0, 1.0)));
        }
        return gap;
    }
};

struct Soup {
    TerrainDesc setting;
    std::vector<Facet> facets{};

    void add(const DVec3& a, const DVec3& b, const DVec3& c, const FaceId& face) {
        facets.push_back({placed(setting, a), placed(setting, b), placed(setting, c),
                          placedNormal(setting, glm::cross(b - a, c - a)), face});
    }

    const Facet& anyFacet(Dice& dice) const {
        return facets[static_cast<std::size_t>(dice(0, static_cast<double>(facets.size()) - 0.5))];
    }
    DVec3 anyPoint(Dice& dice) const {
        const Facet& facet = anyFacet(dice);
        const double towardsB = dice(0, 1);
        const DVec3 onEdge = glm::mix(facet.a, facet.b, towardsB);
        return glm::mix(onEdge, facet.c, dice(0, 1));
    }
    DVec3 anyPointNear(Dice& dice, double reach) const {
        const DVec3 offset{dice(-reach, reach), dice(-reach, reach), dice(-reach, reach)};
        return anyPoint(dice) + offset;
    }
};

/// Rough ground of an odd size, with scattered holes and one large one.
inline std::pair<Terrain, Soup> holedTerrain(const TerrainDesc& setting, IVec2 size = {37, 22}) {
    const Field field(size, [](int x, int y) { return hills(x, y) + 2 * noise(y, x); }, {1.5, 1});
    Terrain terrain = field.terrain(setting);
    Soup soup{setting};
    forEachPlace(size - 1, [&](IVec2 cell) {
        const auto vertex = [&](int x, int y) { return field.vertex(cell + IVec2(x, y)); };
        if (noise(cell.x, cell.y, 7) > 0.9 || (cell.x >= 7 && cell.x < 18 && cell.y >= 6)) {
            unwrap(terrain.cutHoles({cell, IVec2(1)}));
            return;
        }
        soup.add(vertex(0, 0), vertex(1, 1), vertex(1, 0), {.cell = cell, .index = 0});
        soup.add(vertex(0, 0), vertex(0, 1), vertex(1, 1), {.cell = cell, .index = 1});
    });
    return {terrain, soup};
}

inline std::pair<MeshTerrain, Soup> placedMesh(const TerrainDesc& setting,
                                               const TriangleMeshDesc& desc) {
    Soup soup{setting};
    for (std::uint32_t index = 0; index < desc.faces.size(); ++index) {
        const Face& face = desc.faces[index];
        const auto corner = [&](std::size_t i) {
            return desc.origin + DVec3(desc.positions[face.vertices[i]]);
        };
        soup.add(corner(0), corner(1), corner(2),
                 {.terrain = {TerrainKind::Mesh, 0}, .index = index, .slot = face.slot});
    }
    return {unwrap(MeshTerrain::create(unwrap(TriangleMesh::create(desc)),
                                       {.space = setting.space, .transform = setting.transform})),
            soup};
}

/// Loose faces of many sizes that run through each other, in three slots.
inline TriangleMeshDesc shards(std::uint32_t count) {
    TriangleMeshDesc desc{.normalCount = 1,
                          .tangentCount = 1,
                          .slotNames = {"a", "b", "c"},
                          .origin = {300, -20, 50}};
    Dice dice;
    for (std::uint32_t i = 0; i < count; ++i) {
        const DVec3 centre{dice(-20, 20), dice(-8, 8), dice(-20, 20)};
        for (int corner = 0; corner < 3; ++corner)
            desc.positions.emplace_back(centre + anyDirection(dice) * (i % 50 == 0 ? 15.0 : 2.0));
        desc.faces.push_back({.vertices = {3 * i, 3 * i + 1, 3 * i + 2}, .slot = i % 3});
    }
    return desc;
}

/// Calls check(set, soup) for a height map and a mesh in each setting.
template <class Check>
void forEachSoup(const Check& check) {
    for (std::size_t i = 0; i < settings.size(); ++i) {
        SCOPED_TRACE("setting " + std::to_string(i));
        std::apply(check, holedTerrain(settings[i]));
        SCOPED_TRACE("as a mesh");
        std::apply(check, placedMesh(settings[i], shards(501)));
    }
}

} // namespace talus::test
