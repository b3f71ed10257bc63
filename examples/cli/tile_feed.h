#pragma once

#include <talus/frame.h>
#include <talus/streaming.h>

namespace talus::examples {

/// Loads what a still picture needs of streamed maps, between its uploads.
class TileFeed {
public:
    /// The hooks must run jobs and hear of progress.
    TileFeed(Streamer streamer, Hooks hooks);

    /// Loads all that the last upload asked for, as far as it fits. Throws a Failure once it is
    /// plain that the picture will never settle.
    void serve(const FrameStatistics& frame);

    /// Ends the progress, and warns of whatever the picture lacks.
    void finish(const FrameStatistics& frame) const;

private:
    void watchForStall(const FrameStatistics& frame);
    void report(float fraction) const;

    Streamer streamer_;
    Hooks hooks_;
    std::size_t mostPending_ = 1;
    std::size_t pending_ = 0;
    std::size_t resident_ = 0;
    int idleUploads_ = 0; ///< Short of room, since either of those changed.
};

} // namespace talus::examples
