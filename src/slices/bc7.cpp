// BC7. A block's texels fall into up to three subsets, each on a line between two colours.

#include "slices/blocks.h"

#include <utility>

namespace talus {
namespace {

/// All but `subsets` are counts of bits.
struct Bc7Mode {
    unsigned subsets, partition, rotation, selection, color, alpha, ownLow, sharedLow, index,
        secondIndex;
};

constexpr Bc7Mode bc7Modes[] = {{3, 4, 0, 0, 4, 0, 1, 0, 3, 0}, {2, 6, 0, 0, 6, 0, 0, 1, 3, 0},
                                {3, 6, 0, 0, 5, 0, 0, 0, 2, 0}, {2, 6, 0, 0, 7, 0, 1, 0, 2, 0},
                                {1, 0, 2, 1, 5, 6, 0, 0, 2, 3}, {1, 0, 2, 0, 7, 8, 0, 0, 2, 2},
                                {1, 0, 0, 0, 7, 7, 1, 0, 4, 0}, {2, 6, 0, 0, 5, 5, 1, 0, 2, 0}};

// By partition: each texel's subset, from the lowest bits.
constexpr std::uint32_t twoSubsets[] = {
    0xCCCC, 0x8888, 0xEEEE, 0xECC8, 0xC880, 0xFEEC, 0xFEC8, 0xEC80, 0xC800, 0xFFEC, 0xFE80,
    0xE800, 0xFFE8, 0xFF00, 0xFFF0, 0xF000, 0xF710, 0x008E, 0x7100, 0x08CE, 0x008C, 0x7310,
    0x3100, 0x8CCE, 0x088C, 0x3110, 0x6666, 0x366C, 0x17E8, 0x0FF0, 0x718E, 0x399C, 0xAAAA,
    0xF0F0, 0x5A5A, 0x33CC, 0x3C3C, 0x55AA, 0x9696, 0xA55A, 0x73CE, 0x13C8, 0x324C, 0x3BDC,
    0x6996, 0xC33C, 0x9966, 0x0660, 0x0272, 0x04E4, 0x4E40, 0x2720, 0xC936, 0x936C, 0x39C6,
    0x639C, 0x9336, 0x9CC6, 0x817E, 0xE718, 0xCCF0, 0x0FCC, 0x7744, 0xEE22};
constexpr std::uint32_t threeSubsets[] = {
    0xAA685050, 0x6A5A5040, 0x5A5A4200, 0x5450A0A8, 0xA5A50000, 0xA0A05050, 0x5555A0A0, 0x5A5A5050,
    0xAA550000, 0xAA555500, 0xAAAA5500, 0x90909090, 0x94949494, 0xA4A4A4A4, 0xA9A59450, 0x2A0A4250,
    0xA5945040, 0x0A425054, 0xA5A5A500, 0x55A0A0A0, 0xA8A85454, 0x6A6A4040, 0xA4A45000, 0x1A1A0500,
    0x0050A4A4, 0xAAA59090, 0x14696914, 0x69691400, 0xA08585A0, 0xAA821414, 0x50A4A450, 0x6A5A0200,
    0xA9A58000, 0x5090A0A8, 0xA8A09050, 0x24242424, 0x00AA5500, 0x24924924, 0x24499224, 0x50A50A50,
    0x500AA550, 0xAAAA4444, 0x66660000, 0xA5A0A5A0, 0x50A050A0, 0x69286928, 0x44AAAA44, 0x66666600,
    0xAA444444, 0x54A854A8, 0x95809580, 0x96969600, 0xA85454A8, 0x80959580, 0xAA141414, 0x96960000,
    0xAAAA1414, 0xA05050A0, 0xA0A5A5A0, 0x96000000, 0x40804080, 0xA9A8A9A8, 0xAAAAAA44, 0x2A4A5254};

// By partition, in hexadecimal: the texel of a subset whose index lacks its highest bit.
constexpr std::string_view secondOfTwo =
    "FFFFFFFFFFFFFFFFF282288F28228822FF6828FF28222FF66268FF22FFFFF22F";
constexpr std::string_view secondOfThree =
    "33FF83FF88666533338F336A588685FF8F356A8FF3F5FFFF3F55585A5A8DFC33";
constexpr std::string_view thirdOfThree =
    "F883FF38FFFFFFF8F8F3F8F83F6AFFA8F3FAA89A6F8F3668F3FFFFFFFFFF3FF8";

struct Bc7Partition {
    unsigned subsets;
    unsigned number;

