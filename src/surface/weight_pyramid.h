#pragma once

#include "surface/weights.h"

namespace talus {

/// A terrain's weights at every level of its paint grid.
///
/// Rules and normalising are not linear, so a coarse level must be filtered from finished finer
/// weights: worked out from coarse sources, rock on rough ground would melt away with distance.
/// The two finest levels are worked out on demand. The rest are kept, and built a few tiles at a
/// time, as that means going over the whole terrain once.
class WeightPyramid {
public:
    /// What `terrain` refers to must outlive the pyramid.
    explicit WeightPyramid(const Painted& terrain);

    const Painted& terrain() const { return terrain_; }

    /// A step works out this many tiles of the finest level.
    static constexpr std::size_t tilesPerStep = 16;
    std::size_t stepsLeft() const { return kept_.empty() ? 0 : kept_[0].size() - stepsDone_; }
    void build(std::size_t steps, const Hooks& hooks);

    /// Levels from this one up are only estimated until all steps are done.
    int firstUnbuiltLevel() const { return stepsLeft() > 0 ? firstKept_ : levels_.count(); }

    /// As computeWeights. It may run within jobs.
    std::span<LayerWeights> read(int level, const Rect& rect, Scratch& scratch) const;

private:
    /// For one tile of 64 x 64 texels.
    struct LayerTexels {
        std::size_t layer = 0;
        std::vector<std::uint16_t> values;
    };
    using Tile = std::vector<LayerTexels>;

    IVec2 tilesAt(int level) const { return shiftUp(levels_.sizeAt(level), tileShift); }
    void buildTiles(int level, std::size_t first, std::size_t count, const Hooks& hooks);
    std::span<LayerWeights> filterFiner(int level, const Rect& rect, Scratch& scratch) const;
    std::span<LayerWeights> readKept(int level, const Rect& rect, Scratch& scratch) const;

    Painted terrain_;
    Levels levels_;
    int lastDirect_ = 0; ///< Levels up to this one come straight from the sources.
    int firstKept_ = 0;
    std::vector<std::vector<Tile>> kept_; ///< By level from firstKept_, then row by row.
    std::size_t stepsDone_ = 0;
};

} // namespace talus
