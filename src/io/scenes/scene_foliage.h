#pragma once

#include "io/scenes/scene_assets.h"

namespace talus::io {

/// For a terrain that has its layers.
void addFoliage(Terrain& terrain, const FoliageLayerEntry& entry, SceneAssets& assets,
                SceneReport& report);

} // namespace talus::io
