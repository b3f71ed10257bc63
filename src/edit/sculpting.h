#pragma once

// The tools that change heights. `terrain` is a copy of the state that the footprint is on.

#include "edit/footprint.h"

namespace talus {

Result<> apply(const tool::Raise& tool, const Footprint& footprint, TerrainState& terrain);
Result<> apply(const tool::Lower& tool, const Footprint& footprint, TerrainState& terrain);
Result<> apply(const tool::Smooth& tool, const Footprint& footprint, TerrainState& terrain);
Result<> apply(const tool::Sharpen& tool, const Footprint& footprint, TerrainState& terrain);
Result<> apply(const tool::Flatten& tool, const Footprint& footprint, TerrainState& terrain);
Result<> apply(const tool::Ramp& tool, const Footprint& footprint, TerrainState& terrain);
Result<> apply(const tool::Terrace& tool, const Footprint& footprint, TerrainState& terrain);
Result<> apply(const tool::Noise& tool, const Footprint& footprint, TerrainState& terrain);
Result<> apply(const tool::Stamp& tool, const Footprint& footprint, TerrainState& terrain);
Result<> apply(const tool::ErodeThermal& tool, const Footprint& footprint, TerrainState& terrain);
Result<> apply(const tool::ErodeHydraulic& tool, const Footprint& footprint, TerrainState& terrain);

} // namespace talus
