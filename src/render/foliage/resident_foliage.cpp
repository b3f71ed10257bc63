#include "render/foliage/resident_foliage.h"

#include "lod/viewpoint.h"
#include "terrain/changes.h"

#include <glm/matrix.hpp>

#include <numbers>

namespace talus {
namespace {

/// An orthographic camera could be anywhere along its axis, so the ground on that stands in for it.
DVec3 foliageEye(const TerrainState& terrain, const View& view, const DVec3& origin) {
    constexpr double nearlyLevel = 0.05;
    constexpr int halvings = 24;
    const Camera& camera = lodCameraOf(view);
    const Viewpoint viewpoint(camera);
    const DMat3& axes = terrain.placement.axes;
    const DVec3 eye = (viewpoint.eye - (terrain.placement.position - origin)) * axes;
    if (viewpoint.pixelAngle > 0)
        return eye;
    const DVec3 along = DVec3(glm::inverse(DMat4(camera.view))[2]) * axes;
    if (std::abs(along.y) < nearlyLevel)
        return eye;

    const auto pointAt = [&](double height) { return eye + along * ((height - eye.y) / along.y); };
    DVec2 ends = heightsOver(terrain, terrain.soil().box());
    for (int step = 0; step < halvings; ++step) {
        const DVec3 point = pointAt((ends.x + ends.y) / 2);
        const DVec2 ground = heightsOver(terrain, {{point.x, point.z}, {point.x, point.z}});
        (point.y < (ground.x + ground.y) / 2 ? ends.x : ends.y) = point.y;
    }
    return pointAt(ends.x);
}

/// The farthest that a layer may be drawn for there to be `limit` instances in range.
double longestRange(const FoliageLayer& layer, const DVec2& extent, double limit) {
    constexpr double endless = 1e9;
    const double room = layer.density > 0 ? limit / layer.density : infinity;
    if (room >= extent.x * extent.y)
        return endless;
    // The map may be a strip that is narrower than the disc.
    const double narrower = std::min(extent.x, extent.y);
    return std::max(std::sqrt(room / std::numbers::pi), room / narrower / 2);
}

Result<> holdLayers(FoliageStand::Look& look, const FoliageMesh& mesh) {
    if (look.isHeld)
        return {};
    std::vector<MeshLayer> layers = mesh.layers;
    layers.resize(
        std::min(layers.size() + 1, mesh.mesh.desc().slotNames.size())); // The rest are white.
    TALUS_TRY(look.layers->set(looksOf(layers)));
    look.isHeld = true;
    return {};
}

} // namespace

Result<> ResidentFoliage::follow(const std::shared_ptr<const TerrainState>& state,
                                 const Frame& frame, PlantShapes& shapes) {
    if (!(frame.foliageDistanceScale > 0) || state->foliage->entries.empty()) {
        state_ = nullptr;
        stands_.clear();
        return {};
    }
    if (state != state_)
        followEdits(state, shapes);

    eyes_.clear();
    for (const View& view : frame.views)
        eyes_.push_back(foliageEye(*state, view, frame.origin));
    FirstError failure;
    for (FoliageStand& stand : stands_) {
        for (std::size_t mesh = 0; mesh < stand.looks.size(); ++mesh)
            failure.note(holdLayers(stand.looks[mesh], stand.layer().meshes[mesh]));
        wantCells(stand, frame);
    }
    return failure.result;
}

void ResidentFoliage::followEdits(const std::shared_ptr<const TerrainState>& state,
                                  PlantShapes& shapes) {
    std::vector<FoliageStand> old = std::exchange(stands_, {});
    const Changes ground = old.empty() ? Changes{} : groundChanges(*state_, *state);
    stands_.reserve(state->foliage->entries.size());
    for (const FoliageEntry& entry : state->foliage->entries) {
        if (!entry.layer->drawn)
            continue;
        FoliageStand& stand = stands_.emplace_back(FoliageStand{entry});
        const auto before = std::ranges::find(old, entry.id, [](auto& it) { return it.entry.id; });
        if (before != old.end()) {
            stand.cells = std::move(before->cells);
            stand.cells.invalidate(*state, changedFoliage(*state_, *state, ground, entry.id));
            if (before->entry.layer == entry.layer ||
                before->layer().meshes == entry.layer->meshes) {
                stand.looks = std::move(before->looks);
                continue;
            }
        }
        for (const FoliageMesh& mesh : entry.layer->meshes)
            stand.looks.push_back({shapes.of(mesh.mesh), std::make_unique<ResidentLayers>(store_)});
    }
    state_ = state;
}

void ResidentFoliage::wantCells(FoliageStand& stand, const Frame& frame) {
    const auto limit = static_cast<double>(
        std::min(FoliageLayer::inRangeLimit, Tables::capacity(store_.uploader.limits()) / 2));
    const double distance = drawDistanceOf(stand.layer());
    const double longest = longestRange(stand.layer(), 2.0 * state_->soil().box().high, limit);
    stand.scale =
        distance > 0 ? std::min<double>(frame.foliageDistanceScale, longest / distance) : 0;
    stand.range = stand.scale * distance;

    distinctEyes_.clear();
    for (std::size_t view = 0; view < eyes_.size(); ++view)
        if (stand.showsIn(frame.views[view]) &&
            std::ranges::find(distinctEyes_, eyes_[view]) == distinctEyes_.end())
            distinctEyes_.push_back(eyes_[view]);
    stand.cells.layOut(*state_, stand.layer(), stand.range);
    stand.cells.want(*state_, distinctEyes_, stand.range);
}

void ResidentFoliage::invalidateAll() {
    for (FoliageStand& stand : stands_)
        stand.cells.invalidate(*state_, Region{Rect{IVec2(0), state_->map().cells()}});
}

void ResidentFoliage::describe(const Frame& frame) {
    for (const FoliageStand& stand : stands_)
        for (const FoliageStand::Look& look : stand.looks)
            look.layers->write(LayerContext::ofMesh(frame.quality));
}

} // namespace talus
