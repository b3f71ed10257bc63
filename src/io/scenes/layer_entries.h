#pragma once

// The keys of layers, and those by which other tables name a layer or a mask.

#include "io/scenes/scene_entries.h"

namespace talus::io {

LayerEntry readLayer(SceneSection& section);
/// All those of one mesh.
std::vector<MeshLayerEntry> readMeshLayers(std::span<SceneSection> sections);

/// From `key`, and from the same with "_channel".
std::optional<MaskEntry> readMask(SceneSection& section, const std::string& key);

std::optional<std::size_t> readLayerIndex(SceneSection& section, std::string_view key,
                                          std::size_t layers);
/// The index that "layer" or "layer_index" gives.
std::optional<std::size_t> readLayerChoice(SceneSection& section,
                                           std::span<const LayerEntry> layers);

} // namespace talus::io
