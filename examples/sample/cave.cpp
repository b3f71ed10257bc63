// A cave: a crag that juts out of a hillside, less a tunnel that winds into the hill.

#include "sample/cave.h"

#include "sample/ground_cover.h"
#include "sample/noise.h"
#include "sample/sample.h"
#include "sample/surface_net.h"

#include <talus/query.h>

#include <glm/geometric.hpp>

#include <cmath>

namespace talus::examples {
namespace {

// The cave's own space has its origin on the ground at the mouth, and +Z leads into the hill.
constexpr Vec3 boxCorner{-28, -6, -14};
constexpr Vec3 boxSize{56, 32, 64};

/// Nothing shuts out the sky, so the tunnel has so many slots, each darker than the last.
constexpr int shades = 16;
constexpr float shadeLength = 2;

/// About the metres from the tunnel's wall, and negative in it.
float fromTunnel(Vec3 point) {
    const float inwards = std::max(point.z, 0.0f);
    const float width = 5.2f + 0.9f * std::sin(0.3f * inwards + 1.5f) - 0.03f * inwards;
    const Vec3 fromAxis(point.x - 0.006f * inwards * inwards + 0.22f * point.y,
                        0.75f * (point.y - 1.2f), std::max(point.z - 40, 0.0f));
    return std::max(glm::length(fromAxis) - width, -2 * point.y);
}

/// The same for the crag: a rounded block, which leans back and is highest over the tunnel.
float fromCrag(Vec3 point) {
    const Vec3 outside(std::abs(point.x) - 11 + 0.35f * point.y,
                       point.y - 6 - 0.16f * point.z + 0.1f * point.x,
                       std::abs(point.z - 20) - 13 + 0.1f * point.y + 0.012f * point.x * point.x);
    return glm::length(glm::max(outside, 0.0f)) - 6.5f;
}

/// Metres by which the rock is worn back: tilted beds that have cracked into blocks.
float wear(Vec3 point) {
    const auto jutting = [](const VoronoiCell& block) {
        return (0.15f + block.random.x + 0.6f * block.offset.y) * ramp(0, 0.15f, block.edge);
    };
    const Vec2 inBeds(point.x + 0.6f * point.z, 1.8f * point.y + 0.4f * point.x - 0.5f * point.z);
    return 1.5f + 0.9f * solidNoise(point / 9.0f, 7) + 0.15f * solidNoise(point / 2.0f, 10) -
           2.1f * jutting(voronoi(inBeds / Vec2(7, 11), 5)) -
           0.7f * jutting(voronoi(inBeds / 3.3f, 6));
}

class Hillside {
public:
    explicit Hillside(const Terrain& terrain) {
        const auto heightAt = [&](const DVec3& point) {
            return groundAt(terrain, point).position.y;
        };
        origin_ = {caveMouth.x, 0, caveMouth.y};
        origin_.y = heightAt(origin_);
        const auto rise = [&](const DVec3& step) {
            return heightAt(origin_ + step) - heightAt(origin_ - step);
        };
        inwards_ = glm::normalize(DVec3(rise({24, 0, 0}), 0, rise({0, 0, 24})));
        heights_ = tabulate(64, {}, [&](Vec2 place) {
            const Vec3 point = boxCorner + boxSize * Vec3(place.x, 0, place.y);
            return static_cast<float>(heightAt(origin_ + turned(point)) - origin_.y);
        });
    }

    const DVec3& origin() const { return origin_; }

    /// From the cave's axes to the world's.
    DVec3 turned(const DVec3& point) const {
        return point.x * DVec3(inwards_.z, 0, -inwards_.x) + DVec3(0, point.y, 0) +
               point.z * inwards_;
    }

    float heightAt(Vec3 point) const {
        const Vec3 place = (point - boxCorner) / boxSize;
        return heights_.sample({place.x, place.z});
    }

    /// The mesh has ground of its own to fill the hole. That dives under the terrain all round.
    float fromRock(Vec3 point) const {
        const float sunk = 0.1f + 4 * ramp(10, 26, std::hypot(point.x, point.z - 3));
        const float ground = point.y - heightAt(point) + sunk;
        float crag = fromCrag(point);
        float tunnel = fromTunnel(point);
        if (std::abs(crag) < 3.5f || std::abs(tunnel) < 3.5f) {
            const float worn = wear(point);
            crag += worn;
            tunnel -= worn * (0.1f + 0.45f * ramp(0, 2, point.y));
        }
        return std::max(std::min(ground, crag), -tunnel);
    }

private:
    DVec3 origin_{0};
    DVec3 inwards_{0};
    Field heights_{IVec2(0)};
};

TriangleMeshDesc shapeCave(const Hillside& hillside, float detail) {
    TriangleMeshDesc desc = surfaceNet([&](Vec3 point) { return hillside.fromRock(point); },
                                       boxCorner, glm::ivec3(boxSize / detail), detail);
    desc.slotNames.clear();
    for (int shade = 0; shade < shades; ++shade)
        desc.slotNames.push_back("shade " + std::to_string(shade));
    for (Face& face : desc.faces) {
        const Vec3 point = desc.positions[face.vertices[0]];
        const float depth = (point.z - 1) * ramp(3, 1.5f, fromTunnel(point));
        face.slot = std::clamp(static_cast<int>(depth / shadeLength), 0, shades - 1);
    }
    for (Vec3& position : desc.positions)
        position = hillside.turned(position);
    return desc;
}

/// Opens the cells in which the ground would block the tunnel.
Result<> cutHole(Terrain& terrain, const Hillside& hillside) {
    for (int z = 0; z < 40; ++z) {
        for (int x = -12; x <= 16; ++x) {
            Vec3 point(x, 0, z);
            point.y = hillside.heightAt(point);
            if (point.y > 0.8f && fromTunnel(point) < 1.5f) {
                const DVec3 grid = terrain.toGrid(hillside.origin() + hillside.turned(point));
                TALUS_TRY(terrain.cutHoles({IVec2(grid.x, grid.z), IVec2(1)}));
            }
        }
    }
    return {};
}

} // namespace

Result<MeshTerrain> digCave(Terrain& sample) {
    const Hillside hillside(sample);
    const auto detail = static_cast<float>(0.3 + sample.heightMap().spacing().x / 16);
    const Result<TriangleMesh> mesh = TriangleMesh::create(shapeCave(hillside, detail));
    TALUS_TRY(mesh);

    MeshTerrainDesc desc{.transform = {.position = hillside.origin()}};
    MeshLayer rock{sample.layer(0).material, {.scale = DVec2(1.0 / 9), .distanceTiling = false}};
    rock.material.tint = GroundCover::stoneTint;
    for (int shade = 0; shade < shades; ++shade) {
        desc.layers.push_back(rock);
        rock.material.tint *= 0.83f;
    }
    TALUS_TRY(cutHole(sample, hillside));
    return MeshTerrain::create(*mesh, desc);
}

} // namespace talus::examples
