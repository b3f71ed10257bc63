// Which layers a terrain shows at a point.

#include "query/surface_point.h"

#include <numeric>

namespace talus {
namespace {

/// Calls visit(layer, weight) for the layers that may have any at a column and row.
template <class Visit>
void visitWeights(const TerrainState& terrain, const DVec2& place, const Visit& visit) {
    if (terrain.surface->layers.empty())
        return;
    const MapGrid& grid = terrain.surface->paintGrid;
    const DVec2 uv = place / DVec2(terrain.map().cells());
    const DVec2 texel = glm::clamp(grid.toTexel(uv), DVec2(0), DVec2(grid.size() - 1));
    const std::array<double, 4> shares = bilinearShares(glm::fract(texel));
    Scratch scratch;
    for (const auto& [layer, values] :
         computeWeights(terrain.painted(), grid, 0, {IVec2(texel), IVec2(2)}, scratch))
        visit(layer, static_cast<float>(
                         std::inner_product(shares.begin(), shares.end(), values.begin(), 0.0)));
}

std::optional<std::size_t> dominantLayer(const TerrainState& terrain, const DVec2& place) {
    std::optional<std::size_t> dominant;
    float heaviest = 0;
    visitWeights(terrain, place, [&](std::size_t layer, float weight) {
        if (weight > heaviest || (weight == heaviest && layer < dominant)) {
            dominant = layer;
            heaviest = weight;
        }
    });
    return dominant;
}

} // namespace

QueryStatus Terrain::weightsAt(const DVec3& point, std::span<float> weights) const {
    assert(weights.size() == layerCount());
    std::ranges::fill(weights, 0.0f);
    const std::optional<SurfacePoint> found = surfaceUnder(*data_, point);
    if (!found)
        return QueryStatus::Miss;
    visitWeights(*data_, found->place(),
                 [&](std::size_t layer, float weight) { weights[layer] = weight; });
    return QueryStatus::Hit;
}

std::optional<std::size_t> Terrain::dominantLayerAt(const DVec3& point) const {
    const std::optional<SurfacePoint> found = surfaceUnder(*data_, point);
    return found ? dominantLayer(*data_, found->place()) : std::nullopt;
}

std::optional<std::size_t> Terrain::dominantLayerOf(const Hit& hit) const {
    const DVec3 grid = toGrid(hit.position);
    return hit && isFinite(grid) ? dominantLayer(*data_, {grid.x, grid.z}) : std::nullopt;
}

} // namespace talus
