#pragma once

#include "common/camera.h"

#include <talus/io/scene.h>
#include <talus/query.h>

namespace talus::examples {

enum class CameraMode {
    Orbit, ///< Turns about the ground in the middle of the picture.
    Fly,   ///< Turns about the eye.
    Walk,  ///< The same, at a person's height and pace.
};

/// What the user asks of the camera in one frame.
struct Steering {
    DVec2 turn{0}; ///< Radians to the right, and up.
    /// To the right, up and ahead, in strides. A stride is about the height above the ground.
    DVec3 move{0};
    double zoom = 0; ///< Notches of the wheel, towards the middle of the picture.

    bool operator==(const Steering&) const = default;
};

/// A camera that the user moves. It stays above height maps, unless it has a mesh for a floor, as
/// in a cave. It never waits for a tile.
class Navigator {
public:
    /// The scene must outlive it, and may change.
    Navigator(const io::Scene& scene, const Viewpoint& start);

    Viewpoint viewpoint() const;
    /// Call it in every frame, as ground that was not loaded may have arrived.
    void steer(const Steering& steering, CameraMode mode);

private:
    TerrainSet terrains() const;
    DVec3 forward() const;
    DVec3 right() const;
    DVec3 levelAhead() const;
    void walk(const Steering& steering);
    double stride() const;
    void turn(DVec2 angles, CameraMode mode);
    void keepAboveGround();
    void focusOnGround();

    const io::Scene* scene_;
    DVec3 eye_;
    double fov_;
    double focus_; ///< Metres from the eye to the point that it orbits.
    double yaw_;   ///< From -Z towards +X.
    double pitch_;
    bool isWalking_ = false;
    bool mayBeUnderground_ = false; ///< It has moved to where the ground is not loaded yet.
    bool focusIsGuessed_ = false;   ///< Likewise for what it looks at.
};

} // namespace talus::examples
