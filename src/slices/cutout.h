#pragma once

// Mip levels for a colour map whose alpha cuts shapes out. Each level's alpha is scaled until it
// covers as much as the first (Castaño, "Computing Alpha Mipmaps", 2010).

#include "base/maths.h"

#include <span>

namespace talus {

/// The share of a level that passes the cutoff once it is filtered.
float coverageOf(std::span<const float> alphas, IVec2 size, float cutoff);

/// What its alphas must be multiplied by for that to be `coverage`, or else the least more.
float gainForCoverage(std::span<const float> alphas, IVec2 size, float cutoff, float coverage);

/// Gives each texel whose alpha is 0 the colour of those near it, so that filtering leaves no dark
/// rim. `levels` are all those of an RGBA image, 8 bits deep.
void fillClearTexels(std::span<std::byte> levels, IVec2 size);

} // namespace talus
