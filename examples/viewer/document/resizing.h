#pragma once

#include <talus/terrain.h>

namespace talus::examples {

/// What a height map is to become.
struct Resizing {
    IVec2 samples{0};
    DVec2 extent{0};                    ///< Local metres.
    HeightRange heights{};              ///< Of its lowest and highest sample.
    std::optional<double> paintTexel{}; ///< Metres.

    /// It as it is.
    static Resizing of(const Terrain& terrain);
};

/// Its paint, holes, modifiers and roads stay on the ground that they were on. After an error, or a
/// Failure, it may be half changed.
Result<> resizeTerrain(Terrain& terrain, const Resizing& to, const Hooks& hooks);

} // namespace talus::examples
