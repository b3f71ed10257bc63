#include "viewer/view/navigator.h"

#include "program/scenery.h"

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

#include <algorithm>
#include <cmath>
#include <utility>

namespace talus::examples {
namespace {

constexpr double clearance = 0.5;
constexpr double shortestStride = 3;
constexpr double distanceLeftPerNotch = 0.85;

} // namespace

Navigator::Navigator(const io::Scene& scene, const Viewpoint& start)
    : scene_(&scene),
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
    if (mode == CameraMode::Walk) {
        walk(steering);
        return;
    }
    isWalking_ = false;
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

    const DVec3 ahead = mode == CameraMode::Fly ? forward() : levelAhead();
    const DVec3 move = steering.move * stride();
    eye_ += move.x * right() + DVec3(0, move.y, 0) + move.z * ahead;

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

void Navigator::walk(const Steering& steering) {
    constexpr double eyeHeight = 1.7;
    constexpr double metersASecond = 4;
    if (!std::exchange(isWalking_, true)) {
        // From the air, it lands on what it was looking at.
        const Hit seen = raycast(terrains(), {eye_, forward()});
        if (seen && stride() > 10 * eyeHeight) {
            eye_ = seen.position + DVec3(0, eyeHeight, 0);
            // Along the slope, and not into it.
            pitch_ = std::atan2(-glm::dot(seen.normal, levelAhead()), std::abs(seen.normal.y));
        }
    }
    turn(steering.turn, CameraMode::Walk);
    eye_ += (steering.move.x * right() + steering.move.z * levelAhead()) * metersASecond;
    keepAboveGround();
    // It moves only if it has to, so that rounding does not keep the picture changing.
    const Hit floor = raycast(terrains(), {eye_, {0, -1, 0}});
    if (floor && std::abs(floor.distance - eyeHeight) > 1e-6) {
        eye_.y = floor.position.y + eyeHeight;
    }
    focusIsGuessed_ = true;
}

TerrainSet Navigator::terrains() const {
    return terrainsOf(*scene_, Loading::Never);
}

DVec3 Navigator::right() const {
    return {std::cos(yaw_), 0, std::sin(yaw_)};
}

DVec3 Navigator::levelAhead() const {
    return {std::sin(yaw_), 0, -std::cos(yaw_)};
}

DVec3 Navigator::forward() const {
    return {std::cos(pitch_) * std::sin(yaw_), std::sin(pitch_),
            -std::cos(pitch_) * std::cos(yaw_)};
}

double Navigator::stride() const {
    const Box bounds = boundsOf(*scene_);
    const DVec3 nearest = glm::clamp(eye_, bounds.low, bounds.high);
    const Hit below = raycast(terrains(), {nearest, {0, -1, 0}});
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
    const Height ground = heightAt(terrains().terrains, eye_);
    mayBeUnderground_ = ground.status == QueryStatus::NotLoaded;
    if (ground && eye_.y < ground.value + clearance &&
        !(eye_.y < ground.value && raycast({{}, scene_->meshTerrains}, {eye_, {0, -1, 0}}))) {
        eye_.y = ground.value + clearance;
    }
}

void Navigator::focusOnGround() {
    const Hit hit = raycast(terrains(), {eye_, forward()});
    focusIsGuessed_ = hit.status == QueryStatus::NotLoaded;
    // Far ground is drawn from coarse tiles, so its bounds are all that a ray will ever meet.
    if (hit || (focusIsGuessed_ && hit.distance > clearance)) {
        focus_ = std::max(hit.distance, clearance);
    }
}

} // namespace talus::examples
