#pragma once

// Coarse levels and bounds need a height where a sample is missing. The nearest real one bends the
// ground beside a void the least. Found by a two-pass distance transform (Rosenfeld and Pfaltz,
// "Sequential operations in digital picture processing", 1966).

#include <cstdint>
#include <span>

namespace talus {

/// The distance of a missing sample that has no stand-in yet. That of a real one is 0.
inline constexpr std::uint32_t unreached = 1U << 30U;

/// Gives samples the value of the nearest real one. Those before `first` stay as they are.
template <class Sample>
void spreadStandIns(std::span<Sample> samples, std::span<std::uint32_t> distances,
                    std::size_t width, std::size_t first = 0) {
    const auto borrow = [&](std::size_t to, std::size_t from) {
        if (distances[from] + 1 < distances[to]) {
            distances[to] = distances[from] + 1;
            samples[to] = samples[from];
        }
    };
    for (std::size_t i = first; i < samples.size(); ++i) {
        if (distances[i] != 0 && i % width != 0)
            borrow(i, i - 1);
        if (distances[i] != 0 && i >= width)
            borrow(i, i - width);
    }
    for (std::size_t i = samples.size(); i-- > first;) {
        if (distances[i] != 0 && (i + 1) % width != 0)
            borrow(i, i + 1);
        if (distances[i] != 0 && i + width < samples.size())
            borrow(i, i + width);
    }
}

} // namespace talus
