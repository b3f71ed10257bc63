#pragma once

#include "grid/differences.h"

#include <talus/hooks.h>

namespace talus {

/// Row by row. Unlike a raster's, these tiles share no border.
using WordTile = std::array<std::uint32_t, std::size_t{tileCells} * tileCells>;

/// 32 bits for each texel, kept exactly, in shared tiles. A tile that is blank takes no memory.
/// A streamed one has only those that have been edited, over a StoredMap of WordTiles.
class WordGrid {
public:
    WordGrid() = default;
    explicit WordGrid(IVec2 size, std::uint32_t blank = 0,
                      std::shared_ptr<const StoredMap> stored = nullptr)
        : size_(size), blank_(blank), tree_(tiles()), stored_(std::move(stored)) {}

    /// Whether both are copies of one grid.
    bool operator==(const WordGrid&) const = default;

    IVec2 size() const { return size_; }
    IVec2 tiles() const { return shiftUp(size_, tileShift); }
    bool empty() const { return size_.x == 0; }
    std::uint32_t blank() const { return blank_; }
    const TileTree<WordTile>& tree() const { return tree_; }
    const StoredMap* stored() const { return stored_.get(); }

    /// Whether a tile must come from the stored map.
    bool isOnlyStored(IVec2 position) const {
        return stored_ && tree_.find(position) == nullptr && !stored_->isBlank({0, position});
    }

    /// As by StoredMap::need. Null if it is blank.
    std::shared_ptr<const WordTile> tile(IVec2 position) const;
    void setTile(IVec2 position, const std::shared_ptr<const WordTile>& tile) {
        tree_.update({position, IVec2(1)}, [&](IVec2, const auto&) { return tile; });
    }

    /// Asks for the stored tiles that `read` would need.
    void fetch(const Rect& texels, Fetcher& fetcher) const;

    /// Copies words into rows that are `stride` apart. `texels` lie within the grid.
    void read(const Rect& texels, std::uint32_t* words, int stride) const;

    /// Takes what falls inside of a plane whose first word lies at `corner`. A tile that comes out
    /// as it was stays the same object.
    void write(const Plane<std::uint32_t>& words, IVec2 corner, const Hooks& hooks);

    /// Holds the texels that differ from those of a grid of the same size.
    Region differences(const WordGrid& other) const;

private:
    WordTile wordsOf(IVec2 position) const;

    IVec2 size_{0};
    std::uint32_t blank_ = 0;
    TileTree<WordTile> tree_;
    std::shared_ptr<const StoredMap> stored_;
};

} // namespace talus
