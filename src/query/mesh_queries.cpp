// A ray goes down the hierarchy in floats, and is tried in doubles on the few faces that remain.

#include "query/mesh_queries.h"

#include "query/ray_sieve.h"
#include "query/sheared_ray.h"

#include <glm/trigonometric.hpp>

namespace talus {
namespace {

enum class Wanted { Nearest, Any };

/// Where a ray meets a face, in scaled space.
struct Crossing {
    double distance = 0;
    DVec3 point{0};
    Triangle triangle{};
    std::uint32_t face = 0;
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
std::optional<Crossing> walk(const MeshTerrainState& terrain, const Ray& ray, double slack,
                             Wanted wanted) {
    const Hierarchy& hierarchy = *terrain.hierarchy;
    const RaySieve sieve(terrain, ray, slack);
    const ShearedRay sheared(ray, slack);
    std::optional<Crossing> nearest;
    double reach = ray.maxDistance + slack;
    float lastStep = sieve.stepsIn(reach);

    Agenda agenda;
    while (const std::optional<Hierarchy::Link> link = agenda.takeWithin(lastStep)) {
        if (!Hierarchy::isLeaf(*link)) {
            const Hierarchy::Node& node = hierarchy.nodes[*link];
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
            nearest = {distance, ray.origin + ray.direction * distance, triangle, leaf.faces[lane]};
            if (wanted == Wanted::Any)
                return nearest;
            reach = distance;
            lastStep = sieve.stepsIn(reach);
        }
    }
    return nearest;
}

/// Follows a world ray from the distance `from` on.
std::optional<Crossing> trace(const MeshTerrainState& terrain, const Ray& world, Wanted wanted,
                              double from = 0) {
    const Box tight = scaledBoundsOf(terrain);
    const double slack = slackOf(terrain.placement, tight);
    // Wide enough that a ray which is cut to them does not seem to start on a face.
    const Box bounds = widened(tight, 2 * slack);
    const Ray ray = toScaled(terrain.placement, world);
    const Passage passage = passageThrough(bounds, ray, from);
    if (!passage || !isFinite(ray.origin))
        return std::nullopt;
    std::optional<Crossing> crossing = walk(terrain, cutTo(bounds, ray, passage), slack, wanted);
    if (crossing)
        crossing->distance = std::min(passage.enter + crossing->distance, ray.maxDistance);
    return crossing;
}

Hit hitAt(const MeshTerrainState& terrain, const Crossing& crossing) {
    const Face& face = dataOf(terrain.mesh).desc.faces[crossing.face];
    return {.status = QueryStatus::Hit,
            .distance = crossing.distance,
            .position = fromScaled(terrain.placement, footOn(crossing.triangle, crossing.point)),
            .normal = terrain.placement.axes * normalOf(crossing.triangle),
            .face = {.index = crossing.face, .slot = face.slot}};
}

/// Nothing where the corners' normals cancel.
std::optional<DVec3> smoothNormalAt(const MeshTerrainState& terrain, const Crossing& crossing) {
    const TriangleMeshData& mesh = dataOf(terrain.mesh);
    const auto& [a, b, c] = mesh.desc.faces[crossing.face].normals;
    const auto inWorld = [&](std::uint32_t normal) {
        return terrain.placement.normalToWorld(mesh.normals[normal]);
    };
    const DVec3 sum = DMat3(inWorld(a), inWorld(b), inWorld(c)) *
                      glm::max(weightsOf(crossing.triangle, crossing.point), 0.0);
    return squared(sum) > 0 ? std::optional(glm::normalize(sum)) : std::nullopt;
}

} // namespace

Hit castRay(const MeshTerrainState& terrain, const Ray& ray) {
    const std::optional<Crossing> crossing = trace(terrain, ray, Wanted::Nearest);
    return crossing ? hitAt(terrain, *crossing) : Hit{};
}

bool isBlocked(const MeshTerrainState& terrain, const Ray& ray) {
    return trace(terrain, ray, Wanted::Any).has_value();
}

Ground groundOn(const MeshTerrainState& terrain, const DVec3& point) {
    const DVec3& up = terrain.placement.up;
    const auto isVertical = glm::notEqual(up, DVec3(0));
    const Ray plumbLine{glm::mix(point, terrain.placement.position, isVertical), -up};
    const std::optional<Crossing> crossing = trace(terrain, plumbLine, Wanted::Nearest, -infinity);
    if (!crossing)
        return {};
    const Hit hit = hitAt(terrain, *crossing);
    const double sine = glm::length(glm::cross(hit.normal, up));
    return {.status = QueryStatus::Hit,
            .position = glm::mix(point, hit.position, isVertical),
            .normal = hit.normal,
            .smoothNormal = smoothNormalAt(terrain, *crossing).value_or(hit.normal),
            .slope = glm::degrees(std::atan2(sine, std::abs(glm::dot(hit.normal, up)))),
            .face = hit.face};
}

} // namespace talus
