#pragma once

#include "base/always_inline.h"
#include "heights/height_tile.h"

namespace talus {

/// A cell's two triangles as one formula, in local metres. A place `within` the cell is from 0 to
/// 1 each way. There are no branches, since which triangle has it is as good as random.
struct CellSurface {
    double first = 0; ///< The height at (c, r).
    DVec2 rise{0};    ///< From there to (c + 1, r), and to (c, r + 1).
    double twist = 0; ///< How far (c + 1, r + 1) lies above the plane of those three.

    CellSurface() = default;
    TALUS_ALWAYS_INLINE CellSurface(TileRef tile, const Encoding& encoding, IVec2 cell) {
        const std::size_t place = offsetOf(cell & (tileCells - 1), tileSide);
        const auto [a, b, c, d] = tile.visitSamples([&](const auto* samples) {
            const std::array stored{samples[place], samples[place + 1], samples[place + tileSide],
                                    samples[place + tileSide + 1]};
            std::array<float, 4> corners{};
            for (std::size_t i = 0; i < corners.size(); ++i)
                corners[i] = encoding.decode(stored[i]);
            return corners;
        });
        first = a;
        rise = {b - first, c - first};
        twist = (double{d} - c) - rise.x;
    }

    /// Whether a place lies in the triangle that has the sample (c + 1, r).
    static bool isUpper(const DVec2& within) { return within.x >= within.y; }

    double heightAt(const DVec2& within) const {
        return (first + rise.x * within.x) +
               (rise.y * within.y + twist * std::min(within.x, within.y));
    }

    /// Per column and per row.
    DVec2 riseAt(const DVec2& within) const {
        const double upper = twist * static_cast<double>(isUpper(within));
        return {rise.x + (twist - upper), rise.y + upper};
    }
};

} // namespace talus
