#pragma once

// Coarse levels and bounds need a height where a sample is missing. The nearest real one bends the
// ground beside a void the least. Found by a two-pass distance transform (Rosenfeld and Pfaltz,
// "Sequential operations in digital picture processing", 1966).

#include "base/pixels.h"

#include <vector>

namespace talus {

/// The plane's samples, row by row, with each missing one replaced by the nearest that is not.
template <class Sample, class IsMissing>
std::vector<Sample> withStandIns(const Plane<Sample>& plane, const IsMissing& isMissing) {
    constexpr std::uint32_t unreached = 1U << 30U;
    const std::size_t count = area(plane.size);
    const auto width = static_cast<std::size_t>(plane.size.x);

    std::vector<Sample> samples(count);
    std::vector<std::uint32_t> distances(count);
    for (std::size_t i = 0; i < count; ++i) {
        samples[i] = plane.samples[i * plane.stride];
        distances[i] = isMissing(samples[i]) ? unreached : 0;
    }

    const auto borrow = [&](std::size_t to, std::size_t from) {
        if (distances[from] + 1 < distances[to]) {
            distances[to] = distances[from] + 1;
            samples[to] = samples[from];
        }
    };
    for (std::size_t i = 1; i < count; ++i) {
        if (distances[i] != 0 && i % width != 0)
            borrow(i, i - 1);
        if (i >= width)
            borrow(i, i - width);
    }
    for (std::size_t i = count - 1; i-- > 0;) {
        if (distances[i] != 0 && (i + 1) % width != 0)
            borrow(i, i + 1);
        if (i + width < count)
            borrow(i, i + width);
    }
    return samples;
}

} // namespace talus
