#include "query/checked_ray.h"
#include "query/height_map_descent.h"
#include "query/mesh_descent.h"
#include "query/moving_sphere.h"
#include "query/terrain_set.h"

namespace talus {
namespace {

/// The best triangle so far, in scaled space.
struct Contact {
    Triangle triangle;
    FaceId face;
};

/// Searches for the triangle nearest to a point. The cost is the square of the gap.
class Nearest {
public:
    Nearest(const DVec3& point, double reach)
        : point_(point), reach_(reach), best_(reach * reach) {}

    Box region() const { return widened({point_, point_}, reach_); }
    double leastCostIn(const Box& box) const {
        return squared(glm::clamp(point_, box.low, box.high) - point_);
    }
    /// A little under the best, so that ties are not all looked into.
    double costToBeat() const { return best_ * (1 - roundingAt(0.25)); }

    void consider(const Triangle& triangle, const FaceId& face) {
        if (const double cost = squared(nearestPointOn(triangle, point_) - point_); cost < best_) {
            best_ = cost;
            contact_ = {triangle, face};
        }
    }

    const std::optional<Contact>& contact() const { return contact_; }
    double gap() const { return std::sqrt(best_); }

private:
    DVec3 point_;
    double reach_;
    double best_;
    std::optional<Contact> contact_;
};

/// Searches for the first triangle that a sphere runs into. The cost is the distance that it goes.
class Sweep {
public:
    /// A sphere thinner than the rounding would slip between triangles, so none is.
    Sweep(const Ray& path, double radius, double rounding)
        : sphere_{path, std::max(radius, rounding)}, rounding_(rounding) {
        sphere_.path.maxDistance += rounding;
    }

    Box region() const {
        const DVec3& start = sphere_.path.origin;
        const DVec3 end = centre();
        return widened({glm::min(start, end), glm::max(start, end)}, sphere_.radius);
    }
    /// For a slightly smaller sphere, so that ties are not all looked into.
    double leastCostIn(const Box& box) const {
        return MovingSphere{sphere_.path, sphere_.radius - rounding_ / 2}.distanceClearOf(
            box, rounding_ / 4);
    }
    double costToBeat() const { return distance(); }

    void consider(const Triangle& triangle, const FaceId& face) {
        if (const double cost = sphere_.distanceTo(triangle); cost < distance()) {
            sphere_.path.maxDistance = cost;
            contact_ = {triangle, face};
        }
    }

    const std::optional<Contact>& contact() const { return contact_; }
    double distance() const { return sphere_.path.maxDistance; }
    DVec3 centre() const { return sphere_.centreAt(distance()); }

private:
    MovingSphere sphere_; ///< Its path ends at the best contact.
    double rounding_;
    std::optional<Contact> contact_;
};

Hit hitAt(const Placement& placement, const Contact& contact, const DVec3& centre, double slack) {
    const DVec3 point = nearestPointOn(contact.triangle, centre);
    const double gap = glm::distance(point, centre);
    // A centre that lies on the surface gives no direction.
    const DVec3 normal = gap > 2 * slack ? (centre - point) / gap : normalOf(contact.triangle);
    return {.status = QueryStatus::Hit,
            .position = fromScaled(placement, point),
            .normal = placement.axes * normal,
            .face = contact.face};
}

/// The nearest point of the set that a sphere at rest touches.
Hit touch(const TerrainSet& set, const DVec3& centre, double radius) {
    Hit hit;
    double leastGap = infinity;
    forEachTerrain(set, [&](const auto& terrain, TerrainIndex index) {
        const Box bounds = scaledBoundsOf(terrain);
        const double slack = slackOf(terrain.placement, bounds);
        const DVec3 point = toScaled(terrain.placement, {.origin = centre}).origin;
        Nearest nearest(point, std::min(radius + slack + roundingAt(radius), leastGap));
        if (!(nearest.leastCostIn(bounds) < nearest.costToBeat()))
            return;
        if (const std::optional<double> unknown = descend(terrain, nearest, set.loading)) {
            leastGap = std::sqrt(*unknown);
            hit = {QueryStatus::NotLoaded};
            return;
        }
        if (!nearest.contact())
            return;
        leastGap = nearest.gap();
        hit = hitAt(terrain.placement, *nearest.contact(), point, slack);
        hit.face.terrain = index;
    });
    return hit;
}

/// For a sphere that starts clear of the set.
Hit sweep(const TerrainSet& set, Ray ray, double radius) {
    Hit hit;
    forEachTerrain(set, [&](const auto& terrain, TerrainIndex index) {
        const Box bounds = scaledBoundsOf(terrain);
        const double rounding = roundingAt(magnitudeOf(bounds) + radius);
        const Box withinReach = widened(bounds, radius + 2 * rounding);
        const Ray path = toScaled(terrain.placement, ray);
        const Passage passage = passageThrough(withinReach, path);
        if (!passage)
            return;
        Sweep search(cutTo(withinReach, path, passage), radius, rounding);
        if (const std::optional<double> unknown = descend(terrain, search, set.loading)) {
            ray.maxDistance = std::min(passage.enter + *unknown, ray.maxDistance);
            hit = {QueryStatus::NotLoaded, ray.maxDistance};
            return;
        }
        if (!search.contact())
            return;
        ray.maxDistance = std::min(passage.enter + search.distance(), ray.maxDistance);
        hit = hitAt(terrain.placement, *search.contact(), search.centre(), rounding);
        hit.distance = ray.maxDistance;
        hit.face.terrain = index;
    });
    return hit;
}

} // namespace

Hit sphereCast(const TerrainSet& set, const Ray& ray, double radius) {
    if (radius == 0)
        return raycast(set, ray);
    const std::optional<Ray> path = checked(ray);
    if (!path || !(radius > 0 && radius < infinity))
        return {};
    const Hit touched = touch(set, path->origin, radius);
    return touched.status != QueryStatus::Miss ? touched : sweep(set, *path, radius);
}

} // namespace talus
