#pragma once

#include "render/paged_map.h"
#include "render/resident_holes.h"
#include "render/resident_layers.h"

namespace talus {

/// The pages of a height map, which terrains that share the map also share.
struct ResidentHeights {
    ResidentHeights(GpuStore& store, const TerrainState& terrain);

    bool suits(const TerrainState& terrain) const {
        return source == &terrain.map() && stretch == terrain.placement.stretch();
    }

    const HeightMapData* source;
    Vec2 stretch; ///< The normals are those of the scaled ground.
    PagedMap heights;
    PagedMap normals;
};

/// All that a renderer keeps for one terrain from frame to frame.
class ResidentTerrain {
public:
    ResidentTerrain(GpuStore& store, std::shared_ptr<ResidentHeights> heights,
                    const std::shared_ptr<const TerrainState>& state);

    /// Whether `state` is this terrain, changed or not.
    bool canFollow(const TerrainState& state) const {
        return state.hooks == state_->hooks && heights_->suits(state);
    }

    /// Takes over what has changed. On an error, the layers and their paint stay as they were.
    Result<> follow(const std::shared_ptr<const TerrainState>& state);

    /// Begins the frame for each of its maps, and lists those for which it had not begun.
    void beginFrame(std::uint64_t frame, std::vector<PagedMap*>& maps);

    /// Goes on filtering the weights, with up to half of the budget. Gives the steps that are left.
    std::size_t filterWeights(const Hooks& hooks);

    void select(const Frame& frame);
    void wantPages(const Frame& frame);

    /// Writes the layers' records, and makes the terrain's own.
    void describe(const Frame& frame);

    const TerrainState& state() const { return *state_; }
    const std::shared_ptr<ResidentHeights>& heights() const { return heights_; }
    const Selection& selection(std::size_t view) const { return selections_[view]; }
    const gpu::TalusTerrain& record() const { return record_; }
    std::uint32_t features() const;
    bool isDrawable() const;

private:
    void setSurface(const std::shared_ptr<const Surface>& surface);

    GpuStore& store_;
    std::shared_ptr<const TerrainState> state_;
    std::shared_ptr<ResidentHeights> heights_;

    std::shared_ptr<const Surface> surface_; ///< The last that the device could hold.
    DVec3 paintedScale_{0};                  ///< The scale that the rules were last given.
    ResidentLayers layers_;
    std::shared_ptr<WeightPyramid> pyramid_;
    std::unique_ptr<PagedMap> weights_;

    std::shared_ptr<const ColorMap> colorMap_;
    std::unique_ptr<PagedMap> colors_; ///< Null without a colour map.

    ResidentHoles holes_;
    std::vector<Selection> selections_; ///< By view.
    gpu::TalusTerrain record_{};
};

} // namespace talus
