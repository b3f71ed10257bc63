#include "heights/cell_triangle.h"
#include "simd/kernels.h"

namespace talus {
namespace {

/// The times at which a ray is within one column or row of squares.
Interval timesIn(int index, float start, float inverse) {
    const float toLow = (static_cast<float>(index) - Crossing::slack - start) * inverse;
    const float toHigh = (static_cast<float>(index + 1) + Crossing::slack - start) * inverse;
    return {std::min(toLow, toHigh), std::max(toLow, toHigh)};
}

int columnAt(const Crossing& ray, float time, float shift) {
    return static_cast<int>(std::clamp(ray.start.x + ray.way.x * time + shift, 0.0f, 7.0f));
}

template <class SlabAt>
std::uint64_t cross(const Crossing& ray, const SlabAt& slabAt) {
    std::uint64_t squares = 0;
    for (int row = ray.firstRow; row <= ray.lastRow; ++row) {
        const Interval inRow = timesIn(row, ray.start.z, ray.inverse.y);
        const float enter = std::max(inRow.low, 0.0f);
        const float leave = std::min(inRow.high, ray.end);
        const bool rightwards = ray.way.x >= 0;
        const int last = columnAt(ray, rightwards ? leave : enter, Crossing::slack);
        unsigned columns = 0;
        for (int column = columnAt(ray, rightwards ? enter : leave, -Crossing::slack);
             column <= last; ++column) {
            const Interval inColumn = timesIn(column, ray.start.x, ray.inverse.x);
            const Slab slab = slabAt(column, row);
            const Vec3 untilt(-slab.riseX, 1, -slab.riseZ);
            const float start = glm::dot(ray.start, untilt);
            const float climb = glm::dot(ray.way, untilt);
            const float first = start + climb * std::max(enter, inColumn.low);
            const float second = start + climb * std::min(leave, inColumn.high);
            const bool meets = std::min(first, second) - ray.margin <= slab.high &&
                               std::max(first, second) + ray.margin >= slab.low;
            columns |= static_cast<unsigned>(meets) << static_cast<unsigned>(column);
        }
        squares |= ray.ranked(columns, row);
    }
    return squares;
}

std::uint64_t crossBlocks(const Crossing& ray, const TileBounds& tile) {
    return cross(ray, [&](int column, int row) {
        return tile.slabs[static_cast<std::size_t>(row)][column];
    });
}

std::uint64_t crossCells(const Crossing& ray, TileRef tile, IVec2 block,
                         const Encoding& encoding) {
    return tile.visitSamples([&](const auto* samples) {
        return cross(ray, [&](int column, int row) {
            // The plane through three corners, and a parallel one through the fourth.
            const auto* above =
                samples + offsetOf(block * blockCells + IVec2(column, row), tileSide);
            const float corner = encoding.decode(above[0]);
            const float riseX = encoding.decode(above[1]) - corner;
            const float riseZ = encoding.decode(above[tileSide]) - corner;
            const float lift = riseX * static_cast<float>(column) + riseZ * static_cast<float>(row);
            const float fourth = encoding.decode(above[tileSide + 1]) - riseX - riseZ;
            return Slab{riseX, riseZ, std::min(corner, fourth) - lift,
                        std::max(corner, fourth) - lift};
        });
    });
}

std::size_t heightsInTile(const GridPlacement& grid, const SolidTile& tile,
                          std::span<const DVec3> points, std::span<Height> heights) {
    for (std::size_t i = 0; i < points.size(); ++i) {
        const DVec2 place = grid.under(points[i]);
        if (!glm::all(glm::greaterThanEqual(place, tile.corner) && glm::lessThan(place, tile.end)))
            return i;
        const IVec2 cell(place);
        const DVec2 within = place - DVec2(cell);
        const CellTriangle triangle(tile.tile, tile.encoding, cell, within.x >= within.y);
        heights[i] = {QueryStatus::Hit, grid.toWorldHeight(triangle.heightAt(within))};
    }
    return points.size();
}

} // namespace

const Kernels portableKernels{crossBlocks, crossCells, heightsInTile};

#ifndef TALUS_HAS_HIGHWAY
const Kernels& chooseKernels(const Hooks& /*hooks*/) {
    return portableKernels;
}
#endif

} // namespace talus
