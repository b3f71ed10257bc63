#pragma once

#include "base/internals.h"
#include "cache/fetcher.h"
#include "cache/tile_cache.h"

namespace talus {

struct Streamer::Shared {
    std::shared_ptr<TileCache> cache;
    std::mutex wishing;
    Wishes interests;
};

inline const std::shared_ptr<TileCache>& cacheOf(const Streamer& streamer) {
    return Internals::of(streamer)->cache;
}

} // namespace talus
