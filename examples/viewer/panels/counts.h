#pragma once

#include <talus/frame.h>

#include <string_view>

namespace talus::examples {

/// What the last picture of the scene took.
struct Counts {
    std::string_view device{};
    ViewStatistics drawn{};
    FrameStatistics frame{}; ///< Without its views.
    MemoryUse memory{};
    std::size_t pageBudget = unlimited;
    double gpuSeconds = 0;
};

} // namespace talus::examples
