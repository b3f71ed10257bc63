#pragma once

#include "base/maths.h"

namespace talus {

inline constexpr int tileShift = 6;
inline constexpr int tileCells = 1 << tileShift;

/// Neighbours share their border samples, so any cell lies within one tile.
inline constexpr int tileSide = tileCells + 1;
inline constexpr std::size_t tileSamples = std::size_t{tileSide} * tileSide;

inline IVec2 shiftUp(IVec2 value, int shift) {
    return (value + ((1 << shift) - 1)) >> shift;
}

inline Rect samplesOfTile(IVec2 tile) {
    return {tile * tileCells, IVec2(tileSide)};
}

/// The shape of a pyramid. Each level keeps every second sample of the one before, and its last
/// row and column. The coarsest is a single tile.
struct Levels {
    IVec2 size{1}; ///< Samples at level 0.

    IVec2 sizeAt(int level) const { return shiftUp(size - 1, level) + 1; }
    IVec2 tilesAt(int level) const { return glm::max(shiftUp(size - 1, level + tileShift), 1); }

    /// The sample of level 0 that lies under one of `level`. Those outside are clamped.
    int finePosition(int axis, int index, int level) const {
        return std::min(std::max(index, 0) << level, size[axis] - 1);
    }

    /// The tiles of a level that have one of `samples`, which lie within it.
    Rect tilesHolding(const Rect& samples, int level = 0) const {
        if (isEmpty(samples))
            return {};
        return spanning(glm::max(samples.corner - 1, 0) >> tileShift,
                        glm::min(lastOf(samples) >> tileShift, tilesAt(level) - 1));
    }

    /// How many of a tile's columns and rows lie within its level.
    IVec2 usedOfTile(int level, IVec2 tile) const {
        return glm::min(sizeAt(level) - tile * tileCells, tileSide);
    }

    /// The samples of level 0 that a tile lies over.
    Rect samplesUnder(int level, IVec2 tile) const {
        return spanning(tile << (level + tileShift),
                        glm::min((tile + 1) << (level + tileShift), size - 1));
    }

    /// The fewest tiles of a level that have all of `rect`, once that is clamped to the level.
    Rect tilesCovering(int level, const Rect& rect) const {
        const IVec2 lastTile = tilesAt(level) - 1;
        const IVec2 first = glm::clamp(rect.corner >> tileShift, IVec2(0), lastTile);
        return spanning(first, glm::clamp((lastOf(rect) - 1) >> tileShift, first, lastTile));
    }

    int count() const {
        int level = 0;
        while (tilesAt(level) != IVec2(1))
            ++level;
        return level + 1;
    }

    bool operator==(const Levels&) const = default;
};

} // namespace talus
