#include "query/heights_over.h"

namespace talus {

DVec2 heightsOver(const TerrainState& terrain, const FlatBox& area) {
    const HeightMapData& map = terrain.map();
    const auto cellAt = [&](const DVec2& place) {
        const DVec2 grid = map.toGrid(DVec3(place.x, 0, place.y) / terrain.placement.scale);
        return IVec2(glm::clamp(grid, DVec2(0), DVec2(map.cells() - 1)));
    };
    const Rect cells = spanning(cellAt(area.low), cellAt(area.high));
    Fetcher fetcher;
    HeightReader reader(map.heights, fetcher);
    // The finest tiles of a streamed map come and go, and the answer should not.
    const int finest = map.heights.stored() != nullptr ? blockShift : 0;
    for (int level = std::max(reader.levelFor(cells), finest);; level += blockShift)
        if (const std::optional<Interval> heights = reader.boundsOfCells(cells, level))
            return DVec2(heights->low, heights->high) * terrain.placement.scale.y;
}

} // namespace talus
