#pragma once

#include "grid/tile_tree.h"
#include "heights/height_tree.h"

#include <talus/modifier.h>

namespace talus {

Result<> checkModifier(const HeightModifier& modifier);

/// What all of a terrain's modifiers add to each sample. It keeps the sums and not the terms, so
/// changing one modifier costs the same however many others lie there.
class ModifierSums {
public:
    /// In 2^-20 m. Unsigned, so that even absurd sums wrap and come back.
    using Tile = std::array<std::uint64_t, tileSamples>;

    ModifierSums() = default;
    explicit ModifierSums(const Levels& levels) : levels_(levels), tree_(levels.tilesAt(0)) {}

    bool empty() const { return tree_.empty(); }
    bool touches(IVec2 tile) const { return tree_.find(tile) != nullptr; }
    const TileTree<Tile>& tree() const { return tree_; }

    /// The samples of the map that a modifier covers.
    Rect samplesUnder(const HeightModifier& modifier) const;

    void add(const HeightModifier& modifier, const Hooks& hooks) { change(modifier, 1, hooks); }
    void remove(const HeightModifier& modifier, const Hooks& hooks) { change(modifier, -1, hooks); }

    /// Adds `sign` times the sums to the heights of `samples`, which lie within the map.
    void apply(const Rect& samples, std::span<float> heights, double sign = 1) const;

private:
    void change(const HeightModifier& modifier, int sign, const Hooks& hooks);

    Levels levels_;
    TileTree<Tile> tree_; ///< Null where all are zero.
};

} // namespace talus
