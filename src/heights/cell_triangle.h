#pragma once

#include "heights/height_tile.h"

namespace talus {

/// One of a cell's two triangles, in columns, local metres and rows.
struct CellTriangle {
    IVec2 cell{0};
    bool upper = true; ///< Whether it has the sample (c + 1, r), and so the places with x >= y.
    double first = 0;  ///< The height at (c, r).
    DVec2 rise{0};     ///< Per column and per row.

    CellTriangle() = default;
    CellTriangle(TileRef tile, const Encoding& encoding, IVec2 position, bool isUpper)
        : cell(position), upper(isUpper) {
        // No branches: which triangle it is, is as good as random.
        const auto toMiddle = static_cast<std::size_t>(tileSide - tileCells * int{upper});
        tile.visitSamples([&](const auto* samples) {
            samples += offsetOf(cell & (tileCells - 1), tileSide);
            first = encoding.decode(samples[0]);
            const double middle = encoding.decode(samples[toMiddle]);
            const double last = encoding.decode(samples[tileSide + 1]);
            const std::array<double, 2> steps{last - middle, middle - first};
            rise = {steps[std::size_t{upper}], steps[std::size_t{!upper}]};
        });
    }

    /// Of its plane. `within` is from 0 to 1 across the cell.
    double heightAt(const DVec2& within) const {
        return first + (rise.x * within.x + rise.y * within.y);
    }
};

} // namespace talus
