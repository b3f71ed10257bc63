#pragma once

#include "render/foliage/foliage_draws.h"
#include "render/patch_indices.h"
#include "render/resident_meshes.h"

namespace talus {

/// A frame's draws for each view, and the buffers that they read.
class DrawLists {
public:
    explicit DrawLists(GpuStore& store) : store_(store) {}

    Result<> build(const Frame& frame, std::span<const std::unique_ptr<ResidentTerrain>> terrains,
                   const ResidentMeshes& meshes);

    /// The frame is drawn without these.
    const MissingChunks& missing() const { return missing_; }

    std::span<const ViewStatistics> statistics() const { return statistics_; }
    DrawList of(std::size_t view, Show show, Faces faces);

    /// Those that the frame's terrains have in its views, whether or not they are in sight.
    std::span<const Shading> shadings() const { return shadings_; }

private:
    struct ViewDraws {
        std::size_t first = 0; ///< In draws_.
        std::size_t firstFoliage = 0;
        DepthRange depth = DepthRange::ZeroToOne;
    };

    struct Sight {
        DMat4 clipFromWorld;
        DVec3 origin;
        double seconds;
    };

    FrameView remember(const Frame& frame, std::size_t view);
    void note(const Shading& shading);
    Result<> addPatches(const ResidentTerrain& terrain, const FrameView& seen);
    void addMeshes(const ResidentMeshes& meshes, const FrameView& seen);
    void addFoliage(const ResidentTerrain& terrain, const FrameView& seen);
    void giveUniforms(std::size_t firstDraw, const gpu::TalusDraw& uniforms);

    /// Leaves out the first `lasting` bytes if the buffer has them already, as `sent` tells.
    Result<> send(BufferKind kind, std::span<const std::byte> bytes, std::size_t lasting,
                  std::vector<std::byte>& sent);

    GpuStore& store_;
    PatchIndices patchIndices_;
    std::vector<glm::ivec4> instances_;
    std::vector<gpu::TalusDraw> uniforms_;
    std::vector<Draw> draws_; ///< Each has only its features, until it is shown.
    std::vector<Draw> shown_;
    std::vector<FrameView> seen_;
    FoliageDraws foliage_;
    std::vector<std::byte> sentBatches_;
    std::vector<std::byte> sentFoliageUniforms_;
    std::vector<Shading> shadings_;
    std::vector<ViewDraws> views_;
    std::vector<std::optional<Sight>> lastSights_; ///< By view.
    std::vector<ViewStatistics> statistics_;
    MissingChunks missing_;
};

} // namespace talus
