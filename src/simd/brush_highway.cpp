// The brushes' kernels in vector code. Highway compiles this file once for each instruction set.
// Each leaves the end of a row that fills no vector to its portable twin.

#include "simd/brush_kernels.h"

// The same sets as in query_highway.cpp. Memory is the limit before wider vectors would pay.
#define HWY_DISABLED_TARGETS (HWY_SSSE3 | HWY_AVX3 | HWY_AVX3_DL)
#define HWY_TARGET_INCLUDE "simd/brush_highway.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace talus::HWY_NAMESPACE { // NOLINT(readability-identifier-naming)
namespace {

namespace hn = hwy::HWY_NAMESPACE;

constexpr hn::ScalableTag<float> floats;
using Floats = hn::Vec<decltype(floats)>;

HWY_INLINE Floats all(float value) {
    return hn::Set(floats, value);
}

HWY_INLINE Floats load(const float* values) {
    return hn::LoadU(floats, values);
}

void fade(float* weights, const float* alongSquared, float acrossSquared, Fade fade,
          std::size_t count) {
    std::size_t i = 0;
    for (; i + hn::Lanes(floats) <= count; i += hn::Lanes(floats)) {
        const Floats distance = hn::Sqrt(load(alongSquared + i) + all(acrossSquared));
        const Floats t =
            hn::Min(hn::Max((all(1) - distance) * all(fade.steepness), all(0)), all(1));
        const Floats eased = hn::Min(t * t * (all(3) - all(2) * t), all(1));
        hn::StoreU(eased * all(fade.strength), floats, weights + i);
    }
    portableBrushKernels.fade(weights + i, alongSquared + i, acrossSquared, fade, count - i);
}

void addScaled(float* sums, const float* terms, float factor, std::size_t count) {
    std::size_t i = 0;
    for (; i + hn::Lanes(floats) <= count; i += hn::Lanes(floats))
        hn::StoreU(load(sums + i) + load(terms + i) * all(factor), floats, sums + i);
    portableBrushKernels.addScaled(sums + i, terms + i, factor, count - i);
}

void addDifference(float* sums, const float* to, const float* from, float factor,
                   std::size_t count) {
    std::size_t i = 0;
    for (; i + hn::Lanes(floats) <= count; i += hn::Lanes(floats)) {
        const Floats term = (load(to + i) - load(from + i)) * all(factor);
        hn::StoreU(load(sums + i) + hn::IfThenZeroElse(hn::IsNaN(term), term), floats, sums + i);
    }
    portableBrushKernels.addDifference(sums + i, to + i, from + i, factor, count - i);
}

void approach(float* heights, const float* targets, const float* weights, std::size_t count) {
    std::size_t i = 0;
    for (; i + hn::Lanes(floats) <= count; i += hn::Lanes(floats)) {
        const Floats height = load(heights + i);
        const Floats target = load(targets + i);
        const Floats weight = load(weights + i);
        const Floats between = height + (target - height) * weight;
        const Floats moved = hn::IfThenElse(weight == all(1), target, between);
        hn::StoreU(hn::IfThenElse(hn::IsNaN(moved), height, moved), floats, heights + i);
    }
    portableBrushKernels.approach(heights + i, targets + i, weights + i, count - i);
}

void slide(float* heights, WeightedRow here, WeightedRow beside, float limit, std::size_t count) {
    std::size_t i = 0;
    for (; i + hn::Lanes(floats) <= count; i += hn::Lanes(floats)) {
        const Floats rise = load(beside.heights + i) - load(here.heights + i);
        const Floats excess = rise - hn::Min(hn::Max(rise, all(-limit)), all(limit));
        const Floats weight = hn::Min(load(here.weights + i), load(beside.weights + i));
        hn::StoreU(load(heights + i) + excess * weight * all(slideRate), floats, heights + i);
    }
    portableBrushKernels.slide(heights + i, {here.heights + i, here.weights + i},
                               {beside.heights + i, beside.weights + i}, limit, count - i);
}

constexpr BrushKernels brushKernels{fade, addScaled, addDifference, approach, slide};

const BrushKernels* brushKernelsOfTarget() {
    // Emulated vectors are slower than none, and those of 32-bit Arm only estimate square roots.
    constexpr bool usable = (HWY_TARGET & (HWY_SCALAR | HWY_EMU128)) == 0 && HWY_ARCH_ARM_V7 == 0;
    return usable ? &brushKernels : &portableBrushKernels;
}

} // namespace
} // namespace talus::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace talus {

HWY_EXPORT(brushKernelsOfTarget);

const BrushKernels& chooseBrushKernels(const Hooks& hooks) {
    return hooks.vectorCode ? *HWY_DYNAMIC_DISPATCH(brushKernelsOfTarget)() : portableBrushKernels;
}

} // namespace talus
#endif
