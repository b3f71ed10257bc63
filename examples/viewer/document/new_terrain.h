#pragma once

#include <talus/terrain.h>

namespace talus::examples {

struct NewTerrain {
    static constexpr int mostSamples = 16385;

    IVec2 samples{1025};
    double spacing = 2;
    bool generated = true; ///< Mountains and valleys. Otherwise it is flat.
    std::uint32_t seed = 1;
};

/// With the built-in layers. `hooks` has a parallelFor. Throws a Failure.
Terrain makeTerrain(const NewTerrain& desc, const Hooks& hooks);

} // namespace talus::examples
