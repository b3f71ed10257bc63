#pragma once

#include <talus/frame.h>
#include <talus/streaming.h>

namespace talus::examples {

/// Loads what a still picture needs of streamed maps, between its uploads.
class TileFeed {
public:
    /// The hooks must run jobs and hear of progress.
    TileFeed(Streamer streamer, Hooks hooks);

    /// Loads all that the last upload asked for, as far as it fits.
    void serve(const FrameStatistics& frame);

    /// Ends the progress, and warns of whatever the picture lacks.
    void finish(const FrameStatistics& frame) const;

private:
    void report(float fraction) const;

    Streamer streamer_;
    Hooks hooks_;
    std::size_t mostPending_ = 1;
};

} // namespace talus::examples
