#pragma once

#include "base/services.h"
#include "cache/fetcher.h"
#include "grid/tile_tree.h"

#include <cstdint>
#include <span>

namespace talus {

/// A word for each row, with column 0 in the lowest bit.
using BitTile = std::array<std::uint64_t, tileCells>;

inline constexpr BitTile clearBitTile{};
inline constexpr BitTile fullBitTile = [] {
    BitTile rows{};
    rows.fill(~std::uint64_t{0});
    return rows;
}();

/// Bits are stored, and loaded, in pages of 8 x 8 tiles. A tile with none set is null.
inline constexpr int bitPageShift = 3;
inline constexpr int bitPageTiles = 1 << bitPageShift;
using BitPage =
    std::array<std::shared_ptr<const BitTile>, std::size_t{bitPageTiles} * bitPageTiles>;

inline std::size_t indexInBitPage(IVec2 tile) {
    return offsetOf(tile & (bitPageTiles - 1), bitPageTiles);
}

/// Whether `read` is asked for levels above 0. Only then does a file keep them, and then the grid
/// is never edited once it is made.
enum class BitLevels { Finest, All };

/// A bit for each cell or sample, in shared tiles. One with no bit set, or all, takes no memory. A
/// streamed grid has only those that have been edited, over a StoredMap of BitPages.
///
/// Without a fetcher, it reads stored pages as by StoredMap::need. One that is missed has no bit
/// set.
class BitGrid {
public:
    using Shared = TileTree<BitTile>::Shared;

    BitGrid() = default;
    explicit BitGrid(IVec2 size, BitLevels levels = BitLevels::Finest,
                     std::shared_ptr<const StoredMap> stored = nullptr)
        : size_(size), levels_(levels), tree_(tiles()), stored_(std::move(stored)) {}

    /// Whether both are copies of one grid.
    bool operator==(const BitGrid&) const = default;

    IVec2 size() const { return size_; }
    BitLevels levels() const { return levels_; }
    IVec2 tiles() const { return shiftUp(size_, tileShift); }
    IVec2 pages() const { return shiftUp(tiles(), bitPageShift); }
    Rect tilesOfPage(IVec2 page) const {
        return intersection({page * bitPageTiles, IVec2(bitPageTiles)}, {IVec2(0), tiles()});
    }
    /// Those of a level that hold any of `region`.
    Rect pagesOver(int level, const Rect& region) const;

    const TileTree<BitTile>& tree() const { return tree_; }
    const StoredMap* stored() const { return stored_.get(); }

    /// These two load nothing, and may err on the side of there being bits.
    bool empty() const { return tree_.empty() && !stored_; }
    bool mayHaveAnyIn(IVec2 page) const {
        return (stored_ && !stored_->isBlank({0, page})) || tree_.anyIn(tilesOfPage(page));
    }

    /// Null if it has no bit set. It may not outlast the grid.
    Shared tile(IVec2 position, Fetcher* fetcher = nullptr) const {
        if (const BitTile* own = tree_.find(position); own != nullptr || !stored_)
            return {Shared(), own != &clearBitTile ? own : nullptr};
        return storedTile(0, position, fetcher);
    }

    /// Asks for the stored pages over a rectangle of a level.
    void fetch(int level, const Rect& region, Fetcher& fetcher) const;

    /// Whether any tile that `region` touches has a bit set.
    bool anyNear(const Rect& region) const;

    /// False outside.
    bool at(IVec2 position, Fetcher* fetcher) const {
        return !empty() && contains(size_, position) &&
               isSet(tile(position >> tileShift, fetcher).get(), position);
    }
    bool operator[](IVec2 position) const { return at(position, nullptr); }

    /// Every 2^level-th bit and the last, row by row, and clamped to the level. If none is set it
    /// gives false, and may leave `bits` as they are.
    bool read(int level, const Rect& rect, std::span<bool> bits) const;

    /// For a rectangle that is not empty, and lies within one tile.
    bool allSetInTile(const Rect& rect, Fetcher& fetcher) const;

    /// Calls visit(tile) for those that have a bit set.
    template <class Visit>
    void forEachOccupied(const Visit& visit) const {
        if (!stored_) {
            tree_.forEachPosition(visit);
            return;
        }
        forEachIn({IVec2(0), pages()}, [&](IVec2 page) {
            forEachIn(mayHaveAnyIn(page) ? tilesOfPage(page) : Rect{}, [&](IVec2 position) {
                if (tile(position))
                    visit(position);
            });
        });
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
    void unite(const Rect& region, std::initializer_list<const BitGrid*> parts, const Hooks& hooks);

    /// For one that is not streamed: shares a page with another of its size or, with none, clears
    /// it.
    void copyPage(const BitGrid* from, IVec2 page);

    /// Calls change(tile, rows) for the tiles that `inside` touches. One that comes out as it was
    /// stays the same object, so nobody sees a change.
    template <class Change>
    void edit(const Rect& inside, const Hooks& hooks, const Change& change) {
        if (isEmpty(inside))
            return;
        tree_.update(spanning(inside.corner >> tileShift, lastOf(inside) >> tileShift),
                     [&](IVec2 position, const Shared& old) -> Shared {
                         const Shared before = tile(position);
                         BitTile rows = before ? *before : clearBitTile;
                         change(position, rows);
                         if (rows == (before ? *before : clearBitTile))
                             return old;
                         // Over a stored page, no tile would mean no edit.
                         return stored_ && rows == clearBitTile ? Shared(Shared(), &clearBitTile)
                                                                : shared(rows, hooks);
                     });
    }

    static Shared shared(const BitTile& rows, const Hooks& hooks);

    /// `rows` is the tile that has `position`, or null.
    static bool isSet(const BitTile* rows, IVec2 position) {
        const IVec2 within = position & (tileCells - 1);
        return rows != nullptr &&
               ((*rows)[static_cast<std::size_t>(within.y)] >> within.x & 1) != 0;
    }

private:
    Shared storedTile(int level, IVec2 position, Fetcher* fetcher) const;

    IVec2 size_{0};
    BitLevels levels_ = BitLevels::Finest;
    TileTree<BitTile> tree_;
    std::shared_ptr<const StoredMap> stored_;
};

} // namespace talus
