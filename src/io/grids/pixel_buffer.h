#pragma once

#include <talus/image.h>
#include <talus/io/file.h>

#include <string>

namespace talus::io {

/// "100 x 37".
std::string describe(IVec2 size);

/// Holds what a header claims against the limits. Every decoder asks before it allocates.
Result<> checkLimits(const ImageDesc& desc, const Limits& limits);

/// No deflate stream inflates to more than this many times its length.
inline constexpr std::uint64_t bestDeflateRatio = 1032;

/// For a header that claims more pixels than a file of that length can hold in its format.
Error claimsTooMuch(IVec2 size, std::size_t fileBytes);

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
