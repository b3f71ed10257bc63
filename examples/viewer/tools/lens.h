#pragma once

#include "common/camera.h"

namespace talus::examples {

/// Between the window's pixels and the world.
struct Lens {
    Viewpoint viewpoint{};
    Rect area{IVec2(0), IVec2(1)}; ///< Where the scene is in the window.

    Ray rayAt(const DVec2& pixel) const;
    /// None for a point behind the eye.
    std::optional<DVec2> pixelOf(const DVec3& point) const;
};

/// Where a ray meets heights that are placed as `terrain` is, as if they had no holes: so a brush
/// can also be aimed at a hole.
std::optional<DVec3> aimAt(const Terrain& terrain, const HeightMap& heights, const Ray& ray);

} // namespace talus::examples
