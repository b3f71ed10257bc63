#pragma once

#include "sample/ground_cover.h"

#include <talus/terrain.h>

namespace talus::examples {

/// What the sample's foliage grows on, and what its stones are made of.
struct Habitats {
    LayerId meadow{};
    LayerId forest{};
    Material rock{};
};

/// Adds trees, shrubs, rocks, grass and flowers.
Result<> addVegetation(Terrain& terrain, const GroundCover& cover, const Habitats& habitats,
                       const Hooks& hooks);

} // namespace talus::examples
