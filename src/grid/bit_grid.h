#pragma once

#include "base/levels.h"
#include "base/services.h"
#include "grid/tile_tree.h"

#include <cstdint>

namespace talus {

/// A word for each row, with column 0 in the lowest bit.
using BitTile = std::array<std::uint64_t, tileCells>;

inline constexpr BitTile fullBitTile = [] {
    BitTile rows{};
    rows.fill(~std::uint64_t{0});
    return rows;
}();

/// A bit for each cell or sample, in shared tiles. One with no bit set, or all, takes no memory.
class BitGrid {
public:
    BitGrid() = default;
    explicit BitGrid(IVec2 size) : size_(size), tree_(tiles()) {}

    /// Whether both are copies of one grid.
    bool operator==(const BitGrid&) const = default;

    IVec2 size() const { return size_; }
    IVec2 tiles() const { return shiftUp(size_, tileShift); }
    const TileTree<BitTile>& tree() const { return tree_; }
    bool empty() const { return tree_.empty(); }

    /// Whether any tile that `region` touches has a bit set.
    bool anyNear(const Rect& region) const {
        return !empty() &&
               tree_.anyIn(spanning(region.corner >> tileShift, lastOf(region) >> tileShift));
    }

    /// False outside.
    bool operator[](IVec2 position) const {
        const BitTile* tile =
            !empty() && contains(size_, position) ? tree_.find(position >> tileShift) : nullptr;
        const IVec2 within = position & (tileCells - 1);
        return tile != nullptr &&
               ((*tile)[static_cast<std::size_t>(within.y)] >> within.x & 1) != 0;
    }

    /// For a rectangle that is not empty, and lies within one tile.
    bool allSetInTile(const Rect& rect) const {
        const BitTile* tile = tree_.find(rect.corner >> tileShift);
        const IVec2 within = rect.corner & (tileCells - 1);
        const std::uint64_t mask = ~std::uint64_t{0} >> (tileCells - rect.size.x) << within.x;
        return tile != nullptr &&
               std::all_of(tile->begin() + within.y, tile->begin() + within.y + rect.size.y,
                           [mask](std::uint64_t row) { return (row & mask) == mask; });
    }

    /// Sets each bit of `region` that lies inside to bitAt(position).
    template <class BitAt>
    void assign(const Rect& region, const BitAt& bitAt, const Hooks& hooks) {
        const Rect inside = intersection(region, {IVec2(0), size_});
        edit(inside, hooks, [&](IVec2 tile, BitTile& rows) {
            const IVec2 corner = tile * tileCells;
            forEachIn(intersection(inside, {corner, IVec2(tileCells)}), [&](IVec2 position) {
                std::uint64_t& row = rows[static_cast<std::size_t>(position.y - corner.y)];
                const std::uint64_t bit = std::uint64_t{1} << (position.x - corner.x);
                row = bitAt(position) ? row | bit : row & ~bit;
            });
        });
    }

    /// Sets to `value` the bits that are set in chosenIn(tile), for the tiles that `region`
    /// touches.
    template <class ChosenIn>
    void assignChosen(const Rect& region, const ChosenIn& chosenIn, bool value,
                      const Hooks& hooks) {
        edit(intersection(region, {IVec2(0), size_}), hooks, [&](IVec2 tile, BitTile& rows) {
            const BitTile& chosen = chosenIn(tile);
            for (std::size_t y = 0; y < rows.size(); ++y)
                rows[y] = value ? rows[y] | chosen[y] : rows[y] & ~chosen[y];
        });
    }

    /// Makes the tiles that `region` touches the union of those of `parts`.
    void unite(const Rect& region, std::initializer_list<const BitGrid*> parts,
               const Hooks& hooks) {
        edit(intersection(region, {IVec2(0), size_}), hooks, [&](IVec2 tile, BitTile& rows) {
            rows = {};
            for (const BitGrid* part : parts)
                if (const BitTile* bits = part->tree_.find(tile))
                    std::ranges::transform(rows, *bits, rows.begin(), std::bit_or{});
        });
    }

    /// Calls change(tile, rows) for the tiles that `inside` touches. One that comes out as it was
    /// stays the same object, so nobody sees a change.
    template <class Change>
    void edit(const Rect& inside, const Hooks& hooks, const Change& change) {
        using Shared = TileTree<BitTile>::Shared;
        if (isEmpty(inside))
            return;
        tree_.update(spanning(inside.corner >> tileShift, lastOf(inside) >> tileShift),
                     [&](IVec2 tile, const Shared& old) -> Shared {
                         BitTile rows = old ? *old : BitTile{};
                         change(tile, rows);
                         if (rows == BitTile{})
                             return nullptr;
                         if (rows == fullBitTile)
                             return {Shared(), &fullBitTile};
                         return old && rows == *old ? old : makeBulk<BitTile>(hooks, rows);
                     });
    }

private:
    IVec2 size_{0};
    TileTree<BitTile> tree_;
};

} // namespace talus
