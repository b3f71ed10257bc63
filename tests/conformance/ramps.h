#pragma once

// An image whose colours tell where on it they are.

#include "support/fields.h"

namespace talus::test {

/// Red rises with u and green with v.
inline Image ramps() {
    return makeImage<float>({64, 64},
                            [](int x, int y) { return Vec3(x + 0.5, y + 0.5, 0) / 64.0f; });
}

inline Tiling exactly(Tiling tiling) {
    tiling.distanceTiling = false;
    return tiling;
}

/// Away from where the ramps wrap round, a colour tells its texture coordinates.
inline void expectUv(const Vec4& color, const DVec2& uv) {
    if (const DVec2 within = glm::fract(uv); within == glm::clamp(within, 0.05, 0.95)) {
        ASSERT_THAT(Vec2(color), IsNear(within, 0.012));
    }
}

inline DVec2 rotated(const DVec2& uv, double degrees) {
    const double a = glm::radians(degrees);
    return {uv.x * std::cos(a) - uv.y * std::sin(a), uv.x * std::sin(a) + uv.y * std::cos(a)};
}

} // namespace talus::test
