// What a terrain answers about one point.

#include "heights/gradients.h"
#include "query/plumb_line.h"

#include <talus/query.h>

#include <numeric>

namespace talus {
namespace {

/// For the four corners of a cell, row by row.
std::array<double, 4> bilinearShares(const DVec2& within) {
    const DVec2 rest = 1.0 - within;
    return {rest.x * rest.y, within.x * rest.y, rest.x * within.y, within.x * within.y};
}

DVec3 smoothNormalAt(const HeightMapData& map, const Placement& placement,
                     const SurfacePoint& point) {
    Scratch scratch;
    const Gradients corners = readGradients(map, 0, {point.cell, IVec2(2)}, scratch);
    const std::array<double, 4> shares = bilinearShares(point.within);
    DVec3 sum(0);
    for (std::size_t i = 0; i < shares.size(); ++i)
        sum += shares[i] * placement.normalToWorld({-corners.x[i], 1, -corners.z[i]});
    return glm::normalize(sum);
}

/// Calls visit(layer, weight) for the layers that may have any.
template <class Visit>
QueryStatus visitWeights(const TerrainState& terrain, const DVec3& world, const Visit& visit) {
    const std::optional<SurfacePoint> point = dropPlumbLine(terrain, world);
    if (!point)
        return QueryStatus::Miss;
    if (terrain.surface->layers.empty())
        return QueryStatus::Hit;

    const MapGrid& grid = terrain.surface->paintGrid;
    const DVec2 uv = (DVec2(point->cell) + point->within) / DVec2(terrain.map().cells());
    const DVec2 texel = glm::clamp(grid.toTexel(uv), DVec2(0), DVec2(grid.size() - 1));
    const std::array<double, 4> shares = bilinearShares(glm::fract(texel));
    Scratch scratch;
    for (const auto& [layer, values] :
         computeWeights(terrain.painted(), grid, 0, {IVec2(texel), IVec2(2)}, scratch))
        visit(layer, static_cast<float>(
                         std::inner_product(shares.begin(), shares.end(), values.begin(), 0.0)));
    return QueryStatus::Hit;
}

} // namespace

Ground groundAt(const TerrainSet& set, const DVec3& point) {
    const auto& data_ = Internals::of(set.terrains[0]);
    const std::optional<SurfacePoint> found = dropPlumbLine(*data_, point);
    if (!found)
        return {};
    const HeightMapData& map = data_->map();
    const Placement& placement = data_->placement;
    const DVec3 hit =
        placement.toWorld(map.toLocal(DVec2(found->cell) + found->within, found->height));
    const DVec2 slope = found->rise / map.spacing;
    return {
        .status = QueryStatus::Hit,
        .position = glm::mix(point, hit, glm::notEqual(placement.up, DVec3(0))),
        .normal = placement.normalToWorld({-slope.x, 1, -slope.y}),
        .smoothNormal = smoothNormalAt(map, placement, *found),
    };
}

QueryStatus Terrain::weightsAt(const DVec3& point, std::span<float> weights) const {
    assert(weights.size() == layerCount());
    std::ranges::fill(weights, 0.0f);
    return visitWeights(*data_, point,
                        [&](std::size_t layer, float weight) { weights[layer] = weight; });
}

std::optional<std::size_t> Terrain::dominantLayerAt(const DVec3& point) const {
    std::optional<std::size_t> dominant;
    float heaviest = 0;
    visitWeights(*data_, point, [&](std::size_t layer, float weight) {
        if (weight > heaviest || (weight == heaviest && layer < dominant)) {
            dominant = layer;
            heaviest = weight;
        }
    });
    return dominant;
}

} // namespace talus
