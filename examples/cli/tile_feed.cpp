#include "cli/tile_feed.h"

#include "common/console.h"
#include "common/failure.h"
#include "common/program/numbers.h"
#include "common/tile_warnings.h"

#include <algorithm>
#include <cmath>

namespace talus::examples {

TileFeed::TileFeed(Streamer streamer, Hooks hooks)
    : streamer_(std::move(streamer)), hooks_(std::move(hooks)) {}

void TileFeed::serve(const FrameStatistics& frame) {
    watchForStall(frame);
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

void TileFeed::watchForStall(const FrameStatistics& frame) {
    // Far more than a page waits for its tiles, where they all fit.
    constexpr int mostIdleUploads = 200;
    const std::size_t overBudget = streamer_.statistics().overBudget;
    const bool isIdle = frame.pendingUploads == pending_ && frame.residentPages == resident_;
    pending_ = frame.pendingUploads;
    resident_ = frame.residentPages;
    idleUploads_ = isIdle && overBudget > 0 ? idleUploads_ + 1 : 0;
    if (idleUploads_ == mostIdleUploads) {
        throw Failure(
            "the memory budget is too small for this view: " + std::to_string(overBudget) +
            " more tiles are needed at once. Raise --memory-budget");
    }
}

void TileFeed::report(float fraction) const {
    hooks_.progress("Preparing the picture", fraction);
}

} // namespace talus::examples
