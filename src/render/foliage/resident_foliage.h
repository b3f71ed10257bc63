#pragma once

#include "render/foliage/cell_grid.h"
#include "render/foliage/plant_shape.h"
#include "render/resident_layers.h"

namespace talus {

/// All that a renderer keeps for one foliage layer.
struct FoliageStand {
    /// For one of the layer's meshes.
    struct Look {
        std::shared_ptr<PlantShape> shape;
        std::unique_ptr<ResidentLayers> layers;
        bool isHeld = false; ///< Until the device holds its layers, it is white.
    };

    FoliageEntry entry;
    std::vector<Look> looks{};
    CellGrid cells{};
    double scale = 0; ///< Of its distances, as in use.
    double range = 0;

    const FoliageLayer& layer() const { return *entry.layer; }
    bool showsIn(const View& view) const { return layer().castsShadows || !view.depthOnly; }
};

/// The foliage that is drawn on one terrain.
class ResidentFoliage {
public:
    explicit ResidentFoliage(GpuStore& store) : store_(store) {}

    /// Takes over what has changed, and finds the cells that the frame's views lack. Layers that
    /// the device cannot hold give an error, and are drawn white.
    Result<> follow(const std::shared_ptr<const TerrainState>& state, const Frame& frame,
                    PlantShapes& shapes);

    /// For when tiles that had failed may be there.
    void invalidateAll();

    /// Writes the layers' records.
    void describe(const Frame& frame);

    std::span<FoliageStand> stands() { return stands_; }
    std::span<const FoliageStand> stands() const { return stands_; }

    /// What a view's distances are measured from, in scaled space.
    const DVec3& eye(std::size_t view) const { return eyes_[view]; }

private:
    void followEdits(const std::shared_ptr<const TerrainState>& state, PlantShapes& shapes);
    void wantCells(FoliageStand& stand, const Frame& frame);

    GpuStore& store_;
    std::shared_ptr<const TerrainState> state_; ///< Null while no foliage is drawn.
    std::vector<FoliageStand> stands_;
    std::vector<DVec3> eyes_;
    std::vector<DVec3> distinctEyes_;
};

} // namespace talus
