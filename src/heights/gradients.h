#pragma once

#include "base/scratch.h"
#include "heights/height_map_data.h"

namespace talus {

/// Local metres of rise per metre, row by row. The normal is along (-x, 1, -z).
struct Gradients {
    std::span<float> x;
    std::span<float> z;
};

/// Central differences at some samples of a level, one-sided at borders and beside missing samples.
/// The rectangle starts inside the level; what lies past its end repeats the last row and column.
Gradients readGradients(const HeightMapData& map, int level, const Rect& rect, Scratch& scratch);

/// Asks for the stored tiles that it would need.
inline void fetchGradients(const HeightMapData& map, int level, const Rect& rect,
                           Fetcher& fetcher) {
    const Rect padded{rect.corner - 1, rect.size + 2};
    map.heights.fetch(level, padded, fetcher);
    map.missing.fetch(level, padded, fetcher);
}

} // namespace talus
