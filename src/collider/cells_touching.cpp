#include "terrain/terrain_state.h"

#include <talus/collider.h>

namespace talus {

Rect cellsTouching(const Terrain& terrain, const Box& box) {
    if (!glm::all(glm::lessThanEqual(box.low, box.high)))
        return {};

    // Clipping makes the box finite, and keeps a tall one from sweeping far over a tilted map.
    constexpr double slack = 1e-6; // Metres. More than rounding loses 10,000 km out.
    const Box bounds = terrain.bounds();
    const DVec3 low = glm::max(box.low, bounds.low) - slack;
    const DVec3 high = glm::min(box.high, bounds.high) + slack;
    if (glm::any(glm::greaterThan(low, high)))
        return {};

    DVec2 first(infinity);
    DVec2 last(-infinity);
    for (const double x : {low.x, high.x})
        for (const double y : {low.y, high.y})
            for (const double z : {low.z, high.z}) {
                const DVec3 grid = terrain.toGrid({x, y, z});
                first = glm::min(first, DVec2(grid.x, grid.z));
                last = glm::max(last, DVec2(grid.x, grid.z));
            }

    const IVec2 cells = Internals::of(terrain)->map().cells();
    const auto cellAt = [&](const DVec2& grid) {
        return IVec2(glm::clamp(glm::floor(grid), DVec2(-1), DVec2(cells)));
    };
    const Rect touched = intersection(spanning(cellAt(first), cellAt(last)), {IVec2(0), cells});
    return isEmpty(touched) ? Rect{} : touched;
}

} // namespace talus
