#include "render/foliage/foliage_draws.h"

#include "base/trigonometry.h"
#include "lod/viewpoint.h"

#include <bit>

namespace talus {
namespace {

/// Tests instances in scaled space. It errs towards drawing, and the vertex shader has the last
/// word.
class PlantSieve {
public:
    static constexpr unsigned distances = Frustum::allPlanes + 1;
    static constexpr unsigned everything = Frustum::allPlanes | distances;

    explicit PlantSieve(const FoliageDraws::Subject& subject)
        : frustum_(subject.seen.view(), fromScaled(subject)),
          eye_(subject.terrain.foliage().eye(subject.seen.index)),
          span_(subject.span() * DVec2(1 - rounding, 1 + rounding) + DVec2(-0.01, 0.01)),
          reach_(subject.look().shape->radius() * (1 + subject.stand.layer().sway) +
                 std::abs(subject.stand.layer().offset)),
          leastLodDistance_(subject.terrain.selection(subject.seen.index).nearest) {}

    /// How near they come, if any may be seen. `crossed` loses the tests that all of them pass.
    std::optional<double> test(const PlantBounds& bounds, const DVec2& corner,
                               unsigned& crossed) const {
        const DVec3 half = DVec3(bounds.high - bounds.low) / 2.0;
        const DVec3 center = DVec3(corner.x, 0, corner.y) + DVec3(bounds.low) + half;
        const DVec3 away = glm::abs(center - eye_);
        const double nearest = glm::length(glm::max(away - half, 0.0));
        const double farthest = glm::length(away + half);
        if (nearest >= span_.y || farthest < span_.x)
            return std::nullopt;
        if (nearest >= span_.x && farthest < span_.y)
            crossed &= ~distances;
        const double shift = gpu::talusGroundShift * std::max(farthest, leastLodDistance_);
        const DVec3 margin = DVec3(0, shift, 0) + reach_ * bounds.largest;
        return frustum_.touches(center, half + margin, crossed) ? std::optional(nearest)
                                                                : std::nullopt;
    }

private:
    static constexpr double rounding = 1e-4;

    static DMat4 fromScaled(const FoliageDraws::Subject& subject) {
        const Placement& placement = subject.terrain.state().placement;
        DMat4 matrix(placement.axes);
        matrix[3] = DVec4(placement.position - subject.seen.frame.origin, 1);
        return matrix;
    }

