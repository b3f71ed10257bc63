#pragma once

#include "sample/grid.h"

#include <talus/image.h>

#include <cstdint>

namespace talus::examples {

template <int Channels>
using Pixel = glm::vec<Channels, std::uint8_t, glm::packed_highp>;

/// Rounds values from 0 to 1 to eight bits, and clamps the rest.
template <int Channels>
Pixel<Channels> toPixel(const glm::vec<Channels, float, glm::packed_highp>& values) {
    Pixel<Channels> pixel(0);
    for (int channel = 0; channel < Channels; ++channel)
        pixel[channel] =
            static_cast<std::uint8_t>(std::clamp(values[channel] * 255 + 0.5f, 0.0f, 255.0f));
    return pixel;
}

template <int Channels>
Result<Image> toImage(const Grid<Pixel<Channels>>& pixels, const Hooks& hooks) {
    return Image::create({.size = pixels.size(), .channels = Channels},
                         std::as_bytes(pixels.values()), hooks);
}

inline Result<Image> toImage(const Field& field, const Hooks& hooks) {
    return Image::create({.size = field.size(), .type = SampleType::Float32},
                         std::as_bytes(field.values()), hooks);
}

} // namespace talus::examples
