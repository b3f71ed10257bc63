// A cave: rings of rock that rise out of a hillside as a collar, and then turn into it as a tunnel.

#include "sample/ground_cover.h"
#include "sample/noise.h"
#include "sample/sample.h"

#include <talus/query.h>

#include <glm/geometric.hpp>

#include <array>
#include <cmath>
#include <numbers>

namespace talus::examples {
namespace {

constexpr double holeRadius = 9;
constexpr std::uint32_t ringVertices = 48;

/// Metres.
struct Ring {
    double radius;
    double lift;  ///< Above the ground.
    double depth; ///< Into the hill.
};

// The collar starts under the ground, so that it hides the hole's rim at any level of detail.
constexpr std::array<Ring, 14> rings{{{18, -3, 0},
                                      {15, 0.4, 0},
                                      {12.5, 1.6, 0},
                                      {10, 2.6, 0},
                                      {7.5, 2.8, 0},
                                      {6, 2, 0},
                                      {5.4, 0.8, 1},
                                      {5.2, 0, 3},
                                      {5.4, 0, 6},
                                      {5, -0.3, 10},
                                      {5.6, -0.8, 15},
                                      {5, -1.6, 21},
                                      {3.6, -2.6, 27},
                                      {0, -3.5, 32}}};

double heightAt(const Terrain& terrain, const DVec2& place) {
    return groundAt(terrain, {place.x, 0, place.y}).position.y;
}

struct Site {
    DVec2 place{0};
    DVec2 rise{0}; ///< Per metre.
};

/// The place in a window that is most like an even slope of 40 degrees.
Site findSite(const Terrain& terrain) {
    constexpr double reach = 16;
    const DVec2 corner(-1500, 500);
    Site best;
    double least = HUGE_VAL;
    for (int index = 0; index < 40 * 40; ++index) {
        const DVec2 place = corner + 8.0 * DVec2(index % 40, index / 40);
        const auto above = [&](const DVec2& step) {
            return heightAt(terrain, place + step) - heightAt(terrain, place);
        };
        const DVec2 ahead(above({reach, 0}), above({0, reach}));
        const DVec2 behind(above({-reach, 0}), above({0, -reach}));
        const DVec2 rise = (ahead - behind) / (2 * reach);
        const double flaw = std::abs(glm::length(rise) - 0.84) +
                            glm::length(ahead + behind) / reach +
                            std::abs(above(2 * reach * rise) / reach - 1.4);
        if (flaw < least) {
            least = flaw;
            best = {place, rise};
        }
    }
    return best;
}

/// Around the origin, which is to lie at the site and at height 0.
TriangleMeshDesc shapeCave(const Terrain& terrain, const Site& site) {
    TriangleMeshDesc desc{.tangentCount = 1, .slots = std::vector<std::string>(rings.size() - 1)};
    for (const Ring& ring : rings) {
        for (std::uint32_t step = 0; step < ringVertices; ++step) {
            const double angle = 2 * std::numbers::pi * step / ringVertices;
            const DVec2 around = ring.radius * DVec2(std::cos(angle), std::sin(angle));
            const DVec2 flat = around + ring.depth * glm::normalize(site.rise);
            const DVec2 rough =
                noiseVector(Vec2(flat + ring.depth) * 0.35f, 7) + 0.5f * noiseVector(Vec2(flat), 8);
            const DVec2 moved = flat + around * (0.14 * rough.x);
            desc.positions.emplace_back(moved.x,
                                        heightAt(terrain, site.place + around) + ring.lift +
                                            rough.y * ring.radius / 10,
                                        moved.y);
        }
    }
    desc.normalCount = static_cast<std::uint32_t>(desc.positions.size());
    for (std::uint32_t outer = 0; outer + ringVertices < desc.normalCount; ++outer) {
        const std::uint32_t ring = outer / ringVertices;
        const std::uint32_t next = ring * ringVertices + (outer + 1) % ringVertices;
        for (const std::array<std::uint32_t, 3>& corners :
             {std::array{outer, outer + ringVertices, next},
              {next, outer + ringVertices, next + ringVertices}})
            desc.faces.push_back({.vertices = corners, .normals = corners, .slot = ring});
    }
    return desc;
}

} // namespace

Result<MeshTerrain> digCave(Terrain& sample) {
    const Site site = findSite(sample);
    const Result<TriangleMesh> mesh = TriangleMesh::create(shapeCave(sample, site));
    if (!mesh)
        return mesh.error();

    // Nothing shuts out the sky, so each ring has a slot of its own and is darker than the last.
    MeshTerrainDesc desc{.transform = {.position = {site.place.x, 0, site.place.y}}};
    for (std::size_t ring = 0; ring + 1 < rings.size(); ++ring) {
        MeshLayer& layer =
            desc.layers.emplace_back(MeshLayer{sample.layer(0).material, sample.layer(0).tiling});
        layer.material.tint *=
            static_cast<float>(std::exp(-rings[ring + 1].depth / 6)) / GroundCover::headroom;
    }

    const DVec2 spacing = sample.heightMap().spacing();
    const DVec2 middle = site.place / spacing + DVec2(sample.heightMap().samples() - 1) / 2.0;
    const int reach = static_cast<int>(holeRadius / spacing.x) + 1;
    for (int row = -reach; row <= reach; ++row)
        for (int column = -reach; column <= reach; ++column)
            if (const IVec2 cell = IVec2(middle) + IVec2(column, row);
                glm::length((DVec2(cell) + 0.5 - middle) * spacing) < holeRadius)
                TALUS_TRY(sample.setHole({cell, IVec2(1)}));
    return MeshTerrain::create(*mesh, desc);
}

} // namespace talus::examples
