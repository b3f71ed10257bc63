#include "viewer/view/residency.h"

#include "common/picture.h"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>

namespace talus::examples {

Interest interestAround(const Terrain& terrain, const DVec3& eye, const DVec3& velocity) {
    const auto cellAlong = [&](const DVec3& step) {
        return glm::distance(terrain.toWorld(step), terrain.toWorld(DVec3(0)));
    };
    const double radius = SourceTile::side * std::min(cellAlong({1, 0, 0}), cellAlong({0, 0, 1}));
    // Only a camera high above the ground is faster, and its way would crowd out the view.
    const double fastest = 4 * radius;
    return {.position = eye,
            .radius = radius,
            .velocity = velocity * fastest / std::max(glm::length(velocity), fastest),
            .use = Interest::Use::Shape};
}

ResidencyMap mapResidency(const HeightMap& map, int longerSide) {
    const DVec2 cells(map.samples() - 1);
    const DVec2 extent = cells * map.spacing();
    const DVec2 shape = extent / std::max(extent.x, extent.y);
    ResidencyMap result{.size = glm::max(IVec2(shape * static_cast<double>(longerSide)), 1)};
    result.levels.assign(pixelCount(result.size), ResidencyMap::nothingLoaded);

    const auto squaresTo = [&](IVec2 sample) { return DVec2(sample) * DVec2(result.size) / cells; };
    for (const auto& [level, samples] : loadedTiles(map)) {
        const auto index = static_cast<std::size_t>(level);
        result.byLevel.resize(std::max(result.byLevel.size(), index + 1));
        ++result.byLevel[index];

        const IVec2 first(squaresTo(samples.corner));
        const IVec2 end(glm::ceil(squaresTo(samples.corner + samples.size - 1)));
        for (int y = first.y; y < end.y; ++y) {
            for (int x = first.x; x < end.x; ++x) {
                int& finest = result.levels[y * result.size.x + x];
                finest = finest == ResidencyMap::nothingLoaded ? level : std::min(finest, level);
            }
        }
    }
    return result;
}

} // namespace talus::examples
