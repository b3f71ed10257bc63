#pragma once

// The queries' inner loops. Each is written twice, in query_portable.cpp and query_highway.cpp.

#include "base/prefetch.h"
#include "heights/grid_placement.h"

#include <talus/hit.h>

namespace talus {

/// A piece of a ray over a board of 8 x 8 squares, which are a tile's blocks or a block's cells.
/// It is start + t * way for t from `begin` to `end`, with x and z in squares from the board's
/// corner.
struct Crossing {
    Vec3 start;
    Vec3 way;
    Vec2 inverse; ///< Of way.x and way.z. Finite.
    float begin;
    float end;
    float slack;  ///< Squares by which rounding may have moved the ray aside.
    float margin; ///< Metres by which it may have moved heights.
    int firstRow;
    int lastRow;
    /// A square's number, 8 * row + column, XOR this gives its rank along the ray.
    unsigned mirror;
};

/// A tile without holes, and where it lies.
struct SolidTile {
    TileRef tile;
    const Encoding& encoding;
    DVec2 corner; ///< In the grid.
    DVec2 end;    ///< Of the tile or of the map.
};

struct QueryKernels {
    /// These two set a bit, by rank, for each square where the ray may meet the ground. They may
    /// set too many, and the exact test follows, so their rounding changes no answer.
    std::uint64_t (*crossBlocks)(const Crossing& ray, const TileBounds& tile);
    std::uint64_t (*crossCells)(const Crossing& ray, TileRef tile, IVec2 block,
                                const Encoding& encoding);

    /// Gives the heights of an upright map for some of the first points, as long as those lie
    /// within the tile, and returns their number. It may overwrite the rest.
    std::size_t (*heightsInTile)(const GridPlacement& grid, const SolidTile& tile,
                                 std::span<const DVec3> points, std::span<Height> heights);
};

extern const QueryKernels portableQueryKernels;

/// The fastest that this build has for this processor, if the host allows vector code.
const QueryKernels& chooseQueryKernels(const Hooks& hooks);

} // namespace talus
