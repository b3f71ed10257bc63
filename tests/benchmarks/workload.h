#pragma once

#include "common/camera.h"

#include <array>

namespace talus::bench {

inline constexpr IVec2 frameSize(1280, 720);

/// The map and the views that all rows share.
class Workload {
public:
    explicit Workload(Hooks hooks);

    const Hooks& hooks() const { return hooks_; }

    /// 4097 x 4097 samples of ridged fractal noise, in 16 bits.
    const Image& heights() const { return heights_; }

    /// At 1 m spacing, with 600 m of relief. It has no layers.
    Terrain bareTerrain(const Hooks& hooks) const;

    /// With so many layers, a multiple of 4, of which three meet in any one place. Each has its own
    /// colour and normal maps.
    Terrain paintedTerrain(int layers) const;

    double medianSlope() const;

    /// Near a corner, looking level at the centre: from 30 m above the ground, and from 800 m up.
    std::array<examples::Viewpoint, 2> viewpoints() const;

private:
    Hooks hooks_;
    Image heights_;
    Terrain bare_;
};

} // namespace talus::bench
