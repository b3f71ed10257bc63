#include "viewer/navigator.h"

#include "common/program/scenery.h"

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

#include <algorithm>
#include <cmath>

namespace talus::examples {
namespace {

constexpr double clearance = 0.5;
constexpr double shortestStride = 3;
constexpr double distanceLeftPerNotch = 0.85;

} // namespace

Navigator::Navigator(const io::Scene& scene, const Viewpoint& start)
    : terrains_(terrainsOf(scene, Loading::Never)),
      bounds_(boundsOf(scene)),
      eye_(start.eye),
      fov_(start.fov),
      focus_(glm::distance(start.eye, start.target)) {
    const Basis basis = basisOf(start);
    yaw_ = std::atan2(basis.right.z, basis.right.x);
    pitch_ = std::asin(std::clamp(basis.forward.y, -1.0, 1.0));
    focusOnGround();
}

Viewpoint Navigator::viewpoint() const {
    return {eye_, eye_ + focus_ * forward(), fov_};
}

void Navigator::steer(const Steering& steering, CameraMode mode) {
    if (steering == Steering{}) {
        if (mayBeUnderground_) {
            keepAboveGround();
        }
        return;
    }
    if (focusIsGuessed_) {
        // Once an orbit has begun, its centre must stay.
        focusOnGround();
        focusIsGuessed_ = false;
    }
    turn(steering.turn, mode);

    const DVec3 right(std::cos(yaw_), 0, std::sin(yaw_));
    const DVec3 level(right.z, 0, -right.x);
    const DVec3 ahead = mode == CameraMode::Fly ? forward() : level;
    const DVec3 move = steering.move * stride();
    eye_ += move.x * right + DVec3(0, move.y, 0) + move.z * ahead;

    const double focus =
        std::max(focus_ * std::pow(distanceLeftPerNotch, steering.zoom), clearance);
    eye_ += (focus_ - focus) * forward();
    focus_ = focus;

    keepAboveGround();
    // An orbit keeps its centre, even when a ridge passes in front of it.
    if (mode == CameraMode::Fly || steering.move != DVec3(0)) {
        focusOnGround();
    }
}

DVec3 Navigator::forward() const {
    return {std::cos(pitch_) * std::sin(yaw_), std::sin(pitch_),
            -std::cos(pitch_) * std::cos(yaw_)};
}

double Navigator::stride() const {
    const DVec3 nearest = glm::clamp(eye_, bounds_.low, bounds_.high);
    const Hit below = raycast(terrains_, {nearest, {0, -1, 0}});
    // Over ground that is not loaded, the ray is clear for at least its distance.
    const double depth = below.status == QueryStatus::Miss ? 0 : below.distance;
    return std::max(glm::distance(eye_, nearest - DVec3(0, depth, 0)), shortestStride);
}

void Navigator::turn(DVec2 angles, CameraMode mode) {
    // At the poles a viewpoint has no heading.
    const double steepest = glm::radians(89.9);
    const DVec3 center = eye_ + focus_ * forward();
    yaw_ += angles.x;
    pitch_ = std::clamp(pitch_ + angles.y, -steepest, steepest);
    if (mode == CameraMode::Orbit) {
        eye_ = center - focus_ * forward();
    }
}

void Navigator::keepAboveGround() {
    const Height ground = heightAt(terrains_.terrains, eye_);
    mayBeUnderground_ = ground.status == QueryStatus::NotLoaded;
    if (ground) {
        eye_.y = std::max(eye_.y, ground.value + clearance);
    }
}

void Navigator::focusOnGround() {
    const Hit hit = raycast(terrains_, {eye_, forward()});
    focusIsGuessed_ = hit.status == QueryStatus::NotLoaded;
    // Far ground is drawn from coarse tiles, so its bounds are all that a ray will ever meet.
    if (hit || (focusIsGuessed_ && hit.distance > clearance)) {
        focus_ = std::max(hit.distance, clearance);
    }
}

} // namespace talus::examples
