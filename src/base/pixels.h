#pragma once

// Typed access to an image's channels.

#include "base/maths.h"

#include <talus/image.h>

#include <cstdint>
#include <optional>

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

/// Calls `visit` with a zero of the type.
template <class Visit>
auto visitSampleType(SampleType type, const Visit& visit) {
    switch (type) {
    case SampleType::UInt8: return visit(std::uint8_t{});
    case SampleType::UInt16: return visit(std::uint16_t{});
    case SampleType::Int16: return visit(std::int16_t{});
    case SampleType::UInt32: return visit(std::uint32_t{});
    case SampleType::Float32: break;
    }
    return visit(0.0f);
}

/// Calls `visit` with the channel as a Plane of the image's own sample type.
template <class Visit>
auto visitPlane(const Image& image, int channel, const Visit& visit) {
    return visitSampleType(image.desc().type, [&](auto zero) {
        return visit(planeOf<decltype(zero)>(image, channel));
    });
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
inline int channelIndex(const ImageDesc& image, Channel channel) {
    const int channels = image.channels;
    if (channel == Channel::Alpha)
        return channels % 2 == 0 ? channels - 1 : -1;
    return channels < 3 ? 0 : static_cast<int>(channel);
}

inline int channelIndex(const Image& image, Channel channel) {
    return channelIndex(image.desc(), channel);
}

Result<> checkImageDesc(const ImageDesc& desc);

/// Whether red, green and blue are the same everywhere.
bool isGrey(const Image& image);

/// The same, from an image's first channel.
template <class Sample>
bool isGrey(const Plane<Sample>& red) {
    const auto differ = [](Sample a, Sample b) { return a < b || b < a; }; // NaN matches NaN.
    for (std::size_t i = 0; red.stride >= 3 && i < area(red.size); ++i) {
        const Sample* pixel = red.samples + i * red.stride;
        if (differ(pixel[0], pixel[1]) || differ(pixel[0], pixel[2]))
            return false;
    }
    return true;
}

/// Tells the samples that hold no value.
template <class Sample>
class MissingTest {
public:
    explicit MissingTest(std::optional<double> nodata) {
        // A float's nodata is written down with whatever digits came to hand, so it is rounded.
        constexpr double lowest = std::numeric_limits<Sample>::lowest();
        constexpr double highest = std::numeric_limits<Sample>::max();
        if (!nodata || std::isnan(*nodata))
            return;
        nodata_ = static_cast<Sample>(std::clamp(*nodata, lowest, highest));
        hasNodata_ = !std::is_integral_v<Sample> || nodata_ == *nodata;
    }

    bool canPass() const { return hasNodata_ || !std::is_integral_v<Sample>; }

    bool operator()(Sample sample) const {
        if constexpr (std::is_integral_v<Sample>)
            return sample == nodata_ && hasNodata_;
        else
            return sample == nodata_ || !std::isfinite(sample);
    }

private:
    Sample nodata_ = std::numeric_limits<Sample>::quiet_NaN(); // 0 for integers.
    bool hasNodata_ = false;
};

/// Whether alpha is 1 everywhere, or absent.
inline bool isOpaque(const Image& image) {
    const auto isFull = [](const auto& plane) {
        for (std::size_t i = 0; i < area(plane.size); ++i)
            if (valueOf(plane.samples[i * plane.stride]) < 1)
                return false;
        return true;
    };
    const int alpha = channelIndex(image, Channel::Alpha);
    return alpha < 0 || visitPlane(image, alpha, isFull);
}

} // namespace talus
