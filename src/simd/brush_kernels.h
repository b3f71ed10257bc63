#pragma once

// The inner loops of brushes. Each is written twice, in brush_portable.cpp and brush_highway.cpp,
// with the same operations in the same order, so both give the same bits.

#include <talus/hooks.h>

#include <cstddef>

namespace talus {

/// How a brush fades towards its rim.
struct Fade {
    float strength;
    float steepness; ///< One over the falloff.
};

/// A row of samples, and how much of a tool's effect each gets.
struct WeightedRow {
    const float* heights;
    const float* weights;
};

/// Below a ninth, so that a peak stays above the eight neighbours that it slides to.
inline constexpr float slideRate = 0.1f;

/// Each changes `count` values of its first argument, which overlaps no other.
struct BrushKernels {
    /// The weights of a row, from squared distances in radii: along it, and of the row itself.
    void (*fade)(float* weights, const float* alongSquared, float acrossSquared, Fade fade,
                 std::size_t count);

    /// Adds factor * terms.
    void (*addScaled)(float* sums, const float* terms, float factor, std::size_t count);

    /// Adds factor * (to - from), unless that is NaN.
    void (*addDifference)(float* sums, const float* to, const float* from, float factor,
                          std::size_t count);

    /// Moves towards the targets, and with a weight of 1 onto them. NaN is no target.
    void (*approach)(float* heights, const float* targets, const float* weights, std::size_t count);

    /// Adds what slides here from `beside`, or takes what slides there: what their heights
    /// differ by beyond `limit`, times the lesser weight and the slide rate.
    void (*slide)(float* heights, WeightedRow here, WeightedRow beside, float limit,
                  std::size_t count);
};

extern const BrushKernels portableBrushKernels;

/// The fastest that this build has for this processor, if the host allows vector code.
const BrushKernels& chooseBrushKernels(const Hooks& hooks);

} // namespace talus
