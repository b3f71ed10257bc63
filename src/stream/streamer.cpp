#include "stream/streamer.h"

#include "stream/area_tiles.h"

#include <iterator>

namespace talus {
namespace {

Result<std::vector<TileKey>> tilesOf(std::span<const Terrain> terrains, const Interest& area) {
    Wishes wishes;
    TALUS_TRY(wishForArea(terrains, area, wishes));
    std::vector<TileKey> keys;
    std::ranges::transform(wishes.list(), std::back_inserter(keys), &Wish::key);
    return keys;
}

} // namespace

Result<> TileRequest::run() const {
    return data_->run();
}

Result<Streamer> Streamer::create(std::size_t budgetBytes, const Hooks& hooks) {
    if (budgetBytes < smallestBudget)
        return overLimit("the memory budget of ", budgetBytes,
                         " bytes is too small for the coarsest levels; the least is ",
                         smallestBudget);
    const auto shared = std::make_shared<Shared>();
    shared->cache = std::make_shared<TileCache>(budgetBytes, hooks);
    return Internals::wrap<Streamer>(shared);
}

Result<> Streamer::setInterests(std::span<const Terrain> terrains,
                                std::span<const Interest> interests) const {
    const std::scoped_lock lock(data_->wishing);
    FirstError failure;
    for (const Interest& interest : interests)
        failure.note(wishForArea(terrains, interest, data_->interests));
    data_->interests.submit();
    return failure.result;
}

std::optional<TileRequest> Streamer::next() const {
    std::shared_ptr<TileOrder> order = data_->cache->takeOrder();
    return order ? std::optional(Internals::wrap<TileRequest>(std::move(order))) : std::nullopt;
}

StreamStatistics Streamer::statistics() const {
    return data_->cache->statistics();
}

std::vector<Error> Streamer::failures() const {
    return data_->cache->failures();
}

void Streamer::forgetFailures() const {
    data_->cache->forgetFailures();
}

Result<float> shareLoaded(std::span<const Terrain> terrains, const Interest& area) {
    const Result<std::vector<TileKey>> keys = tilesOf(terrains, area);
    TALUS_TRY(keys);
    std::size_t loaded = 0;
    for (const TileKey& key : *keys) {
        if (key.map->cache()->find(key))
            ++loaded;
        else
            TALUS_TRY(key.map->cache()->checkFailure(key));
    }
    if (loaded == keys->size())
        return 1.0f;
    return std::min(static_cast<float>(loaded) / static_cast<float>(keys->size()), 0.9999f);
}

Result<> loadArea(std::span<const Terrain> terrains, const Interest& area) {
    // So that what is loaded first is not dropped for what comes last.
    Wishes wishes;
    TALUS_TRY(wishForArea(terrains, area, wishes));
    const std::vector<Wish> wanted = wishes.list();
    wishes.submit();

    constexpr std::size_t tilesPerStep = 64;
    for (std::size_t first = 0; first < wanted.size(); first += tilesPerStep) {
        const Hooks& hooks = *Internals::of(terrains[0])->hooks;
        TALUS_TRY(reportProgress(hooks, "Loading an area",
                                 static_cast<float>(first) / static_cast<float>(wanted.size())));
        parallelFor(hooks, static_cast<int>(std::min(tilesPerStep, wanted.size() - first)),
                    [&](int job) {
                        const TileKey& key = wanted[first + static_cast<std::size_t>(job)].key;
                        (void)key.map->cache()->load(key); // The cache remembers a failure.
                    });
    }
    const Result<float> share = shareLoaded(terrains, area);
    TALUS_TRY(share);
    if (*share < 1)
        return overLimit("the memory budget has room for only ", static_cast<int>(*share * 100),
                         "% of the area's ", wanted.size(), " tiles");
    return {};
}

std::vector<LoadedTile> loadedTiles(const HeightMap& map) {
    std::vector<LoadedTile> tiles;
    forEachStoredMap(dataOf(map).heights, [&](const StoredMap& stored) {
        for (const auto& [level, position] : stored.cache()->addressesOf(stored))
            tiles.push_back({level, stored.levels().samplesUnder(level, position)});
    });
    return tiles;
}

} // namespace talus
