#pragma once

// What the viewer keeps in memory of streamed maps, and what it shows of that.

#include <talus/streaming.h>

namespace talus::examples {

/// The ground that the camera may bump into: a tile's width around the eye, and the way ahead.
Interest interestAround(const Terrain& terrain, const DVec3& eye, const DVec3& velocity);

/// A height map in squares, row by row.
struct ResidencyMap {
    static constexpr int nothingLoaded = -1;

    IVec2 size{0};
    std::vector<int> levels{};          ///< Of the finest loaded tile that reaches into each.
    std::vector<std::size_t> byLevel{}; ///< How many tiles there are. Empty: none at all.

    int levelAt(IVec2 square) const { return levels[square.y * size.x + square.x]; }
};

/// `longerSide` is in squares.
ResidencyMap mapResidency(const HeightMap& map, int longerSide);

} // namespace talus::examples
