#pragma once

#include "render/transfers.h"
#include "terrain/terrain_state.h"

namespace talus {

/// An edit that waits for its texels.
struct Readback {
    MapEdit edit{};
    TexelLayout layout{};
    IVec2 size{0};
    std::size_t terrain = 0;               ///< Its index at the time.
    std::shared_ptr<const void> lineage{}; ///< What that terrain shares with its copies.
    Transfers::Block block{};
    std::size_t rowBytes = 0;
};

/// Copies of the host's images on their way to the CPU.
class Readbacks {
public:
    explicit Readbacks(Transfers& transfers) : transfers_(transfers) {}

    /// As Planner::readBack. `readback` has all but its last three fields.
    Result<> start(const TerrainState& terrain, Readback readback, const StartCopy& startCopy);

    /// As Planner::applyReadbacks.
    Result<std::size_t> apply(std::span<Terrain> terrains);

private:
    Transfers& transfers_;
    std::vector<Readback> waiting_; ///< Oldest first.
};

} // namespace talus
