#include "collider/cell_layers.h"

namespace talus {
namespace {

/// Where a cell's centre lies on the paint grid.
DVec2 texelAtCentre(const Painted& terrain, IVec2 cell) {
    const MapGrid& grid = terrain.surface.paintGrid;
    const DVec2 uv = (DVec2(cell) + 0.5) / DVec2(terrain.map.cells());
    return glm::clamp(grid.toTexel(uv), DVec2(0), DVec2(grid.size() - 1));
}

/// The side of the blocks of cells whose weights are worked out together. A cell needs only four
/// texels, so under much finer paint it is cheaper to take each alone.
int blockSide(const Painted& terrain) {
    const DVec2 texelsPerCell =
        terrain.surface.paintGrid.texelsAcross() / DVec2(terrain.map.cells());
    return texelsPerCell.x * texelsPerCell.y > 64 ? 1 : 16;
}

/// `texel` is counted from the corner of the weights, which are `width` to a row.
std::size_t heaviestAt(std::span<const LayerWeights> weights, int width, const DVec2& texel) {
    const std::size_t above = offsetOf(IVec2(texel), width);
    const std::size_t below = above + width;
    const DVec2 within = glm::fract(texel);

    std::size_t dominant = 0;
    float heaviest = 0;
    for (const auto& [layer, values] : weights) {
        const auto along = [&, &row = values](std::size_t left) {
            return glm::mix<double>(row[left], row[left + 1], within.x);
        };
        const auto weight = static_cast<float>(glm::mix(along(above), along(below), within.y));
        if (weight > heaviest || (weight == heaviest && layer < dominant)) {
            dominant = layer;
            heaviest = weight;
        }
    }
    return dominant;
}

} // namespace

void findDominantLayers(const Painted& terrain, const CellOrder& order, std::span<LayerId> layers) {
    const int side = blockSide(terrain);
    forEachIn({IVec2(0), (order.cells.size - 1) / side + 1}, [&](IVec2 block) {
        const Rect cells =
            intersection(order.cells, {order.cells.corner + block * side, IVec2(side)});
        const Rect texels = spanning(IVec2(texelAtCentre(terrain, cells.corner)),
                                     IVec2(texelAtCentre(terrain, lastOf(cells))) + 1);
        Scratch scratch;
        const std::span<const LayerWeights> weights =
            computeWeights(terrain, terrain.surface.paintGrid, 0, texels, scratch);
        forEachIn(cells, [&](IVec2 cell) {
            const DVec2 texel = texelAtCentre(terrain, cell) - DVec2(texels.corner);
            layers[order.indexOf(cell)] =
                terrain.surface.layers[heaviestAt(weights, texels.size.x, texel)].id;
        });
    });
}

} // namespace talus