    unsigned subsetOf(unsigned texel) const {
        return subsets == 1   ? 0
               : subsets == 2 ? twoSubsets[number] >> texel & 1U
                              : threeSubsets[number] >> 2 * texel & 3U;
    }

    bool isAnchor(unsigned texel) const {
        const char digit = std::string_view("0123456789ABCDEF")[texel];
        return texel == 0 || (subsets == 2 && digit == secondOfTwo[number]) ||
               (subsets == 3 && (digit == secondOfThree[number] || digit == thirdOfThree[number]));
    }
};

/// Two for each subset.
std::array<ByteTexel, 6> readEndpoints(BlockBits& bits, const Bc7Mode& mode) {
    const std::array widths{mode.color, mode.color, mode.color, mode.alpha};
    std::array<ByteTexel, 6> all{};
    const std::span<ByteTexel> ends = std::span(all).first(2 * std::size_t{mode.subsets});
    for (std::size_t c = 0; c < 4; ++c)
        for (ByteTexel& end : ends)
            end[c] = static_cast<std::uint8_t>(bits.take(widths[c]));

    const unsigned lowBits = mode.ownLow + mode.sharedLow;
    unsigned low = 0;
    for (std::size_t i = 0; i < ends.size(); ++i) {
        if (mode.ownLow != 0 || i % 2 == 0)
            low = bits.take(lowBits);
        for (std::size_t c = 0; c < 4; ++c)
            ends[i][c] = widths[c] == 0 ? std::uint8_t{255}
                                        : widenedToByte(unsigned{ends[i][c]} << lowBits | low,
                                                        widths[c] + lowBits);
    }
    return all;
}

/// How far each texel lies along its line, from 0 to 64.
std::array<unsigned, 16> readBc7Weights(BlockBits& bits, unsigned width,
                                        const Bc7Partition& partition) {
    const unsigned steps = (1U << width) - 1;
    std::array<unsigned, 16> weights{};
    for (unsigned texel = 0; texel < weights.size(); ++texel) {
        const unsigned index = bits.take(partition.isAnchor(texel) ? width - 1 : width);
        weights[texel] = (64 * index + steps / 2) / steps;
    }
    return weights;
}

} // namespace

BlockTexels decodeBc7(BlockBits bits) {
    std::size_t modeNumber = 0;
    while (bits.take(1) == 0)
        if (++modeNumber == std::size(bc7Modes))
            return {}; // Reserved, and read as zeros.
    const Bc7Mode& mode = bc7Modes[modeNumber];
    const Bc7Partition partition{mode.subsets, bits.take(mode.partition)};
    const unsigned rotation = bits.take(mode.rotation);
    const bool swapsIndices = bits.take(mode.selection) != 0;
    const std::array<ByteTexel, 6> ends = readEndpoints(bits, mode);
    auto colorWeights = readBc7Weights(bits, mode.index, partition);
    auto alphaWeights =
        mode.secondIndex != 0 ? readBc7Weights(bits, mode.secondIndex, partition) : colorWeights;
    if (swapsIndices)
        std::swap(colorWeights, alphaWeights);

    BlockTexels texels;
    for (unsigned i = 0; i < texels.size(); ++i) {
        const std::size_t subset = partition.subsetOf(i);
        for (std::size_t c = 0; c < 4; ++c) {
            const unsigned weight = c < 3 ? colorWeights[i] : alphaWeights[i];
            texels[i][c] = static_cast<std::uint8_t>(
                (ends[2 * subset][c] * (64 - weight) + ends[2 * subset + 1][c] * weight + 32) / 64);
        }
        if (rotation != 0)
            std::swap(texels[i][3], texels[i][rotation - 1]);
    }
    return texels;
}

} // namespace talus
