#pragma once

#include <talus/packing_check.h>
#include <talus/vectors.h>

#include <cstdint>
#include <vector>

namespace talus {

/// The shape of a terrain's CDLOD quadtree. A value that has to be changed gives a warning, and
/// Terrain::lod() tells what is in use.
struct LodSettings {
    /// Cells along each side of a node: the nearest multiple of 4, from 4 to 256.
    int resolution = 32;

    /// The coarsest nodes along the map's longer side, rounded so that nodes fall on samples.
    int rootGridSize = 1;

    /// Counts down from the roots. 0: as far as the sample grid. Further levels subdivide the
    /// cells, for displacement.
    int levels = 0;

    /// Metres to which each level reaches, finest first. Ranges that would crack are widened,
    /// missing ones double, and the last level has no end. Empty: View::cellPixels decides.
    std::vector<double> ranges{};

    /// Settings whose quadtree has more nodes are refused. Nodes take no memory; this bounds the
    /// work of a view that selects all of them.
    std::uint64_t nodeBudget = std::uint64_t{1} << 24U;

    bool operator==(const LodSettings&) const = default;
};

/// A square of the grid, drawn at one level. It may reach past the map's last row and column.
struct Patch {
    IVec2 corner{0};               ///< In cells of the finest level.
    int level = 0;                 ///< Its cells are 2^level cells of the finest level wide.
    float lowest = 0, highest = 0; ///< Local heights that hold all of it.
};

/// The metres over which a level's odd vertices slide to their lower even neighbours.
struct Morph {
    float start = 0;
    float end = 0;
};

/// What a view draws of a terrain. Keep one from frame to frame, and selecting allocates nothing.
///
/// The distance to a vertex is the larger of `nearest` and its horizontal distance from `eye`.
struct Selection {
    std::vector<Patch> whole{};    ///< `resolution` cells a side, front to back.
    std::vector<Patch> quarters{}; ///< Half as many cells a side, front to back.
    std::vector<Morph> morphs{};   ///< By level.
    DVec2 cellSize{0};             ///< Metres, at the finest level and after scaling.
    DVec2 eye{0};                  ///< Metres from the top-left sample, along columns and rows.
    double nearest = 0;            ///< Metres from the eye to the box of the nearest finest node.
    std::uint64_t triangles = 0;
};

} // namespace talus
