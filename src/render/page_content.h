#pragma once

// What goes into one page of each paged map. These run within jobs.

#include "surface/weight_pyramid.h"
#include "terrain/terrain_state.h"

namespace talus {

struct PageContent {
    std::vector<std::byte> texels; ///< For any number of the atlas's slots.

    /// For weights: the layers that are present, four to a slot; a lone one needs no slot.
    std::vector<LayerId> layers;
    bool endsWithWords = false; ///< Whether a further slot holds the control words.
};

/// Whether the finest pages of weights carry the control words, for hosts' shaders to read.
bool pagesHaveWords(const Painted& terrain);

void fillHeightPage(const HeightMapData& map, int level, IVec2 tile, PageContent& page);
void fillNormalPage(const HeightMapData& map, const Vec2& stretch, int level, IVec2 tile,
                    PageContent& page);
void fillWeightPage(const Painted& terrain, const WeightPyramid& weights, int level, IVec2 tile,
                    PageContent& page);
void fillColorPage(const ColorMap& colors, int level, IVec2 tile, PageContent& page);

/// These ask for the stored tiles that the last two could need.
void fetchWeightPage(const Painted& terrain, const WeightPyramid& weights, int level, IVec2 tile,
                     Fetcher& fetcher);
void fetchColorPage(const ColorMap& colors, int level, IVec2 tile, Fetcher& fetcher);

} // namespace talus
