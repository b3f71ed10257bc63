// BC1 and BC3.

#include "slices/blocks.h"

namespace talus {
namespace {

std::uint8_t stepBetween(unsigned first, unsigned last, unsigned step, unsigned steps) {
    return static_cast<std::uint8_t>((first * (steps - step) + last * step + steps / 2) / steps);
}

ByteTexel fromRgb565(unsigned color) {
    return {widenedToByte(color >> 11U, 5), widenedToByte(color >> 5U & 63U, 6),
            widenedToByte(color & 31U, 5), 255};
}

BlockTexels decodeColors(BlockBits& bits, bool mayBeClear) {
    const unsigned first = bits.take(16);
    const unsigned last = bits.take(16);
    std::array<ByteTexel, 4> palette{fromRgb565(first), fromRgb565(last)};
    const unsigned steps = mayBeClear && first <= last ? 2 : 3;
    for (unsigned step = 1; step < steps; ++step)
        for (std::size_t c = 0; c < 4; ++c)
            palette[step + 1][c] = stepBetween(palette[0][c], palette[1][c], step, steps);

    BlockTexels texels;
    for (ByteTexel& texel : texels)
        texel = palette[bits.take(2)];
    return texels;
}

std::array<std::uint8_t, 16> decodeAlphas(BlockBits& bits) {
    const auto first = static_cast<std::uint8_t>(bits.take(8));
    const auto last = static_cast<std::uint8_t>(bits.take(8));
    std::array<std::uint8_t, 8> palette{first, last, 0, 0, 0, 0, 0, 255};
    const unsigned steps = first > last ? 7 : 5;
    for (unsigned step = 1; step < steps; ++step)
        palette[step + 1] = stepBetween(first, last, step, steps);

    std::array<std::uint8_t, 16> alphas{};
    for (std::uint8_t& alpha : alphas)
        alpha = palette[bits.take(3)];
    return alphas;
}

} // namespace

BlockTexels decodeBc1(BlockBits bits) {
    return decodeColors(bits, true);
}

BlockTexels decodeBc3(BlockBits bits) {
    const std::array<std::uint8_t, 16> alphas = decodeAlphas(bits);
    BlockTexels texels = decodeColors(bits, false);
    for (std::size_t i = 0; i < texels.size(); ++i)
        texels[i][3] = alphas[i];
    return texels;
}

} // namespace talus
