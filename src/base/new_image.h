#pragma once

#include "base/pixels.h"
#include "base/services.h"

namespace talus {

/// Pixels that are being filled in, and that then become an image with no copy.
template <class Sample>
class NewImage {
public:
    /// The pixels are not initialised.
    NewImage(IVec2 size, int channels, const Hooks& hooks)
        : desc_{size, channels, type}, pixels_(allocateBulk(hooks, desc_.totalBytes())) {}

    /// A pixel's channels, which those of the next follow.
    Sample* operator[](IVec2 pixel) const {
        return reinterpret_cast<Sample*>(pixels_.get() +
                                         offsetOf(pixel, desc_.size.x) * desc_.pixelBytes());
    }

    Image image() const {
        return *Image::wrap(desc_, {pixels_.get(), desc_.totalBytes()}, pixels_);
    }

private:
    static constexpr SampleType type = std::is_floating_point_v<Sample> ? SampleType::Float32
                                       : sizeof(Sample) == 1            ? SampleType::UInt8
                                       : sizeof(Sample) == 2            ? SampleType::UInt16
                                                                        : SampleType::UInt32;
    ImageDesc desc_;
    std::shared_ptr<std::byte> pixels_;
};

} // namespace talus
