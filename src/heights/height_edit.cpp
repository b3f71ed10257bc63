#include "heights/height_edit.h"

#include <cstring>

namespace talus {
namespace {

/// Repeats the map's last column and row in the rest of a tile that reaches past them.
void pad(float* samples, IVec2 inside) {
    for (int y = 0; y < tileSide; ++y) {
        float* row = samples + offsetOf({0, y}, tileSide);
        if (y < inside.y)
            std::fill(row + inside.x, row + tileSide, row[inside.x - 1]);
        else
            std::copy_n(row - tileSide, tileSide, row);
    }
}

} // namespace

SharedTile patchedTile(const HeightTree& tree, IVec2 position, const Rect& samples,
                       std::span<const float> heights, const Hooks& hooks) {
    const auto [old, owner] = tree.need(0, position);
    if (!old)
        return {};
    const std::shared_ptr<HeightTile<float>> tile = makeBulkUnfilled<HeightTile<float>>(hooks);
    static_cast<TileBounds&>(*tile) = *old;
    old.visitSamples([&, encoding = tree.encoding()](const auto* stored) {
        for (std::size_t i = 0; i < tileSamples; ++i)
            tile->samples[i] = encoding.decode(stored[i]);
    });

    const IVec2 corner = position * tileCells;
    const Rect part = intersection(samples, samplesOfTile(position));
    const std::size_t rowBytes = sizeof(float) * static_cast<std::size_t>(part.size.x);
    bool changed = false;
    for (IVec2 at = part.corner; at.y <= lastOf(part).y; ++at.y) {
        const float* from = &heights[offsetOf(at - samples.corner, samples.size.x)];
        float* to = &tile->samples[offsetOf(at - corner, tileSide)];
        changed = changed || std::memcmp(to, from, rowBytes) != 0;
        std::memcpy(to, from, rowBytes);
    }
    if (!changed)
        return {};

    IVec2 last = lastOf(part) - corner;
    if (const IVec2 inside = glm::min(tree.size() - corner, tileSide); inside != IVec2(tileSide)) {
        pad(tile->samples.data(), inside);
        last = IVec2(tileCells);
    }
    // A sample on the border of two blocks is in both.
    const Rect blocks = spanning(glm::max(part.corner - corner - 1, 0) >> blockShift,
                                 glm::min(last >> blockShift, blocksPerSide - 1));
    measureBlocks(tile->samples.data(), blocks, *tile);
    return {TileRef(*tile), tile};
}

HeightTree stretchedHeights(const HeightTree& tree, const HeightRange& from, const HeightRange& to,
                            const Hooks& hooks) {
    const auto stretch = [&](double rise) {
        return rise / (from.high - from.low) * (to.high - to.low);
    };
    const Encoding encoding{to.low + stretch(tree.encoding().low - from.low),
                            stretch(tree.encoding().span)};
    const auto remake = [&]<class Sample>(const Sample* samples) {
        const std::shared_ptr<HeightTile<Sample>> tile =
            makeBulkUnfilled<HeightTile<Sample>>(hooks);
        for (std::size_t i = 0; i < tileSamples; ++i) {
            if constexpr (std::is_integral_v<Sample>)
                tile->samples[i] = samples[i];
            else
                tile->samples[i] = static_cast<float>(to.low + stretch(samples[i] - from.low));
        }
        measureTile(*tile, encoding);
        return SharedTile{TileRef(*tile), tile};
    };

    const IVec2 tiles = tree.levels().tilesAt(0);
    std::vector<SharedTile> made(area(tiles));
    parallelFor(hooks, tiles.y, [&](int y) {
        for (IVec2 at(0, y); at.x < tiles.x; ++at.x) {
            const std::size_t index = offsetOf(at, tiles.x);
            const auto [old, owner] = tree.need(0, at);
            if (at.x > 0 && old && old == tree.tile(0, at - IVec2(1, 0)))
                made[index] = made[index - 1];
            else if (old)
                made[index] = old.visitSamples(remake);
        }
    });
    HeightTree result(tree.size(), encoding);
    result.replace({IVec2(0), tiles}, made, hooks);
    return result;
}

} // namespace talus
