#pragma once

#include <talus/foliage.h>

namespace talus::examples {

/// A block of split rock with worn edges, in three meshes. `size` is its metres along each axis,
/// and the origin lies a little under its middle.
Result<std::vector<FoliageMesh>> makeBoulder(const Material& rock, Vec3 size, std::uint32_t seed);

} // namespace talus::examples
