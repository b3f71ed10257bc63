#pragma once

// The tools that change paint, foliage and holes. `terrain` is a copy of the state that the
// footprint is on.

#include "edit/footprint.h"

namespace talus {

Result<> apply(const tool::Paint& tool, const Footprint& footprint, TerrainState& terrain);
Result<> apply(const tool::Erase& tool, const Footprint& footprint, TerrainState& terrain);
Result<> apply(const tool::PaintColor& tool, const Footprint& footprint, TerrainState& terrain);
Result<> apply(const tool::PaintFoliage& tool, const Footprint& footprint, TerrainState& terrain);
Result<> apply(const tool::CutHoles& tool, const Footprint& footprint, TerrainState& terrain);
Result<> apply(const tool::CloseHoles& tool, const Footprint& footprint, TerrainState& terrain);

} // namespace talus
