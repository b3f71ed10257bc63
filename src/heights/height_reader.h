#pragma once

#include "heights/height_tree.h"

#include <optional>

namespace talus {

/// Goes about a tree that may be streamed. It holds on to the last stored tile of each level, so
/// what it gives lasts until another of that level is asked for.
class HeightReader {
public:
    HeightReader(const HeightTree& tree, Fetcher& fetcher) : tree_(tree), fetcher_(fetcher) {}

    /// As HeightTree::tile. Null if it is not to be had.
    TileRef tile(int level, IVec2 position) {
        const TileRef own = tree_.tile(level, position);
        return own ? own : storedTile(level, position);
    }

    /// The same for one that the tree does not have itself.
    TileRef storedTile(int level, IVec2 position);

    /// The coarsest level of the tree whose blocks are no wider than the rectangle.
    int levelFor(const Rect& cells) const;

    /// Holds all of level 0 under `cells`, from the tiles of `level`. With that of `levelFor` it is
    /// exact for an aligned power of two from 8 up, and a part of a square never gets wider bounds
    /// than the square.
    std::optional<Interval> boundsOfCells(const Rect& cells, int level);

private:
    struct Last {
        IVec2 position{-1};
        HeldTile tile;
    };

    const HeightTree& tree_;
    Fetcher& fetcher_;
    std::array<Last, mostTreeLevels> last_;
};

} // namespace talus
