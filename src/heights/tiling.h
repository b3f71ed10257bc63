#pragma once

// Cuts an image into the tiles of a HeightTree.

#include "base/large_block.h"
#include "heights/height_tree.h"

#include <optional>
#include <vector>

namespace talus {

/// `Convert` turns a pixel into an 8-bit, 16-bit or float sample.
template <class Source, class Convert>
class Tiler {
public:
    Tiler(const Plane<Source>& plane, const Encoding& encoding, const Convert& convert,
          const Hooks& hooks)
        : plane_(plane), encoding_(encoding), convert_(convert), hooks_(hooks) {}

    Result<HeightTree> build() const {
        constexpr std::string_view task = "Tiling heights";
        constexpr int tilesPerStep = 2048;
        HeightTree tree(plane_.size, encoding_);
        const IVec2 tiles = tree.levels().tilesAt(0);
        const int rowsPerStep = std::max(tilesPerStep / tiles.x, 1);
        for (int top = 0; top < tiles.y; top += rowsPerStep) {
            TALUS_TRY(reportProgress(hooks_, task, static_cast<float>(top) / tiles.y));
            const Rect band{{0, top}, {tiles.x, std::min(rowsPerStep, tiles.y - top)}};
            tree.replace(band, makeTiles(band), hooks_);
        }
        TALUS_TRY(reportProgress(hooks_, task, 1));
        return tree;
    }

private:
    using Tile = HeightTile<std::invoke_result_t<Convert, Source>>;

    Rect pixelsOf(IVec2 tile) const {
        return intersection(samplesOfTile(tile), {IVec2(0), plane_.size});
    }

    std::optional<Source> levelHeightOf(IVec2 tile) const {
        const Rect pixels = pixelsOf(tile);
        const Source first = plane_[pixels.corner];
        for (IVec2 at(0); at.y < pixels.size.y; ++at.y)
            for (at.x = 0; at.x < pixels.size.x; ++at.x)
                if (plane_[pixels.corner + at] != first)
                    return std::nullopt;
        return first;
    }

    /// They lie in one block of memory, which lasts as long as any of them.
    std::vector<SharedTile> makeTiles(const Rect& band) const {
        // A level tile like the last is shared, so a sea or a new map takes next to no memory.
        std::vector<IVec2> distinct;
        std::vector<std::size_t> choices;
        std::optional<Source> levelHeight;
        std::size_t levelTile = 0;
        forEachIn(band, [&](IVec2 tile) {
            const std::optional<Source> height = levelHeightOf(tile);
            if (height && std::exchange(levelHeight, height) != height)
                levelTile = distinct.size();
            choices.push_back(height ? levelTile : distinct.size());
            if (choices.back() == distinct.size())
                distinct.push_back(tile);
        });

        const auto block = allocateLargeBlock(hooks_, distinct.size() * sizeof(Tile));
        Tile* tiles = reinterpret_cast<Tile*>(block.get());
        constexpr std::size_t tilesPerJob = 8;
        parallelFor(
            hooks_, static_cast<int>((distinct.size() - 1) / tilesPerJob + 1), [&](int job) {
                const std::size_t first = static_cast<std::size_t>(job) * tilesPerJob;
                for (std::size_t i = first; i < std::min(first + tilesPerJob, distinct.size()); ++i)
                    fill(pixelsOf(distinct[i]), *new (tiles + i) Tile);
            });

        std::vector<SharedTile> shared;
        shared.reserve(choices.size());
        for (const std::size_t choice : choices)
            shared.push_back({TileRef(tiles[choice]), block});
        return shared;
    }

    void fill(const Rect& pixels, Tile& tile) const {
        const auto width = static_cast<std::size_t>(pixels.size.x);
        for (int y = 0; y < tileSide; ++y) {
            const IVec2 first = pixels.corner + IVec2(0, std::min(y, pixels.size.y - 1));
            const Source* source = plane_.samples + offsetOf(first, plane_.size.x) * plane_.stride;
            auto* row = &tile.samples[offsetOf({0, y}, tileSide)];
            for (std::size_t x = 0; x < width; ++x)
                row[x] = convert_(source[x * plane_.stride]);
            std::fill(row + width, row + tileSide, row[width - 1]);
        }

        std::array<float, tileSamples> heights;
        for (std::size_t i = 0; i < tileSamples; ++i)
            heights[i] = encoding_.decode(tile.samples[i]);
        measureBlocks(heights.data(), {IVec2(0), IVec2(blocksPerSide)}, tile);
    }

    Plane<Source> plane_;
    Encoding encoding_;
    const Convert& convert_;
    const Hooks& hooks_;
};

template <class Source, class Convert>
Result<HeightTree> buildHeightTree(const Plane<Source>& plane, const Encoding& encoding,
                                   const Convert& convert, const Hooks& hooks) {
    return Tiler(plane, encoding, convert, hooks).build();
}

} // namespace talus
