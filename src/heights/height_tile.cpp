#include "heights/height_tile.h"

#include <functional>
#include <numeric>

namespace talus {
namespace {

/// Running extremes, kept by column so that a row is taken in a few vector steps.
template <std::size_t Columns>
struct Extremes {
    std::array<float, Columns> low;
    std::array<float, Columns> high;

    Extremes() {
        low.fill(Interval().low);
        high.fill(Interval().high);
    }

    void include(std::size_t column, float lowValue, float highValue) {
        low[column] = low[column] < lowValue ? low[column] : lowValue;
        high[column] = high[column] > highValue ? high[column] : highValue;
    }

    Interval all() const {
        Interval result;
        for (std::size_t column = 0; column < Columns; ++column)
            result.include({low[column], high[column]});
        return result;
    }
};

/// Moves the origin of a slab from its block's corner to the tile's.
void place(Slab slab, IVec2 block, TileBounds& tile) {
    const float lift =
        slab.riseX * static_cast<float>(block.x) + slab.riseZ * static_cast<float>(block.y);
    slab.low -= lift;
    slab.high -= lift;
    tile.slabs[static_cast<std::size_t>(block.y)].set(block.x, slab);
}

void measureBlock(const float* heights, IVec2 block, TileBounds& tile) {
    constexpr std::size_t side = blockCells + 1;
    const float* corner = heights + offsetOf(block * blockCells, tileSide);
    const auto at = [&](std::size_t x, std::size_t y) { return corner[y * tileSide + x]; };
    Vec2 rise(0);
    for (const std::size_t line : {1U, 4U, 7U})
        rise += Vec2(at(blockCells, line) - at(0, line), at(line, blockCells) - at(line, 0));
    rise /= 3;

    Extremes<side> level;
    Extremes<side> tilted;
    for (std::size_t y = 0; y < side; ++y) {
        const float lift = rise.y * (static_cast<float>(y) / blockCells);
        for (std::size_t x = 0; x < side; ++x) {
            level.include(x, at(x, y), at(x, y));
            tilted.include(x, at(x, y) - lift, at(x, y) - lift);
        }
    }
    for (std::size_t x = 0; x < side; ++x) {
        tilted.low[x] -= rise.x * (static_cast<float>(x) / blockCells);
        tilted.high[x] -= rise.x * (static_cast<float>(x) / blockCells);
    }
    const Interval offsets = tilted.all();
    place({rise.x, rise.y, offsets.low, offsets.high}, block, tile);
    tile.blocks[offsetOf(block, blocksPerSide)] = level.all();
}

void sumUp(TileBounds& tile) {
    Extremes<blocksPerSide> extremes;
    for (std::size_t i = 0; i < tile.blocks.size(); ++i)
        extremes.include(i % blocksPerSide, tile.blocks[i].low, tile.blocks[i].high);
    tile.all = extremes.all();
}

Vec2 meanRise(const TileBounds& tile) {
    SlabRow::Lanes alongX{};
    SlabRow::Lanes alongZ{};
    for (const SlabRow& row : tile.slabs) {
        std::ranges::transform(alongX, row.riseX, alongX.begin(), std::plus{});
        std::ranges::transform(alongZ, row.riseZ, alongZ.begin(), std::plus{});
    }
    const Vec2 sum(std::accumulate(alongX.begin(), alongX.end(), 0.0f),
                   std::accumulate(alongZ.begin(), alongZ.end(), 0.0f));
    return sum / static_cast<float>(tile.blocks.size());
}

} // namespace

void measureBlocks(const float* heights, const Rect& blocks, TileBounds& tile) {
    forEachIn(blocks, [&](IVec2 block) { measureBlock(heights, block, tile); });
    sumUp(tile);
}

void adoptBounds(const TileBounds& child, IVec2 block, TileBounds& tile) {
    const Vec2 rise = meanRise(child);
    Extremes<blocksPerSide> offsets;
    float z = 0.5f;
    for (const SlabRow& row : child.slabs) {
        for (std::size_t column = 0; column < blocksPerSide; ++column) {
            const Vec2 steeper = Vec2(row.riseX[column], row.riseZ[column]) - rise;
            const float x = static_cast<float>(static_cast<int>(column)) + 0.5f;
            const float atCenter = steeper.x * x + steeper.y * z;
            const float toCorner = (std::abs(steeper.x) + std::abs(steeper.y)) / 2;
            offsets.include(column, row.low[column] + atCenter - toCorner,
                            row.high[column] + atCenter + toCorner);
        }
        ++z;
    }
    const Interval all = offsets.all();
    place({rise.x * blocksPerSide, rise.y * blocksPerSide, all.low, all.high}, block, tile);
    tile.blocks[offsetOf(block, blocksPerSide)] = child.all;
    sumUp(tile);
}

} // namespace talus
