#pragma once

#include "render/resident_terrain.h"

namespace talus {

Result<> checkLighting(const Lighting& lighting);

gpu::TalusLod describeLod(const ResidentTerrain& terrain, std::size_t view);
gpu::TalusDraw describeDraw(const ResidentTerrain& terrain, const Frame& frame, std::size_t view);

} // namespace talus
