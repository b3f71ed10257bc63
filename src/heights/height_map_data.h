#pragma once

#include "base/internals.h"
#include "grid/bit_grid.h"
#include "heights/height_tree.h"

#include <talus/height_map.h>

namespace talus {

/// Far beyond any world, and small enough that a float holds a squared distance.
inline constexpr double longestLength = 1e12;

/// Whether all are finite, and within that.
inline bool areHeights(std::span<const float> heights) {
    int wild = 0;
    for (const float height : heights)
        wild |= int{!(std::abs(height) <= static_cast<float>(longestLength))};
    return wild == 0;
}

struct HeightMapData {
    HeightTree heights; ///< Local metres. A missing sample holds a stand-in from nearby.
    DVec2 spacing{1};
    HeightRange range{};
    double relief = 0; ///< Before any edits, so that one edit does not move the rules everywhere.
    BitGrid missing;   ///< By sample.
    BitGrid voids;     ///< By cell: those that touch a missing sample.

    IVec2 samples() const { return heights.size(); }
    IVec2 cells() const { return samples() - 1; }
    DVec2 extent() const { return DVec2(cells()) * spacing; }

    template <class Visit>
    void forEachStoredMap(const Visit& visit) const {
        for (const StoredMap* stored : {heights.stored(), missing.stored(), voids.stored()})
            if (stored != nullptr)
                visit(*stored);
    }

    /// Between local x and z, and fractional columns and rows.
    DVec2 toGrid(const DVec3& local) const {
        return DVec2(local.x, local.z) / spacing + DVec2(cells()) / 2.0;
    }
    DVec3 toLocal(const DVec2& grid, double height) const {
        const DVec2 flat = (grid - DVec2(cells()) / 2.0) * spacing;
        return {flat.x, height, flat.y};
    }
};

inline const HeightMapData& dataOf(const HeightMap& map) {
    return *Internals::of(map);
}

/// Hears that a row of tiles has been added to a tree that is being made. It may drop it.
using RowAdded = std::function<Result<>(HeightTree& tree, int row)>;

/// As HeightMap::fromRows.
Result<HeightMapData> tileHeights(const ImageRows& rows, const HeightMapDesc& desc,
                                  const Hooks& hooks, const RowAdded& rowAdded = {});

Result<> checkSpacing(const DVec2& spacing);

} // namespace talus
