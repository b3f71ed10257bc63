#include "slices/cutout.h"

#include <algorithm>
#include <functional>
#include <vector>

namespace talus {
namespace {

/// Alpha as a sampler gives it, at evenly spread places (Roberts, "The Unreasonable Effectiveness
/// of Quasirandom Sequences", 2018).
std::vector<float> filteredAlphas(std::span<const float> alphas, IVec2 size) {
    std::vector<float> values(std::min<std::size_t>(16 * area(size), 16384));
    DVec2 place(0.5);
    for (float& value : values) {
        place = glm::fract(place + DVec2(0.7548776662466927, 0.5698402909980532));
        const DVec2 texel = glm::max(place * DVec2(size) - 0.5, 0.0);
        const IVec2 first(texel);
        const IVec2 last = glm::min(first + 1, size - 1);
        const Vec2 within(texel - DVec2(first));
        const auto alongRow = [&](int row) {
            return glm::mix(alphas[offsetOf({first.x, row}, size.x)],
                            alphas[offsetOf({last.x, row}, size.x)], within.x);
        };
        value = glm::mix(alongRow(first.y), alongRow(last.y), within.y);
    }
    return values;
}

} // namespace

float coverageOf(std::span<const float> alphas, IVec2 size, float cutoff) {
    const std::vector<float> values = filteredAlphas(alphas, size);
    const auto passed = std::ranges::count_if(values, [&](float it) { return it >= cutoff; });
    return static_cast<float>(passed) / static_cast<float>(values.size());
}

float gainForCoverage(std::span<const float> alphas, IVec2 size, float cutoff, float coverage) {
    if (coverage == 0)
        return 1;
    std::vector<float> values = filteredAlphas(alphas, size);
    const auto passed = static_cast<std::ptrdiff_t>(coverage * static_cast<float>(values.size()));
    const auto faintest =
        values.begin() + std::clamp<std::ptrdiff_t>(passed, 1, std::ssize(values)) - 1;
    std::ranges::nth_element(values, faintest, std::greater());
    // An even level must still pass once it is rounded to 8 bits.
    return *faintest > 0 ? (cutoff + 1 / 255.0f) / *faintest : 1;
}

void fillClearTexels(std::span<std::byte> levels, IVec2 size) {
    if (size == IVec2(1))
        return;
    const IVec2 half = glm::max(size / 2, 1);
    const std::span<std::byte> coarser = levels.subspan(4 * area(size));
    fillClearTexels(coarser, half);
    forEachIn({IVec2(0), size}, [&](IVec2 at) {
        if (std::byte* texel = &levels[4 * offsetOf(at, size.x)]; texel[3] == std::byte{0})
            std::copy_n(&coarser[4 * offsetOf(at / 2, half.x)], 3, texel);
    });
}

} // namespace talus
