#include "base/pixels.h"
#include "base/services.h"

#include <cstring>

namespace talus {
namespace {

std::size_t sampleBytes(SampleType type) {
    if (type == SampleType::UInt8)
        return 1;
    return type == SampleType::UInt16 || type == SampleType::Int16 ? 2 : 4;
}

Result<> check(const ImageDesc& desc, std::span<const std::byte> pixels) {
    TALUS_TRY(checkImageDesc(desc));
    if (pixels.size() != desc.totalBytes())
        return invalid("an image of ", desc.size, " with ", desc.pixelBytes(),
                       " bytes a pixel takes ", desc.totalBytes(), " bytes, but ", pixels.size(),
                       " were given");
    return {};
}

} // namespace

std::size_t ImageDesc::pixelBytes() const {
    return sampleBytes(type) * static_cast<std::size_t>(channels);
}

std::size_t ImageDesc::totalBytes() const {
    return area(size) * pixelBytes();
}

Result<Image> Image::create(const ImageDesc& desc, std::span<const std::byte> pixels,
                            const Hooks& hooks) {
    TALUS_TRY(check(desc, pixels));
    const std::shared_ptr<std::byte> copy = allocateBulk(hooks, pixels.size());
    std::memcpy(copy.get(), pixels.data(), pixels.size());
    return wrap(desc, {copy.get(), pixels.size()}, copy);
}

Result<Image> Image::wrap(const ImageDesc& desc, std::span<const std::byte> pixels,
                          const std::shared_ptr<const void>& owner) {
    TALUS_TRY(check(desc, pixels));
    if (reinterpret_cast<std::uintptr_t>(pixels.data()) % sampleBytes(desc.type) != 0)
        return invalid("the pixels are not aligned to ", sampleBytes(desc.type), " bytes");
    Image image;
    image.desc_ = desc;
    image.pixels_ = {owner, pixels.data()};
    return image;
}

Vec4 Image::pixel(IVec2 position) const {
    assert(contains(size(), position));
    Vec4 result(1);
    for (int channel = 0; channel < 4; ++channel)
        if (const int index = channelIndex(*this, static_cast<Channel>(channel)); index >= 0)
            result[channel] =
                visitPlane(*this, index, [&](auto plane) { return valueOf(plane[position]); });
    return result;
}

bool Image::operator==(const Image& other) const {
    return desc_ == other.desc_ &&
           (pixels_ == other.pixels_ ||
            std::memcmp(pixels_.get(), other.pixels_.get(), desc_.totalBytes()) == 0);
}

ImageRows Image::rows() const {
    return {desc_,
            [image = *this, done = std::size_t{0}](std::span<std::byte> rows) mutable -> Result<> {
                if (rows.size() > image.pixels().size() - done)
                    return invalid("more rows were asked for than the image has");
                std::ranges::copy(image.pixels().subspan(done, rows.size()), rows.begin());
                done += rows.size();
                return {};
            }};
}

Result<> checkImageDesc(const ImageDesc& desc) {
    if (desc.size.x < 1 || desc.size.y < 1)
        return invalid("an image needs at least one pixel, but its size is ", desc.size);
    if (desc.size.x > maxSide || desc.size.y > maxSide)
        return overLimit("an image of ", desc.size, " is past the limit of ", maxSide, " a side");
    if (desc.channels < 1 || desc.channels > 4)
        return invalid("an image has 1 to 4 channels, not ", desc.channels);
    return {};
}

bool isGrey(const Image& image) {
    return visitPlane(image, 0, [](auto plane) { return isGrey(plane); });
}

} // namespace talus
