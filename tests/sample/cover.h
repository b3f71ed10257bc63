#pragma once

#include <talus/terrain.h>

#include <string>

namespace talus::test {

/// The name of the layer that shows most at (x, z), or "none".
inline std::string coverAt(const Terrain& terrain, double x, double z) {
    const DominantLayer layer = terrain.dominantLayerAt({x, 0, z}, Loading::Wait);
    return layer ? terrain.layer(layer.index).name : "none";
}

} // namespace talus::test
