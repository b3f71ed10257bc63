#pragma once

#include "viewer/tools/gesture.h"

namespace talus::examples {

/// The pointer in one frame, in the window's pixels.
struct Pointing {
    Lens lens{};
    std::vector<DVec2> path{}; ///< Where it has gone since the last frame.
    DVec2 position{0};
    bool down = false;     ///< The left button.
    bool inverted = false; ///< Ctrl.
    bool isFree = true;    ///< Whether it is on the scene, and not on a panel.
    double seconds = 0;
};

/// What to draw over the scene, in the world.
struct Guides {
    std::vector<DVec3> rim{};  ///< The brush's, closed.
    std::vector<DVec3> core{}; ///< Where its falloff starts.
    std::vector<std::array<DVec3, 2>> lines{};
    std::vector<Marker> markers{};
};

/// Turns the pointer into gestures.
class Hand {
public:
    /// It throws what a gesture does, which ends that.
    void update(const Workbench& bench, const Pointing& pointing);

    bool isWorking() const { return gesture_ != nullptr; }
    /// Ends the gesture where it is.
    void letGo() { gesture_.reset(); }

    Guides guides(const Workbench& bench, const Pointing& pointing) const;

private:
    void follow(const Pointing& pointing);

    std::unique_ptr<Gesture> gesture_;
    bool wasDown_ = false;
};

} // namespace talus::examples
