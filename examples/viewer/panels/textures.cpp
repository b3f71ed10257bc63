#include "viewer/panels/textures.h"

#include <algorithm>
#include <cmath>

namespace talus::examples {
namespace {

std::vector<std::byte> shrunk(const Image& image) {
    constexpr int taps = 3;
    constexpr int across = Thumbnails::side * taps;
    std::vector<std::byte> pixels;
    for (int texel = 0; texel < Thumbnails::side * Thumbnails::side; ++texel) {
        const IVec2 corner = taps * IVec2(texel % Thumbnails::side, texel / Thumbnails::side);
        Vec4 sum(0);
        for (int tap = 0; tap < taps * taps; ++tap) {
            sum += image.pixel((corner + IVec2(tap % taps, tap / taps)) * image.size() / across);
        }
        sum.a = taps * taps; // It may hold a height.
        for (int channel = 0; channel < 4; ++channel) {
            const float value = sum[channel] / (taps * taps);
            pixels.push_back(
                static_cast<std::byte>(std::lround(value > 0 ? 255 * std::min(value, 1.0f) : 0)));
        }
    }
    return pixels;
}

} // namespace

Texture Thumbnails::of(const Image& image) {
    for (Thumbnail& known : thumbnails_) {
        if (known.source.pixels().data() == image.pixels().data()) {
            known.isInUse = true;
            return known.texture;
        }
    }
    thumbnails_.push_back({image, Texture{next_++}, shrunk(image)});
    return thumbnails_.back().texture;
}

void Thumbnails::endFrame() {
    constexpr std::ptrdiff_t mostUnused = 24;
    if (std::ranges::count(thumbnails_, false, &Thumbnail::isInUse) > mostUnused) {
        std::erase_if(thumbnails_, [](const Thumbnail& one) { return !one.isInUse; });
    }
    for (Thumbnail& one : thumbnails_) {
        one.isInUse = false;
    }
}

} // namespace talus::examples
