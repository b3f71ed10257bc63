#pragma once

#include "heights/height_tree.h"

#include <vector>

namespace talus {

/// Fills a tile with convert(pixel), and tells whether it is level.
template <class Sample, class Source, class Convert>
bool fillTile(const Plane<Source>& plane, IVec2 position, const Convert& convert,
              HeightTile<Sample>& tile) {
    const IVec2 corner = position * tileCells;
    const auto width = static_cast<std::size_t>(std::min(tileSide, plane.size.x - corner.x));
    for (int y = 0; y < tileSide; ++y) {
        const IVec2 first(corner.x, std::min(corner.y + y, plane.size.y - 1));
        const Source* source = plane.samples + offsetOf(first, plane.size.x) * plane.stride;
        Sample* row = &tile.samples[offsetOf({0, y}, tileSide)];
        for (std::size_t x = 0; x < width; ++x)
            row[x] = convert(source[x * plane.stride]);
        std::fill(row + width, row + tileSide, row[width - 1]);
    }
    const auto samples = std::span(tile.samples).first(tileSamples);
    return std::ranges::adjacent_find(samples, std::not_equal_to{}) == samples.end();
}

/// A tree of convert(pixel) for each pixel, which is an 8-bit, 16-bit or float sample.
template <class Source, class Convert>
Result<HeightTree> buildHeightTree(const Plane<Source>& plane, const Encoding& encoding,
                                   const Convert& convert, const Hooks& hooks) {
    using Tile = HeightTile<std::invoke_result_t<Convert, Source>>;
    constexpr std::string_view task = "Tiling heights";
    constexpr int rowsPerStep = 16;

    const auto makeRow = [&](int y, std::span<TileLink> row) {
        // Level tiles of one height are shared, so that a sea or a new map takes next to no memory.
        std::shared_ptr<Tile> level;
        for (std::size_t x = 0; x < row.size(); ++x) {
            auto tile = makeBulk<Tile>(hooks);
            const bool isLevel = fillTile(plane, {x, y}, convert, *tile);
            if (isLevel && level && level->samples[0] == tile->samples[0]) {
                row[x] = TileLink(level);
                continue;
            }
            std::array<float, tileSamples> heights;
            for (std::size_t i = 0; i < tileSamples; ++i)
                heights[i] = encoding.decode(tile->samples[i]);
            measureBlocks(heights.data(), {IVec2(0), IVec2(blocksPerSide)}, *tile);
            level = isLevel ? tile : level;
            row[x] = TileLink(std::move(tile));
        }
    };

    HeightTree tree(plane.size, encoding);
    const IVec2 tiles = tree.levels().tilesAt(0);
    for (int top = 0; top < tiles.y; top += rowsPerStep) {
        TALUS_TRY(
            reportProgress(hooks, task, static_cast<float>(top) / static_cast<float>(tiles.y)));
        const Rect band{{0, top}, {tiles.x, std::min(rowsPerStep, tiles.y - top)}};
        std::vector<TileLink> made(area(band.size));
        parallelFor(hooks, band.size.y, [&](int y) {
            makeRow(top + y,
                    std::span(made).subspan(offsetOf({0, y}, tiles.x), area({tiles.x, 1})));
        });
        tree.replace(band, made, hooks);
    }
    TALUS_TRY(reportProgress(hooks, task, 1));
    return tree;
}

} // namespace talus
