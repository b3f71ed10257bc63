#pragma once

#include "base/pixels.h"
#include "cache/fetcher.h"
#include "grid/tile_tree.h"

#include <span>
#include <variant>
#include <vector>

namespace talus {

/// 65 x 65 samples, in which those past the raster's end repeat its last row and column.
struct RasterTile {
    /// Either all the samples or, for an even tile, the one value that they share.
    std::variant<std::pmr::vector<std::uint8_t>, std::pmr::vector<std::uint16_t>,
                 std::pmr::vector<float>>
        samples;

    Interval bounds;

    std::size_t bytes() const {
        return sizeof(RasterTile) +
               std::visit([](const auto& all) { return std::span(all).size_bytes(); }, samples);
    }
};

/// How a coarser level comes from a finer one.
enum class Reduction {
    Average,     ///< A tent filter.
    AverageSrgb, ///< The same in linear light, for 8-bit samples.
};

/// A value from 0 to 1 for each texel of a map, at every level of a pyramid, in shared immutable
/// tiles. A streamed one has only those that have been edited, over a StoredMap of RasterTiles.
class Raster {
public:
    /// One value all over. It has no tiles, and gains them only where an edit leaves another value.
    static Raster blank(IVec2 size, float value, Reduction reduction = Reduction::Average);

    /// The same for one that is read from a file. It is no other's kin until it is copied.
    static Raster unfilled(IVec2 size, float blank, Reduction reduction);
    static Result<Raster> over(std::shared_ptr<const StoredMap> stored, float blank,
                               Reduction reduction);

    /// Whether both are copies of one raster.
    bool operator==(const Raster&) const = default;

    Reduction reduction() const { return reduction_; }
    const Levels& levels() const { return levels_; }
    IVec2 size() const { return levels_.size; }
    int levelCount() const { return static_cast<int>(trees_.size()); }

    /// What stands where it has no tile; 0 if it has all.
    float blankValue() const { return blank_ ? blank_->bounds.low : 0; }

    /// Null unless it is streamed.
    const StoredMap* stored() const { return stored_.get(); }

    /// Whether a tile must come from the stored map.
    bool isOnlyStored(const TileAddress& address) const {
        return stored_ && treeOf(address.level).find(address.position) == nullptr &&
               !stored_->isBlank(address);
    }

    /// As by StoredMap::need. It may not outlast the raster.
    std::shared_ptr<const RasterTile> tile(int level, IVec2 position) const {
        const RasterTile* found = treeOf(level).find(position);
        if (found == nullptr && stored_ && !stored_->isBlank({level, position}))
            if (const HeldTile held = stored_->need({level, position}))
                return std::static_pointer_cast<const RasterTile>(held);
        return {HeldTile(), found != nullptr ? found : blank_.get()};
    }

    /// Asks for the stored tiles that `read` would need.
    void fetch(int level, const Rect& rect, Fetcher& fetcher) const;

    /// Takes replace(position, oldTile) for some tiles, and leaves the other levels as they are.
    template <class Replace>
    void update(int level, const Rect& tiles, const Replace& replace) {
        trees_[static_cast<std::size_t>(level)].update(tiles, replace);
    }

    /// Whether edits have made both from one raster, or from equal blank ones, so that comparing
    /// them costs what those edits did.
    bool isKinOf(const Raster& other) const;

    /// False if `texels` of level 0, and the rest of their tiles, are blank.
    bool hasTilesIn(const Rect& texels) const {
        return stored_ || trees_[0].anyIn(levels_.tilesHolding(texels));
    }

    /// Calls visit(level, position) for each tile that is not the same object in both. They have
    /// the same size.
    template <class Visit>
    void forEachDifference(const Raster& other, const Visit& visit) const {
        for (std::size_t level = 0; level < trees_.size(); ++level)
            trees_[level].forEachDifference(other.trees_[level], [&](IVec2 position) {
                visit(static_cast<int>(level), position);
            });
    }

    /// Copies values row by row. Positions outside the level are clamped to it.
    void read(int level, const Rect& rect, std::span<float> values) const;

    /// Calls visit(tile) for those that `other`, which may be null or of any size, does not share.
    template <class Visit>
    void forEachNotIn(const Raster* other, const Visit& visit) const {
        for (std::size_t level = 0; level < trees_.size(); ++level)
            trees_[level].forEachNotIn(other != nullptr && level < other->trees_.size()
                                           ? other->trees_[level]
                                           : TileTree<RasterTile>(),
                                       visit);
    }

    /// One value of level 0, clamped likewise.
    float at(IVec2 position) const;

    /// Holds all that `read` would give.
    Interval boundsOfRead(int level, const Rect& rect) const;

    /// `read`, with convert(sample) in place of decoding.
    template <class Value, class Convert>
    void gather(int level, const Rect& rect, Value* values, const Convert& convert) const;

private:
    template <class Sample>
    friend class RasterBuilder;
    friend class RasterEdit;

    const TileTree<RasterTile>& treeOf(int level) const {
        return trees_[static_cast<std::size_t>(level)];
    }

    Levels levels_;
    Reduction reduction_ = Reduction::Average;
    std::shared_ptr<const RasterTile> blank_; ///< Stands where a tree has no tile. May be null.
    std::vector<TileTree<RasterTile>> trees_; ///< By level.
    std::shared_ptr<const void> origin_; ///< Made for each raster that is built. Null if blank.
    std::shared_ptr<const StoredMap> stored_;
};

template <class Value, class Convert>
void Raster::gather(int level, const Rect& rect, Value* values, const Convert& convert) const {
    const IVec2 last = levels_.sizeAt(level) - 1;
    const IVec2 lastTile = levels_.tilesAt(level) - 1;
    for (IVec2 done(0); done.y < rect.size.y;) {
        // A run stays within one tile. Each position outside the level is a run of its own.
        const IVec2 wanted = rect.corner + done;
        const IVec2 first = glm::clamp(wanted, IVec2(0), last);
        const IVec2 position = glm::min(first >> tileShift, lastTile);
        const IVec2 within = first - position * tileCells;
        IVec2 run = glm::min(rect.size - done, tileSide - within);
        for (int axis = 0; axis < 2; ++axis)
            run[axis] = wanted[axis] == first[axis] ? run[axis] : 1;

        std::visit(
            [&](const auto& samples) {
                for (int y = 0; y < run.y; ++y) {
                    Value* row = values + offsetOf(done + IVec2(0, y), rect.size.x);
                    if (samples.size() == 1) {
                        std::fill_n(row, run.x, convert(samples[0]));
                    } else {
                        const auto* source = &samples[offsetOf(within + IVec2(0, y), tileSide)];
                        std::transform(source, source + run.x, row, convert);
                    }
                }
            },
            tile(level, position)->samples);

        done.x += run.x;
        if (done.x == rect.size.x)
            done = {0, done.y + run.y};
    }
}

} // namespace talus
