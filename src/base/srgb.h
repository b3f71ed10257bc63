#pragma once

#include <cstdint>

namespace talus {

float srgbToLinear(float encoded);
float srgbToLinear(std::uint8_t encoded);

/// The nearest 8-bit sRGB value.
std::uint8_t linearToSrgb(float linear);

} // namespace talus
