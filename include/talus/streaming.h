#pragma once

// Height maps and masks that are larger than memory. Which of their tiles are loaded is no part of
// a terrain's value: the same Terrain, and every copy of it, answers NotLoaded now and Hit later.
//
// Renderers never wait for a tile, and queries only if they are asked to. All else that needs one,
// such as an edit, a collider or a bake, loads it on the spot, and fails if it cannot.

#include <talus/packing_check.h>
#include <talus/terrain.h>

#include <vector>

namespace talus {

/// A place where the ground must be at hand, whether or not a view sees it.
struct Interest {
    DVec3 position{0};
    double radius = 0; ///< Metres, seen from above.

    /// Metres a second. The way ahead is loaded too, for `lead` seconds.
    DVec3 velocity{0};
    double lead = 2;

    /// Each includes those before it.
    enum class Use {
        Shape, ///< Heights, rays and sphere casts.
        Paint, ///< Weights, foliage, and the layers of colliders.
        Edit,  ///< Brushes.
    };
    Use use = Use::Paint;
};

struct StreamStatistics {
    std::size_t bytes = 0;    ///< Of the tiles that are loaded or on their way. Within the budget.
    std::size_t tiles = 0;    ///< Loaded.
    std::size_t queued = 0;   ///< Wanted, and not yet handed out by `next`.
    std::size_t underWay = 0; ///< Handed out, and not yet run.
    std::size_t overBudget = 0; ///< Wanted, but with no room beside those that are more urgent.
    std::size_t failed = 0;
    std::uint64_t loads = 0; ///< In all its life.
};

/// The samples of a height map that one loaded tile lies over.
struct LoadedTile {
    int level = 0;
    Rect samples{};
};

class TileOrder;

/// The reading and decoding of one tile. If its last copy goes before it has run, the tile is asked
/// for again.
class TileRequest {
public:
    /// For any thread, once. An error names the tile's place; see Streamer::failures.
    TALUS_API Result<> run() const;

private:
    friend struct Internals;
    TileRequest() = default;
    std::shared_ptr<TileOrder> data_;
};

/// Keeps the tiles of any number of streamed maps under one budget. It starts no thread: it says
/// what is wanted, by renderers and by interests, and the host's jobs fetch that.
///
/// Edited tiles belong to their terrains. They are never dropped, and do not count here.
///
/// Copies are the same streamer, and any thread may use it.
class Streamer {
public:
    static constexpr std::size_t smallestBudget = std::size_t{2} << 20U;

    /// Only Hooks::memory is used.
    TALUS_API static Result<Streamer> create(std::size_t budgetBytes, const Hooks& hooks = {});

    /// Replaces the interests. Call it whenever they or the terrains have moved.
    TALUS_API Result<> setInterests(std::span<const Terrain> terrains,
                                    std::span<const Interest> interests) const;

    /// The most urgent tile that is wanted and fits the budget. Take no more than will run soon, as
    /// what is urgent changes.
    TALUS_API std::optional<TileRequest> next() const;

    TALUS_API StreamStatistics statistics() const;

    /// Why tiles could not be loaded. None of them is tried again until `forgetFailures`.
    TALUS_API std::vector<Error> failures() const;
    TALUS_API void forgetFailures() const;

private:
    friend struct Internals;
    Streamer() = default;
    struct Shared;
    std::shared_ptr<Shared> data_;
};

/// How much of an area is loaded, from 0 to exactly 1, for a loading screen to wait on. It is an
/// error if a tile there has failed.
TALUS_API Result<float> shareLoaded(std::span<const Terrain> terrains, const Interest& area);

/// Loads an area before it returns, through the terrains' hooks. It is an error if the budget is
/// too small for it. It stays loaded only until the room is needed, unless it is an interest too.
TALUS_API Result<> loadArea(std::span<const Terrain> terrains, const Interest& area);

/// Those that a streamer holds, in no order.
TALUS_API std::vector<LoadedTile> loadedTiles(const HeightMap& map);

/// @name Streaming from the host's own archive or generator
/// @{

/// 65 x 65 samples for a TileSource to fill. Neighbours share their borders.
struct SourceTile {
    static constexpr int side = 65;

    int level = 0;     ///< It has every 2^level-th sample, and the map's last row and column.
    IVec2 position{0}; ///< Among the tiles of its level.
    IVec2 mapSize{0};
    std::span<float> values{}; ///< Row by row: finite local metres, or for a mask 0 to 1.

    /// For heights above level 0, to be set: the most by which the finest ground lies above or
    /// below this tile's triangles. Rays and culling rely on it; too much only slows them.
    float margin = 0;

    /// The column and row of the map that belong at a place in `values`.
    IVec2 sampleAt(IVec2 place) const {
        const auto along = [&](int axis) {
            const int sample = (position[axis] * (side - 1) + place[axis]) << level;
            return sample < mapSize[axis] ? sample : mapSize[axis] - 1;
        };
        return {along(0), along(1)};
    }
};

/// It is copied, and lives as long as the map and its copies. It gives no missing samples or
/// colour; for holes, give a mask to Terrain::setHoles, which reads it at once.
struct TileSource {
    IVec2 size{0}; ///< Samples at level 0.

    /// Called on any threads, and always gives the same for the same tile. A height must be the
    /// same at every level; a mask's coarser levels should be filtered.
    std::function<Result<>(SourceTile& tile)> read{};
};

/// Both read the coarsest tiles before they return.
TALUS_API Result<HeightMap> streamHeights(const TileSource& source, const DVec2& spacing,
                                          const Streamer& streamer);
TALUS_API Result<Mask> streamMask(const TileSource& source, const Streamer& streamer);

/// @}

} // namespace talus
