#pragma once

// Rays and vertical lines on one mesh terrain. They leave `face.terrain` to the caller.

#include "mesh/mesh_terrain_state.h"

#include <talus/hit.h>

namespace talus {

/// These two take a ray that has been checked().
Hit castRay(const MeshTerrainState& terrain, const Ray& ray);
bool isBlocked(const MeshTerrainState& terrain, const Ray& ray);

/// The topmost surface on the host's vertical through `point`, whose own height is not used.
Ground groundOn(const MeshTerrainState& terrain, const DVec3& point);

} // namespace talus
