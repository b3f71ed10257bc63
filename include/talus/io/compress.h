#pragma once

#include <talus/io/scene.h>

namespace talus::io {

/// Colours become BC3, normals BC7 and finishes BC1. The bytes are the same on any number of
/// threads.
TALUS_IO_API Result<PackedSlice> compressSlice(const PackedSlice& slice, const Hooks& hooks = {});

/// packLayerMaps with compressSlice, for all of a scene.
TALUS_IO_API Result<> compressLayerMaps(Scene& scene, int largestSide = 2048,
                                        const Hooks& hooks = {});

} // namespace talus::io
