#include "base/trigonometry.h"
#include "heights/cell_surface.h"
#include "heights/height_reader.h"
#include "terrain/terrain_state.h"

#include <talus/brush.h>

namespace talus {

void outlineOfDab(const Terrain& terrain, double radius, const DVec3& center,
                  std::span<DVec3> points) {
    const TerrainState& state = *Internals::of(terrain);
    const HeightMapData& map = state.map();
    const DVec3 middle = state.grid.toGrid(center);
    const DVec2 reach = radius / DVec2(state.grid.step.x, state.grid.step.z);
    Fetcher fetcher;
    HeightReader reader(map.heights, fetcher);
    const auto heightNear = [&](const DVec2& place) {
        if (!isFinite(place))
            return middle.y;
        const DVec2 inside = glm::clamp(place, DVec2(0), DVec2(map.cells()));
        const IVec2 cell = glm::min(IVec2(inside), map.cells() - 1);
        const TileRef tile = reader.tile(0, cell >> tileShift);
        return tile ? CellSurface(tile, map.heights.encoding(), cell).heightAt(inside - DVec2(cell))
                    : middle.y;
    };
    for (std::size_t i = 0; i < points.size(); ++i) {
        const double degrees = 360.0 * static_cast<double>(i) / static_cast<double>(points.size());
        const DVec2 place = DVec2(middle.x, middle.z) + reach * cosineAndSine(degrees);
        points[i] = state.grid.toWorld({place.x, heightNear(place), place.y});
    }
}

} // namespace talus
