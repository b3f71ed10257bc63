#pragma once

// A plain array served as a tile source, and ways to play the host's jobs.

#include "support/fields.h"

#include <talus/streaming.h>

#include <atomic>
#include <map>
#include <mutex>

namespace talus::test {

inline constexpr std::size_t mebibyte = std::size_t{1} << 20U;

/// The greatest gap between the field and a tile's triangles, by brute force.
inline float marginOf(const Field& field, const SourceTile& tile) {
    const IVec2 first = tile.sampleAt({0, 0});
    double margin = 0;
    forEachPlace(tile.sampleAt({64, 64}) - first + 1, [&](IVec2 offset) {
        const IVec2 cell = glm::min(offset >> tile.level, 63);
        const IVec2 low = tile.sampleAt(cell);
        const IVec2 high = tile.sampleAt(cell + 1);
        const DVec2 f = DVec2(first + offset - low) / DVec2(glm::max(high - low, 1));
        const double beside = field[f.x >= f.y ? IVec2(high.x, low.y) : IVec2(low.x, high.y)];
        const double coarse = field[low] + (beside - field[low]) * std::max(f.x, f.y) +
                              (field[high] - beside) * std::min(f.x, f.y);
        margin = std::max(margin, std::abs(field[first + offset] - coarse));
    });
    return static_cast<float>(margin);
}

/// It must outlast what is streamed from it.
struct FieldSource {
    Field field;
    std::atomic<int> reads = 0;
    std::function<bool(const SourceTile&)> fails{};

    std::mutex measuring{};
    std::map<std::array<int, 3>, float> margins{};

    float knownMarginOf(const SourceTile& tile) {
        const std::scoped_lock lock(measuring);
        const auto [known, isNew] =
            margins.try_emplace({tile.level, tile.position.x, tile.position.y});
        return isNew ? known->second = marginOf(field, tile) : known->second;
    }

    TileSource source() {
        return {field.size(), [this](SourceTile& tile) -> Result<> {
                    ++reads;
                    if (fails && fails(tile))
                        return Error{ErrorCode::FileAccess, "the disc is scratched"};
                    forEachPlace(IVec2(65), [&](IVec2 at) {
                        tile.values[at.y * 65 + at.x] =
                            static_cast<float>(field[tile.sampleAt(at)]);
                    });
                    if (tile.level > 0 && tile.level % 3 == 0)
                        tile.margin = knownMarginOf(tile);
                    return {};
                }};
    }

    Terrain terrain(const Streamer& streamer, const TerrainDesc& desc = {}) {
        return unwrap(
            Terrain::create(unwrap(streamHeights(source(), field.spacing, streamer)), desc));
    }
};

/// Runs all that is wanted, and gives how many that were.
inline int serve(const Streamer& streamer) {
    int count = 0;
    for (; const std::optional<TileRequest> request = streamer.next(); ++count)
        (void)request->run();
    return count;
}

} // namespace talus::test
