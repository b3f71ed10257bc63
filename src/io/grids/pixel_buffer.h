#pragma once

#include <talus/image.h>

#include <memory>

namespace talus::io {

/// Memory that a decoder fills, and that then becomes an image with no copy.
class PixelBuffer {
public:
    /// `desc` has passed checkLimits.
    static Result<PixelBuffer> create(const ImageDesc& desc, const Hooks& hooks);

    std::span<std::byte> bytes() { return {pixels_.get(), desc_.totalBytes()}; }
    Result<Image> toImage() { return Image::wrap(desc_, bytes(), pixels_); }

private:
    PixelBuffer() = default;

    ImageDesc desc_;
    std::shared_ptr<std::byte> pixels_;
};

} // namespace talus::io
