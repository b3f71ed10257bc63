#include "render/draw_lists.h"

#include "lod/viewpoint.h"
#include "render/shading.h"

#include <cstring>

namespace talus {

Result<> DrawLists::build(const Frame& frame,
                          std::span<const std::unique_ptr<ResidentTerrain>> terrains,
                          const ResidentMeshes& meshes) {
    instances_.clear();
    uniforms_.clear();
    draws_.clear();
    shadings_.clear();
    views_.clear();
    lastSights_.resize(frame.views.size());
    statistics_.assign(frame.views.size(), {});
    missing_ = {};

    // The foliage of all views comes first in the buffers, where a still camera leaves it as it is.
    seen_.clear();
    for (std::size_t view = 0; view < frame.views.size(); ++view) {
        views_.push_back({.firstFoliage = draws_.size(), .depth = frame.views[view].camera.depth});
        seen_.push_back(remember(frame, view));
        for (const std::unique_ptr<ResidentTerrain>& terrain : terrains)
            addFoliage(*terrain, seen_.back());
    }
    const std::size_t batchBytes = std::span(instances_).size_bytes();
    const std::size_t foliageUniformBytes = std::span(uniforms_).size_bytes();

    for (const FrameView& seen : seen_) {
        views_[seen.index].first = draws_.size();
        // Meshes stand on the ground, so they hide more of it than it hides of them.
        addMeshes(meshes, seen);
        for (const std::unique_ptr<ResidentTerrain>& terrain : terrains)
            TALUS_TRY(addPatches(*terrain, seen));

        ViewStatistics& counts = statistics_[seen.index];
        for (const Draw& draw : std::span(draws_).subspan(views_[seen.index].first)) {
            counts.triangles += std::uint64_t{draw.indexCount} / 3 * draw.instanceCount;
            counts.patches += draw.shading.program == Program::Patches ? draw.instanceCount : 0;
            ++counts.drawCalls;
        }
    }

    shown_.reserve(draws_.capacity()); // So that drawing never allocates.
    TALUS_TRY(send(BufferKind::Instances, std::as_bytes(std::span(instances_)), batchBytes,
                   sentBatches_));
    return send(BufferKind::Uniforms, std::as_bytes(std::span(uniforms_)), foliageUniformBytes,
                sentFoliageUniforms_);
}

Result<> DrawLists::send(BufferKind kind, std::span<const std::byte> bytes, std::size_t lasting,
                         std::vector<std::byte>& sent) {
    const bool isThere = lasting > 0 && lasting == sent.size() &&
                         std::memcmp(bytes.data(), sent.data(), lasting) == 0;
    const std::size_t start = isThere ? lasting : 0;
    sent.resize(start);
    TALUS_TRY(store_.uploader.write(kind, start, bytes.subspan(start)));
    if (!isThere)
        sent.assign(bytes.data(), bytes.data() + lasting);
    return {};
}

FrameView DrawLists::remember(const Frame& frame, std::size_t view) {
    const Sight now{clipFromWorld(frame.views[view].camera), frame.origin, frame.wind.seconds};
    const Sight last = std::exchange(lastSights_[view], now).value_or(now);
    DMat4 toLastOrigin(1);
    toLastOrigin[3] = DVec4(now.origin - last.origin, 1);
    return {frame, view, last.clipFromWorld * toLastOrigin, last.seconds};
}

void DrawLists::note(const Shading& shading) {
    if (std::ranges::find(shadings_, shading) == shadings_.end())
        shadings_.push_back(shading);
}

Result<> DrawLists::addPatches(const ResidentTerrain& terrain, const FrameView& seen) {
    const Shading shading{.program = Program::Patches,
                          .variant = terrain.features(),
                          .clockwise =
                              mirrors(seen.view().camera) != terrain.state().placement.mirrors()};
    note(shading);
    const Selection& selection = terrain.selection(seen.index);
    if (!terrain.isDrawable() || selection.triangles == 0)
        return {};

    const Quadtree& tree = terrain.state().tree;
    const int resolution = tree.settings.resolution;
    const std::size_t firstDraw = draws_.size();
    for (const auto& [patches, cells] :
         {std::pair(std::span(selection.whole), resolution),
          std::pair(std::span(selection.quarters), resolution / 2)}) {
        // Asked for even with no patches, so that the first of them finds its indices there.
        const Result<const RangePool::Range*> grid =
            patchIndices_.of(resolution, cells, store_.indices);
        TALUS_TRY(grid);
        if (patches.empty())
            continue;
        draws_.push_back({.shading = shading,
                          .firstIndex = static_cast<std::uint32_t>((*grid)->first()),
                          .indexCount = static_cast<std::uint32_t>((*grid)->count()),
                          .firstInstance = static_cast<std::uint32_t>(instances_.size()),
                          .instanceCount = static_cast<std::uint32_t>(patches.size())});
        for (const Patch& patch : patches)
            instances_.emplace_back(patch.corner << std::max(-tree.subdivisions, 0), patch.level,
                                    0);
    }
    giveUniforms(firstDraw, describeDraw(terrain, seen));
    return {};
}

void DrawLists::addMeshes(const ResidentMeshes& meshes, const FrameView& seen) {
    const std::size_t firstDraw = draws_.size();
    const bool viewMirrors = mirrors(seen.view().camera);
    for (const std::unique_ptr<ResidentMesh>& mesh : meshes.meshes()) {
        mesh->draw(store_, seen.view(), seen.frame.origin, draws_, instances_, missing_);
        for (const bool mirrored : {false, true})
            if (const std::optional<std::uint32_t> features = mesh->featuresOfUsers(mirrored))
                note({Program::Mesh, *features, viewMirrors != mirrored});
    }
    if (draws_.size() > firstDraw)
        giveUniforms(firstDraw, describeView(seen, seen.frame.meshTerrains[0].space()));
}

void DrawLists::addFoliage(const ResidentTerrain& terrain, const FrameView& seen) {
    for (const FoliageStand& stand : terrain.foliage().stands()) {
        for (std::size_t mesh = 0; mesh < stand.looks.size() && stand.showsIn(seen.view());
             ++mesh) {
            const FoliageDraws::Subject subject{terrain, seen, stand, mesh};
            const Shading shading = FoliageDraws::shadingOf(subject);
            note(shading);
            const std::size_t firstBatch = instances_.size();
            const std::size_t plants =
                terrain.isDrawable() ? foliage_.addBatches(subject, instances_) : 0;
            if (plants == 0)
                continue;

            const PlantShape& shape = *subject.look().shape;
            draws_.push_back(
                {.shading = shading,
                 .firstIndex = static_cast<std::uint32_t>(shape.indices().first()),
                 .indexCount = static_cast<std::uint32_t>(shape.indices().count()),
                 .firstVertex = shape.vertices().first(),
                 .firstInstance = static_cast<std::uint32_t>(firstBatch),
                 .instanceCount = static_cast<std::uint32_t>(instances_.size() - firstBatch)});
            gpu::TalusDraw uniforms = describeDraw(terrain, seen);
            uniforms.foliage = FoliageDraws::describe(subject);
            giveUniforms(draws_.size() - 1, uniforms);

            ViewStatistics& counts = statistics_[seen.index];
            counts.foliageInstances += plants;
            counts.foliageTriangles += plants * shape.mesh().desc().faces.size();
            ++counts.foliageDrawCalls;
        }
    }
}

void DrawLists::giveUniforms(std::size_t firstDraw, const gpu::TalusDraw& uniforms) {
    for (Draw& draw : std::span(draws_).subspan(firstDraw))
        draw.uniformOffset = static_cast<std::uint32_t>(uniforms_.size() * drawUniformBytes);
    uniforms_.push_back(uniforms);
}

DrawList DrawLists::of(std::size_t view, Show show, Faces faces) {
    // Foliage goes first, for the same reason as meshes.
    const std::span foliage =
        std::span(draws_).subspan(views_[view].firstFoliage, statistics_[view].foliageDrawCalls);
    const std::span ground =
        std::span(draws_).subspan(views_[view].first, statistics_[view].drawCalls);
    shown_.assign(foliage.begin(), foliage.end());
    shown_.insert(shown_.end(), ground.begin(), ground.end());
    for (Draw& draw : shown_)
        draw.shading = shownAs(draw.shading, show, faces);
    return {shown_, views_[view].depth};
}

} // namespace talus
