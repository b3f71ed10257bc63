#pragma once

#include "render/patch_indices.h"
#include "render/resident_meshes.h"
#include "render/resident_terrain.h"

namespace talus {

/// A frame's draws for each view, and the buffers that they read.
class DrawLists {
public:
    explicit DrawLists(GpuStore& store) : store_(store) {}

    Result<> build(const Frame& frame, std::span<const std::unique_ptr<ResidentTerrain>> terrains,
                   const ResidentMeshes& meshes);

    /// The chunks of meshes that had to wait.
    std::size_t pending() const { return pending_; }

    std::span<const ViewStatistics> statistics() const { return statistics_; }
    DrawList of(std::size_t view, Show show);

private:
    struct alignas(16) UniformBlock {
        gpu::TalusDraw draw;
        std::array<std::byte, drawUniformBytes - sizeof(gpu::TalusDraw)> padding{};
    };

    struct ViewDraws {
        std::size_t first = 0; ///< In draws_.
        DepthRange depth = DepthRange::ZeroToOne;
    };

    Result<> addPatches(const ResidentTerrain& terrain, const Frame& frame, std::size_t view);
    Result<> addMeshes(const ResidentMeshes& meshes, const Frame& frame, std::size_t view);
    void giveUniforms(std::size_t firstDraw, const gpu::TalusDraw& uniforms);

    GpuStore& store_;
    PatchIndices patchIndices_;
    std::vector<glm::ivec4> instances_;
    std::vector<UniformBlock> uniforms_;
    std::vector<Draw> draws_;
    std::vector<ViewDraws> views_;
    std::vector<ViewStatistics> statistics_;
    std::size_t pending_ = 0;
};

} // namespace talus
