#pragma once

#include "sample/landscape.h"
#include "sample/pixels.h"

namespace talus::examples {

/// What lies on a landscape's rock, at each of its samples.
struct GroundCover {
    Grid<Pixel<4>> masks;  ///< Scree, grass, sand and snow, each covering those before it.
    Grid<Pixel<3>> colors; ///< An sRGB colour map: woods, dry meadows, stains on the rock.

    /// A colour map can only darken, so this one leaves the ground this much too dark, and the
    /// layers' tints make up for it.
    static constexpr float headroom = 1.6f;
};

GroundCover coverGround(const Landscape& landscape, const Hooks& hooks);

} // namespace talus::examples
