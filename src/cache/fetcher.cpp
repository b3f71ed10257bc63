#include "cache/fetcher.h"

#include "base/errors.h"
#include "cache/tile_cache.h"

#include <tuple>

namespace talus {

struct Wishes::ForCache {
    std::shared_ptr<TileCache> cache;
    std::vector<Wish> wishes{};
    std::optional<std::uint64_t> starvedAt{}; ///< The cache's count of loads.
};

Wishes::Wishes() = default;

Wishes::~Wishes() {
    for (const ForCache& known : caches_)
        known.cache->setWishes(this, {});
}

void Wishes::add(const StoredMap& map, const TileAddress& address, float dueIn) {
    auto known = std::ranges::find(caches_, map.cache(), &ForCache::cache);
    if (known == caches_.end())
        known = caches_.insert(known, {map.cache()});
    known->wishes.push_back({{&map, address}, dueIn});
}

void Wishes::submit() {
    for (const ForCache& known : caches_)
        known.cache->setWishes(this, known.wishes);
    std::erase_if(caches_, [](const ForCache& known) { return known.wishes.empty(); });
    for (ForCache& known : caches_)
        known.wishes.clear();
}

Result<> Wishes::checkNotStarved() {
    for (ForCache& known : caches_) {
        const StreamStatistics now = known.cache->statistics();
        const bool isStarved = now.overBudget > 0 && now.queued == 0 && now.underWay == 0;
        const auto before =
            std::exchange(known.starvedAt, isStarved ? std::optional(now.loads) : std::nullopt);
        if (isStarved && before == now.loads)
            return overLimit("the memory budget of ", known.cache->budget(),
                             " bytes is too small for the tiles that are needed at once");
    }
    return {};
}

std::vector<Wish> Wishes::list() const {
    std::vector<Wish> all;
    for (const ForCache& known : caches_)
        all.insert(all.end(), known.wishes.begin(), known.wishes.end());
    const auto placeOf = [](const Wish& wish) {
        const auto& [level, position] = wish.key.address;
        return std::tuple(reinterpret_cast<std::uintptr_t>(wish.key.map), level, position.y,
                          position.x);
    };
    std::ranges::sort(all, {}, placeOf);
    all.resize(all.size() - std::ranges::unique(all, {}, placeOf).size());
    return all;
}

bool Fetcher::fetchUnlessLost(const StoredMap& map, const TileAddress& address) {
    const bool lostOthers = std::exchange(lostAny_, false);
    fetch(map, address);
    return !std::exchange(lostAny_, lostOthers);
}

HeldTile Fetcher::fetch(const StoredMap& map, const TileAddress& address) {
    TileCache& cache = *map.cache();
    const TileKey key{&map, address};
    if (waits_) {
        Result<HeldTile> tile = cache.load(key);
        lostAny_ = lostAny_ || !tile;
        return tile ? *std::move(tile) : nullptr;
    }
    if (wishes_ != nullptr)
        wishes_->add(map, address, dueIn_);
    HeldTile tile = cache.find(key, wishes_ != nullptr);
    if (!tile)
        (wishes_ == nullptr || cache.checkFailure(key) ? awaitsAny_ : lostAny_) = true;
    return tile;
}

} // namespace talus
