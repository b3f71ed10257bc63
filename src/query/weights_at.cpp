// Which layers a terrain shows at a point.

#include "query/surface_point.h"

#include <numeric>

namespace talus {
namespace {

/// Calls visit(layer, weight) for the layers that may have any at a column and row.
/// It calls it for none, and gives false, if a tile is not to be had.
template <class Visit>
bool visitWeights(const TerrainState& terrain, const DVec2& place, Fetcher& fetcher,
                  const Visit& visit) {
    if (terrain.surface->layers.empty())
        return true;
    const MapGrid& grid = terrain.surface->paintGrid;
    const DVec2 uv = place / DVec2(terrain.map().cells());
    const DVec2 texel = glm::clamp(grid.toTexel(uv), DVec2(0), DVec2(grid.size() - 1));
    const std::array<double, 4> shares = bilinearShares(glm::fract(texel));
    const Rect texels{IVec2(texel), IVec2(2)};
    fetchWeights(terrain.painted(), grid, 0, texels, fetcher);
    if (fetcher.missedAny())
        return false;
    Scratch scratch;
    const LoadWatch watch;
    const std::span<LayerWeights> weights =
        computeWeights(terrain.painted(), grid, 0, texels, scratch);
    if (!watch.check(terrain))
        return false;
    for (const auto& [layer, values] : weights)
        visit(layer, static_cast<float>(
                         std::inner_product(shares.begin(), shares.end(), values.begin(), 0.0)));
    return true;
}

DominantLayer dominantLayer(const TerrainState& terrain, const DVec2& place, Fetcher& fetcher) {
    DominantLayer dominant;
    float heaviest = 0;
    const auto weigh = [&](std::size_t layer, float weight) {
        if (weight > heaviest || (weight == heaviest && layer < dominant.index)) {
            dominant = {QueryStatus::Hit, layer};
            heaviest = weight;
        }
    };
    return visitWeights(terrain, place, fetcher, weigh) ? dominant
                                                        : DominantLayer{QueryStatus::NotLoaded};
}

} // namespace

QueryStatus Terrain::weightsAt(const DVec3& point, std::span<float> weights,
                               Loading loading) const {
    assert(weights.size() == layerCount());
    std::ranges::fill(weights, 0.0f);
    Fetcher fetcher(loading);
    const std::optional<SurfacePoint> found = surfaceUnder(*data_, point, fetcher);
    if (!found)
        return fetcher.absence();
    const auto keep = [&](std::size_t layer, float weight) { weights[layer] = weight; };
    return visitWeights(*data_, found->place(), fetcher, keep) ? QueryStatus::Hit
                                                               : QueryStatus::NotLoaded;
}

DominantLayer Terrain::dominantLayerAt(const DVec3& point, Loading loading) const {
    Fetcher fetcher(loading);
    const std::optional<SurfacePoint> found = surfaceUnder(*data_, point, fetcher);
    return found ? dominantLayer(*data_, found->place(), fetcher)
                 : DominantLayer{fetcher.absence()};
}

DominantLayer Terrain::dominantLayerOf(const Hit& hit, Loading loading) const {
    if (!hit)
        return {hit.status};
    const DVec3 grid = toGrid(hit.position);
    Fetcher fetcher(loading);
    return isFinite(grid) ? dominantLayer(*data_, {grid.x, grid.z}, fetcher) : DominantLayer{};
}

} // namespace talus
