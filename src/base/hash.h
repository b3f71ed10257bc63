#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <span>

namespace talus {

inline std::uint64_t mixHashes(std::uint64_t a, std::uint64_t b) {
    return std::rotl((a ^ b) * 0x9E3779B97F4A7C15U, 29);
}

/// Tells bytes apart that differ by chance. It is no defence against design.
inline std::uint64_t hashOf(std::span<const std::byte> bytes) {
    // Four lanes, so that the multiplications overlap.
    std::array<std::uint64_t, 4> lanes{bytes.size(), 1, 2, 3};
    for (std::size_t at = 0; at < bytes.size(); at += sizeof lanes) {
        std::array<std::uint64_t, 4> words{};
        if (bytes.size() - at >= sizeof words)
            std::memcpy(words.data(), &bytes[at], sizeof words);
        else
            std::memcpy(words.data(), &bytes[at], bytes.size() - at);
        std::ranges::transform(lanes, words, lanes.begin(), mixHashes);
    }
    return mixHashes(mixHashes(mixHashes(mixHashes(0, lanes[0]), lanes[1]), lanes[2]), lanes[3]);
}

} // namespace talus
