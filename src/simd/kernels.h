#pragma once

// The inner loops that have vector code. Each is written twice, in portable.cpp and highway.cpp.

#include "base/prefetch.h"
#include "heights/grid_placement.h"

#include <talus/hit.h>

namespace talus {

/// A piece of a ray over a board of 8 x 8 squares, which are a tile's blocks or a block's cells.
/// It is start + t * way for t from 0 to `end`, with x and z in squares from the board's corner.
struct Crossing {
    /// Squares by which a ray may pass one by and still count, to make up for rounding.
    static constexpr float slack = 1.0f / 16384;

    Vec3 start;
    Vec3 way;
    Vec2 inverse; ///< Of way.x and way.z. Finite.
    float end;
    float margin; ///< The same as `slack`, for heights.
    int firstRow;
    int lastRow;
    /// A square's number, 8 * row + column, XOR this gives its rank along the ray.
    unsigned mirror;

    /// A row's bits, by column, each moved to its square's rank.
    std::uint64_t ranked(unsigned columns, int row) const;
};

/// A tile without holes, and where it lies.
struct SolidTile {
    TileRef tile;
    const Encoding& encoding;
    DVec2 corner; ///< In the grid.
    DVec2 end;    ///< Of the tile or of the map.
};

struct Kernels {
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

extern const Kernels portableKernels;

/// The fastest that this build has for this processor, if the host allows vector code.
const Kernels& chooseKernels(const Hooks& hooks);

inline constexpr std::array<std::uint8_t, 512> plainAndReversedBytes = [] {
    std::array<std::uint8_t, 512> table{};
    for (unsigned byte = 0; byte < 256; ++byte) {
        table[byte] = static_cast<std::uint8_t>(byte);
        for (unsigned bit = 0; bit < 8; ++bit)
            table[256 + byte] |= static_cast<std::uint8_t>((byte >> bit & 1U) << (7 - bit));
    }
    return table;
}();

inline std::uint64_t Crossing::ranked(unsigned columns, int row) const {
    return std::uint64_t{plainAndReversedBytes[(mirror & 1U) << 8U | columns]}
           << ((8 * static_cast<unsigned>(row) ^ mirror) & 56U);
}

} // namespace talus
