#pragma once

// The tiles that a StoredMap of heights gives.

#include "heights/height_tree.h"

namespace talus {

inline bool hasBranches(int level) {
    return level > 0 && level % blockShift == 0;
}

/// Whether a stored map has tiles of this level. Those between a tree's own spare a coarse view the
/// reading of all the finer ones.
inline bool storesHeightLevel(const Levels& levels, int level) {
    return level < levels.count() || level == HeightTree::rootLevelOf(levels);
}

/// A tile of a level that has no branches.
template <class Sample>
MadeTile makeStoredTile(const std::array<Sample, tileSamples>& samples, int level,
                        const Encoding& encoding, const Hooks& hooks) {
    const auto tile = makeBulkUnfilled<HeightTile<Sample>>(hooks);
    tile->samples = samples;
    if (level == 0)
        measureTile(*tile, encoding);
    return {HeldTile(tile, TileRef(*tile).tagged()), sizeof(HeightTile<Sample>)};
}

/// The blocks of a branch that lie over the map.
inline Rect blocksOnMap(const Levels& levels, const TileAddress& branch) {
    return {IVec2(0),
            glm::min(levels.tilesAt(branch.level - blockShift) - branch.position * blocksPerSide,
                     blocksPerSide)};
}

/// A branch with no children of its own. Of `bounds` it takes the slabs and intervals of `blocks`.
inline MadeTile makeStoredBranch(const std::array<float, tileSamples>& heights,
                                 const TileBounds& bounds, const Rect& blocks, const Hooks& hooks) {
    const std::shared_ptr<HeightBranch> branch = makeEmptyBranch(hooks);
    branch->samples = heights;
    forEachIn(blocks, [&](IVec2 block) {
        const auto row = static_cast<std::size_t>(block.y);
        branch->slabs[row].set(block.x, bounds.slabs[row][block.x]);
        branch->blocks[blockIndex(block)] = bounds.blocks[blockIndex(block)];
        branch->all.include(bounds.blocks[blockIndex(block)]);
    });
    return {HeldTile(branch, TileRef(*branch).tagged()), sizeof(HeightBranch)};
}

} // namespace talus
