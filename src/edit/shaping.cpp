// The tools that need to know nothing of a sample but its place and its height.

#include "edit/reshape.h"
#include "edit/sculpting.h"

namespace talus {
namespace {

/// Moves the ground towards targetOf(sample, height).
template <class TargetOf>
Result<> approach(const Footprint& footprint, TerrainState& terrain, const TargetOf& targetOf) {
    return reshape(footprint, terrain, [&](const Band& band) {
        const std::span<float> targets = band.scratch.take<float>(band.heights.size());
        std::size_t i = 0;
        forEachIn(band.rect, [&](IVec2 sample) {
            targets[i] = targetOf(sample, band.heights[i]);
            ++i;
        });
        band.approach(targets);
    });
}

} // namespace

Result<> apply(const tool::Raise& tool, const Footprint& footprint, TerrainState& terrain) {
    TALUS_TRY(checkMeters(tool.meters, "the height to raise by"));
    const float rise = HeightAxis(terrain.grid).riseToLocal(tool.meters);
    return reshape(footprint, terrain, [rise](const Band& band) {
        band.kernels.addScaled(band.heights.data(), band.weights.data(), rise, band.heights.size());
    });
}

Result<> apply(const tool::Lower& tool, const Footprint& footprint, TerrainState& terrain) {
    TALUS_TRY(checkMeters(tool.meters, "the height to lower by"));
    return apply(tool::Raise{-tool.meters}, footprint, terrain);
}

Result<> apply(const tool::Flatten& tool, const Footprint& footprint, TerrainState& terrain) {
    TALUS_TRY(checkMeters(tool.height.value_or(0), "the height to flatten to"));
    const float level = tool.height ? HeightAxis(terrain.grid).toLocal(*tool.height)
                                    : static_cast<float>(footprint.center().y);
    return approach(footprint, terrain, [level](IVec2, float) { return level; });
}

Result<> apply(const tool::Ramp& tool, const Footprint& footprint, TerrainState& terrain) {
    TALUS_TRY(checkPoint(tool.from, "the ramp's start"));
    TALUS_TRY(checkPoint(tool.to, "the ramp's end"));
    const DVec3 from = terrain.grid.toGrid(tool.from);
    const DVec3 way = terrain.grid.toGrid(tool.to) - from;

    // "Across" is at a right angle in metres, which it need not be in columns and rows.
    const DVec2 step(terrain.grid.step.x, terrain.grid.step.z);
    const DVec2 run = DVec2(way.x, way.z) * step;
    if (glm::length(run) < 1e-6 * std::min(step.x, step.y))
        return invalid("the ramp's ends must lie apart, seen from above");
    const DVec2 perSample = run * step / glm::dot(run, run);
    return approach(footprint, terrain, [=](IVec2 sample, float) {
        const double share = glm::dot(DVec2(sample) - DVec2(from.x, from.z), perSample);
        return static_cast<float>(from.y + way.y * std::min(std::max(share, 0.0), 1.0));
    });
}

Result<> apply(const tool::Terrace& tool, const Footprint& footprint, TerrainState& terrain) {
    TALUS_TRY(checkWithin(tool.meters, 1e-6, longestLength, "the height of a terrace"));
    TALUS_TRY(checkWithin(tool.tread, 0, 1, "a terrace's tread"));
    const HeightAxis axis(terrain.grid);
    const double steepness = 1 / std::max(1.0 - tool.tread, 1e-12);
    return approach(footprint, terrain, [&](IVec2, float height) {
        const double steps = axis.toWorld(height) / tool.meters;
        const double below = std::floor(steps);
        const double t = std::clamp((steps - below - 0.5) * steepness + 0.5, 0.0, 1.0);
        return axis.toLocal((below + t * t * (3 - 2 * t)) * tool.meters);
    });
}

Result<> apply(const tool::Stamp& tool, const Footprint& footprint, TerrainState& terrain) {
    using enum tool::Stamp::Mode;
    if (tool.image.empty())
        return invalid("a stamp needs an image");
    TALUS_TRY(checkMeters(tool.meters, "the stamp's height"));
    const HeightAxis axis(terrain.grid);
    const float scale = axis.riseToLocal(tool.meters);
    const auto base = static_cast<float>(footprint.center().y);
    const float up = axis.step < 0 ? -1.0f : 1.0f;
    const float barred = tool.mode == OnlyRaise ? -up : tool.mode == OnlyLower ? up : 0;

    return reshape(footprint, terrain, [&](const Band& band) {
        const std::span<float> targets =
            footprint.project(tool.image, sampleGridOf(terrain), band.rect, band.scratch);
        for (std::size_t i = 0; i < targets.size(); ++i) {
            const float height = band.heights[i];
            const float target = (tool.mode == Add ? height : base) + targets[i] * scale;
            targets[i] = (target - height) * barred > 0 ? height : target;
        }
        band.approach(targets);
    });
}

} // namespace talus
