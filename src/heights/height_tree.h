#pragma once

#include "base/services.h"
#include "heights/height_tile.h"

#include <span>

namespace talus {

/// A tile of level 3, 6, 9 and so on. Each of its blocks lies over one tile of three levels below.
struct HeightBranch : HeightTile<float> {
    PerBlock<TileRef> children; ///< Null past the map's end.
    PerBlock<std::shared_ptr<const void>> owners;

    SharedTile share(std::size_t child) const { return {children[child], owners[child]}; }
};

inline const HeightBranch& branchOf(TileRef tile) {
    return static_cast<const HeightBranch&>(*tile);
}

/// A map's heights, their coarser levels and their bounds, as one persistent tree of tiles.
///
/// A copy shares everything, and a change copies only the branches above the tiles that it
/// replaces. A coarse sample is one of the fine ones, so the levels between the tree's own are not
/// stored: they are every second or fourth sample of the one below.
class HeightTree {
public:
    HeightTree() = default;
    /// It has no tiles yet, and cannot be read until `replace` has given it all.
    HeightTree(IVec2 size, const Encoding& encoding);

    const Levels& levels() const { return levels_; }
    IVec2 size() const { return levels_.size; }
    const Encoding& encoding() const { return encoding_; }

    /// Always a branch.
    TileRef root() const { return root_.tile; }
    int rootLevel() const { return rootLevel_; }

    /// `level` is a multiple of 3, and `position` lies within it.
    TileRef tile(int level, IVec2 position) const {
        TileRef found = root();
        for (int shift = rootLevel_ - level - blockShift; shift >= 0; shift -= blockShift)
            found = branchOf(found).children[blockIndex(position >> shift)];
        return found;
    }

    /// A tile of level 0, for another tree to have too.
    SharedTile share(IVec2 position) const {
        return branchOf(tile(blockShift, position >> blockShift)).share(blockIndex(position));
    }

    /// Calls visit(level, position) for each tile that is not the same object in both, branches
    /// included. They have the same size.
    template <class Visit>
    void forEachDifference(const HeightTree& other, const Visit& visit) const {
        compare(root(), other.root(), rootLevel_, IVec2(0), visit);
    }

    /// Copies heights row by row. Positions outside the level are clamped to it.
    void read(int level, const Rect& rect, std::span<float> heights) const;

    /// One height of level 0, clamped likewise.
    float at(IVec2 position) const;

    /// Holds all of level 0 under `cells`. It is exact for an aligned power of two from 8 up, and a
    /// part of a square never gets wider bounds than the square.
    Interval boundsOfCells(const Rect& cells) const;

    Interval bounds() const { return root()->all; }

    /// By how much, at most, a slab or a sample that is decoded in floats is off.
    float rounding() const { return rounding_; }

    /// Takes new tiles for a rectangle of level 0, row by row. A null one keeps what is there.
    void replace(const Rect& tiles, std::span<const SharedTile> fresh, const Hooks& hooks);

private:
    template <class Visit>
    static void compare(TileRef a, TileRef b, int level, IVec2 position, const Visit& visit) {
        if (a == b)
            return;
        visit(level, position);
        if (level > 0)
            forEachIn({position * blocksPerSide, IVec2(blocksPerSide)}, [&](IVec2 child) {
                compare(branchOf(a).children[blockIndex(child)],
                        branchOf(b).children[blockIndex(child)], level - blockShift, child, visit);
            });
    }

    struct Replacement;
    SharedTile replaced(const SharedTile& old, int level, IVec2 position,
                        const Replacement& replacement) const;
    void adopt(SharedTile child, int level, IVec2 position, HeightBranch& branch) const;

    Levels levels_;
    Encoding encoding_;
    int rootLevel_ = blockShift;
    SharedTile root_;
    float rounding_ = 0;
};

} // namespace talus
