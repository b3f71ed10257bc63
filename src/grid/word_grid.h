#pragma once

#include "grid/differences.h"

#include <talus/hooks.h>

namespace talus {

/// Row by row. Unlike a raster's, these tiles share no border.
using WordTile = std::array<std::uint32_t, std::size_t{tileCells} * tileCells>;

/// 32 bits for each texel, kept exactly, in shared tiles. A tile that is blank takes no memory.
class WordGrid {
public:
    WordGrid() = default;
    explicit WordGrid(IVec2 size, std::uint32_t blank = 0)
        : size_(size), blank_(blank), tree_(shiftUp(size, tileShift)) {}

    IVec2 size() const { return size_; }
    bool empty() const { return size_.x == 0; }
    const TileTree<WordTile>& tree() const { return tree_; }

    /// Copies words into rows that are `stride` apart. `texels` lie within the grid.
    void read(const Rect& texels, std::uint32_t* words, int stride) const;

    /// Takes what falls inside of a plane whose first word lies at `corner`. A tile that comes out
    /// as it was stays the same object.
    void write(const Plane<std::uint32_t>& words, IVec2 corner, const Hooks& hooks);

    /// Holds the texels that differ from those of a grid of the same size.
    Region differences(const WordGrid& other) const;

private:
    WordTile wordsOf(const WordTile* tile) const;

    IVec2 size_{0};
    std::uint32_t blank_ = 0;
    TileTree<WordTile> tree_;
};

} // namespace talus
