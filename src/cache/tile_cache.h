#pragma once

#include "cache/stored_map.h"

#include <talus/streaming.h>

#include <atomic>
#include <deque>
#include <unordered_map>
#include <unordered_set>

namespace talus {

struct TileKey {
    const StoredMap* map = nullptr;
    TileAddress address{};

    bool operator==(const TileKey&) const = default;
};

struct Wish {
    TileKey key{};
    float dueIn = 0; ///< About how many seconds it can wait.
};

/// The loaded tiles of stored maps, within a budget. Any thread may call any function.
///
/// The most urgent wishes that fit the budget make up the plan. Its tiles are not dropped, and
/// those that are missing are the queue. The others leave by the clock rule (Corbató, 1968). A tile
/// that is dropped while it is being read lasts until that ends.
class TileCache {
public:
    TileCache(std::size_t budget, const Hooks& hooks)
        : budget_(budget), hooks_{.memory = hooks.memory} {}

    const Hooks& hooks() const { return hooks_; }
    std::size_t budget() const { return budget_; }

    /// Null if it is not loaded. It waits only for other look-ups. One that `isWished` is spared
    /// like the plan until wishes are next set, so that it is still there when it is read.
    HeldTile find(const TileKey& key, bool isWished = false);
    /// Why it could not be loaded, if that was tried.
    Result<> checkFailure(const TileKey& key) const;

    /// Loads it on this thread if need be, even at the cost of the plan.
    Result<HeldTile> load(const TileKey& key);
    /// Loads it for as long as its map lasts. The only error is a lack of room.
    Result<> pin(const TileKey& key);
    void forget(const StoredMap& map);

    /// Replaces those of one client. Of equally urgent ones, the earlier goes first.
    void setWishes(const void* client, std::span<const Wish> wishes);
    /// Null if there is nothing to load, or no room.
    std::shared_ptr<TileOrder> takeOrder();

    StreamStatistics statistics();
    std::vector<Error> failures() const;
    void forgetFailures();
    /// Rises when failures are forgotten, so that what was made of stand-ins can be made again.
    std::uint64_t recoveries() const { return recoveries_; }
    std::vector<TileAddress> addressesOf(const StoredMap& map);

private:
    friend class TileOrder;

    struct Hash {
        std::size_t operator()(const TileKey& key) const;
    };
    struct Entry {
        HeldTile tile;
        std::size_t bytes = 0;
        bool pinned = false;
        bool touched = true;
        std::uint64_t plan = 0; ///< The last that had it.
        std::uint64_t wishedIn = 0;
    };
    /// So that look-ups on many threads seldom meet.
    struct alignas(64) Shard {
        std::mutex mutex;
        std::unordered_map<TileKey, Entry, Hash> entries;
    };
    struct RankedWish {
        Wish wish;
        std::size_t rank = 0;
    };

    Shard& shardOf(const TileKey& key) { return shards_[(Hash()(key) >> 24U) % shards_.size()]; }

    // These run under `books_`.
    void updatePlan();
    bool makeRoom(std::size_t bytes, bool sparePlan);
    Result<HeldTile> keep(const TileKey& key, const Result<MadeTile>& made, bool pinned = false);

    const std::size_t budget_;
    const Hooks hooks_;
    std::array<Shard, 16> shards_;
    std::atomic<std::uint64_t> wishRound_ = 1;
    std::atomic<std::uint64_t> recoveries_ = 0;

    mutable std::mutex books_; ///< Taken before any shard's, for all that follows.
    std::size_t bytes_ = 0;
    std::size_t pinnedBytes_ = 0;
    std::size_t tiles_ = 0;
    std::uint64_t loads_ = 0;
    std::deque<TileKey> clock_; ///< All but the pinned ones.
    std::unordered_set<TileKey, Hash> underWay_;
    std::unordered_map<TileKey, Error, Hash> failures_;

    std::vector<std::pair<const void*, std::vector<Wish>>> wishes_; ///< By client.
    bool planIsStale_ = false;
    std::uint64_t plan_ = 1;
    std::vector<RankedWish> ranked_;
    std::unordered_set<TileKey, Hash> planned_; ///< Those of the plan that were not loaded.
    std::vector<TileKey> queue_;                ///< The most urgent last.
    std::size_t overBudget_ = 0;
};

/// A tile that has been handed out, and the room that is kept for it.
class TileOrder {
public:
    TileOrder(std::shared_ptr<const StoredMap> map, const TileAddress& address)
        : map_(std::move(map)), key_{map_.get(), address} {}
    ~TileOrder();
    TileOrder(const TileOrder&) = delete;
    TileOrder& operator=(const TileOrder&) = delete;

    Result<> run();

private:
    void close();

    std::shared_ptr<const StoredMap> map_;
    TileKey key_;
    bool isOpen_ = true;
};

} // namespace talus
