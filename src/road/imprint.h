#pragma once

// What one road does to the ground. The result at a sample does not depend on the rectangle.

#include "road/course.h"

namespace talus {

/// Levels the heights of `rect`, which are given row by row.
void levelAlong(const Course& course, const Lattice& samples, const Rect& rect,
                std::span<float> heights);

/// How much of each texel of `rect` the road paints, row by row. Empty if it is nowhere near.
std::span<float> paintAlong(const Course& course, const Lattice& texels, const Rect& rect,
                            Scratch& scratch);

} // namespace talus
