#pragma once

#include "sample/mountains.h"

namespace talus::examples {

/// The sample's bare ground, and what shaped it. The fields cover it at various sizes.
struct Landscape {
    Field heights;   ///< Metres. The lake is a plain among them.
    Field lakeDepth; ///< Metres. On land it is negative, and near the shore tells the height.
    Field riverbed;  ///< From 0 on dry land to nearly 1 in the middle of the largest river.
    Field scree;     ///< From 0 to 1: how far fallen rock has buried the ground.
    Field hollow;    ///< Metres by which the ground lies below its surroundings. Ribs are negative.
};

/// `cells` along a side of the heights is a power of two from 128 to 2048.
Landscape makeLandscape(int cells, const Hooks& hooks);

/// Rise over run.
float steepnessAt(const Field& heights, IVec2 at);

} // namespace talus::examples
