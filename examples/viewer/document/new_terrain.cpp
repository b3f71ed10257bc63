#include "viewer/document/new_terrain.h"

#include "common/failure.h"
#include "sample/generated_world.h"

#include <algorithm>
#include <array>
#include <numeric>
#include <random>

namespace talus::examples {
namespace {

constexpr int tileCells = SourceTile::side - 1;
using TileHeights = std::array<float, std::size_t{SourceTile::side} * SourceTile::side>;

/// A part of the generated world, in which there are some ranges and valleys whatever its size.
class Excerpt {
public:
    explicit Excerpt(const NewTerrain& desc) {
        const int cells = std::max(desc.samples.x, desc.samples.y) - 1;
        while (level_ < siteLevel && cells << (level_ + 1) <= tileCells << siteLevel) {
            ++level_;
        }
        corner_ = chooseSite(desc.seed) << (siteLevel - level_);
        stretch_ = static_cast<float>(desc.spacing / generatedSpacing / (1 << level_));
    }

    TileHeights heightsOf(IVec2 tile) const {
        TileHeights heights = read(level_, corner_ + tile);
        for (float& height : heights) {
            height *= stretch_;
        }
        return heights;
    }

private:
    static constexpr int siteLevel = 6;

    TileHeights read(int level, IVec2 position) const {
        TileHeights heights{};
        SourceTile tile{level, position, source_.size, heights};
        // Nothing can fail in a generator.
        (void)source_.read(tile);
        return heights;
    }

    /// The highest of a few, as much of that world is plains. There is room beyond it for any size.
    IVec2 chooseSite(std::uint32_t seed) const {
        const auto sites = static_cast<std::uint32_t>((generatedSamples - NewTerrain::mostSamples) /
                                                      (tileCells << siteLevel));
        std::mt19937 chance(seed);
        std::array<std::pair<double, IVec2>, 3> candidates{};
        for (auto& [height, site] : candidates) {
            site.x = static_cast<int>(chance() % sites);
            site.y = static_cast<int>(chance() % sites);
            const TileHeights heights = read(siteLevel, site);
            height = std::accumulate(heights.begin(), heights.end(), 0.0);
        }
        return std::ranges::max(candidates, {}, &std::pair<double, IVec2>::first).second;
    }

    TileSource source_ = generatedHeights();
    int level_ = 0;
    IVec2 corner_{0};
    float stretch_ = 1;
};

ImageRows generatedRows(const NewTerrain& desc, const Hooks& hooks) {
    const auto width = static_cast<std::size_t>(desc.samples.x);
    std::vector<TileHeights> tiles((width + tileCells - 1) / tileCells);
    return {{desc.samples, 1, SampleType::Float32},
            [excerpt = Excerpt(desc), tiles, width, &hooks,
             row = 0](std::span<std::byte> rows) mutable {
                for (std::byte* next = rows.data(); next != rows.data() + rows.size(); ++row) {
                    if (row % tileCells == 0) {
                        hooks.parallelFor(tiles.size(), [&](std::size_t column) {
                            tiles[column] = excerpt.heightsOf({column, row / tileCells});
                        });
                    }
                    for (std::size_t first = 0; first < width; first += tileCells) {
                        const std::span<const float> part(
                            &tiles[first / tileCells]
                                  [static_cast<std::size_t>(row % tileCells) * SourceTile::side],
                            std::min<std::size_t>(tileCells, width - first));
                        next = std::ranges::copy(std::as_bytes(part), next).out;
                    }
                }
                return Result<>();
            }};
}

ImageRows flatRows(IVec2 samples) {
    return {{samples}, [](std::span<std::byte> rows) {
                std::ranges::fill(rows, std::byte{0});
                return Result<>();
            }};
}

} // namespace

Terrain makeTerrain(const NewTerrain& desc, const Hooks& hooks) {
    if (std::min(desc.samples.x, desc.samples.y) < 2 ||
        std::max(desc.samples.x, desc.samples.y) > NewTerrain::mostSamples) {
        throw Failure("a new terrain has from 2 to " + std::to_string(NewTerrain::mostSamples) +
                      " samples a side");
    }
    const ImageRows rows = desc.generated ? generatedRows(desc, hooks) : flatRows(desc.samples);
    const HeightMap heights =
        orThrow(HeightMap::fromRows(rows, {.spacing = DVec2(desc.spacing)}, hooks));
    Terrain terrain = orThrow(Terrain::create(heights, {}, hooks));
    orThrow(addBuiltInLayers(terrain, hooks));
    return terrain;
}

} // namespace talus::examples
