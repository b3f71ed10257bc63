#pragma once

#include "base/levels.h"

#include <talus/result.h>

#include <chrono>
#include <memory>
#include <mutex>

namespace talus {

class PackedMap;
class TileCache;

/// A tile of any kind, which lasts as long as this is kept.
using HeldTile = std::shared_ptr<const void>;

struct TileAddress {
    int level = 0;
    IVec2 position{0};

    bool operator==(const TileAddress&) const = default;
};

struct MadeTile {
    HeldTile tile;
    std::size_t bytes = 0;
};

/// The tiles of a map where they are kept outside memory: in a file, or in the host's generator.
/// They never change. A streamed map is a tree of its edited tiles over one of these.
class StoredMap : public std::enable_shared_from_this<StoredMap> {
public:
    using Clock = std::chrono::steady_clock;

    virtual ~StoredMap();
    StoredMap(const StoredMap&) = delete;
    StoredMap& operator=(const StoredMap&) = delete;

    const Levels& levels() const { return levels_; }
    const std::shared_ptr<TileCache>& cache() const { return cache_; }

    /// No tile of it takes more bytes.
    std::size_t largestTile() const { return largestTile_; }
    static constexpr std::size_t usualLargestTile = std::size_t{20} << 10U;

    /// Reads a tile, past the cache. An error names its place.
    Result<MadeTile> make(const TileAddress& address) const;
    Error atPlace(const TileAddress& address, const Error& error) const;

    /// True if it is known without reading that the tile holds only the map's blank value.
    virtual bool isBlank(const TileAddress& /*address*/) const { return false; }
    /// Null unless it lies in a world's file.
    virtual const PackedMap* packed() const { return nullptr; }

    /// For code that cannot do without a tile: loads it if need be. If that fails it gives null,
    /// the caller goes on with any stand-in, and a LoadWatch further up discards the result.
    HeldTile need(const TileAddress& address) const;
    /// The last failure of `need`, unless that came before `time`.
    Result<> checkSince(Clock::time_point time) const;

    /// Keeps the coarsest two levels loaded, so that there is always something to draw.
    Result<> pinCoarsest() const;

protected:
    /// `name` starts its messages. Without a cache, only `make` may be used.
    StoredMap(IVec2 size, std::string name, std::shared_ptr<TileCache> cache,
              std::size_t largestTile = usualLargestTile)
        : levels_{size},
          largestTile_(largestTile),
          name_(std::move(name)),
          cache_(std::move(cache)) {}

    /// For messages.
    virtual Rect samplesUnder(const TileAddress& address) const {
        return levels_.samplesUnder(address.level, address.position);
    }

    /// Called on any threads.
    virtual Result<MadeTile> read(const TileAddress& address) const = 0;

private:
    Levels levels_;
    std::size_t largestTile_;
    std::string name_;
    std::shared_ptr<TileCache> cache_;

    mutable std::mutex failing_;
    mutable Result<> lastNeed_;
    mutable Clock::time_point failedAt_;
};

/// Calls visit(map) for those of a tree or grid, which has `stored`, or of what holds several.
template <class Holder, class Visit>
void forEachStoredMap(const Holder& holder, const Visit& visit) {
    if constexpr (requires { holder.forEachStoredMap(visit); })
        holder.forEachStoredMap(visit);
    else if constexpr (requires { holder.stored(); })
        if (holder.stored() != nullptr)
            visit(*holder.stored());
}

/// Tells whether work that has just ended went without a tile that it needed. It cannot tell
/// threads apart, so one's failure may be blamed on another's work too, but none is missed.
class LoadWatch {
public:
    /// For anything that forEachStoredMap takes.
    template <class Maps>
    Result<> check(const Maps& maps) const {
        Result<> result;
        forEachStoredMap(maps, [&](const StoredMap& map) {
            if (result)
                result = map.checkSince(start_);
        });
        return result;
    }

    /// `outcome`, if that passes.
    template <class Maps, class T>
    Result<T> checked(const Maps& maps, Result<T> outcome) const {
        TALUS_TRY(check(maps));
        return outcome;
    }

private:
    StoredMap::Clock::time_point start_ = StoredMap::Clock::now();
};

} // namespace talus
