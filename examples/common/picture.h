#pragma once

#include <talus/vectors.h>

#include <cstdint>
#include <vector>

namespace talus::examples {

/// Far more uploads than any picture needs, so that a fault gives a message and not a hang.
inline constexpr int settlingLimit = 100'000;

inline std::size_t pixelCount(IVec2 size) {
    return static_cast<std::size_t>(size.x) * static_cast<std::size_t>(size.y);
}

/// Throws a Failure if the size is empty, or past a device's limit.
void requireDrawableSize(IVec2 size, std::int64_t longestSide);

/// Rows from the top. What was not asked for is empty.
struct Picture {
    IVec2 size{0};
    std::vector<Vec4> color{};  ///< Linear, and all zeros where nothing was drawn.
    std::vector<float> depth{}; ///< As in the depth buffer: the far end where nothing was drawn.
    double gpuSeconds = 0;      ///< For the pass, without the upload.

    std::size_t indexOf(IVec2 pixel) const {
        return pixelCount({size.x, pixel.y}) + static_cast<std::size_t>(pixel.x);
    }
    Vec4 colorAt(IVec2 pixel) const { return color.at(indexOf(pixel)); }
    float depthAt(IVec2 pixel) const { return depth.at(indexOf(pixel)); }
};

} // namespace talus::examples
