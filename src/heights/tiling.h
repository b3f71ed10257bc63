#pragma once

#include "base/large_block.h"
#include "heights/height_tree.h"

#include <optional>
#include <vector>

namespace talus {

/// Cuts bands of an image into the tiles of a HeightTree. `Convert` turns a pixel into an 8-bit,
/// 16-bit or float sample.
template <class Source, class Convert>
class Tiler {
public:
    Tiler(HeightTree& tree, const Convert& convert, const Hooks& hooks)
        : tree_(tree),
          convert_(convert),
          hooks_(hooks),
          tilesToCome_(area(tree.levels().tilesAt(0))) {}

    /// `band` has the samples of that row of tiles.
    void addRow(int row, const Plane<Source>& band) {
        const int count = tree_.levels().tilesAt(0).x;
        std::vector<std::optional<Source>> levels(static_cast<std::size_t>(count));
        for (int column = 0; column < count; ++column)
            levels[static_cast<std::size_t>(column)] = levelHeightOf(band, column);
        const bool mostlyLevel = 2 * std::ranges::count(levels, std::optional<Source>()) < count;

        // A level tile like the last is shared, so a sea or a new map takes next to no memory.
        std::vector<SharedTile> tiles;
        std::vector<std::pair<int, Tile*>> fresh;
        for (const std::optional<Source>& level : levels) {
            if (level && std::exchange(levelHeight_, level) == level) {
                tiles.push_back(levelTile_);
            } else {
                fresh.emplace_back(static_cast<int>(tiles.size()), takeTile(mostlyLevel));
                tiles.push_back({TileRef(*fresh.back().second), block_});
                levelTile_ = level ? tiles.back() : levelTile_;
            }
            --tilesToCome_;
        }

        constexpr std::size_t tilesPerJob = 4;
        parallelFor(
            hooks_, static_cast<int>((fresh.size() + tilesPerJob - 1) / tilesPerJob), [&](int job) {
                const std::size_t first = static_cast<std::size_t>(job) * tilesPerJob;
                for (std::size_t i = first; i < std::min(first + tilesPerJob, fresh.size()); ++i)
                    fill(band, fresh[i].first, *fresh[i].second);
            });
        tree_.replace({{0, row}, {count, 1}}, tiles, hooks_);
    }

private:
    using Tile = HeightTile<std::invoke_result_t<Convert, Source>>;

    static std::span<const Source> rowOf(const Plane<Source>& band, int column, int y) {
        const IVec2 first(column * tileCells, std::min(y, band.size.y - 1));
        return {band.samples + offsetOf(first, band.size.x),
                static_cast<std::size_t>(std::min(tileSide, band.size.x - first.x))};
    }

    static std::optional<Source> levelHeightOf(const Plane<Source>& band, int column) {
        const Source first = rowOf(band, column, 0)[0];
        for (int y = 0; y < band.size.y; ++y)
            for (const Source sample : rowOf(band, column, y))
                if (sample != first)
                    return std::nullopt;
        return first;
    }

    /// Tiles lie in blocks of memory, each of which lasts as long as any of its tiles. The blocks
    /// are large, unless it looks as if little of one would be used.
    Tile* takeTile(bool fewMayFollow) {
        if (spareTiles_ == 0) {
            spareTiles_ = fewMayFollow ? 1 : std::min<std::size_t>(tilesToCome_, 2048);
            block_ = allocateLargeBlock(hooks_, spareTiles_ * sizeof(Tile));
            nextTile_ = reinterpret_cast<Tile*>(block_.get());
        }
        --spareTiles_;
        return new (nextTile_++) Tile;
    }

    void fill(const Plane<Source>& band, int column, Tile& tile) const {
        for (int y = 0; y < tileSide; ++y) {
            auto* row = &tile.samples[offsetOf({0, y}, tileSide)];
            auto* end = std::ranges::transform(rowOf(band, column, y), row, convert_).out;
            std::fill(end, row + tileSide, end[-1]);
        }
        measureTile(tile, tree_.encoding());
    }

    HeightTree& tree_;
    Convert convert_;
    const Hooks& hooks_;
    std::size_t tilesToCome_;

    std::shared_ptr<std::byte> block_;
    Tile* nextTile_ = nullptr;
    std::size_t spareTiles_ = 0;

    std::optional<Source> levelHeight_;
    SharedTile levelTile_;
};

} // namespace talus
