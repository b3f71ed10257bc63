#pragma once

#include "heights/height_map_data.h"

#include <talus/lod.h>

namespace talus {

inline constexpr int maxLodLevels = 32;

/// The share of each ring that is drawn before the morph begins.
inline constexpr double morphStart = 0.7;

/// The layout of a CDLOD quadtree (Strugar, "Continuous Distance-Dependent Level of Detail for
/// Rendering Heightmaps", 2009). Its nodes are implicit: their bounds come from the heights'
/// pyramid.
struct Quadtree {
    LodSettings settings; ///< As in use.
    int subdivisions = 0; ///< The finest cells are 2^-subdivisions samples wide. May be negative.
    IVec2 cells{0};       ///< Finest cells that cover the map.
    DVec2 cellSize{0};    ///< Of a finest cell, in scaled metres.

    /// Rounds and widens what was asked for, and warns of each change.
    static Result<Quadtree> create(const LodSettings& asked, IVec2 mapCells,
                                   const DVec2& scaledSpacing, const Hooks& hooks);

    /// The least by which a level's range must pass the one before, for there to be no cracks.
    double narrowestRing(int level) const;

    /// The map's cells under a square of finest cells.
    Rect mapCellsUnder(IVec2 corner, int width) const;
};

} // namespace talus
