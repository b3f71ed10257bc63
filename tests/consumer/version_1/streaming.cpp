// Streaming from a generator of the host's.

#include "host.h"

#include <talus/streaming.h>

#include <algorithm>

namespace host {
namespace {

static_assert(countsUp({Interest::Use::Shape, Interest::Use::Paint, Interest::Use::Edit}));

/// A plane that rises from 0 to 1 along 1024 cells.
Result<> readSlope(SourceTile& tile) {
    REQUIRE(tile.mapSize == IVec2(1025));
    REQUIRE(tile.sampleAt({0, 0}) == tile.position * ((SourceTile::side - 1) << tile.level));
    for (int y = 0; y < SourceTile::side; ++y)
        for (int x = 0; x < SourceTile::side; ++x)
            tile.values[y * SourceTile::side + x] =
                static_cast<float>(tile.sampleAt({x, y}).x) / 1024;
    tile.margin = 0;
    return {};
}

} // namespace

void useStreaming() {
    const Streamer streamer = take(Streamer::create(4 * Streamer::smallestBudget, Hooks{}));
    const TileSource source{.size = IVec2(1025), .read = readSlope};
    const std::array terrains{
        take(Terrain::create(take(streamHeights(source, DVec2(1), streamer))))};
    REQUIRE(take(streamMask(source, streamer)).size() == IVec2(1025));

    const Interest interest{.position = {256, 0, 0},
                            .radius = 10,
                            .velocity = {1, 0, 0},
                            .lead = 2,
                            .use = Interest::Use::Shape};
    REQUIRE(heightAt(terrains[0], interest.position).status == QueryStatus::NotLoaded);
    take(streamer.setInterests(terrains, {&interest, 1}));
    REQUIRE(streamer.statistics().queued > 0);
    while (const std::optional<TileRequest> request = streamer.next())
        take(request->run());
    REQUIRE(take(shareLoaded(terrains, interest)) == 1);
    REQUIRE(heightAt(terrains[0], interest.position).value == 0.75);

    take(loadArea(terrains, {.position = {-500, 0, -500}, .radius = 1}));
    REQUIRE(std::ranges::any_of(loadedTiles(terrains[0].heightMap()), [](const LoadedTile& tile) {
        return tile.level == 0 && tile.samples.corner == IVec2(0);
    }));

    const StreamStatistics statistics = streamer.statistics();
    REQUIRE(statistics.bytes > 0 && statistics.tiles > 0 && statistics.loads > 0);
    REQUIRE(statistics.underWay == 0 && statistics.overBudget == 0 && statistics.failed == 0);
    streamer.forgetFailures();
    REQUIRE(streamer.failures().empty());
}

} // namespace host
