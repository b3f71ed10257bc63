// The queries' kernels in plain C++.

#include "heights/cell_surface.h"
#include "simd/query_kernels.h"

namespace talus {
namespace {

/// The times at which a ray is within one column or row of squares.
Interval timesIn(int index, float slack, float start, float inverse) {
    const float toLow = (static_cast<float>(index) - slack - start) * inverse;
    const float toHigh = (static_cast<float>(index + 1) + slack - start) * inverse;
    return {std::min(toLow, toHigh), std::max(toLow, toHigh)};
}

int columnAt(const Crossing& ray, float time, float shift) {
    return static_cast<int>(std::clamp(ray.start.x + ray.way.x * time + shift, 0.0f, 7.0f));
}

template <class SlabAt>
std::uint64_t cross(const Crossing& ray, const SlabAt& slabAt) {
    std::uint64_t squares = 0;
    for (int row = ray.firstRow; row <= ray.lastRow; ++row) {
        const Interval inRow = timesIn(row, ray.slack, ray.start.z, ray.inverse.y);
        const float enter = std::max(inRow.low, ray.begin);
        const float leave = std::min(inRow.high, ray.end);
        const bool rightwards = ray.way.x >= 0;
        const int last = columnAt(ray, rightwards ? leave : enter, ray.slack);
        for (int column = columnAt(ray, rightwards ? enter : leave, -ray.slack); column <= last;
             ++column) {
            const Interval inColumn = timesIn(column, ray.slack, ray.start.x, ray.inverse.x);
            const Slab slab = slabAt(column, row);
            const Vec3 untilt(-slab.riseX, 1, -slab.riseZ);
            const float start = glm::dot(ray.start, untilt);
            const float climb = glm::dot(ray.way, untilt);
            const float first = start + climb * std::max(enter, inColumn.low);
            const float second = start + climb * std::min(leave, inColumn.high);
            const float gap =
                std::max(std::min(first, second) - slab.high, slab.low - std::max(first, second));
            const float margin =
                ray.margin + (std::abs(slab.riseX) + std::abs(slab.riseZ)) * ray.slack;
            squares |= std::uint64_t{gap <= margin}
                       << (static_cast<unsigned>(8 * row + column) ^ ray.mirror);
        }
    }
    return squares;
}

std::uint64_t crossBlocks(const Crossing& ray, const TileBounds& tile) {
    return cross(ray, [&](int column, int row) {
        return tile.slabs[static_cast<std::size_t>(row)][column];
    });
}

std::uint64_t crossCells(const Crossing& ray, TileRef tile, IVec2 block, const Encoding& encoding) {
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
        const CellSurface surface(tile.tile, tile.encoding, cell);
        heights[i] = {QueryStatus::Hit, grid.toWorldHeight(surface.heightAt(place - DVec2(cell)))};
    }
    return points.size();
}

} // namespace

const QueryKernels portableQueryKernels{crossBlocks, crossCells, heightsInTile};

#ifndef TALUS_HAS_HIGHWAY
const QueryKernels& chooseQueryKernels(const Hooks& /*hooks*/) {
    return portableQueryKernels;
}
#endif

} // namespace talus
