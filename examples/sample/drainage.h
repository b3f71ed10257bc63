#pragma once

#include "sample/grid.h"

#include <cmath>

namespace talus::examples {

/// Where water leaves a sample: down the steepest of the eight triangles around it, between one
/// straight and one diagonal neighbour (Tarboton's D-infinity, 1997). Both are lower than the
/// sample, or both are the sample itself where the water stays.
struct Outflow {
    int straight = 0; ///< An index into the heights.
    int diagonal = 0;
    float diagonalShare = 0;

    /// The value of a field at the point between the two neighbours that the water runs to.
    float sample(const Field& field) const {
        return glm::mix(field[straight], field[diagonal], diagonalShare);
    }
    /// Cells to that point.
    float length() const { return std::sqrt(1 + diagonalShare * diagonalShare); }
};

/// How rain runs off a height field.
struct Drainage {
    Grid<Outflow> outflows;
    std::vector<int> downstream; ///< Every index, each before those that it drains to.
    Field catchment;             ///< The cells that drain through each sample, with its own.
};

Drainage drain(const Field& heights, const Hooks& hooks);

/// Raises hollows until all water finds a way down to the lowest sample of the first column
/// (Priority-Flood, by Barnes, Lehman and Mulla, 2014).
void fillHollows(Field& heights);

} // namespace talus::examples
