#pragma once

// What the programs work out about a whole scene.

#include "common/camera.h"

#include <talus/frame.h>
#include <talus/io/scene.h>
#include <talus/query.h>

namespace talus::examples {

Box boundsOf(const io::Scene& scene);

/// With room for the foliage, for what must not clip it: shadow maps and views from above.
Box boundsWithFoliage(const io::Scene& scene);

/// For queries. It refers to the scene.
inline TerrainSet terrainsOf(const io::Scene& scene, Loading loading) {
    return {scene.terrains, scene.meshTerrains, loading};
}

/// A three-quarter view that is filled by all meshes, and by the middle and the higher ground of
/// all height maps.
Viewpoint overview(const io::Scene& scene, double fov, IVec2 viewport);

/// Where the sun stands, in degrees. By default it is afternoon.
struct Sun {
    float azimuth = 330;  ///< Clockwise from -Z, which is north on a map: 90 is +X.
    float elevation = 24; ///< From 0 to 90.

    Vec3 direction() const; ///< Towards it.

    bool operator==(const Sun&) const = default;
};

/// Light for the Compositor's tone map, with haze that suits the scene's size.
Lighting lightingFor(const Box& bounds, const Sun& sun);

} // namespace talus::examples
