#include "sample/cave.h"
#include "sample/sample.h"

#include <talus/query.h>

namespace talus::examples {

SampleViewpoint sampleViewpoint() {
    return {.eye = {-2150, 720, 330}, .target = {2300, 420, -300}};
}

SampleViewpoint sampleViewpoint(SampleView view, const Terrain& sample) {
    const auto over = [&](DVec2 place, double height) {
        const DVec3 point(place.x, 0, place.y);
        return point + DVec3(0, groundAt(sample, point).position.y + height, 0);
    };
    const DVec2 cave = caveMouth;
    switch (view) {
    case SampleView::Hillside: return {over({-1400, 230}, 45), {2300, 520, -450}};
    case SampleView::Shore: return {over({-1110, 60}, 1.7), {2300, 480, -250}};
    case SampleView::Meadow: return {over({-1700, 420}, 1.7), {2300, 500, -250}};
    case SampleView::Forest: return {over({-2100, 620}, 1.7), {2300, 500, -250}};
    case SampleView::Cave:
        return {over(cave + DVec2(-30, -26), 2), over(cave + DVec2(-8, -7), 4.5)};
    case SampleView::Air: break;
    }
    return sampleViewpoint();
}

} // namespace talus::examples
