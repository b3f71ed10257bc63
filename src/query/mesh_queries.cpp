// A ray goes down the hierarchy in floats, and is tried in doubles on the few faces that remain.

#include "query/mesh_queries.h"

#include "base/prefetch.h"
#include "query/ray_sieve.h"
#include "query/sheared_ray.h"

#include <glm/trigonometric.hpp>

namespace talus {
namespace {

enum class Wanted { Nearest, Any };

/// Where a ray meets a face, in scaled space.
struct FaceHit {
    double distance = 0;
    DVec3 point{0};
    Triangle triangle{};
    FaceId face{};
};

/// The children that a ray has yet to visit, with the nearest on top.
class Agenda {
public:
    Agenda() { entries_[0] = {Hierarchy::root, 0}; }

    void add(const Hierarchy::Node& node, const RaySieve::Floats& steps) {
        const std::size_t first = count_;
        // Without a branch, since no processor could foresee it.
        for (std::size_t lane = 0; lane < Hierarchy::width; ++lane) {
            entries_[count_] = {node.children[lane], steps[lane]};
            count_ += steps[lane] < RaySieve::never ? 1 : 0;
        }
        for (std::size_t unsorted = first + 1; unsorted < count_; ++unsorted)
            for (std::size_t i = unsorted; i > first && entries_[i - 1].step < entries_[i].step;
                 --i)
                std::swap(entries_[i - 1], entries_[i]);
    }

    std::optional<Hierarchy::Link> takeWithin(float lastStep) {
        while (count_ > 0)
            if (const Entry& entry = entries_[--count_]; entry.step <= lastStep)
                return entry.link;
        return std::nullopt;
    }

private:
    struct Entry {
        Hierarchy::Link link;
        float step;
    };
    std::array<Entry, Hierarchy::width * Hierarchy::depthLimit> entries_;
    std::size_t count_ = 1;
};

/// `ray` is in scaled space, and cut to the mesh's bounds.
std::optional<FaceHit> walk(const MeshTerrainState& terrain, const Ray& ray, double slack,
                            Wanted wanted) {
    const Hierarchy& hierarchy = *terrain.hierarchy;
    const RaySieve sieve(terrain, ray, slack);
    const ShearedRay sheared(ray, slack);
    std::optional<FaceHit> nearest;
    double reach = ray.maxDistance + slack;
    float lastStep = sieve.stepsIn(reach);

    Agenda agenda;
    while (const std::optional<Hierarchy::Link> link = agenda.takeWithin(lastStep)) {
        if (!Hierarchy::isLeaf(*link)) {
            const Hierarchy::Node& node = hierarchy.nodes[*link];
            // On a large mesh, a ray spends most of its time waiting for memory.
            for (const Hierarchy::Link child : node.children) {
                prefetch(hierarchy.bytesAt(child));
                prefetch(hierarchy.bytesAt(child) + cacheLine);
            }
            agenda.add(node, sieve.entries(node, lastStep));
            continue;
        }
        const Hierarchy::Leaf& leaf = hierarchy.leaf(*link);
        const RaySieve::Floats clearances = sieve.clearances(leaf);
        for (std::size_t lane = 0; lane < Hierarchy::width; ++lane) {
            if (clearances[lane] > 0 || leaf.isSpare(lane))
                continue;
            const Triangle triangle = scaledTriangle(leaf, lane, terrain.placement.scale);
            const double distance = sheared.distanceTo(triangle);
            if (distance > reach)
                continue;
            nearest = {distance, ray.origin + ray.direction * distance, triangle, leaf.idOf(lane)};
            if (wanted == Wanted::Any)
                return nearest;
            reach = distance;
            lastStep = sieve.stepsIn(reach);
        }
    }
    return nearest;
}

/// Follows a world ray from the distance `from` on.
std::optional<FaceHit> trace(const MeshTerrainState& terrain, const Ray& world, Wanted wanted,
                             double from = 0) {
    const Box tight = scaledBoundsOf(terrain);
    // A far origin adds its rounding, until that would blur the mesh.
    const double slack = slackOf(terrain.placement, tight) +
                         std::min(roundingAt(magnitudeOf(world.origin)), 1e-6 * magnitudeOf(tight));
    // Wide enough that a ray which is cut to them does not seem to start on a face.
    const Box bounds = widened(tight, 2 * slack);
    const Ray ray = toScaled(terrain.placement, world);
    const Passage passage = passageThrough(bounds, ray, from);
    if (!passage || !isFinite(ray.origin))
        return std::nullopt;
    std::optional<FaceHit> found = walk(terrain, cutTo(bounds, ray, passage), slack, wanted);
    if (found)
        found->distance = std::min(passage.enter + found->distance, ray.maxDistance);
    return found;
}

Hit hitAt(const MeshTerrainState& terrain, const FaceHit& found) {
    return {.status = QueryStatus::Hit,
            .distance = found.distance,
            .position = fromScaled(terrain.placement, footOn(found.triangle, found.point)),
            .normal = terrain.placement.axes * normalOf(found.triangle),
            .face = found.face};
}

/// Nothing where the corners' normals cancel.
std::optional<DVec3> smoothNormalAt(const MeshTerrainState& terrain, const FaceHit& found) {
    const TriangleMeshData& mesh = dataOf(terrain.mesh);
    const auto& [a, b, c] = mesh.desc.faces[found.face.index].normals;
    const auto inWorld = [&](std::uint32_t normal) {
        return terrain.placement.normalToWorld(mesh.normals[normal]);
    };
    const DVec3 sum = DMat3(inWorld(a), inWorld(b), inWorld(c)) *
                      glm::max(weightsOf(found.triangle, found.point), 0.0);
    return squared(sum) > 0 ? std::optional(glm::normalize(sum)) : std::nullopt;
}

} // namespace

Hit castRay(const MeshTerrainState& terrain, const Ray& ray) {
    const std::optional<FaceHit> found = trace(terrain, ray, Wanted::Nearest);
    return found ? hitAt(terrain, *found) : Hit{};
}

bool isBlocked(const MeshTerrainState& terrain, const Ray& ray) {
    return trace(terrain, ray, Wanted::Any).has_value();
}

Ground groundOn(const MeshTerrainState& terrain, const DVec3& point) {
    const DVec3& up = terrain.placement.up;
    const auto isVertical = glm::notEqual(up, DVec3(0));
    const Ray plumbLine{glm::mix(point, terrain.placement.position, isVertical), -up};
    const std::optional<FaceHit> found = trace(terrain, plumbLine, Wanted::Nearest, -infinity);
    if (!found)
        return {};
    const Hit hit = hitAt(terrain, *found);
    const double sine = glm::length(glm::cross(hit.normal, up));
    return {.status = QueryStatus::Hit,
            .position = glm::mix(point, hit.position, isVertical),
            .normal = hit.normal,
            .smoothNormal = smoothNormalAt(terrain, *found).value_or(hit.normal),
            .slope = glm::degrees(std::atan2(sine, std::abs(glm::dot(hit.normal, up)))),
            .face = hit.face};
}

} // namespace talus
