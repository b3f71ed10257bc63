#pragma once

// Decoding of the blocks in the Khronos Data Format Specification, "S3TC" and "BPTC".
// stb_dxt only encodes.

#include <talus/packed.h>

#include <array>
#include <cstdint>

namespace talus {

using ByteTexel = std::array<std::uint8_t, 4>;
using BlockTexels = std::array<ByteTexel, 16>; ///< Row by row.

/// Reads a block's fields, from its first byte's lowest bit.
class BlockBits {
public:
    explicit BlockBits(std::span<const std::byte> block) {
        for (std::size_t at = 0; at < block.size(); ++at)
            (at < 8 ? low_ : high_) |= std::to_integer<std::uint64_t>(block[at]) << at % 8 * 8;
    }

    /// 0 to 16 bits.
    unsigned take(unsigned count) {
        const auto field = static_cast<unsigned>(low_) & ((1U << count) - 1);
        low_ = low_ >> count | high_ << 1U << (63 - count);
        high_ >>= count;
        return field;
    }

private:
    std::uint64_t low_ = 0;
    std::uint64_t high_ = 0;
};

/// Stretches a number of 4 to 8 bits over a byte.
constexpr std::uint8_t widenedToByte(unsigned value, unsigned bits) {
    return static_cast<std::uint8_t>(value << (8 - bits) | value >> (2 * bits - 8));
}

BlockTexels decodeBc1(BlockBits bits);
BlockTexels decodeBc3(BlockBits bits);
BlockTexels decodeBc7(BlockBits bits);

} // namespace talus
