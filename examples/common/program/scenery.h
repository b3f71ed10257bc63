#pragma once

// What the programs work out about a whole scene.

#include "common/camera.h"

#include <talus/frame.h>
#include <talus/io/scene.h>
#include <talus/query.h>

namespace talus::examples {

Box boundsOf(const io::Scene& scene);

/// For queries. It refers to the scene.
inline TerrainSet terrainsOf(const io::Scene& scene) {
    return {scene.terrains, scene.meshTerrains};
}

/// A three-quarter view of everything but the nearest corner, as near as the frame allows.
Viewpoint overview(const io::Scene& scene, double fov, IVec2 viewport);

/// Afternoon light for the Compositor's tone map, with haze that suits the scene's size.
Lighting lightingFor(const Box& bounds);

} // namespace talus::examples
