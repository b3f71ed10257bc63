#include "sample/texture.h"

#include "sample/pixels.h"

#include <glm/geometric.hpp>

#include <cmath>

namespace talus::examples {
namespace {

float toSrgb(float linear) {
    return linear < 0.0031308f ? 12.92f * linear : 1.055f * std::pow(linear, 1 / 2.4f) - 0.055f;
}

Pixel<4> colorPixel(const Texel& texel) {
    return toPixel(
        Vec4(toSrgb(texel.albedo.x), toSrgb(texel.albedo.y), toSrgb(texel.albedo.z), texel.height));
}

Pixel<3> normalPixel(const Texture& texture, IVec2 at, float relief) {
    const auto slopeAlong = [&](IVec2 step) {
        const float rise = texture.wrapped(at + step).height - texture.wrapped(at - step).height;
        return rise * relief * static_cast<float>(texture.size().x) / 2;
    };
    // Green points up the image, against the rows.
    const Vec3 normal = glm::normalize(Vec3(-slopeAlong({1, 0}), -slopeAlong({0, -1}), 1));
    return toPixel(normal * 0.5f + 0.5f);
}

} // namespace

Result<Material> bake(const Texture& texture, float relief, const Hooks& hooks) {
    const auto colorAt = [&](IVec2 at) { return colorPixel(texture[at]); };
    const Result<Image> color = toImage(generate(texture.size(), hooks, colorAt), hooks);
    if (!color)
        return color.error();

    const auto normalAt = [&](IVec2 at) { return normalPixel(texture, at, relief); };
    const Result<Image> normal = toImage(generate(texture.size(), hooks, normalAt), hooks);
    if (!normal)
        return normal.error();
    return Material{.color = *color, .normal = *normal};
}

} // namespace talus::examples
