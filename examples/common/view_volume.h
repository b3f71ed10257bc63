#pragma once

#include <talus/space.h>
#include <talus/view.h>

#include <array>

namespace talus::examples {

using Corners = std::array<DVec3, 8>;

Corners cornersOf(const Box& box);

/// The box around the corners, once they have been rotated.
Box boxAround(const Corners& corners, const glm::dmat3& rotation = glm::dmat3(1));

/// A range of depths in a view: metres ahead of the camera.
struct Slice {
    double start = 0;
    double end = 0;
    double fade = 0; ///< How much of its end it shares with the next.
};

/// What a camera sees, in the world and whatever its near and far planes.
class ViewVolume {
public:
    ViewVolume(const Camera& camera, const DVec3& origin);

    bool isPerspective() const { return projection_[2][3] != 0; }
    DVec3 eye() const { return toWorld_[3]; }
    DVec3 forward() const { return ahead_ * DVec3(toWorld_[2]); }

    Corners corners(const Slice& slice) const;
    Slice depthsOf(const Box& box) const;

    /// The longest line in a slice. It is the same to the bit wherever the camera is.
    double diameter(const Slice& slice) const;

private:
    Corners localCorners(const Slice& slice) const;

    glm::dmat4 projection_;
    glm::dmat4 toWorld_;
    double ahead_; ///< The sign of the camera's z in front of it.
};

} // namespace talus::examples
