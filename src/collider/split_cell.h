#pragma once

#include "base/maths.h"

#include <talus/collider.h>

namespace talus {

/// The two triangles of a cell, in a grid whose samples are numbered row by row, `width` to a row.
/// They face +Y where columns run along +X and rows along +Z.
inline std::array<IndexedTriangle, 2> splitCell(IVec2 cell, int width) {
    const auto corner = [&](int right, int down) {
        return static_cast<std::uint32_t>(offsetOf(cell + IVec2(right, down), width));
    };
    return {
        {{corner(0, 0), corner(1, 1), corner(1, 0)}, {corner(0, 0), corner(0, 1), corner(1, 1)}}};
}

} // namespace talus
