#pragma once

#include "surface/paint_differences.h"

namespace talus {

/// A terrain's weights at every level of its paint grid.
///
/// Rules and normalising are not linear, so a coarse level must be filtered from finished finer
/// weights: worked out from coarse sources, rock on rough ground would melt away with distance.
/// The two finest levels are worked out on demand. The rest are kept, and filtered a few tiles at a
/// time: at first wherever there is paint, and later where it has changed.
///
/// It keeps no terrain. Each call is given the one that it was made for, or last followed.
class WeightPyramid {
public:
    explicit WeightPyramid(const Painted& terrain);

    /// Takes differences that are not everywhere. Gives the finest texels that they reach.
    Region follow(const WeightDifferences& differences);

    /// Whether it has been complete once, so that what is left to filter comes from edits.
    bool wasComplete() const { return wasComplete_; }
    std::size_t staleTiles() const { return kept_.empty() ? 0 : kept_[0].stale.size(); }

    /// Filters stale tiles until it has gone over so many texels of the sources. Gives the count.
    /// With `wishes`, it takes only those whose stored tiles are loaded, and wishes for the next.
    std::size_t filter(const Painted& terrain, std::size_t texels, const Hooks& hooks,
                       Wishes* wishes = nullptr);

    /// Levels from this one up are only estimated while any tile is stale.
    int firstEstimatedLevel() const { return staleTiles() > 0 ? firstKept_ : levels_.count(); }

    /// As computeWeights. It may run within jobs.
    std::span<LayerWeights> read(const Painted& terrain, int level, const Rect& rect,
                                 Scratch& scratch) const;
    /// Asks for the stored tiles that it could need.
    void fetch(const Painted& terrain, int level, const Rect& rect, Fetcher& fetcher) const;

private:
    struct LayerTexels {
        std::size_t layer = 0;
        std::vector<std::uint16_t> values;
    };

    /// 64 x 64 texels.
    struct Tile {
        std::vector<LayerTexels> layers; ///< None stands for the base layer alone.
        Rect stale;                      ///< Texels of the level that are to be filtered again.

        void replaceStale(std::span<const LayerWeights> weights, std::size_t base);
    };

    struct Level {
        std::vector<Tile> tiles;        ///< Row by row.
        std::vector<std::size_t> stale; ///< Indices into them.
    };

    IVec2 tilesAt(int level) const { return shiftUp(levels_.sizeAt(level), tileShift); }
    Level& keptAt(int level) { return kept_[static_cast<std::size_t>(level - firstKept_)]; }
    void markStale(const Rect& finest);
    /// What filtering a rectangle of a level reads of the one before.
    Rect finerThan(int level, const Rect& rect) const;
    void fetchFiner(const Painted& terrain, int level, const Rect& rect, Fetcher& fetcher) const;
    /// The last `count` of the level's stale tiles.
    void filterTiles(const Painted& terrain, int level, std::size_t count, const Hooks& hooks);
    std::span<LayerWeights> filterFiner(const Painted& terrain, int level, const Rect& rect,
                                        Scratch& scratch) const;
    std::span<LayerWeights> readKept(const Surface& surface, int level, const Rect& rect,
                                     Scratch& scratch) const;

    Levels levels_;
    int lastDirect_ = 0; ///< Levels up to this one come straight from the sources.
    int firstKept_ = 0;
    std::vector<Level> kept_; ///< From firstKept_.
    bool wasComplete_ = false;
};

} // namespace talus
