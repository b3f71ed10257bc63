#include "heights/height_differences.h"

namespace talus {

Region changedSamples(const HeightMapData& before, const HeightMapData& after) {
    if (before.samples() != after.samples())
        return {{IVec2(0), after.samples()}};

    Region region = changedBits(before.missing, after.missing);
    const auto compare = [&](IVec2 tile) {
        addDifference(before.heights, after.heights, tile, region);
    };
    const Encoding& encoding = after.heights.encoding();
    if (before.heights.encoding().low == encoding.low &&
        before.heights.encoding().span == encoding.span)
        after.heights.forEachDifference(before.heights, [&](int level, IVec2 tile) {
            if (level == 0)
                compare(tile);
        });
    else // Even a tile that they share stands for other heights.
        forEachIn({IVec2(0), after.heights.levels().tilesAt(0)}, compare);
    coalesce(region);
    return region;
}

} // namespace talus