    Frustum frustum_;
    DVec3 eye_;
    DVec2 span_;
    double reach_; ///< From the foot, at a scale of 1.
    double leastLodDistance_;
};

/// How far gusts lean a plant at the most, along the terrain's X and Z.
DVec2 leanIn(const Wind& wind, const Placement& placement, float sway) {
    constexpr double halfwaySpeed = 6;
    const DVec3 scaled = DVec3(wind.velocity) * placement.axes;
    const DVec2 level(scaled.x, scaled.z);
    return level * (sway / (glm::length(level) + halfwaySpeed));
}

} // namespace

DVec2 FoliageDraws::Subject::span() const {
    const std::vector<FoliageMesh>& meshes = stand.layer().meshes;
    const double end = mesh + 1 < meshes.size() ? double{meshes[mesh + 1].from} : infinity;
    return {std::max<double>(meshes[mesh].from, stand.layer().minDistance * stand.scale),
            std::min(end, stand.range)};
}

Shading FoliageDraws::shadingOf(const Subject& subject) {
    const bool leftHanded =
        Placement{.axes = basisOf(subject.terrain.state().desc.space)}.mirrors();
    return {Program::Mesh, subject.look().layers->features() | gpu::talusFoliage,
            mirrors(subject.seen.view().camera) != leftHanded};
}

gpu::TalusFoliage FoliageDraws::describe(const Subject& subject) {
    constexpr double fadeStart = 0.75;
    const TerrainState& terrain = subject.terrain.state();
    const FoliageLayer& layer = subject.stand.layer();
    const PlantShape& shape = *subject.look().shape;
    const ResidentLayers& layers = *subject.look().layers;
    const DVec3& anchor = subject.terrain.anchor();
    const DMat3 basis = basisOf(terrain.desc.space);
    const DVec2 heading = cosineAndSine(terrain.placement.heading(terrain.desc.space));
    const double range = subject.stand.range;

    const Wind& wind = subject.seen.frame.wind;
    const DVec2 lean = leanIn(wind, terrain.placement, layer.sway);
    const auto reduced = [](double seconds) { return std::fmod(seconds, gpu::talusWindSeconds); };
    const DVec2 clock(reduced(wind.seconds), reduced(subject.seen.lastSeconds));
    return {
        .axisX = {basis * DVec3(heading.x, 0, -heading.y), subject.stand.cells.width()},
        .axisZ = {basis * DVec3(heading.y, 0, heading.x), layer.offset},
        .eye = {subject.terrain.foliage().eye(subject.seen.index) - anchor, 0},
        .range = {subject.span() * subject.span(), fadeStart * range,
                  1 / std::max((1 - fadeStart) * range, 1e-9)},
        .look = {1 / shape.halfWidth(), shape.height(), layer.meshes[subject.mesh].rounding,
                 layer.tintJitter},
        .wind = {lean, glm::mod(DVec2(anchor.x, anchor.z), double{gpu::talusWindMeters})},
        .clock = {lean == DVec2(0) ? DVec2(0) : clock, 0, 0}, // So that nothing changes in a calm.
        .layers = {layers.address(), layers.count(), 0, 0},
    };
}

std::size_t FoliageDraws::addBatches(const Subject& subject, std::vector<glm::ivec4>& batches) {
    const CellGrid& cells = subject.stand.cells;
    if (!subject.look().shape->isSent() || !(subject.span().x < subject.span().y))
        return 0;

    const PlantSieve sieve(subject);
    visible_.clear();
    cells.forEachCell([&](const FoliageCell& cell) {
        unsigned crossed = PlantSieve::everything;
        if (!cell.plants.clumps.empty())
            if (const auto distance =
                    sieve.test(cell.plants.bounds, cells.boxOf(cell.position).low, crossed))
                visible_.push_back({&cell, *distance, crossed});
    });
    std::ranges::sort(visible_, {}, [](const Visible& it) {
        return std::tuple(it.distance, it.cell->position.y, it.cell->position.x);
    });

    const int copies = subject.look().shape->copies();
    const DVec2 anchor(subject.terrain.anchor().x, subject.terrain.anchor().z);
    const std::size_t firstBatch = batches.size();
    for (const Visible& visible : visible_) {
        const auto& [records, bounds, clumps] = visible.cell->plants;
        const DVec2 corner = cells.boxOf(visible.cell->position).low;
        const auto offset = std::bit_cast<IVec2>(Vec2(corner - anchor));
        // A batch takes as long however full it is, so it runs on over a gap if it can.
        int batchEnd = records.first();
        const auto add = [&](int first, int end) {
            if (first < batchEnd)
                batches.back().y = std::min(end, batchEnd) - batches.back().x;
            for (first = std::max(first, batchEnd); first < end; first += copies) {
                batches.emplace_back(first, std::min(copies, end - first), offset);
                batchEnd = first + copies;
            }
        };
        if (visible.crossed == 0) {
            add(records.first(), records.end());
            continue;
        }
        int first = records.first();
        for (const PlantBounds& clump : clumps) {
            if (unsigned crossed = visible.crossed; sieve.test(clump, corner, crossed))
                add(first, std::min(first + PackedPlants::clumpSize, records.end()));
            first += PackedPlants::clumpSize;
        }
    }

    std::size_t plants = 0;
    for (const glm::ivec4& batch : std::span(batches).subspan(firstBatch))
        plants += static_cast<std::size_t>(batch.y);
    return plants;
}

} // namespace talus
