#pragma once

#include "surface/weights.h"

namespace talus {

/// Where a rectangle's cells go in an array: row by row, or column by column.
struct CellOrder {
    Rect cells;
    bool transposed = false;

    std::size_t indexOf(IVec2 cell) const {
        const IVec2 within = cell - cells.corner;
        return transposed ? offsetOf({within.y, within.x}, cells.size.y)
                          : offsetOf(within, cells.size.x);
    }
};

/// The heaviest layer at the centre of each cell, and the first of equals. There must be a layer.
void findDominantLayers(const Painted& terrain, const CellOrder& order, std::span<LayerId> layers);

} // namespace talus
