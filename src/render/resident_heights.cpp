#include "render/resident_heights.h"

#include "heights/gradients.h"
#include "heights/height_differences.h"

namespace talus {

ResidentHeights::ResidentHeights(GpuStore& store, const TerrainState& terrain)
    : heights(store.tables, store.heights, {terrain.map().samples(), terrain.map().samples()},
              PagedMap::Rank::Shape, heightSource()),
      normals(store.tables, store.normals, heights.grid(), PagedMap::Rank::Surface, normalSource()),
      source_(terrain.heightMap),
      stretch_(terrain.placement.stretch()) {}

ResidentHeights::ResidentHeights(const ResidentHeights& other)
    : heights(other.heights, heightSource()),
      normals(other.normals, normalSource()),
      source_(other.source_),
      stretch_(other.stretch_) {}

void ResidentHeights::follow(const TerrainState& terrain) {
    const Region samples = changedSamples(dataOf(source_), terrain.map());
    heights.invalidate(samples);
    normals.invalidate(samples);
    if (stretch_ != terrain.placement.stretch() || dataOf(source_).spacing != terrain.map().spacing)
        normals.invalidateAll();
    source_ = terrain.heightMap;
    stretch_ = terrain.placement.stretch();
}

PagedMap::Source ResidentHeights::heightSource() const {
    return {[this](int level, IVec2 tile, Fetcher& fetcher) {
                dataOf(source_).heights.fetch(level, samplesOfTile(tile), fetcher);
            },
            [this](int level, IVec2 tile, PageContent& page) {
                fillHeightPage(dataOf(source_), level, tile, page);
            }};
}

PagedMap::Source ResidentHeights::normalSource() const {
    return {[this](int level, IVec2 tile, Fetcher& fetcher) {
                fetchGradients(dataOf(source_), level, samplesOfTile(tile), fetcher);
            },
            [this](int level, IVec2 tile, PageContent& page) {
                fillNormalPage(dataOf(source_), stretch_, level, tile, page);
            }};
}

} // namespace talus
