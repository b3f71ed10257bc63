#pragma once

// For tests that draw.

#include "common/picture.h"
#include "support/fields.h"

#include <cstdlib>

namespace talus::test {

using examples::Picture;

/// Skips the test, or fails it if TALUS_REQUIRE_GPU is 1. Call it last in a SetUp.
inline void skipForLackOfGpu(const std::string& why) {
    const char* required = std::getenv("TALUS_REQUIRE_GPU");
    ASSERT_FALSE(required != nullptr && std::string_view(required) == "1") << why;
    GTEST_SKIP() << why;
}

/// The largest difference in any channel of any pixel.
inline float difference(const Picture& a, const Picture& b) {
    float largest = 0;
    for (std::size_t i = 0; i < a.color.size(); ++i) {
        for (int channel = 0; channel < 4; ++channel) {
            const float gap = std::abs(a.color[i][channel] - b.color.at(i)[channel]);
            largest = std::isnan(gap) ? INFINITY : std::max(largest, gap);
        }
    }
    return largest;
}

inline Vec3 meanOf(const Picture& picture) {
    DVec3 sum(0);
    for (const Vec4& color : picture.color)
        sum += DVec3(color);
    return sum / static_cast<double>(picture.color.size());
}

inline double srgbToLinear(double encoded) {
    return encoded <= 0.04045 ? encoded / 12.92 : std::pow((encoded + 0.055) / 1.055, 2.4);
}

} // namespace talus::test
