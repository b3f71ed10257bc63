#pragma once

#include <talus/vectors.h>

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/mat3x3.hpp>
#include <glm/vector_relational.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <limits>

namespace talus {

using DVec4 = glm::dvec4;
using DMat3 = glm::dmat3;
using DMat4 = glm::dmat4;

inline constexpr double infinity = std::numeric_limits<double>::infinity();

template <int N, class T, glm::qualifier Q>
bool isFinite(const glm::vec<N, T, Q>& vector) {
    for (int i = 0; i < N; ++i)
        if (!std::isfinite(vector[i]))
            return false;
    return true;
}

/// Of a vector with no negative part.
template <class T, glm::qualifier Q>
int largestAxis(const glm::vec<3, T, Q>& size) {
    return size.x >= std::max(size.y, size.z) ? 0 : size.y > size.z ? 1 : 2;
}

/// Clamps to 0..1, and takes NaN as 0.
inline float saturate(float value) {
    return value > 0 ? std::min(value, 1.0f) : 0.0f;
}

/// The nearest of 0..largest to a value that is clamped to 0..1.
template <class Unsigned>
Unsigned quantize(float value) {
    // Truncating is right for what is never negative, and unlike lround it vectorises.
    const float shifted = saturate(value) * std::numeric_limits<Unsigned>::max() + 0.5f;
    return static_cast<Unsigned>(static_cast<int>(shifted));
}

inline std::size_t area(IVec2 size) {
    return static_cast<std::size_t>(size.x) * static_cast<std::size_t>(size.y);
}

/// Where `position` lies in a row-major array that is `width` wide.
inline std::size_t offsetOf(IVec2 position, int width) {
    return area({position.y, width}) + static_cast<std::size_t>(position.x);
}

inline IVec2 lastOf(const Rect& rect) {
    return rect.corner + rect.size - 1;
}

/// The rectangle from `first` to `last`, both included.
inline Rect spanning(IVec2 first, IVec2 last) {
    return {first, glm::max(last - first + 1, 0)};
}

inline bool isEmpty(const Rect& rect) {
    return rect.size.x <= 0 || rect.size.y <= 0;
}

inline bool contains(IVec2 size, IVec2 position) {
    return position.x >= 0 && position.y >= 0 && position.x < size.x && position.y < size.y;
}

/// Takes any rectangles, even those that end past the largest int.
inline Rect intersection(const Rect& a, const Rect& b) {
    using Wide = glm::vec<2, long long>;
    const Wide first = glm::max(a.corner, b.corner);
    const Wide end = glm::min(Wide(a.corner) + Wide(a.size), Wide(b.corner) + Wide(b.size));
    return {IVec2(first), IVec2(glm::max(end - first, 0LL))};
}

/// The least rectangle that holds both. An empty one adds nothing.
inline Rect enclosing(const Rect& a, const Rect& b) {
    if (isEmpty(a) || isEmpty(b))
        return isEmpty(a) ? b : a;
    return spanning(glm::min(a.corner, b.corner), glm::max(lastOf(a), lastOf(b)));
}

template <class Visit>
void forEachIn(const Rect& rect, const Visit& visit) {
    for (int y = 0; y < rect.size.y; ++y)
        for (int x = 0; x < rect.size.x; ++x)
            visit(rect.corner + IVec2(x, y));
}

/// For the four corners of a square, row by row.
inline std::array<double, 4> bilinearShares(const DVec2& within) {
    const DVec2 rest = 1.0 - within;
    return {rest.x * rest.y, within.x * rest.y, rest.x * within.y, within.x * within.y};
}

/// The lowest and highest of some values. It starts out holding none.
struct Interval {
    float low = std::numeric_limits<float>::infinity();
    float high = -std::numeric_limits<float>::infinity();

    void include(const Interval& other) {
        low = std::min(low, other.low);
        high = std::max(high, other.high);
    }
};

} // namespace talus
