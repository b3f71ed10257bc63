#pragma once

#include "bake/block.h"

namespace talus {

/// Few triangles that cover the block's ground, and pass within `maxError` of each of its samples.
/// The vertices on a border depend on that border alone, so neighbouring blocks fit together.
std::vector<GridTriangle> simplify(const Block& block, double maxError);

} // namespace talus
