#include "common/tile_loader.h"

#include <algorithm>

namespace talus::examples {

unsigned TileLoader::defaultThreads() {
    return std::clamp(std::thread::hardware_concurrency() / 2, 2U, 8U);
}

TileLoader::TileLoader(Streamer streamer, unsigned threads) : streamer_(std::move(streamer)) {
    for (unsigned i = 0; i < threads; ++i) {
        workers_.emplace_back([this] { serve(); });
    }
}

TileLoader::~TileLoader() {
    {
        const std::scoped_lock lock(mutex_);
        stopping_ = true;
    }
    called_.notify_all();
    for (std::thread& worker : workers_) {
        worker.join();
    }
}

void TileLoader::wake() {
    {
        const std::scoped_lock lock(mutex_);
        ++calls_;
    }
    called_.notify_all();
}

void TileLoader::serve() {
    std::unique_lock lock(mutex_);
    while (!stopping_) {
        // Read first, so that a call that comes just after an empty queue is not slept through.
        const std::uint64_t heard = calls_;
        lock.unlock();
        const std::optional<TileRequest> request = streamer_.next();
        if (request) {
            (void)request->run(); // The streamer remembers a failure.
        }
        lock.lock();
        called_.wait(lock, [&] { return request || stopping_ || calls_ != heard; });
    }
}

} // namespace talus::examples
