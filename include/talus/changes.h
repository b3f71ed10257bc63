#pragma once

#include <talus/packing_check.h>
#include <talus/terrain.h>

#include <vector>

namespace talus {

/// What differs between two moments of a terrain. The rectangles hold cells of the later one, and
/// cover all that has changed and little else. They may overlap. Replacing a whole source of
/// paint, or the list of layers, counts as changing the paint everywhere.
struct Changes {
    std::vector<Rect> heights{}; ///< The triangles or their smooth normals.
    std::vector<Rect> paint{};   ///< The layers' weights, rules included, or the colour map.
    std::vector<Rect> holes{};
    std::vector<Rect> foliage{}; ///< Where instances of any layer may have come, gone or moved.

    bool placement = false;     ///< The transform, the spacing or the count of samples.
    bool layers = false;        ///< Their list, or anything in one.
    bool foliageLayers = false; ///< Likewise.
    bool lod = false;

    bool empty() const {
        return heights.empty() && paint.empty() && holes.empty() && foliage.empty() && !placement &&
               !layers && !foliageLayers && !lod;
    }
};

/// Takes any two terrains, in either order. For copies of one it takes the time of what has
/// changed, not of the map. Each consumer keeps a copy of the terrain as it last saw it:
///
///     const Changes changes = changesBetween(std::exchange(seen, terrain), terrain);
TALUS_API Changes changesBetween(const Terrain& before, const Terrain& after);

} // namespace talus
