// The brushes' kernels in plain C++.

#include "base/maths.h"
#include "simd/brush_kernels.h"

namespace talus {
namespace {

void fade(float* weights, const float* alongSquared, float acrossSquared, Fade fade,
          std::size_t count) {
    for (std::size_t i = 0; i < count; ++i) {
        const float t = saturate((1 - std::sqrt(alongSquared[i] + acrossSquared)) * fade.steepness);
        weights[i] = std::min(t * t * (3 - 2 * t), 1.0f) * fade.strength;
    }
}

void addScaled(float* sums, const float* terms, float factor, std::size_t count) {
    for (std::size_t i = 0; i < count; ++i)
        sums[i] += terms[i] * factor;
}

void addDifference(float* sums, const float* to, const float* from, float factor,
                   std::size_t count) {
    for (std::size_t i = 0; i < count; ++i) {
        const float term = (to[i] - from[i]) * factor;
        sums[i] += std::isnan(term) ? 0.0f : term;
    }
}

void approach(float* heights, const float* targets, const float* weights, std::size_t count) {
    for (std::size_t i = 0; i < count; ++i) {
        const float between = heights[i] + (targets[i] - heights[i]) * weights[i];
        const float moved = weights[i] == 1 ? targets[i] : between;
        heights[i] = std::isnan(moved) ? heights[i] : moved;
    }
}

void slide(float* heights, WeightedRow here, WeightedRow beside, float limit, std::size_t count) {
    for (std::size_t i = 0; i < count; ++i) {
        const float rise = beside.heights[i] - here.heights[i];
        const float excess = rise - std::min(std::max(rise, -limit), limit);
        heights[i] += excess * std::min(here.weights[i], beside.weights[i]) * slideRate;
    }
}

} // namespace

const BrushKernels portableBrushKernels{fade, addScaled, addDifference, approach, slide};

#ifndef TALUS_HAS_HIGHWAY
const BrushKernels& chooseBrushKernels(const Hooks& /*hooks*/) {
    return portableBrushKernels;
}
#endif

} // namespace talus
