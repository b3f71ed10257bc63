#include "render/draw_lists.h"

#include "lod/viewpoint.h"
#include "render/draw_uniforms.h"

#include <glm/matrix.hpp>

namespace talus {
namespace {

/// Every mirror on the way to the screen turns the winding: the terrain's scale, the host's
/// handedness, a reflecting view, a flipped Y. Reversed depth turns the determinant but not the
/// winding, and the usual right-handed projection has a negative one.
bool isFlipped(const Camera& camera, const Placement& placement) {
    const double sign = glm::determinant(clipFromWorld(camera)) * glm::determinant(placement.axes);
    return (sign > 0) != (camera.depth == DepthRange::OneToZero);
}

} // namespace

void DrawLists::build(const Frame& frame,
                      std::span<const std::unique_ptr<ResidentTerrain>> terrains) {
    instances_.clear();
    uniforms_.clear();
    draws_.clear();
    views_.clear();
    statistics_.assign(frame.views.size(), {});
    for (std::size_t view = 0; view < frame.views.size(); ++view) {
        views_.push_back({draws_.size(), frame.views[view].camera.depth});
        for (const std::unique_ptr<ResidentTerrain>& terrain : terrains)
            if (terrain->isDrawable() && terrain->selection(view).triangles > 0)
                add(*terrain, frame, view);
    }
}

void DrawLists::add(const ResidentTerrain& terrain, const Frame& frame, std::size_t view) {
    const Selection& selection = terrain.selection(view);
    const Quadtree& tree = terrain.state().tree;
    const bool flipped = isFlipped(frame.views[view].camera, terrain.state().placement);
    const auto uniformOffset = static_cast<std::uint32_t>(uniforms_.size() * sizeof(UniformBlock));
    uniforms_.push_back({describeDraw(terrain, frame, view)});

    const auto addPatches = [&](std::span<const Patch> patches, int cells) {
        // Asked for even with no patches, so that the first of them finds its indices there.
        const PatchIndices::Shape shape{tree.settings.resolution, cells, flipped};
        const std::uint32_t firstIndex = indices_.firstIndexOf(shape);
        if (patches.empty())
            return;
        draws_.push_back({.variant = terrain.features(),
                          .uniformOffset = uniformOffset,
                          .firstIndex = firstIndex,
                          .indexCount = shape.indexCount(),
                          .firstInstance = static_cast<std::uint32_t>(instances_.size()),
                          .instanceCount = static_cast<std::uint32_t>(patches.size())});
        for (const Patch& patch : patches)
            instances_.emplace_back(patch.corner << std::max(-tree.subdivisions, 0), patch.level,
                                    0);
        statistics_[view].patches += draws_.back().instanceCount;
        ++statistics_[view].drawCalls;
    };
    addPatches(selection.whole, tree.settings.resolution);
    addPatches(selection.quarters, tree.settings.resolution / 2);
    statistics_[view].triangles += selection.triangles;
}

Result<> DrawLists::flush(Uploader& uploader) {
    static_assert(sizeof(UniformBlock) == drawUniformBytes);
    TALUS_TRY(indices_.flush(uploader));
    TALUS_TRY(uploader.write(BufferKind::Instances, std::as_bytes(std::span(instances_))));
    return uploader.write(BufferKind::Uniforms, std::as_bytes(std::span(uniforms_)));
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
