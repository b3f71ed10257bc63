#pragma once

#include "heights/height_map_data.h"

#include <talus/road.h>

namespace talus {

/// A terrain's roads, in the order in which they were added. A copy shares them.
class Roads {
public:
    bool empty() const { return true; }

    /// Whether any may level one of `samples`.
    bool touches(const HeightMapData& /*map*/, const Rect& /*samples*/) const { return false; }

    /// Levels the heights of `samples`, which are given row by row. It runs within jobs.
    void level(const HeightMapData& /*map*/, const Rect& /*samples*/,
               std::span<float> /*heights*/) const {}
};

} // namespace talus
