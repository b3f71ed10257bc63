#pragma once

// Changes to the samples of a HeightTree.

#include "heights/height_tree.h"

#include <talus/height_map.h>

#include <vector>

namespace talus {

/// A tile with those of `heights` that fall in it, or null if they change nothing. They are for
/// `samples`, row by row. An integer tile turns to float, so nothing terraces or clamps.
SharedTile patchedTile(const HeightTree& tree, IVec2 position, const Rect& samples,
                       std::span<const float> heights, const Hooks& hooks);

/// The tree with what was `from` stretched to `to`. Integer tiles keep their samples.
HeightTree stretchedHeights(const HeightTree& tree, const HeightRange& from, const HeightRange& to,
                            const Hooks& hooks);

/// Replaces each tile that holds one of `samples` by make(position), unless that is null. Many
/// tiles are made within jobs.
template <class Make>
void remakeTiles(HeightTree& tree, const Rect& samples, const Hooks& hooks, const Make& make) {
    constexpr std::size_t fewTiles = 16; // Less work than waking a thread.
    const Rect tiles = tree.levels().tilesHolding(samples);
    std::vector<SharedTile> made(area(tiles.size));
    const auto makeRow = [&](int y) {
        for (int x = 0; x < tiles.size.x; ++x)
            made[offsetOf({x, y}, tiles.size.x)] = make(tiles.corner + IVec2(x, y));
    };
    const Hooks none;
    parallelFor(made.size() > fewTiles ? hooks : none, tiles.size.y, makeRow);
    tree.replace(tiles, made, hooks);
}

} // namespace talus
