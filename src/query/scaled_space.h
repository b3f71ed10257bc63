#pragma once

// Queries that measure lengths work in a terrain's scaled space (see Placement), where its boxes
// follow the axes, a sphere is round, and coordinates are small however remote the terrain is.

#include "mesh/mesh_terrain_state.h"
#include "query/triangle.h"

#include <talus/hit.h>

namespace talus {

inline double magnitudeOf(const DVec3& vector) {
    return std::max({std::abs(vector.x), std::abs(vector.y), std::abs(vector.z)});
}

inline double magnitudeOf(const Box& box) {
    return std::max(magnitudeOf(box.low), magnitudeOf(box.high));
}

/// More than a few steps of arithmetic can be off by, on coordinates up to `magnitude`.
inline double roundingAt(double magnitude) {
    return 16 * std::numeric_limits<double>::epsilon() * magnitude;
}

/// Metres by which a world point may miss a terrain with these bounds, and still be meant as on it.
inline double slackOf(const Placement& placement, const Box& bounds) {
    return roundingAt(magnitudeOf(placement.position) + magnitudeOf(bounds));
}

inline Box widened(const Box& box, double margin) {
    return {box.low - margin, box.high + margin};
}

inline Ray toScaled(const Placement& placement, const Ray& world) {
    return {(world.origin - placement.position) * placement.axes, world.direction * placement.axes,
            world.maxDistance};
}

inline DVec3 fromScaled(const Placement& placement, const DVec3& scaled) {
    return placement.position + placement.axes * scaled;
}

inline Box scaledBoundsOf(const MeshTerrainState& terrain) {
    const TriangleMeshData& mesh = dataOf(terrain.mesh);
    return {DVec3(mesh.low) * terrain.placement.scale, DVec3(mesh.high) * terrain.placement.scale};
}

inline Triangle scaledTriangle(const Hierarchy::Leaf& leaf, std::size_t lane, const DVec3& scale) {
    return {pointIn(leaf.corners[0], lane) * scale, pointIn(leaf.corners[1], lane) * scale,
            pointIn(leaf.corners[2], lane) * scale};
}

/// Distances along a ray.
struct Passage {
    double enter = 0;
    double leave = 0;
    int entryAxis = -1; ///< That of the side where it enters. Negative if it starts inside.

    explicit operator bool() const { return enter <= leave && enter < infinity; }
};

/// The part of a ray that lies in a box. With a negative `from`, it reaches behind its origin.
inline Passage passageThrough(const Box& box, const Ray& ray, double from = 0) {
    Passage passage{from, ray.maxDistance};
    for (int axis = 0; axis < 3; ++axis) {
        const double toLow = box.low[axis] - ray.origin[axis];
        const double toHigh = box.high[axis] - ray.origin[axis];
        if (const double speed = ray.direction[axis]; speed != 0) {
            const double enter = std::min(toLow / speed, toHigh / speed);
            passage.entryAxis = enter > passage.enter ? axis : passage.entryAxis;
            passage.enter = std::max(enter, passage.enter);
            passage.leave = std::min(std::max(toLow / speed, toHigh / speed), passage.leave);
        } else if (!(toLow <= 0 && toHigh >= 0)) {
            return {infinity, 0};
        }
    }
    return passage;
}

/// The ray cut down to its passage through a box, so that what follows works with small numbers.
inline Ray cutTo(const Box& box, const Ray& ray, const Passage& passage) {
    DVec3 start = glm::clamp(ray.origin + ray.direction * passage.enter, box.low, box.high);
    // From very far away, rounding could carry it past the surface.
    if (const int axis = passage.entryAxis; axis >= 0)
        start[axis] = ray.direction[axis] > 0 ? box.low[axis] : box.high[axis];
    return {start, ray.direction,
            std::min(ray.maxDistance - passage.enter, glm::distance(box.low, box.high))};
}

} // namespace talus
