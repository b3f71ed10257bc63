#pragma once

#include "cache/stored_map.h"

#include <talus/hit.h>

#include <vector>

namespace talus {

struct Wish;

/// What one client wants loaded, of any caches. The last list that it submitted holds until the
/// next, or until this goes.
class Wishes {
public:
    Wishes();
    ~Wishes();
    Wishes(const Wishes&) = delete;
    Wishes& operator=(const Wishes&) = delete;

    /// The map must last until `submit`.
    void add(const StoredMap& map, const TileAddress& address, float dueIn);
    void submit();

    /// After `submit`, for a client that is waiting and has got nothing done. An error if it was so
    /// the last time too, and a cache has since loaded nothing, for want of room.
    Result<> checkNotStarved();

    /// Those that have not been submitted, each tile once.
    std::vector<Wish> list() const;

private:
    struct ForCache;
    std::vector<ForCache> caches_;
};

/// Gets stored tiles for code that can do without them, and remembers whether it had to.
class Fetcher {
public:
    explicit Fetcher(Loading loading = Loading::Never) : waits_(loading == Loading::Wait) {}
    /// Never waits, and wishes for all that it is asked for.
    Fetcher(Wishes& wishes, float dueIn) : wishes_(&wishes), dueIn_(dueIn) {}

    /// Null if it is not to be had.
    HeldTile fetch(const StoredMap& map, const TileAddress& address);
    /// For a tile that others can stand in for. False if it has failed, which is then no miss.
    bool fetchUnlessLost(const StoredMap& map, const TileAddress& address);

    bool missedAny() const { return awaitsAny_ || lostAny_; }
    /// Whether one that it missed may still come.
    bool awaitsAny() const { return awaitsAny_; }
    /// What to answer when no ground was found.
    QueryStatus absence() const { return missedAny() ? QueryStatus::NotLoaded : QueryStatus::Miss; }

private:
    Wishes* wishes_ = nullptr;
    float dueIn_ = 0;
    bool waits_ = false;
    bool awaitsAny_ = false;
    bool lostAny_ = false;
};

} // namespace talus
