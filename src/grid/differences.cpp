#include "grid/differences.h"

#include <bit>

namespace talus {
namespace {

void coalesceAlong(int axis, Region& region) {
    std::ranges::sort(region, {}, [axis](const Rect& rect) {
        return std::pair(rect.corner[1 - axis], rect.corner[axis]);
    });
    std::size_t kept = 0;
    for (std::size_t i = 1; i < region.size(); ++i) {
        const Rect both = enclosing(region[kept], region[i]);
        if (area(both.size) <= area(region[kept].size) + area(region[i].size))
            region[kept] = both;
        else
            region[++kept] = region[i];
    }
    region.resize(std::min(kept + 1, region.size()));
}

} // namespace

Region changedBits(const BitGrid& before, const BitGrid& after) {
    if (before.stored() != after.stored())
        return {{IVec2(0), glm::max(before.size(), after.size())}};
    const auto rowsOf = [](const BitGrid& grid, IVec2 tile) {
        const BitTile* rows = grid.tree().find(tile);
        return rows != nullptr ? *rows : BitTile{};
    };
    // A grid with no bit set may have been given no size, and only the other knows the tree's.
    const BitGrid& shaped = after.empty() ? before : after;
    const BitGrid& other = after.empty() ? after : before;

    Region region;
    shaped.tree().forEachDifference(other.tree(), [&](IVec2 tile) {
        // Comparing must not wait for a page.
        if (after.stored() != nullptr &&
            (before.tree().find(tile) == nullptr || after.tree().find(tile) == nullptr)) {
            region.push_back(
                intersection({tile * tileCells, IVec2(tileCells)}, {IVec2(0), after.size()}));
            return;
        }
        const BitTile was = rowsOf(before, tile);
        const BitTile is = rowsOf(after, tile);
        Rect changed;
        for (std::size_t y = 0; y < is.size(); ++y)
            if (const std::uint64_t bits = was[y] ^ is[y]; bits != 0)
                changed = enclosing(changed, spanning(IVec2(std::countr_zero(bits), y),
                                                      IVec2(std::bit_width(bits) - 1, y)));
        if (!isEmpty(changed))
            region.push_back({tile * tileCells + changed.corner, changed.size});
    });
    return region;
}

Region changedTexels(const Raster& before, const Raster& after) {
    if (before.stored() != after.stored())
        return {{IVec2(0), after.size()}};
    Region region;
    after.forEachDifference(before, [&](int level, IVec2 tile) {
        if (level > 0)
            return;
        // Comparing must not wait for a tile.
        if (before.isOnlyStored({0, tile}) || after.isOnlyStored({0, tile}))
            region.push_back(after.levels().samplesUnder(0, tile));
        else
            addDifference(before, after, tile, region);
    });
    return region;
}

void addDifference(const Rect& rect, std::span<const float> before, std::span<const float> after,
                   Region& region) {
    Rect changed;
    for (int y = 0; y < rect.size.y; ++y) {
        const float* was = &before[offsetOf({0, y}, rect.size.x)];
        const float* is = &after[offsetOf({0, y}, rect.size.x)];
        int first = 0;
        int last = rect.size.x - 1;
        while (first <= last && was[first] == is[first])
            ++first;
        while (first < last && was[last] == is[last])
            --last;
        changed = enclosing(changed, spanning({first, y}, {last, y}));
    }
    if (!isEmpty(changed))
        region.push_back({rect.corner + changed.corner, changed.size});
}

void coalesce(Region& region) {
    coalesceAlong(0, region);
    coalesceAlong(1, region);
}

} // namespace talus
