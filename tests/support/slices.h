#pragma once

// Blocks and packed slices, laid out as the Khronos Data Format Specification says.

#include "support/fields.h"

namespace talus::test {

using Blocks = std::vector<std::byte>;

/// Joins fields, each a value and its count of bits, from the first byte's lowest bit.
inline Blocks joinBits(std::initializer_list<std::pair<std::uint64_t, int>> fields) {
    Blocks block;
    int at = 0;
    for (const auto& [value, bits] : fields) {
        for (int bit = 0; bit < bits; ++bit, ++at) {
            block.resize(at / 8 + 1);
            block.back() |= static_cast<std::byte>((value >> bit & 1U) << at % 8);
        }
    }
    return block;
}

/// Mode 6, from (255, 1, 65, 1) to (0, 254, 64, 254). Texel i has the index i.
inline Blocks bc7Ramp() {
    return joinBits({{0x40, 7},
                     {127, 7},
                     {0, 7},
                     {0, 7},
                     {127, 7},
                     {32, 7},
                     {32, 7},
                     {0, 7},
                     {127, 7},
                     {1, 1},
                     {0, 1},
                     {0, 3},
                     {0xFEDCBA987654321, 60}});
}

inline Vec4 bc7RampTexel(int index) {
    constexpr std::array weights{0, 4, 9, 13, 17, 21, 26, 30, 34, 38, 43, 47, 51, 55, 60, 64};
    const int weight = weights.at(index);
    return (glm::ivec4(255, 1, 65, 1) * (64 - weight) + glm::ivec4(0, 254, 64, 254) * weight + 32) /
           64;
}

/// Mode 6. The channels must be all even or all odd.
inline Blocks bc7Even(const glm::uvec4& color) {
    const auto twice = [](unsigned value) { return std::pair(value / 2 * 129, 14); };
    return joinBits({{0x40, 7},
                     twice(color.r),
                     twice(color.g),
                     twice(color.b),
                     twice(color.a),
                     {color.r % 2 * 3, 2},
                     {0, 63}});
}

/// Has this block everywhere.
inline PackedSlice repeated(const PackedSliceDesc& desc, const Blocks& block) {
    return unwrap(PackedSlice::create(desc, [block](int, std::span<std::byte> blocks) {
        for (std::size_t at = 0; at < blocks.size(); ++at)
            blocks[at] = block[at % block.size()];
        return Result<>();
    }));
}

inline Blocks randomBytes(std::size_t count, unsigned seed) {
    std::mt19937 engine(seed);
    Blocks bytes(count);
    std::ranges::generate(bytes, [&] { return static_cast<std::byte>(engine()); });
    return bytes;
}

inline PackedSlice randomSlice(const PackedSliceDesc& desc, unsigned seed = 1) {
    return unwrap(PackedSlice::create(desc, randomBytes(desc.totalBytes(), seed)));
}

/// The mip levels from `first` on, one after the other.
inline Blocks levelsOf(const PackedSlice& slice, int first = 0) {
    Blocks all;
    for (int level = first; level < slice.desc().mipLevels(); ++level) {
        all.resize(all.size() + slice.desc().bytesAt(level));
        unwrap(slice.read(level, std::span(all).last(slice.desc().bytesAt(level))));
    }
    return all;
}

/// Hooks that run jobs from the last to the first.
inline Hooks backwardsHooks() {
    return {.parallelFor = [](std::size_t count, const std::function<void(std::size_t)>& job) {
        while (count > 0)
            job(--count);
    }};
}

/// Has every kind of map, each with gentle waves that repeat.
inline Material wavyMaterial(IVec2 size, double phase = 0) {
    const auto wave = [=](int x, int y, int across, int down) {
        const DVec2 uv = (DVec2(x, y) + 0.5) / DVec2(size);
        return std::sin(glm::radians(360.0) * (across * uv.x + down * uv.y) + phase);
    };
    const auto grey = [&](int across, int down) {
        return makeImage(size, [&](int x, int y) { return 180 + 70 * wave(x, y, across, down); });
    };
    return {.color = makeImage(size,
                               [&](int x, int y) {
                                   return DVec3(140, 110, 70) +
                                          DVec3(70, 60, 40) * wave(x, y, 2, 1);
                               }),
            .normal = makeImage(size,
                                [&](int x, int y) {
                                    const DVec3 normal(0.4 * wave(x, y, 1, 0),
                                                       0.4 * wave(x, y, 0, 1), 1);
                                    return 128.0 + 127.0 * glm::normalize(normal);
                                }),
            .roughness = grey(1, 0),
            .occlusion = grey(0, 1),
            .height = grey(1, 1)};
}

} // namespace talus::test
