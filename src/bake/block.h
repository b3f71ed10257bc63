#pragma once

#include "bake/delaunay.h"
#include "heights/height_map_data.h"

namespace talus {

/// A rectangle of a terrain's cells that is triangulated by itself. Samples and cells are counted
/// from its corner.
class Block {
public:
    /// Larger blocks save hardly any triangles, and fall out of the processor's cache.
    static constexpr int largestSide = 256;

    Block(const HeightMapData& map, const BitGrid& holes, const Rect& cells)
        : holes_(holes), mapCells_(map.cells()), cells_(cells), heights_(area(cells.size + 1)) {
        map.heights.read(0, {cells.corner, cells.size + 1}, heights_);
    }

    /// Also its last sample.
    IVec2 cells() const { return cells_.size; }

    double height(IVec2 sample) const { return heights_[offsetOf(sample, cells_.size.x + 1)]; }

    /// Past the map's border, the nearest cell counts.
    bool isHole(IVec2 cell) const {
        return !holes_.empty() && holes_[glm::clamp(cells_.corner + cell, IVec2(0), mapCells_ - 1)];
    }

    /// For a triangle that crosses no rim.
    bool isHole(const GridTriangle& triangle) const {
        return isHole((triangle[0] + triangle[1] + triangle[2]) / 3);
    }

    /// Whether a hole and ground meet there, in this block or the next.
    bool isOnRim(IVec2 sample) const {
        const bool hole = isHole(sample);
        return isHole(sample - 1) != hole || isHole(sample - IVec2(1, 0)) != hole ||
               isHole(sample - IVec2(0, 1)) != hole;
    }

private:
    const BitGrid& holes_;
    IVec2 mapCells_;
    Rect cells_;
    std::vector<float> heights_;
};

} // namespace talus
