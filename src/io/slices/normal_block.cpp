// BC1 and BC3 put a block's colours on one line, which flattens normals that lean two ways. BC7's
// mode 5 has a second line for one channel: x takes that, and z and the spread go along with y.

#include "io/slices/normal_block.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

namespace talus::io {
namespace {

using BlockChannel = std::array<int, 16>;
using BlockIndices = std::array<int, 16>; ///< Each from 0 to 3: thirds of the way along a line.

struct Line {
    float start = 0;
    float end = 0;
};

BlockIndices nearestOn(const Line& line, const BlockChannel& values) {
    const float scale = line.end != line.start ? 3 / (line.end - line.start) : 0;
    BlockIndices indices{};
    std::ranges::transform(values, indices.begin(), [&](int value) {
        const float place = (static_cast<float>(value) - line.start) * scale;
        return static_cast<int>(std::clamp(std::floor(place + 0.5f), 0.0f, 3.0f));
    });
    return indices;
}

/// By least squares.
Line fitLine(const BlockIndices& indices, const BlockChannel& values) {
    const auto dot = [&](const auto& other) {
        return std::inner_product(indices.begin(), indices.end(), other.begin(), 0);
    };
    const int indexSum = std::reduce(indices.begin(), indices.end());
    const int valueSum = std::reduce(values.begin(), values.end());
    const int variance = 16 * dot(indices) - indexSum * indexSum;
    const float slope = static_cast<float>(16 * dot(values) - indexSum * valueSum) /
                        static_cast<float>(std::max(variance, 1));
    const float start = (static_cast<float>(valueSum) - slope * static_cast<float>(indexSum)) / 16;
    return {start, start + 3 * slope};
}

/// The first is under 2, as the format has no room for its high bit.
BlockIndices chooseIndices(const BlockChannel& values) {
    const auto [low, high] = std::ranges::minmax(values);
    BlockIndices indices = nearestOn({static_cast<float>(low), static_cast<float>(high)}, values);
    indices = nearestOn(fitLine(indices, values), values);
    if (indices[0] >= 2) {
        std::ranges::transform(indices, indices.begin(), [](int index) { return 3 - index; });
    }
    return indices;
}

class BlockWriter {
public:
    explicit BlockWriter(std::span<unsigned char, 16> block) : block_(block) {
        std::ranges::fill(block, 0);
    }

    void add(int value, unsigned bits) {
        for (unsigned bit = 0; bit < bits; ++bit, ++at_) {
            block_[at_ / 8] |=
                static_cast<unsigned char>((static_cast<unsigned>(value) >> bit & 1U) << at_ % 8);
        }
    }

    void add(const Line& line, unsigned bits) {
        const auto largest = static_cast<float>((1U << bits) - 1);
        for (const float value : {line.start, line.end}) {
            const float steps = std::clamp(value / 255, 0.0f, 1.0f) * largest;
            add(static_cast<int>(std::floor(steps + 0.5f)), bits);
        }
    }

    void add(const BlockIndices& indices) {
        for (std::size_t i = 0; i < indices.size(); ++i) {
            add(indices[i], i == 0 ? 1 : 2);
        }
    }

private:
    std::span<unsigned char, 16> block_;
    unsigned at_ = 0;
};

} // namespace

void compressNormals(std::span<const unsigned char, 64> texels,
                     std::span<unsigned char, 16> block) {
    std::array<BlockChannel, 4> channels{};
    for (std::size_t at = 0; at < texels.size(); ++at) {
        channels[at % 4][at / 4] = texels[at];
    }
    const auto& [x, y, z, spread] = channels;
    const BlockIndices alongX = chooseIndices(x);
    const BlockIndices alongY = chooseIndices(y);

    BlockWriter writer(block);
    writer.add(0b100000, 6); // The mode.
    writer.add(1, 2);        // Red and alpha have changed places.
    for (const BlockChannel& channel : {spread, y, z}) {
        writer.add(fitLine(alongY, channel), 7);
    }
    writer.add(fitLine(alongX, x), 8);
    writer.add(alongY);
    writer.add(alongX);
}

} // namespace talus::io
