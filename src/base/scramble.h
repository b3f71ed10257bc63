#pragma once

#include <cstdint>

namespace talus {

/// Bits that look random, and depend on nothing but the arguments. It ends with the finaliser of
/// Appleby's MurmurHash3.
inline std::uint32_t scramble(std::uint32_t seed, std::uint32_t value) {
    std::uint32_t bits = seed + value * 0x9E3779B9U;
    bits = (bits ^ bits >> 16U) * 0x85EBCA6BU;
    bits = (bits ^ bits >> 13U) * 0xC2B2AE35U;
    return bits ^ bits >> 16U;
}

} // namespace talus
