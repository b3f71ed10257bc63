#pragma once

#include "io/scenes/scene_assets.h"

namespace talus::io {

void addMaps(Material& material, std::span<const MapEntry> maps, SceneAssets& assets);

/// Gives each slot the layer of the entry that names it, or else of the one with no name.
void replaceMaterials(MeshTerrain& terrain, std::span<const MeshLayerEntry> entries,
                      SceneAssets& assets, SceneReport& report);

} // namespace talus::io
