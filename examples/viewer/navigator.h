#pragma once

#include "common/camera.h"

#include <talus/io/scene.h>
#include <talus/query.h>

namespace talus::examples {

enum class CameraMode {
    Orbit, ///< Turns about the ground in the middle of the picture.
    Fly,   ///< Turns about the eye.
};

/// What the user asks of the camera in one frame.
struct Steering {
    DVec2 turn{0}; ///< Radians to the right, and up.
    /// To the right, up and ahead, in strides. A stride is about the height above the ground.
    DVec3 move{0};
    double zoom = 0; ///< Notches of the wheel, towards the middle of the picture.

    bool operator==(const Steering&) const = default;
};

/// A camera that the user moves, and that stays above height maps. Meshes do not stop it, as they
/// may be caves. It never waits for a tile.
class Navigator {
public:
    /// The scene must outlive it.
    Navigator(const io::Scene& scene, const Viewpoint& start);

    Viewpoint viewpoint() const;
    /// Call it in every frame, as ground that was not loaded may have arrived.
    void steer(const Steering& steering, CameraMode mode);

private:
    DVec3 forward() const;
    double stride() const;
    void turn(DVec2 angles, CameraMode mode);
    void keepAboveGround();
    void focusOnGround();

    TerrainSet terrains_;
    Box bounds_;
    DVec3 eye_;
    double fov_;
    double focus_; ///< Metres from the eye to the point that it orbits.
    double yaw_;   ///< From -Z towards +X.
    double pitch_;
    bool mayBeUnderground_ = false; ///< It has moved to where the ground is not loaded yet.
    bool focusIsGuessed_ = false;   ///< Likewise for what it looks at.
};

} // namespace talus::examples
