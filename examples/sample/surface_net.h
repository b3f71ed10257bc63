#pragma once

#include <talus/triangle_mesh.h>

namespace talus::examples {

/// The smooth surface of a solid, in which `distanceAt` is negative (Gibson's surface nets, 1998).
/// It is found in a box of cubes that starts at `corner`, and is open where it leaves that.
TriangleMeshDesc surfaceNet(const std::function<float(Vec3)>& distanceAt, Vec3 corner,
                            glm::ivec3 cubes, float side);

} // namespace talus::examples
