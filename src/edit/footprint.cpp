#include "edit/footprint.h"

#include "base/pixels.h"
#include "base/trigonometry.h"
#include "surface/rules.h"

namespace talus {
namespace {

Result<> checkBrush(const Brush& brush) {
    if (!(brush.radius >= 0 && brush.radius <= longestLength))
        return invalid("the brush's radius must be from 0 to ", longestLength, " m, but it is ",
                       brush.radius);
    if (!std::isfinite(brush.rotation))
        return invalid("the brush's rotation must be finite");
    TALUS_TRY(checkWithin(brush.strength, 0, 1, "the brush's strength"));
    TALUS_TRY(checkWithin(brush.falloff, 0, 1, "the brush's falloff"));
    TALUS_TRY(checkRule(brush.slope, "slope"));
    return checkRule(brush.altitude, "altitude");
}

/// `place` is in pixels, whose centres are whole numbers. The border goes on outside.
template <class Sample>
float filtered(const Plane<Sample>& plane, Vec2 place) {
    const Vec2 inside = glm::clamp(place, Vec2(0), Vec2(plane.size - 1));
    const IVec2 first(inside);
    const IVec2 last = glm::min(first + 1, plane.size - 1);
    const Vec2 within = inside - Vec2(first);
    const auto mix = [](float a, float b, float share) { return a + (b - a) * share; };
    const auto row = [&](int y) {
        return mix(valueOf(plane[{first.x, y}]), valueOf(plane[{last.x, y}]), within.x);
    };
    return mix(row(first.y), row(last.y), within.y);
}

} // namespace

Result<> checkPoint(const DVec3& point, std::string_view name) {
    if (!glm::all(glm::lessThanEqual(glm::abs(point), DVec3(longestLength))))
        return invalid(name, " must be finite, and within ", longestLength, " m of the origin");
    return {};
}

Footprint::Footprint(const TerrainState& terrain, const Brush& brush, const DVec3& center)
    : terrain_(&terrain),
      brush_(&brush),
      kernels_(&chooseBrushKernels(*terrain.hooks)),
      center_(terrain.grid.toGrid(center)) {
    if (terrain.grid.upright) { // Then not even rounding depends on the centre's height.
        const DVec2 under = terrain.grid.under(center);
        center_ = {under.x, center_.y, under.y};
    }
}

Result<Footprint> Footprint::create(const TerrainState& terrain, const Brush& brush,
                                    const DVec3& center) {
    TALUS_TRY(checkBrush(brush));
    TALUS_TRY(checkPoint(center, "the brush's centre"));
    const Footprint footprint(terrain, brush, center);
    const IVec2 samples = terrain.map().samples();
    if (const IVec2 size = footprint.rectOn({samples, samples}).size; area(size) > area(largestDab))
        return overLimit("a dab may cover ", largestDab, " samples, but this one covers ", size);
    return footprint;
}

DVec2 Footprint::reach() const {
    return brush_->radius / DVec2(terrain_->grid.step.x, terrain_->grid.step.z);
}

bool Footprint::isIdle() const {
    const DVec2 center(center_.x, center_.z);
    const DVec2 nearest = glm::clamp(center, DVec2(0), DVec2(terrain_->map().cells()));
    return brush_->strength == 0 || !glm::all(glm::lessThan(glm::abs(nearest - center), reach()));
}

Rect Footprint::rectOn(const MapGrid& grid) const {
    if (isIdle())
        return {};
    const DVec2 center(center_.x, center_.z);
    const DVec2 cells(terrain_->map().cells());
    const DVec2 first = glm::ceil(grid.toTexel(glm::max((center - reach()) / cells, 0.0)));
    const DVec2 last = glm::floor(grid.toTexel(glm::min((center + reach()) / cells, 1.0)));
    return spanning(IVec2(first), IVec2(last));
}

std::span<float> Footprint::offsets(int axis, const MapGrid& grid, const Rect& rect,
                                    Scratch& scratch) const {
    const double cellsPerTexel = terrain_->map().cells()[axis] / grid.texelsAcross()[axis];
    const double first = rect.corner[axis] + (grid.onSamples ? 0.0 : 0.5);
    const double center = axis == 0 ? center_.x : center_.z;
    const double radius = std::max(reach()[axis], std::numeric_limits<double>::min());
    const std::span<float> result = scratch.take<float>(static_cast<std::size_t>(rect.size[axis]));
    for (std::size_t i = 0; i < result.size(); ++i) {
        const double cells = (first + static_cast<double>(i)) * cellsPerTexel - center;
        result[i] = static_cast<float>(std::clamp(cells / radius, -2.0, 2.0));
    }
    return result;
}

std::span<float> Footprint::weigh(const MapGrid& grid, const Rect& rect, Scratch& scratch) const {
    if (isEmpty(rect))
        return {};
    const std::span<float> weights = scratch.take<float>(area(rect.size));
    const std::span<float> columns = offsets(0, grid, rect, scratch);
    for (float& offset : columns)
        offset *= offset;
    const Fade fade{brush_->strength, 1 / std::max(brush_->falloff, 1e-12f)};
    float* row = weights.data();
    for (const float offset : offsets(1, grid, rect, scratch)) {
        kernels_->fade(row, columns.data(), offset * offset, fade, columns.size());
        row += columns.size();
    }

    if (!brush_->shape.empty()) {
        const std::span<const float> shape = project(brush_->shape, grid, rect, scratch);
        for (std::size_t i = 0; i < weights.size(); ++i)
            weights[i] *= saturate(shape[i]);
    }
    GroundRules rules(terrain_->map(), terrain_->placement.scale, grid, 0, rect, scratch);
    if (brush_->altitude)
        rules.limitByAltitude(*brush_->altitude, weights);
    if (brush_->slope)
        rules.limitBySlope(*brush_->slope, weights);
    return weights;
}

std::span<float> Footprint::project(const Image& image, const MapGrid& grid, const Rect& rect,
                                    Scratch& scratch) const {
    const std::span<const float> columns = offsets(0, grid, rect, scratch);
    const std::span<const float> rows = offsets(1, grid, rect, scratch);
    const Vec2 turn = cosineAndSine(brush_->rotation);
    const Vec2 half = Vec2(image.size()) / 2.0f;
    const Vec2 perColumn = Vec2(turn.x, -turn.y) * half;
    const Vec2 perRow = Vec2(turn.y, turn.x) * half;

    const std::span<float> values = scratch.take<float>(area(rect.size));
    visitPlane(image, 0, [&](const auto& plane) {
        float* next = values.data();
        for (const float y : rows)
            for (const float x : columns)
                *next++ = filtered(plane, perRow * y + (half - 0.5f) + perColumn * x);
    });
    return values;
}

} // namespace talus
