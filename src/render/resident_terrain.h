#pragma once

#include "render/foliage/resident_foliage.h"
#include "render/resident_heights.h"
#include "render/resident_holes.h"
#include "render/resident_layers.h"

namespace talus {

/// All that a renderer keeps for one terrain from frame to frame.
class ResidentTerrain {
public:
    ResidentTerrain(GpuStore& store, std::shared_ptr<ResidentHeights> heights,
                    const std::shared_ptr<const TerrainState>& state);

    /// Whether `state` is this terrain, changed or not.
    bool canFollow(const TerrainState& state) const { return state.hooks == state_->hooks; }

    /// One of these two comes before `follow`, unless the heights suit the state already.
    void shareHeights(const ResidentTerrain& other) { heights_ = other.heights_; }
    void followHeights(const TerrainState& state);

    /// Takes over what else has changed. On an error, the layers and their paint stay as they were.
    Result<> follow(const std::shared_ptr<const TerrainState>& state);

    /// After `follow`.
    Result<> followFoliage(const Frame& frame, PlantShapes& shapes) {
        return foliage_.follow(state_, frame, shapes);
    }
    ResidentFoliage& foliage() { return foliage_; }
    const ResidentFoliage& foliage() const { return foliage_; }

    /// Begins the frame for each of its maps, and lists those for which it had not begun.
    void beginFrame(std::uint64_t frame, std::vector<PagedMap*>& maps);

    /// Goes on filtering the weights, with up to half of what is left of the budget.
    void filterWeights(Wishes& wishes, const Hooks& hooks);
    const WeightPyramid& pyramid() const { return *pyramid_; }

    /// False while a stored tile whose bounds it would go by is still to come.
    bool select(const Frame& frame, Wishes& wishes);
    void wantPages(const Frame& frame, double coarsening);
    /// Gives the count of pages that are still to come.
    std::size_t loadHoles(Wishes& wishes) {
        return holes_.load(store_.tables, store_.uploader, wishes);
    }

    /// Writes the layers' records, and makes the terrain's own.
    void describe(const Frame& frame, std::size_t index);

    const TerrainState& state() const { return *state_; }
    const std::shared_ptr<ResidentHeights>& heights() const { return heights_; }
    const Selection& selection(std::size_t view) const { return selections_[view]; }
    const gpu::TalusTerrain& record() const { return record_; }
    /// In scaled space.
    const DVec3& anchor() const { return anchor_; }
    /// From the world, less `origin`, to where that part of the terrain was in the last frame.
    DMat4 wayBack(const DVec3& origin) const;
    std::uint32_t features() const;
    bool isDrawable() const;

private:
    Painted painted() const { return paintedBy(*surface_, *state_); }
    static Painted paintedBy(const Surface& surface, const TerrainState& state) {
        return {surface, state.map(), state.placement.scale, &state.roads};
    }
    /// Ground without its colour map is better than none.
    bool showsColors() const { return colors_ && colors_->isDrawable(); }
    PagedMap::Source weightSource() const;
    PagedMap::Source colorSource() const;
    void redoIfRecovered();
    void startWeights();
    void followWeights(const Painted& before);
    void followColors(const ColorMap* before);

    GpuStore& store_;
    std::shared_ptr<const TerrainState> state_;
    Placement lastPlacement_;
    std::shared_ptr<ResidentHeights> heights_;

    std::shared_ptr<const Surface> surface_; ///< The last that the device could hold.
    ResidentLayers layers_;
    std::unique_ptr<WeightPyramid> pyramid_;
    std::unique_ptr<PagedMap> weights_;

    std::unique_ptr<PagedMap> colors_; ///< Null without a colour map.

    std::vector<const TileCache*> caches_; ///< Those of its stored maps.
    std::uint64_t recoveries_ = 0;

    ResidentHoles holes_;
    std::vector<Selection> selections_; ///< By view.
    ResidentFoliage foliage_{store_};
    gpu::TalusTerrain record_{};
    DVec3 anchor_{0};
};

} // namespace talus
