#include "viewer/document/resizing.h"

#include "common/failure.h"

#include <glm/common.hpp>

#include <algorithm>
#include <cmath>

namespace talus::examples {
namespace {

/// What a modifier adds for a pixel, by the formula of modifier.h.
float termAt(const Image& image, IVec2 pixel) {
    const float value = image.pixel(glm::min(pixel, image.size() - 1)).r;
    const SampleType type = image.desc().type;
    if (type == SampleType::Float32 || type == SampleType::Int16) {
        return std::isnan(value) ? 0 : value;
    }
    const float step = type == SampleType::UInt8 ? 1 / 255.0f : 1 / 65535.0f;
    return (value - std::clamp(value, 0.5f - step / 2, 0.5f + step / 2)) / (1 - step);
}

/// For a map with `finer` times as many cells.
HeightModifier resampled(const HeightModifier& old, const DVec2& finer) {
    const IVec2 first = glm::ceil(DVec2(old.position) * finer);
    const IVec2 size = glm::max(
        IVec2(glm::floor(DVec2(old.position + old.image.size() - 1) * finer)) - first + 1, 1);
    std::vector<float> terms;
    for (int y = 0; y < size.y; ++y) {
        for (int x = 0; x < size.x; ++x) {
            const DVec2 place =
                glm::max(DVec2(first + IVec2(x, y)) / finer - DVec2(old.position), 0.0);
            const Vec2 within(glm::fract(place));
            const auto row = [&](int down) {
                return std::lerp(termAt(old.image, IVec2(place) + IVec2(0, down)),
                                 termAt(old.image, IVec2(place) + IVec2(1, down)), within.x);
            };
            terms.push_back(std::lerp(row(0), row(1), within.y));
        }
    }
    return {orThrow(Image::create({size, 1, SampleType::Float32}, std::as_bytes(std::span(terms)))),
            first, old.scale};
}

} // namespace

Resizing Resizing::of(const Terrain& terrain) {
    const HeightMap& map = terrain.baseHeightMap();
    return {map.samples(), DVec2(map.samples() - 1) * map.spacing(), map.bounds()};
}

Result<> resizeTerrain(Terrain& terrain, const Resizing& to, const Hooks& hooks) {
    const Resizing from = Resizing::of(terrain);
    const DVec2 wider = to.extent / from.extent;
    const double relief = from.heights.high - from.heights.low;
    const double taller = relief > 0 ? (to.heights.high - to.heights.low) / relief : 1;
    const auto lifted = [&](double height) {
        return to.heights.low + (height - from.heights.low) * taller;
    };

    HeightMap map = terrain.baseHeightMap();
    if (wider != DVec2(1) || taller != 1 || to.heights.low != from.heights.low) {
        map = orThrow(map.rescaled(map.spacing() * wider,
                                   {lifted(map.range().low), lifted(map.range().high)}, hooks));
    }
    TALUS_TRY(terrain.setHeightMap(
        to.samples != from.samples ? orThrow(map.resampled(to.samples, hooks)) : map));

    for (const ModifierId& id : terrain.modifiers()) {
        HeightModifier modifier = terrain.modifier(id).value();
        modifier.scale *= static_cast<float>(taller);
        TALUS_TRY(terrain.setModifier(
            id, to.samples != from.samples
                    ? resampled(modifier, DVec2(to.samples - 1) / DVec2(from.samples - 1))
                    : modifier));
    }
    for (const RoadId& id : terrain.roads()) {
        Road road = terrain.road(id).value();
        for (RoadPoint& point : road.points) {
            point.position = {point.position.x * wider.x, lifted(point.position.y),
                              point.position.z * wider.y};
        }
        TALUS_TRY(terrain.setRoad(id, road));
    }
    return to.paintTexel ? terrain.setPaintDensity(1 / *to.paintTexel) : Result<>();
}

} // namespace talus::examples
