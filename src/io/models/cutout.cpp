#include "io/models/cutout.h"

#include "base/new_image.h"

namespace talus::io {
namespace {

template <class Sample>
Image mergeAlpha(const Image& color, const Image& opacity, Channel channel, const Hooks& hooks) {
    const IVec2 size = area(color.size()) > area(opacity.size()) ? color.size() : opacity.size();
    const NewImage<Sample> merged(size, 4, hooks);
    parallelFor(hooks, size.y, [&](int y) {
        for (IVec2 at(0, y); at.x < size.x; ++at.x) {
            const auto nearestIn = [&](const Image& image) {
                return image.pixel(IVec2((DVec2(at) + 0.5) / DVec2(size) * DVec2(image.size())));
            };
            Vec4 pixel = color.empty() ? Vec4(1) : nearestIn(color);
            pixel.a = nearestIn(opacity)[static_cast<int>(channel)];
            for (int i = 0; i < 4; ++i) {
                if constexpr (std::is_floating_point_v<Sample>) {
                    merged[at][i] = pixel[i];
                } else {
                    merged[at][i] = quantize<Sample>(saturate(pixel[i]));
                }
            }
        }
    });
    return merged.image();
}

} // namespace

Image withAlpha(const Image& color, const Image& opacity, Channel channel, const Hooks& hooks) {
    // Floats are linear and all others are sRGB, so a colour must stay of its kind.
    switch (color.desc().type) {
    case SampleType::UInt8: return mergeAlpha<std::uint8_t>(color, opacity, channel, hooks);
    case SampleType::Float32: return mergeAlpha<float>(color, opacity, channel, hooks);
    default: return mergeAlpha<std::uint16_t>(color, opacity, channel, hooks);
    }
}

} // namespace talus::io
