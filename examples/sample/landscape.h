#pragma once

#include "sample/mountains.h"

namespace talus::examples {

/// The sample's bare ground, and what shaped it. The fields cover it at various sizes.
struct Landscape {
    Field heights;  ///< Metres.
    Field riverbed; ///< From 0 on dry land to nearly 1 in the middle of the largest river.
    Field scree;    ///< From 0 to 1: how far fallen rock has buried the ground.
    Field hollow;   ///< Metres by which the ground lies below its surroundings. Ribs are negative.
};

Landscape makeLandscape(const Hooks& hooks);

} // namespace talus::examples
