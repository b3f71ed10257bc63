#include "sample/cave.h"
#include "sample/sample.h"

#include <talus/query.h>

#include <algorithm>

namespace talus::examples {
namespace {

constexpr double eyeLevel = 1.7;

DVec3 over(const Terrain& sample, DVec2 place, double height) {
    const DVec3 point(place.x, 0, place.y);
    return point + DVec3(0, groundAt(sample, point).position.y + height, 0);
}

/// A few steps before the lake, coming up the valley.
DVec2 findShore(const Terrain& sample, double z) {
    const auto isWater = [&](double x) {
        const DominantLayer layer = sample.dominantLayerAt({x, 0, z});
        return layer && sample.layer(layer.index).name == "water";
    };
    double x = -1400;
    while (x < 0 && !isWater(x + 3))
        x += 0.5;
    return {x, z};
}

/// Along the road, from where it passes `x`.
SampleViewpoint fromRoad(const Terrain& sample, double x) {
    const Road road = sample.road(sample.roads().front()).value_or(Road{});
    const auto here = std::ranges::find_if(
        road.points, [&](const RoadPoint& point) { return point.position.x > x; });
    return {over(sample, {here->position.x, here->position.z}, eyeLevel),
            (here + 2)->position + DVec3(0, 6, 0)};
}

} // namespace

SampleViewpoint sampleViewpoint() {
    return {.eye = {-2150, 720, 330}, .target = {2300, 420, -300}};
}

SampleViewpoint sampleViewpoint(SampleView view, const Terrain& sample) {
    const DVec2 cave = caveMouth;
    switch (view) {
    case SampleView::Hillside: return {over(sample, {-1170, 262}, 46), {2000, 320, -560}};
    case SampleView::Shore:
        return {over(sample, findShore(sample, 150), eyeLevel), {2400, 260, -350}};
    case SampleView::Meadow: return {over(sample, {-1694, 417}, eyeLevel), {2300, 500, -250}};
    case SampleView::Forest: return fromRoad(sample, -820);
    case SampleView::Cave:
        return {over(sample, cave + DVec2(-29, -25), eyeLevel),
                over(sample, cave + DVec2(-6, -7), 5)};
    case SampleView::Air: break;
    }
    return sampleViewpoint();
}

} // namespace talus::examples
