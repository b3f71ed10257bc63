// The sRGB curve (IEC 61966-2-1), with tables that are worked out by the compiler.

#include "base/srgb.h"

#include "base/maths.h"

#include <array>

namespace talus {
namespace {

constexpr double decode(double encoded) {
    if (encoded <= 0.04045)
        return encoded / 12.92;
    // x^2.4 is x^2 times its fifth root, which Newton's method finds.
    const double x = (encoded + 0.055) / 1.055;
    double root = 1;
    for (int step = 0; step < 12; ++step)
        root = (4 * root + x * x / (root * root * root * root)) / 5;
    return x * x * root;
}

constexpr std::array<float, 256> tabulate(double shift) {
    std::array<float, 256> table{};
    for (std::size_t code = 0; code < table.size(); ++code)
        table[code] = static_cast<float>(decode((static_cast<double>(code) + shift) / 255));
    return table;
}

constexpr std::array<float, 256> decoded = tabulate(0);
constexpr std::array<float, 256> upperEdges = tabulate(0.5);

// Steps so fine that no two edges fall into one, even on the curve's steep foot.
constexpr int steps = 4096;
constexpr std::array<std::uint8_t, steps + 1> codeAtStep = [] {
    std::array<std::uint8_t, steps + 1> table{};
    std::uint8_t code = 0;
    for (std::size_t step = 0; step < table.size(); ++step) {
        if (static_cast<float>(step) / steps >= upperEdges[code])
            ++code;
        table[step] = code;
    }
    return table;
}();

} // namespace

float srgbToLinear(float encoded) {
    return encoded <= 0.04045f ? encoded / 12.92f : std::pow((encoded + 0.055f) / 1.055f, 2.4f);
}

float srgbToLinear(std::uint8_t encoded) {
    return decoded[encoded];
}

std::uint8_t linearToSrgb(float linear) {
    const float value = saturate(linear);
    const std::uint8_t code = codeAtStep[static_cast<std::size_t>(value * steps)];
    return static_cast<std::uint8_t>(code + (value >= upperEdges[code] ? 1 : 0));
}

} // namespace talus
