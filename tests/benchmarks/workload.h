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

    /// With two of those layers, of which the second follows the slope.
    Terrain withRules(Terrain terrain) const;

    /// @name The same ridges, on a map with a longer side
    /// The viewpoints are at the same place of it, as a share of its width, and over the same
    /// ground.
    /// @{
    static DVec3 centreOfLarger(int longerSide);
    std::uint16_t sampleOfLarger(int longerSide, IVec2 sample) const;
    static float metresOf(std::uint16_t sample);
    /// The most by which the ground leaves the triangles of a level.
    float marginAt(int level) const;
    /// @}

    double medianSlope() const;

    /// Near a corner, looking level at the centre: from 30 m above the ground, and from 800 m up.
    std::array<examples::Viewpoint, 2> viewpoints() const;

private:
    Hooks hooks_;
    Vec2 range_{0}; ///< Of the ridges within the map.
    test::Elevation elevation_;
    Terrain bare_;
};

} // namespace talus::bench
