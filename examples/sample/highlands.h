#pragma once

// Endless mountains and lakes, as a formula: any place can be worked out with no other.

#include <talus/vectors.h>

#include <array>
#include <span>

namespace talus::examples {

/// Long waves give the lie of the land. Octaves of gullies then run down its slopes, each down the
/// sides of those before, so that they branch as water's do.
class Highlands {
public:
    static constexpr float lakeLevel = 100;

    Highlands();

    /// The heights from `first` along x, `step` apart, all in metres. They have no forms under
    /// about 60 m across.
    void readRow(Vec2 first, float step, std::span<float> heights) const;

    /// @name Every height is within `deepestGullies` of a surface with at most this gradient.
    /// @{
    float steepestWaves() const;
    static float deepestGullies();
    /// @}

private:
    struct Wave {
        Vec2 turnsPerMeter{0};
        float phase = 0;
        float amplitude = 0;
    };

    struct Batch;
    void addWaves(Batch& batch) const;

    std::array<Wave, 16> waves_;
};

} // namespace talus::examples
