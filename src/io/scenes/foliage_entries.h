#pragma once

#include "io/scenes/scene_entries.h"

namespace talus::io {

/// Reads one [[terrain.foliage]] of a terrain that has `layers`.
FoliageLayerEntry readFoliage(SceneSection& section, std::span<const LayerEntry> layers);

} // namespace talus::io
