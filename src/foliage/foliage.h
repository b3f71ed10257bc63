#pragma once

#include "base/internals.h"
#include "foliage/hand_edits.h"

namespace talus {

struct FoliageEntry {
    FoliageId id{};
    std::shared_ptr<const FoliageLayer> layer; ///< It has a seed.
    HandEdits edits{};

    std::uint32_t seed() const { return layer->seed.value_or(0); }
    bool operator==(const FoliageEntry&) const = default;
};

/// A terrain's foliage layers.
struct Foliage {
    std::vector<FoliageEntry> entries;
    std::uint32_t nextId = 0;

    /// Null if it is not there.
    const FoliageEntry* find(FoliageId id) const;
    /// An error then.
    Result<std::size_t> indexOf(FoliageId id) const;

    /// Calls visit(raster) for each density map.
    template <class Visit>
    void forEachRaster(const Visit& visit) const {
        for (const FoliageEntry& entry : entries)
            if (!entry.layer->densityMap.empty())
                visit(*Internals::of(entry.layer->densityMap));
    }
};

/// `extent` is the map's, after scaling.
Result<> checkFoliage(const FoliageLayer& layer, const DVec2& extent);

/// Whether both give the same instances wherever their density maps agree.
bool growAlike(const FoliageLayer& a, const FoliageLayer& b);

} // namespace talus
