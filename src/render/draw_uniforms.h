#pragma once

#include "render/resident_terrain.h"

namespace talus {

Result<> checkLighting(const Lighting& lighting);

/// All of a draw's uniforms but the terrain and its levels of detail.
gpu::TalusDraw describeView(const Frame& frame, std::size_t view, Space space);

gpu::TalusLod describeLod(const ResidentTerrain& terrain, std::size_t view);
gpu::TalusDraw describeDraw(const ResidentTerrain& terrain, const Frame& frame, std::size_t view);

} // namespace talus
