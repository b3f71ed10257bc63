#include "heights/height_differences.h"

namespace talus {

Region changedSamples(const HeightMapData& before, const HeightMapData& after) {
    if (before.samples() != after.samples())
        return {{IVec2(0), after.samples()}};

    Region region = changedBits(before.missing, after.missing);
    const HeightTree& was = before.heights;
    const HeightTree& is = after.heights;
    const auto compare = [&](IVec2 tile) {
        if (was.tile(0, tile) && is.tile(0, tile))
            addDifference(was, is, tile, region);
        else // Comparing must not wait for a tile.
            region.push_back(is.levels().samplesUnder(0, tile));
    };
    if (is.isKinOf(was))
        is.forEachDifference(was, [&](int level, IVec2 tile) {
            if (level == 0)
                compare(tile);
        });
    else if (was.stored() != nullptr || is.stored() != nullptr)
        return {{IVec2(0), after.samples()}};
    else // Even a tile that they share stands for other heights.
        forEachIn({IVec2(0), is.levels().tilesAt(0)}, compare);
    coalesce(region);
    return region;
}

} // namespace talus
