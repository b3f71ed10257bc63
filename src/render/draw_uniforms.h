#pragma once

#include "render/resident_terrain.h"

namespace talus {

Result<> checkLighting(const Lighting& lighting);

/// A view of a frame, and what it remembers of the last.
struct FrameView {
    const Frame& frame;
    std::size_t index = 0;
    DMat4 lastClipFromWorld{1}; ///< From this frame's world, less its origin.
    double lastSeconds = 0;     ///< Of the wind.

    const View& view() const { return frame.views[index]; }
};

/// All of a draw's uniforms but the terrain and its levels of detail.
gpu::TalusDraw describeView(const FrameView& seen, Space space);

gpu::TalusLod describeLod(const ResidentTerrain& terrain, std::size_t view);
gpu::TalusDraw describeDraw(const ResidentTerrain& terrain, const FrameView& seen);

} // namespace talus
