#pragma once

#include "sample/pixels.h"

#include <talus/layer.h>

namespace talus::examples {

struct Texel {
    Vec3 albedo{0};   ///< Linear.
    float height = 0; ///< From 0 to 1.
};

/// A square of ground that repeats, seen from above. Its side is a power of two.
using Texture = Grid<Texel>;

/// Encodes a linear colour. Alpha stays linear.
Pixel<4> toSrgbPixel(Vec4 linear);

/// Makes a colour map, whose alpha is the height, and a normal map. `relief` is how far height 1
/// lies above height 0, in widths of the texture.
Result<Material> bake(const Texture& texture, float relief, const Hooks& hooks);

} // namespace talus::examples
