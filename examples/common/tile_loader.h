#pragma once

#include <talus/streaming.h>

#include <condition_variable>
#include <mutex>
#include <thread>
#include <vector>

namespace talus::examples {

/// Serves a streamer on threads of its own, so that no frame waits for a tile.
class TileLoader {
public:
    /// Leaves half of the processor to the frames.
    static unsigned defaultThreads();

    explicit TileLoader(Streamer streamer, unsigned threads = defaultThreads());
    /// Waits only for the tiles that are under way.
    ~TileLoader();
    TileLoader(const TileLoader&) = delete;
    TileLoader& operator=(const TileLoader&) = delete;

    /// Call it once more may be wanted: after an upload, or a change of the interests.
    void wake();

private:
    void serve();

    Streamer streamer_;
    std::mutex mutex_; ///< Guards calls_ and stopping_.
    std::condition_variable called_;
    std::uint64_t calls_ = 0;
    bool stopping_ = false;
    std::vector<std::thread> workers_;
};

} // namespace talus::examples
