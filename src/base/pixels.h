#pragma once

// Typed access to an image's channels.

#include "base/maths.h"

#include <talus/image.h>

#include <cstdint>

namespace talus {

/// One channel of an image.
template <class Sample>
struct Plane {
    const Sample* samples = nullptr;
    IVec2 size{0};
    std::size_t stride = 1;

    Sample operator[](IVec2 position) const { return samples[offsetOf(position, size.x) * stride]; }
};

template <class Sample>
Plane<Sample> planeOf(const Image& image, int channel) {
    return {reinterpret_cast<const Sample*>(image.pixels().data()) + channel, image.size(),
            static_cast<std::size_t>(image.desc().channels)};
}

/// Calls `visit` with the channel as a Plane of the image's own sample type.
template <class Visit>
auto visitPlane(const Image& image, int channel, const Visit& visit) {
    switch (image.desc().type) {
    case SampleType::UInt8: return visit(planeOf<std::uint8_t>(image, channel));
    case SampleType::UInt16: return visit(planeOf<std::uint16_t>(image, channel));
    case SampleType::Int16: return visit(planeOf<std::int16_t>(image, channel));
    case SampleType::UInt32: return visit(planeOf<std::uint32_t>(image, channel));
    case SampleType::Float32: break;
    }
    return visit(planeOf<float>(image, channel));
}

/// What one step of a sample type stands for.
template <class Sample>
inline constexpr double unitOf =
    std::is_unsigned_v<Sample> ? 1.0 / std::numeric_limits<Sample>::max() : 1.0;

// The largest value must stand for exactly 1.
static_assert(255 * unitOf<std::uint8_t> == 1.0 && 65535 * unitOf<std::uint16_t> == 1.0);

template <class Sample>
float valueOf(Sample sample) {
    return static_cast<float>(sample * unitOf<Sample>);
}

/// Where an image keeps a channel, or -1 for an alpha that it lacks. Grey serves for RGB.
inline int channelIndex(const Image& image, Channel channel) {
    const int channels = image.desc().channels;
    if (channel == Channel::Alpha)
        return channels % 2 == 0 ? channels - 1 : -1;
    return channels < 3 ? 0 : static_cast<int>(channel);
}

/// Whether red, green and blue are the same everywhere.
bool isGrey(const Image& image);

/// Whether alpha is 1 everywhere, or absent.
bool isOpaque(const Image& image);

} // namespace talus
