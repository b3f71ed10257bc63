#pragma once

#include "sample/landscape.h"

#include <talus/mask.h>
#include <talus/road.h>

namespace talus::examples {

/// What lies and grows on a landscape's rock.
struct GroundCover {
    /// Of the layers, each covering those before it.
    Mask scree, grass, forest, gravel, water, snow;

    /// Of the foliage, where its layer alone does not decide.
    Mask spruces, larches, maples, shrubs, boulders, stones, buttercups, lupins, reeds;

    Image colors; ///< An sRGB colour map: dry meadows, stains on the rock, the depth of water.

    /// A colour map can only darken, so this one leaves the ground this much too dark, and the
    /// layers' tints make up for it.
    static constexpr float headroom = 1.6f;

    /// What makes meshes of rock, which the colour map does not reach, match the ground's.
    static constexpr Vec3 stoneTint{0.56f, 0.6f, 0.6f};
};

Result<GroundCover> coverGround(const Landscape& landscape, std::span<const RoadPoint> road,
                                const Hooks& hooks);

} // namespace talus::examples
