#pragma once

#include "viewer/state.h"

namespace talus::examples {

/// What the last frame took.
struct Counts {
    std::string_view device{};
    ViewStatistics drawn{};
    FrameStatistics frame{}; ///< Without its views.
    MemoryUse memory{};
    std::size_t pageBudget = unlimited;
    double gpuSeconds = 0;
};

/// Declares the settings, the counts and the help to Dear ImGui.
void showPanel(ViewerState& state, const Counts& counts);

} // namespace talus::examples
