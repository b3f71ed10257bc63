#pragma once

#include "heights/height_map_data.h"
#include "surface/surface.h"

namespace talus {

class Roads;

/// All that the weights depend on.
struct Painted {
    const Surface& surface;
    const HeightMapData& map;
    DVec3 scale{1};               ///< The terrain's, for the rules.
    const Roads* roads = nullptr; ///< May be null.
};

struct LayerWeights {
    std::size_t layer = 0;   ///< An index.
    std::span<float> values; ///< Row by row.
};

/// The weights in a rectangle of a level of `grid`, for the layers that may have any, in no order.
/// They come straight from the sources' own levels, which is exact for level 0.
std::span<LayerWeights> computeWeights(const Painted& terrain, const MapGrid& grid, int level,
                                       const Rect& rect, Scratch& scratch);

/// Asks for the stored tiles that it could need.
void fetchWeights(const Painted& terrain, const MapGrid& grid, int level, const Rect& rect,
                  Fetcher& fetcher);

} // namespace talus
