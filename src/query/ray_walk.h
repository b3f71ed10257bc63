#pragma once

#include "query/surface_point.h"

namespace talus {

/// Follows a ray through a height map's tree, front to back.
///
/// Each tile is a board of 8 x 8 blocks, and each finest block a board of 8 x 8 cells. One step
/// tests the ray against a whole board in floats, with room for their rounding. Only cells that
/// pass get the exact test. On a large map the time goes to waiting for memory, so there are two
/// ways to drive a walk: `finish` guesses ahead, and `step` lets a batch work on other rays.
class RayWalk {
public:
    explicit RayWalk(const TerrainState& terrain)
        : terrain_(&terrain), heights_(&terrain.map().heights) {}

    /// Starts over, with the world's origin + t * direction for t from `from` to `to`. False if
    /// that passes the map by.
    bool aim(const DVec3& origin, const DVec3& direction, double from, double to);

    /// Whether a few points show that the ray passes from above the ground to below it. False
    /// means only that the walk must tell.
    bool surelyHits() const;

    /// Tests one board, and asks for the memory of the next. False when the walk has ended.
    bool step();
    void finish();

    const std::optional<SurfacePoint>& hit() const { return hit_; }
    /// The hit's t, as in `aim`.
    double distance() const { return enter_ + reach_ * length_; }

private:
    /// A tile of the tree, and its blocks that are still to be visited.
    struct Board {
        TileRef tile;
        std::uint64_t blocks; ///< By rank.
        IVec2 position;       ///< Among the tiles of its level.
    };

    /// The root of the largest map is of level 15.
    static constexpr std::size_t deepest = 6;

    bool testBoard();
    bool pickNextBoard();
    IVec2 takeNearest(std::uint64_t& squares) const;
    void prepareCrossing();
    std::pair<double, double> timesOver(const DVec2& corner, double cells) const;
    bool testCells(std::uint64_t cells);
    bool testCell(IVec2 cell);
    void prefetchBoard() const;
    void prefetchLikelyCells() const;
    double depthUnderSlab(const DVec3& point) const;

    const TerrainState* terrain_;
    const HeightTree* heights_;

    // The part of the ray that is within the map's box: start_ + t * way_ in the grid, t in 0..1.
    DVec3 start_;
    DVec3 way_;
    DVec2 inverse_;          ///< Of way_.x and way_.z.
    double inverseDiagonal_; ///< Of way_.x - way_.z.
    double reach_;           ///< The greatest t that matters. That of the hit, once there is one.
    double enter_;
    double length_;

    std::array<Board, deepest> boards_; ///< By level / 3.

    // The board that is tested next: a tile's blocks or, at level -3, the cells of one of them.
    int level_;
    TileRef tile_;
    IVec2 position_;
    Crossing crossing_;

    std::optional<SurfacePoint> hit_;
};

} // namespace talus
