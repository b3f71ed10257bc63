#include "render/draw_lists.h"

#include "lod/viewpoint.h"
#include "render/draw_uniforms.h"

namespace talus {

Result<> DrawLists::build(const Frame& frame,
                          std::span<const std::unique_ptr<ResidentTerrain>> terrains,
                          const ResidentMeshes& meshes) {
    instances_.clear();
    uniforms_.clear();
    draws_.clear();
    views_.clear();
    statistics_.assign(frame.views.size(), {});
    pending_ = 0;
    for (std::size_t view = 0; view < frame.views.size(); ++view) {
        views_.push_back({draws_.size(), frame.views[view].camera.depth});
        // Meshes stand on the ground, so they hide more of it than it hides of them.
        TALUS_TRY(addMeshes(meshes, frame, view));
        for (const std::unique_ptr<ResidentTerrain>& terrain : terrains)
            if (terrain->isDrawable() && terrain->selection(view).triangles > 0)
                TALUS_TRY(addPatches(*terrain, frame, view));

        for (const Draw& draw : std::span(draws_).subspan(views_[view].first)) {
            statistics_[view].triangles += std::uint64_t{draw.indexCount} / 3 * draw.instanceCount;
            statistics_[view].patches += draw.program == Program::Patches ? draw.instanceCount : 0;
            ++statistics_[view].drawCalls;
        }
    }

    static_assert(sizeof(UniformBlock) == drawUniformBytes);
    TALUS_TRY(
        store_.uploader.write(BufferKind::Instances, 0, std::as_bytes(std::span(instances_))));
    return store_.uploader.write(BufferKind::Uniforms, 0, std::as_bytes(std::span(uniforms_)));
}

Result<> DrawLists::addPatches(const ResidentTerrain& terrain, const Frame& frame,
                               std::size_t view) {
    const Selection& selection = terrain.selection(view);
    const Quadtree& tree = terrain.state().tree;
    const int resolution = tree.settings.resolution;
    const std::size_t firstDraw = draws_.size();
    for (const auto& [patches, cells] :
         {std::pair(std::span(selection.whole), resolution),
          std::pair(std::span(selection.quarters), resolution / 2)}) {
        // Asked for even with no patches, so that the first of them finds its indices there.
        const Result<const RangePool::Range*> grid =
            patchIndices_.of(resolution, cells, store_.indices);
        if (!grid)
            return grid.error();
        if (patches.empty())
            continue;
        draws_.push_back(
            {.program = Program::Patches,
             .variant = terrain.features(),
             .clockwise = mirrors(frame.views[view].camera) != terrain.state().placement.mirrors(),
             .firstIndex = static_cast<std::uint32_t>((*grid)->first()),
             .indexCount = static_cast<std::uint32_t>((*grid)->count()),
             .firstInstance = static_cast<std::uint32_t>(instances_.size()),
             .instanceCount = static_cast<std::uint32_t>(patches.size())});
        for (const Patch& patch : patches)
            instances_.emplace_back(patch.corner << std::max(-tree.subdivisions, 0), patch.level,
                                    0);
    }
    giveUniforms(firstDraw, describeDraw(terrain, frame, view));
    return {};
}

Result<> DrawLists::addMeshes(const ResidentMeshes& meshes, const Frame& frame, std::size_t view) {
    const std::size_t firstDraw = draws_.size();
    for (const std::unique_ptr<ResidentMesh>& mesh : meshes.meshes())
        TALUS_TRY(
            mesh->draw(store_, frame.views[view], frame.origin, draws_, instances_, pending_));
    if (draws_.size() > firstDraw)
        giveUniforms(firstDraw, describeView(frame, view, frame.meshTerrains[0].space()));
    return {};
}

void DrawLists::giveUniforms(std::size_t firstDraw, const gpu::TalusDraw& uniforms) {
    for (Draw& draw : std::span(draws_).subspan(firstDraw))
        draw.uniformOffset = static_cast<std::uint32_t>(uniforms_.size() * sizeof(UniformBlock));
    uniforms_.push_back({uniforms});
}

DrawList DrawLists::of(std::size_t view, Show show) {
    const std::span draws =
        std::span(draws_).subspan(views_[view].first, statistics_[view].drawCalls);
    for (Draw& draw : draws)
        draw.variant = (draw.variant & gpu::talusAllFeatures) | static_cast<std::uint32_t>(show)
                                                                    << gpu::talusChoiceShift;
    return {draws, views_[view].depth};
}

} // namespace talus
