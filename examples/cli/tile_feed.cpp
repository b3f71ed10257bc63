#include "cli/tile_feed.h"

#include "common/console.h"
#include "common/tile_warnings.h"
#include "program/numbers.h"

#include <algorithm>
#include <cmath>

namespace talus::examples {

TileFeed::TileFeed(Streamer streamer, Hooks hooks)
    : streamer_(std::move(streamer)), hooks_(std::move(hooks)) {}

void TileFeed::serve(const FrameStatistics& frame) {
    mostPending_ = std::max(mostPending_, frame.pendingUploads);
    report(1 - static_cast<float>(frame.pendingUploads) / static_cast<float>(mostPending_));

    hooks_.parallelFor(streamer_.statistics().queued, [&](std::size_t) {
        while (const std::optional<TileRequest> request = streamer_.next()) {
            (void)request->run(); // The streamer remembers a failure.
        }
    });
}

void TileFeed::finish(const FrameStatistics& frame) const {
    report(1);
    TileWarnings().update(streamer_);
    if (frame.coarsening > 1) {
        printMessage("warning", "the memory budget is too small for this view, so the ground is "
                                "drawn as for pixels " +
                                    formatNumber(std::ceil(frame.coarsening * 10.0) / 10) +
                                    " times as wide");
    }
}

void TileFeed::report(float fraction) const {
    hooks_.progress("Preparing the picture", fraction);
}

} // namespace talus::examples
