#include "cache/tile_cache.h"

#include "base/errors.h"

namespace talus {
namespace {

/// What the books and the allocator take for each tile.
constexpr std::size_t entryBytes = 256;

std::size_t roomFor(const TileKey& key) {
    return key.map->largestTile() + entryBytes;
}

} // namespace

std::size_t TileCache::Hash::operator()(const TileKey& key) const {
    const auto& [level, position] = key.address;
    const std::uint64_t place = static_cast<std::uint64_t>(level) << 40U |
                                static_cast<std::uint64_t>(position.y) << 20U |
                                static_cast<std::uint64_t>(position.x);
    const std::uint64_t mixed =
        (place + reinterpret_cast<std::uintptr_t>(key.map) * 0x2545F491U) * 0x9E3779B97F4A7C15U;
    return static_cast<std::size_t>(mixed >> 32U);
}

HeldTile TileCache::find(const TileKey& key, bool isWished) {
    Shard& shard = shardOf(key);
    const std::scoped_lock lock(shard.mutex);
    const auto found = shard.entries.find(key);
    if (found == shard.entries.end())
        return nullptr;
    found->second.touched = true;
    if (isWished)
        found->second.wishedIn = wishRound_;
    return found->second.tile;
}

Result<> TileCache::checkFailure(const TileKey& key) const {
    const std::scoped_lock lock(books_);
    const auto found = failures_.find(key);
    return found != failures_.end() ? found->second : Result<>();
}

Result<HeldTile> TileCache::load(const TileKey& key) {
    if (HeldTile tile = find(key))
        return tile;
    TALUS_TRY(checkFailure(key));
    const Result<MadeTile> made = key.map->make(key.address);
    const std::scoped_lock lock(books_);
    if (bytes_ + roomFor(key) > budget_)
        updatePlan();
    return keep(key, made);
}

Result<> TileCache::pin(const TileKey& key) {
    const Result<MadeTile> made = key.map->make(key.address);
    const std::scoped_lock lock(books_);
    if (const std::size_t needed = pinnedBytes_ + roomFor(key) + Streamer::smallestBudget / 2;
        needed > budget_)
        return overLimit("the memory budget of ", budget_,
                         " bytes is too small for the coarsest levels, which need at least ",
                         needed);
    (void)keep(key, made, true);
    return {};
}

Result<HeldTile> TileCache::keep(const TileKey& key, const Result<MadeTile>& made, bool pinned) {
    if (!made) {
        planIsStale_ = true;
        failures_.emplace(key, made.error());
        return made.error();
    }
    ++loads_;
    const std::size_t bytes = made->bytes + entryBytes;
    assert(bytes <= roomFor(key));
    if (find(key) || !(makeRoom(bytes, true) || makeRoom(bytes, false)))
        return made->tile;

    bytes_ += bytes;
    ++tiles_;
    if (pinned)
        pinnedBytes_ += bytes;
    else
        clock_.push_back(key);
    Shard& shard = shardOf(key);
    const std::scoped_lock lock(shard.mutex);
    shard.entries[key] = {made->tile, bytes, pinned, true, planned_.contains(key) ? plan_ : 0};
    return made->tile;
}

bool TileCache::makeRoom(std::size_t bytes, bool sparePlan) {
    for (std::size_t steps = 2 * clock_.size(); bytes_ + bytes > budget_; --steps) {
        if (steps == 0 || clock_.empty())
            return false;
        const TileKey key = clock_.front();
        clock_.pop_front();
        Shard& shard = shardOf(key);
        const std::scoped_lock lock(shard.mutex);
        Entry& entry = shard.entries.find(key)->second;
        if (std::exchange(entry.touched, false) ||
            (sparePlan && (entry.plan == plan_ || entry.wishedIn == wishRound_))) {
            clock_.push_back(key);
            continue;
        }
        planIsStale_ = planIsStale_ || entry.plan == plan_;
        bytes_ -= entry.bytes;
        --tiles_;
        shard.entries.erase(key);
    }
    return true;
}

void TileCache::forget(const StoredMap& map) {
    const std::scoped_lock lock(books_);
    for (Shard& shard : shards_) {
        const std::scoped_lock shardLock(shard.mutex);
        tiles_ -= std::erase_if(shard.entries, [&](const auto& it) {
            const std::size_t freed = it.first.map == &map ? it.second.bytes : 0;
            bytes_ -= freed;
            pinnedBytes_ -= it.second.pinned ? freed : 0;
            return freed > 0;
        });
    }
    std::erase_if(clock_, [&](const TileKey& key) { return key.map == &map; });
    std::erase_if(failures_, [&](const auto& it) { return it.first.map == &map; });
    for (auto& [client, wishes] : wishes_)
        std::erase_if(wishes, [&](const Wish& wish) { return wish.key.map == &map; });
    planIsStale_ = true;
}

void TileCache::setWishes(const void* client, std::span<const Wish> wishes) {
    const std::scoped_lock lock(books_);
    auto known = std::ranges::find(wishes_, client, &decltype(wishes_)::value_type::first);
    if (known == wishes_.end())
        known = wishes_.insert(known, {client, {}});
    known->second.assign(wishes.begin(), wishes.end());
    if (wishes.empty())
        wishes_.erase(known);
    ++wishRound_;
    planIsStale_ = true;
}

void TileCache::updatePlan() {
    if (!std::exchange(planIsStale_, false))
        return;
    ranked_.clear();
    for (const auto& [client, wishes] : wishes_)
        for (const Wish& wish : wishes)
            ranked_.push_back({wish, ranked_.size()});
    std::ranges::sort(ranked_, {},
                      [](const RankedWish& it) { return std::pair(it.wish.dueIn, it.rank); });

    ++plan_;
    planned_.clear();
    queue_.clear();
    overBudget_ = 0;
    std::size_t room = budget_ - pinnedBytes_;
    const auto take = [&](std::size_t bytes) {
        overBudget_ += overBudget_ > 0 || bytes > room ? 1 : 0;
        room -= overBudget_ > 0 ? 0 : bytes;
        return overBudget_ == 0;
    };
    for (const RankedWish& ranked : ranked_) {
        const TileKey& key = ranked.wish.key;
        Shard& shard = shardOf(key);
        const std::scoped_lock lock(shard.mutex);
        if (const auto found = shard.entries.find(key); found != shard.entries.end()) {
            if (Entry& entry = found->second;
                !entry.pinned && entry.plan != plan_ && take(entry.bytes))
                entry.plan = plan_;
        } else if (!planned_.contains(key) && !failures_.contains(key) && take(roomFor(key))) {
            planned_.insert(key);
            if (!underWay_.contains(key))
                queue_.push_back(key);
        }
    }
    std::ranges::reverse(queue_);
}

std::shared_ptr<TileOrder> TileCache::takeOrder() {
    const std::scoped_lock lock(books_);
    updatePlan();
    while (!queue_.empty() && makeRoom(roomFor(queue_.back()), true)) {
        const TileKey key = queue_.back();
        queue_.pop_back();
        if (find(key))
            continue;
        // A map that is going cannot be locked, and is waiting to be forgotten.
        if (std::shared_ptr<const StoredMap> map = key.map->weak_from_this().lock()) {
            bytes_ += roomFor(key);
            underWay_.insert(key);
            return std::make_shared<TileOrder>(std::move(map), key.address);
        }
    }
    return nullptr;
}

StreamStatistics TileCache::statistics() {
    const std::scoped_lock lock(books_);
    updatePlan();
    return {.bytes = bytes_,
            .tiles = tiles_,
            .queued = queue_.size(),
            .underWay = underWay_.size(),
            .overBudget = overBudget_,
            .failed = failures_.size(),
            .loads = loads_};
}

std::vector<Error> TileCache::failures() const {
    const std::scoped_lock lock(books_);
    std::vector<Error> errors;
    errors.reserve(failures_.size());
    for (const auto& [key, error] : failures_)
        errors.push_back(error);
    std::ranges::sort(errors, {}, &Error::message);
    return errors;
}

void TileCache::forgetFailures() {
    const std::scoped_lock lock(books_);
    recoveries_ += failures_.size();
    failures_.clear();
    planIsStale_ = true;
}

std::vector<TileAddress> TileCache::addressesOf(const StoredMap& map) {
    std::vector<TileAddress> addresses;
    for (Shard& shard : shards_) {
        const std::scoped_lock lock(shard.mutex);
        for (const auto& [key, entry] : shard.entries)
            if (key.map == &map)
                addresses.push_back(key.address);
    }
    return addresses;
}

TileOrder::~TileOrder() {
    TileCache& cache = *map_->cache();
    const std::scoped_lock lock(cache.books_);
    cache.planIsStale_ = cache.planIsStale_ || isOpen_;
    close();
}

void TileOrder::close() {
    if (std::exchange(isOpen_, false)) {
        map_->cache()->underWay_.erase(key_);
        map_->cache()->bytes_ -= roomFor(key_);
    }
}

Result<> TileOrder::run() {
    const Result<MadeTile> made = map_->make(key_.address);
    TileCache& cache = *map_->cache();
    const std::scoped_lock lock(cache.books_);
    close();
    // It may have taken less room than was planned for it.
    cache.planIsStale_ = cache.planIsStale_ || (cache.overBudget_ > 0 && cache.queue_.empty());
    TALUS_TRY(cache.keep(key_, made));
    return {};
}

} // namespace talus
