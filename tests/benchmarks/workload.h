#pragma once

#include "common/camera.h"
#include "peers/elevation.h"

#include <array>

namespace talus::bench {

inline constexpr IVec2 frameSize(1280, 720);

/// The map and the views that all rows share.
class Workload {
public:
    explicit Workload(Hooks hooks);

    /// 4097 x 4097 samples of ridged fractal noise, at 1 m spacing, with 600 m of relief.
    const test::Elevation& elevation() const { return elevation_; }

    /// That map with no layers.
    const Terrain& bareTerrain() const { return bare_; }

    /// With so many layers, a multiple of 4, of which three meet in any one place. Each has its own
    /// colour and normal maps.
    Terrain paintedTerrain(int layers) const;

    double medianSlope() const;

    /// Near a corner, looking level at the centre: from 30 m above the ground, and from 800 m up.
    std::array<examples::Viewpoint, 2> viewpoints() const;

private:
    Hooks hooks_;
    test::Elevation elevation_;
    Terrain bare_;
};

} // namespace talus::bench
