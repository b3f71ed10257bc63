#include "sample/texture.h"

#include <glm/geometric.hpp>

#include <array>
#include <cmath>

namespace talus::examples {
namespace {

/// Encodes by looking up, because the formula's power is slow.
class SrgbEncoder {
public:
    SrgbEncoder() {
        for (int step = 0; step <= steps; ++step) {
            const float linear = static_cast<float>(step) / steps;
            table_[step] = linear < 0.0031308f ? 12.92f * linear
                                               : 1.055f * std::pow(linear, 1 / 2.4f) - 0.055f;
        }
    }

    Vec3 operator()(Vec3 linear) const {
        const glm::ivec3 step(glm::clamp(linear, 0.0f, 1.0f) * float{steps});
        return {table_[step.x], table_[step.y], table_[step.z]};
    }

private:
    static constexpr int steps = 4096;
    std::array<float, steps + 1> table_{};
};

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

Pixel<4> toSrgbPixel(Vec4 linear) {
    static const SrgbEncoder toSrgb;
    return toPixel(Vec4(toSrgb(linear), linear.a));
}

Result<Material> bake(const Texture& texture, float relief, const Hooks& hooks) {
    const auto colorAt = [&](IVec2 at) {
        return toSrgbPixel({texture[at].albedo, texture[at].height});
    };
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
