// Height fields for physics engines.

#include "base/rotations.h"
#include "collider/cell_layers.h"
#include "collider/split_cell.h"
#include "terrain/terrain_state.h"

namespace talus {
namespace {

Transform transformOf(const TerrainState& terrain, const ColliderTile& tile) {
    const Placement& placement = terrain.placement;
    const HeightMapData& map = terrain.map();
    DMat3 axes = placement.axes;
    DVec3 scale = placement.scale * DVec3(map.spacing.x, 1, map.spacing.y);
    if (tile.transposed) {
        std::swap(axes[0], axes[2]);
        std::swap(scale.x, scale.z);
    }
    return {placement.toWorld(map.toLocal(tile.cells.corner, 0)), rotationOf(axes), scale};
}

void readHeights(const HeightMapData& map, ColliderTile& tile) {
    tile.heights.resize(area(tile.samples));
    if (tile.transposed) {
        const int length = tile.samples.x;
        for (int z = 0; z < tile.samples.y; ++z)
            map.heights.read(0, {tile.cells.corner + IVec2(z, 0), {1, length}},
                             std::span(tile.heights).subspan(offsetOf({0, z}, length), length));
    } else {
        map.heights.read(0, {tile.cells.corner, tile.samples}, tile.heights);
    }
    const auto [lowest, highest] = std::ranges::minmax(tile.heights);
    tile.lowest = lowest;
    tile.highest = highest;
}

void readHoles(const BitGrid& holes, const CellOrder& order, ColliderTile& tile) {
    tile.holes.assign(area(tile.cells.size), 0);
    tile.holeCount = 0;
    if (holes.empty())
        return;
    forEachIn(tile.cells, [&](IVec2 cell) {
        if (holes[cell]) {
            tile.holes[order.indexOf(cell)] = 1;
            ++tile.holeCount;
        }
    });
}

} // namespace

Result<Rect> colliderTilesOver(const Terrain& terrain, const ColliderTiling& tiling,
                               const Rect& cells) {
    if (tiling.side < 1 || tiling.side > ColliderTiling::sideLimit)
        return invalid("a collider tile's side must be from 1 to ", ColliderTiling::sideLimit,
                       " cells, but it is ", tiling.side);
    const Rect inside = intersection(cells, {IVec2(0), Internals::of(terrain)->map().cells()});
    if (isEmpty(inside))
        return Rect{};
    return spanning(inside.corner / tiling.side, lastOf(inside) / tiling.side);
}

Result<> readColliderTile(const Terrain& terrain, const ColliderTiling& tiling, IVec2 index,
                          ColliderTile& tile) {
    const Result<Rect> tiles = colliderTilesOver(terrain, tiling);
    TALUS_TRY(tiles);
    if (!contains(tiles->size, index))
        return invalid("there is no collider tile (", index.x, ", ", index.y, "): the map has ",
                       tiles->size, " of them");

    const TerrainState& state = *Internals::of(terrain);
    const LoadWatch watch;
    tile.cells =
        intersection({index * tiling.side, IVec2(tiling.side)}, {IVec2(0), state.map().cells()});
    tile.transposed = state.placement.mirrors();
    tile.transform = transformOf(state, tile);
    tile.samples =
        (tile.transposed ? IVec2(tile.cells.size.y, tile.cells.size.x) : tile.cells.size) + 1;
    readHeights(state.map(), tile);

    const CellOrder order{tile.cells, tile.transposed};
    readHoles(state.holes, order, tile);
    tile.layers.resize(tiling.layers && terrain.layerCount() > 0 ? tile.holes.size() : 0);
    if (!tile.layers.empty())
        findDominantLayers(state.painted(), order, tile.layers);
    return watch.check(state);
}

void triangulate(const ColliderTile& tile, ColliderMesh& mesh) {
    mesh.positions.clear();
    mesh.positions.reserve(tile.heights.size());
    forEachIn({IVec2(0), tile.samples}, [&](IVec2 sample) {
        const float height = tile.heights[offsetOf(sample, tile.samples.x)];
        mesh.positions.emplace_back(tile.transform.scale * DVec3(sample.x, height, sample.y));
    });

    mesh.triangles.clear();
    mesh.triangles.reserve(2 * tile.holes.size());
    mesh.layers.clear();
    mesh.layers.reserve(2 * tile.layers.size());
    forEachIn({IVec2(0), tile.samples - 1}, [&](IVec2 cell) {
        const std::size_t index = offsetOf(cell, tile.samples.x - 1);
        if (tile.holes[index] != 0)
            return;
        for (const IndexedTriangle& triangle : splitCell(cell, tile.samples.x)) {
            mesh.triangles.push_back(triangle);
            if (!tile.layers.empty())
                mesh.layers.push_back(tile.layers[index]);
        }
    });
}

} // namespace talus
