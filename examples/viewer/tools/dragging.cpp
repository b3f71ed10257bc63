#include "viewer/tools/gesture.h"

#include <glm/geometric.hpp>

namespace talus::examples {
namespace {

/// It follows the samples alone, on which the thing that is dragged leaves no mark. With no height
/// map behind the pointer, it stays level.
class Dragging final : public Gesture {
public:
    Dragging(const Workbench& bench, const Marker& grip, const Ray& ray)
        : bench_(bench),
          start_(bench.document.scene()),
          object_(grip.object),
          from_(grip.position) {
        // What lies far behind a thing that is held against the sky is not the ground under it.
        const std::optional<DVec3> ground = groundAlong(ray);
        followsGround_ =
            ground && glm::distance(*ground, from_) < glm::distance(ray.origin, from_) / 2;
        from_ = pointAlong(ray).value_or(from_);
    }

    void moveTo(const Ray& ray) override {
        if (const std::optional<DVec3> to = pointAlong(ray)) {
            bench_.document.change([&](io::Scene& scene) {
                moveObject(object_, from_, *to, start_, scene, bench_.chosen.heightMap);
            });
        }
    }

private:
    std::optional<DVec3> groundAlong(const Ray& ray) const {
        const Terrain* terrain = bench_.chosen.terrainIn(start_);
        return terrain != nullptr ? aimAt(*terrain, terrain->baseHeightMap(), ray) : std::nullopt;
    }

    std::optional<DVec3> pointAlong(const Ray& ray) const {
        if (followsGround_) {
            return groundAlong(ray);
        }
        const double distance = (from_.y - ray.origin.y) / ray.direction.y;
        const bool isInSight = distance > 0 && distance < 20 * glm::distance(ray.origin, from_);
        return isInSight ? std::optional(ray.origin + distance * ray.direction) : std::nullopt;
    }

    Workbench bench_;
    io::Scene start_;
    Object object_;
    DVec3 from_;
    bool followsGround_ = false;
};

} // namespace

std::unique_ptr<Gesture> startDragging(const Workbench& bench, const Marker& grip, const Ray& ray) {
    bench.chosen.object = grip.object;
    bench.chosen.roadStart.reset();
    return std::make_unique<Dragging>(bench, grip, ray);
}

} // namespace talus::examples
