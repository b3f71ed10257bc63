#pragma once

#include "render/resident_terrain.h"

namespace talus {

/// Generates the missing cells of all terrains, nearest first, and sends the meshes.
class FoliageLoader {
public:
    explicit FoliageLoader(GpuStore& store) : store_(store) {}

    /// The frame can be drawn even after an error.
    Result<> load(std::span<const std::unique_ptr<ResidentTerrain>> terrains, std::size_t budget,
                  const Hooks& hooks);

    std::size_t generated() const { return generated_; }
    std::size_t resident() const { return resident_; }
    /// Cells and meshes. Cells whose tiles the streamer has no room for are not counted.
    std::size_t pending() const { return pending_; }

private:
    struct Request {
        const TerrainState* terrain = nullptr;
        FoliageStand* stand = nullptr;
        FoliageCell* cell = nullptr;
        std::size_t rank = 0;
    };

    Result<> growCells(std::size_t budget, const Hooks& hooks);
    /// False if tiles are still to come. Otherwise `packer_` has its instances.
    bool grow(const Request& request);

    GpuStore& store_;
    std::vector<Request> requests_;
    PlantPacker packer_;
    Wishes wishes_; ///< Apart from the ground's, as foliage can do without.
    bool wasStarved_ = false;
    std::size_t generated_ = 0;
    std::size_t resident_ = 0;
    std::size_t pending_ = 0;
};

} // namespace talus
