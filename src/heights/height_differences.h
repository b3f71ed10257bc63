#pragma once

#include "grid/differences.h"
#include "heights/height_map_data.h"

namespace talus {

/// The samples that have another height, or are missing in only one. All, if the counts differ.
Region changedSamples(const HeightMapData& before, const HeightMapData& after);

} // namespace talus
