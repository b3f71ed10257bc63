#pragma once

// Drawing the cut-out pictures that plants are made of.

#include "sample/grid.h"

#include <talus/mesh_terrain.h>

namespace talus::examples {

/// A square of linear colours and their opacity. Places on it go from (0, 0) at the top left to
/// (1, 1), and lengths are in its widths.
using Sketch = Grid<Vec4>;

/// One end of a line.
struct Nib {
    Vec2 place{0};
    float radius = 0;
    Vec3 color{0};
};

void drawLine(Sketch& sketch, const Nib& from, const Nib& to);

/// Pointed at both ends, and lighter towards the tip.
void drawLeaf(Sketch& sketch, Vec2 stalk, Vec2 tip, float halfWidth, Vec3 color);

/// The unit direction that is turned clockwise from straight up a sketch.
Vec2 heading(float radians);

/// The look of two-sided cards that show the sketch.
Result<MeshLayer> cutOut(const Sketch& sketch, const Hooks& hooks);

} // namespace talus::examples
