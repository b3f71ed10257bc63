#pragma once

#include <talus/result.h>
#include <talus/vectors.h>

#include <array>
#include <cstddef>
#include <span>
#include <vector>

namespace talus::io {

/// Cuts a polygon of n >= 3 corners, which may be concave, into n - 2 triangles that wind as it
/// does. They index `outline`, and replace what `triangles` held. A convex one becomes a fan.
/// One with many thousands of dents would take minutes, and is refused.
Result<> triangulate(std::span<const DVec3> outline,
                     std::vector<std::array<std::size_t, 3>>& triangles);

} // namespace talus::io
