#pragma once

// Writes an image into part of a source of paint, at the cost of its area. A source that is not
// there yet is made with `samples` texels, and so that it changes no weight elsewhere. Each says
// whether the surface has changed; Surface::finish comes next.

#include "surface/surface.h"

namespace talus {

/// `channel` is an index into the image's own.
bool writeLayerMask(Surface& surface, std::size_t layer, const Image& image, int channel,
                    IVec2 corner, IVec2 samples, const Hooks& hooks);

Result<bool> writeBlendMap(Surface& surface, std::size_t map, const Image& image, IVec2 corner,
                           IVec2 samples, const Hooks& hooks);

/// Leaves the holes to the caller.
Result<bool> writeControlWords(Surface& surface, const Plane<std::uint32_t>& words, IVec2 corner,
                               IVec2 samples, const Hooks& hooks);

/// Replaces the whole of one blend map, and leaves the others.
Result<> replaceBlendMap(Surface& surface, std::size_t map, const Image& image, const Hooks& hooks);

} // namespace talus
