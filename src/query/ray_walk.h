#pragma once

#include "heights/height_reader.h"
#include "query/surface_point.h"

namespace talus {

/// Follows a ray through a height map's tree, front to back.
///
/// Each tile is a board of 8 x 8 blocks, and each finest block a board of 8 x 8 cells. One step
/// tests the ray against a whole board in floats, with room for their rounding. Only cells that
/// pass get the exact test.
class RayWalk {
public:
    /// Starts over, with the world's origin + t * direction for t from `from` to `to`. False if
    /// that passes the map by.
    bool aim(const TerrainState& terrain, const DVec3& origin, const DVec3& direction, double from,
             double to);

    /// Whether a few points show that the ray passes from above the ground to below it. False
    /// means only that the walk must tell. Not for a streamed map.
    bool surelyHits() const;

    /// Walks to the end, and guesses which memory it will need.
    /// On a streamed map that may be where the fetcher misses a tile.
    void finish(Fetcher& fetcher);

    /// The same for a map that is not streamed, in steps, between which a batch works on other
    /// rays. Each tests one board and asks for the memory of the next, and returns false when the
    /// walk has ended.
    void beginSteps();
    bool step();

    const std::optional<SurfacePoint>& hit() const { return hit_; }
    /// The t of the hit, as in `aim`, or at most that at which it came to a missed tile.
    double distance() const { return skipped_ + reach_; }

private:
    /// A tile of the tree, and its blocks that are still to be visited.
    struct Board {
        TileRef tile;
        std::uint64_t blocks; ///< By rank.
        IVec2 position;       ///< Among the tiles of its level.
    };

    void finishStreamed(Fetcher& fetcher);
    bool testBoard();
    bool pickNextBoard(Board* board, int level);
    IVec2 takeNearest(std::uint64_t& squares) const;
    Interval timesInSlab() const;
    void prepareCrossing();
    bool testCells(std::uint64_t cells);
    bool testCell(IVec2 cell);
    void prefetchBoard() const;
    void prefetchLikelyCells() const;
    IVec2 cellAt(const DVec2& place) const;
    std::pair<double, double> depthAt(double time) const;
    double exactDepthAt(double time) const;

    const TerrainState* terrain_;
    const HeightTree* heights_;
    Fetcher* fetcher_; ///< Null unless the map is streamed.

    // The part of the ray that is within the map's box, in the grid, for t from 0.
    DVec2 start_;
    DVec2 way_;
    DVec2 inverse_; ///< Of way_.
    double startHeight_;
    double climb_;
    double reach_;     ///< The greatest t that matters. That of the hit, once there is one.
    double skipped_;   ///< What came before the box.
    double tolerance_; ///< Local metres by which the exact test may find it off the surface.
    Vec2 floatWay_;
    Vec2 floatInverse_;
    float drift_; ///< Cells by which floats can misplace a point of it.

    std::array<Board, mostTreeLevels> boards_; ///< By level / 3.

    // The board that is tested next: a tile's blocks or, at level -3, the cells of one of them.
    int level_;
    TileRef tile_;
    IVec2 position_;
    Slab slab_; ///< As its parent has it.
    Crossing crossing_;
    float enter_; ///< When the ray comes into that slab.

    std::optional<SurfacePoint> hit_;
};

} // namespace talus
