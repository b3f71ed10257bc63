#include "program/scenery.h"

#include "common/failure.h"
#include "common/picture.h"
#include "common/view_volume.h"

#include <glm/common.hpp>
#include <glm/exponential.hpp>
#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

#include <algorithm>
#include <cmath>
#include <limits>

namespace talus::examples {
namespace {

using glm::vec3;
#define DAYLIGHT_FUNCTION
#include "program/daylight.glsl"

void addCorners(std::vector<DVec3>& points, const Box& box) {
    const Corners corners = cornersOf(box);
    points.insert(points.end(), corners.begin(), corners.end());
}

/// Points on what a picture should show of a terrain: its middle, and its higher ground.
std::vector<DVec3> highlightsOf(const Terrain& terrain) {
    // Each point of a large map that is streamed costs a tile.
    const int steps = pixelCount(terrain.heightMap().samples()) > pixelCount(IVec2(2100)) ? 32 : 64;
    const TerrainSet set(terrain, Loading::Wait);
    const Box bounds = terrain.bounds();
    const double halfway = (bounds.low.y + bounds.high.y) / 2;
    std::vector<DVec3> points;
    for (int row = 0; row <= steps; ++row) {
        for (int column = 0; column <= steps; ++column) {
            const DVec3 share = DVec3(column, 0, row) / static_cast<double>(steps);
            const double fromMiddle = std::hypot(share.x - 0.5, share.z - 0.5);
            const Ground ground = groundAt(set, glm::mix(bounds.low, bounds.high, share));
            if (ground && fromMiddle < (ground.position.y >= halfway ? 0.45 : 0.2)) {
                points.push_back(ground.position);
            }
        }
    }
    // Vertical lines find little of a wall, or of a map that is mostly holes.
    if (std::ssize(points) < steps * steps / 16) {
        addCorners(points, bounds);
    }
    return points;
}

std::vector<DVec3> pointsToFrame(const io::Scene& scene) {
    std::vector<DVec3> points;
    for (const Terrain& terrain : scene.terrains) {
        const std::vector<DVec3> highlights = highlightsOf(terrain);
        points.insert(points.end(), highlights.begin(), highlights.end());
    }
    for (const MeshTerrain& terrain : scene.meshTerrains) {
        // With a little room, as a mesh may be no more than a point.
        const Box bounds = terrain.bounds();
        addCorners(points, {bounds.low - 1e-3, bounds.high + 1e-3});
    }
    return points;
}

/// Where the apex of a wedge is, in the plane of `across` and `forward`, when both of its sides
/// touch the points. `tangent` is that of half its angle.
struct Apex {
    double across;
    double forward;
};

Apex fitWedge(std::span<const DVec3> points, const DVec3& across, const DVec3& forward,
              double tangent) {
    double high = -std::numeric_limits<double>::infinity();
    double low = std::numeric_limits<double>::infinity();
    for (const DVec3& point : points) {
        const double spread = tangent * glm::dot(point, forward);
        high = std::max(high, glm::dot(point, across) - spread);
        low = std::min(low, glm::dot(point, across) + spread);
    }
    return {(low + high) / 2, (low - high) / (2 * tangent)};
}

/// How far a layer's instances reach from where they stand.
double reachOf(const Terrain& terrain, std::size_t index) {
    const FoliageLayer& layer = terrain.foliage(index);
    double radius = 0;
    for (const FoliageMesh& one : layer.meshes) {
        for (const Vec3& position : one.mesh.desc().positions) {
            radius = std::max(radius, glm::length(DVec3(position) + one.mesh.desc().origin));
        }
    }
    float scale = layer.scale.high;
    const FoliageEdits edits = orThrow(terrain.foliageEdits(terrain.foliageId(index)));
    for (const PlacedInstance& placed : edits.placed) {
        scale = std::max(scale, placed.scale);
    }
    return layer.drawn ? (radius + std::abs(layer.offset)) * scale : 0;
}

} // namespace

Box boundsOf(const io::Scene& scene) {
    if (scene.terrains.empty() && scene.meshTerrains.empty()) {
        return {DVec3(-1), DVec3(1)};
    }
    constexpr double infinity = std::numeric_limits<double>::infinity();
    Box all{DVec3(infinity), DVec3(-infinity)};
    const auto include = [&](const auto& terrain) {
        const Box bounds = terrain.bounds();
        all = {glm::min(all.low, bounds.low), glm::max(all.high, bounds.high)};
    };
    std::ranges::for_each(scene.terrains, include);
    std::ranges::for_each(scene.meshTerrains, include);
    return all;
}

Box boundsWithFoliage(const io::Scene& scene) {
    double reach = 0;
    for (const Terrain& terrain : scene.terrains) {
        for (std::size_t index = 0; index < terrain.foliageCount(); ++index) {
            reach = std::max(reach, reachOf(terrain, index));
        }
    }
    const Box ground = boundsOf(scene);
    return {ground.low - reach, ground.high + reach};
}

Viewpoint overview(const io::Scene& scene, double fov, IVec2 viewport) {
    // From the south-west, so that the sun comes from the side, and low enough to see the sky.
    const double yaw = glm::radians(45.0);
    const double pitch = glm::radians(scene.terrains.empty() ? -32.0 : -15.0);
    const Viewpoint heading{.target = {std::sin(yaw), std::tan(pitch), -std::cos(yaw)}, .fov = fov};
    const Basis basis = basisOf(heading);
    const DVec2 tangents = 0.94 * halfTangents(heading, viewport);

    const std::vector<DVec3> points = pointsToFrame(scene);
    const Apex level = fitWedge(points, basis.right, basis.forward, tangents.x);
    const Apex upright = fitWedge(points, basis.up, basis.forward, tangents.y);
    const double forward = std::min(level.forward, upright.forward);
    // Height to spare lifts the eye, which keeps the ground at the bottom of the frame.
    const double up = upright.across + (upright.forward - forward) * tangents.y;
    DVec3 eye = level.across * basis.right + up * basis.up + forward * basis.forward;

    const Box bounds = boundsOf(scene);
    if (const Ground below = groundAt(terrainsOf(scene, Loading::Wait), eye)) {
        eye.y = std::max(eye.y, below.position.y + glm::distance(bounds.low, bounds.high) / 50);
    }
    const double distance = glm::distance(eye, (bounds.low + bounds.high) / 2.0);
    return {eye, eye + distance * basis.forward, fov};
}

Vec3 Sun::direction() const {
    const float around = glm::radians(azimuth);
    const float up = glm::radians(elevation);
    return {std::sin(around) * std::cos(up), std::sin(up), -std::cos(around) * std::cos(up)};
}

Lighting lightingFor(const Box& bounds, const Sun& sun) {
    const DVec3 size = bounds.high - bounds.low;
    const double width = std::hypot(size.x, size.z);

    Lighting lighting;
    lighting.sunDirection = sun.direction();
    lighting.sunColor = sunColor(sun.direction());
    lighting.skyColor = {0.44f, 0.56f, 0.76f};
    lighting.groundColor = {0.22f, 0.23f, 0.15f};
    lighting.hazeColor = hazeColor();
    lighting.hazeBase = bounds.low.y;
    lighting.hazeHeight = static_cast<float>(std::max({size.y, width / 16, 1e-3}));
    // Real air would hide the far side of a country, and give a garden no depth at all.
    lighting.hazeDensity = static_cast<float>(0.45 / (width + 2000));
    return lighting;
}

} // namespace talus::examples
