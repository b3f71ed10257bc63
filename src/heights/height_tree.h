#pragma once

#include "base/services.h"
#include "cache/fetcher.h"
#include "heights/height_tile.h"

#include <span>

namespace talus {

/// A tile of level 3, 6, 9 and so on. Each of its blocks lies over one tile of three levels below.
struct HeightBranch : HeightTile<float> {
    PerBlock<TileRef> children; ///< Null past the map's end, and for those that are only stored.
    PerBlock<std::shared_ptr<const void>> owners;

    SharedTile share(std::size_t child) const { return {children[child], owners[child]}; }
};

inline const HeightBranch& branchOf(TileRef tile) {
    return static_cast<const HeightBranch&>(*tile);
}

/// One with no children, that no ray enters.
std::shared_ptr<HeightBranch> makeEmptyBranch(const Hooks& hooks);

/// The root of the largest map is of level 15.
inline constexpr std::size_t mostTreeLevels = 6;

/// A map's heights, their coarser levels and their bounds, as one persistent tree of tiles.
///
/// A copy shares everything, and a change copies only the branches above the tiles that it
/// replaces. A coarse sample is one of the fine ones, so the levels between the tree's own are not
/// kept: they are every second or fourth sample of the one below.
///
/// A streamed tree has only its root and what has been edited. Where it lacks a child, all that
/// lies under that is as its StoredMap has it.
class HeightTree {
public:
    HeightTree() = default;
    /// It has no tiles yet, and cannot be read until `replace` has given it all.
    HeightTree(IVec2 size, const Encoding& encoding);

    /// A streamed one. `relative` may be null, or a tree that it was once made from.
    static Result<HeightTree> over(std::shared_ptr<const StoredMap> stored,
                                   const Encoding& encoding, const HeightTree* relative = nullptr);
    static int rootLevelOf(const Levels& levels);

    const Levels& levels() const { return levels_; }
    IVec2 size() const { return levels_.size; }
    const Encoding& encoding() const { return encoding_; }

    /// Null unless it is streamed.
    const StoredMap* stored() const { return stored_.get(); }

    /// Whether edits have made both from one tree, so that they are likely to be much alike.
    bool descendsLike(const HeightTree& other) const { return origin_ == other.origin_; }

    /// Whether a tile that both have, or that both lack, stands for the same heights.
    bool isKinOf(const HeightTree& other) const {
        return levels_ == other.levels_ && encoding_ == other.encoding_ && stored_ == other.stored_;
    }
    bool operator==(const HeightTree& other) const {
        return root() == other.root() && isKinOf(other);
    }

    /// Always a branch.
    TileRef root() const { return root_.tile; }
    int rootLevel() const { return rootLevel_; }

    /// `level` is a multiple of 3, and `position` lies within it. Null for one that is only stored.
    TileRef tile(int level, IVec2 position) const {
        TileRef found = root();
        for (int shift = rootLevel_ - level - blockShift; shift >= 0 && found; shift -= blockShift)
            found = branchOf(found).children[blockIndex(position >> shift)];
        return found;
    }

    /// The same wherever it is, as by StoredMap::need. Only a stored one comes with an owner.
    SharedTile need(int level, IVec2 position) const;

    /// A tile of level 0, for another tree to have too.
    SharedTile share(IVec2 position) const {
        return tile(0, position)
                   ? branchOf(tile(blockShift, position >> blockShift)).share(blockIndex(position))
                   : need(0, position);
    }

    /// Whether it has itself all, or none, of what a tile of any level is read from.
    bool ownsAllOf(const TileAddress& address) const;
    bool ownsNoneOf(const TileAddress& address) const;

    /// Calls visit(level, position) for each tile that is not the same object in both, branches
    /// included. They have the same size.
    template <class Visit>
    void forEachDifference(const HeightTree& other, const Visit& visit) const {
        compare(root(), other.root(), rootLevel_, IVec2(0), visit);
    }

    /// Copies heights row by row. Positions outside the level are clamped to it.
    void read(int level, const Rect& rect, std::span<float> heights) const;
    /// Asks for the stored tiles that `read` would need.
    void fetch(int level, const Rect& rect, Fetcher& fetcher) const;

    /// One height of level 0, clamped likewise.
    float at(IVec2 position) const;

    Interval bounds() const { return root()->all; }

    /// By how much, at most, a slab or a sample that is decoded in floats is off.
    float rounding() const { return rounding_; }

    /// Takes new tiles for a rectangle of level 0, row by row. A null one keeps what is there.
    void replace(const Rect& tiles, std::span<const SharedTile> fresh, const Hooks& hooks);

    /// From now on it is no copy of any other tree, though it has the same heights.
    void becomeDistinct(const Hooks& hooks) {
        const std::shared_ptr<HeightBranch> root =
            makeBulk<HeightBranch>(hooks, branchOf(root_.tile));
        root_ = {TileRef(*root), root};
    }

    /// While it is being made: drops a row of tiles that is whole, and has been put elsewhere.
    void dropRow(int level, int row);

private:
    template <class Visit>
    static void compare(TileRef a, TileRef b, int level, IVec2 position, const Visit& visit) {
        if (a == b)
            return;
        visit(level, position);
        const auto childOf = [](TileRef tile, IVec2 child) {
            return tile ? branchOf(tile).children[blockIndex(child)] : TileRef();
        };
        if (level > 0)
            forEachIn({position * blocksPerSide, IVec2(blocksPerSide)}, [&](IVec2 child) {
                compare(childOf(a, child), childOf(b, child), level - blockShift, child, visit);
            });
    }

    std::size_t countOwned(const TileAddress& address, std::size_t& all) const;
    /// A coarse tile that fails is no loss, as the finer level has all of its samples.
    HeldTile heldForReading(const TileAddress& address) const;
    void readWithoutTile(int level, const Rect& rect, float* heights, int stride) const;
    Result<> rebuildRoot();
    void setRoot(SharedTile root);

    struct Replacement;
    SharedTile replaced(const SharedTile& old, int level, IVec2 position,
                        const Replacement& replacement) const;
    void adopt(SharedTile child, int level, IVec2 position, HeightBranch& branch) const;

    Levels levels_;
    Encoding encoding_;
    int rootLevel_ = blockShift;
    SharedTile root_;
    std::shared_ptr<const StoredMap> stored_;
    std::shared_ptr<const void> origin_;
    float rounding_ = 0;
};

} // namespace talus
