#pragma once

// A height map's surface as plain data, for physics engines, navigation meshes and ray tracers.
//
// For each triangle (a, b, c), cross(b - a, c - a) points out of the ground, in every Space and
// under every transform. So from the front, corners run counter-clockwise in a right-handed space
// and clockwise in a left-handed one.
//
// All of it runs on the calling thread, and any number of threads may read one terrain at once.
// It loads what it needs of a streamed map. A call that is refused leaves the caller's storage as
// it was; after a tile that cannot be loaded, what that holds is of no use.

#include <talus/packing_check.h>
#include <talus/terrain.h>

#include <array>
#include <cstdint>
#include <limits>
#include <span>
#include <vector>

namespace talus {

/// Covers any map. Like all rectangles here, it is clipped to the map.
inline const Rect everyCell{IVec2(0), IVec2((std::numeric_limits<int>::max)())};

/// Holds all cells whose surface may touch `box`, which is in the world and may be infinite. It is
/// empty if the box is, has a NaN, or misses the terrain's bounds.
TALUS_API Rect cellsTouching(const Terrain& terrain, const Box& box);

/// Three indices into positions.
using IndexedTriangle = std::array<std::uint32_t, 3>;

/// @name The triangles of a rectangle
/// @{

struct TrianglesDesc {
    static constexpr int levelLimit = 20; ///< One cell of this level covers the largest map.

    /// In cells of level 0, whatever the level. It grows to whole cells of that level.
    Rect cells = everyCell;

    /// 0 is the surface of the queries. Each level above keeps every second sample of the one
    /// before, and the map's last row and column. A cell with any hole in it is left out whole.
    int level = 0;

    DVec3 origin{0}; ///< The point of the world that positions start from. Choose one nearby.
};

struct TriangleCounts {
    std::size_t positions = 0;
    std::size_t triangles = 0;

    bool operator==(const TriangleCounts&) const = default;
};

/// The room that readTriangles needs: what it would write if there were no holes.
TALUS_API Result<TriangleCounts> roomForTriangles(const Terrain& terrain,
                                                  const TrianglesDesc& desc);

/// Fills the start of both buffers, tells how much, and allocates nothing. Positions are along the
/// host's axes, and are all the rectangle's samples row by row, even those that only holes touch.
/// Rectangles with the same level and origin agree to the bit on the samples that they share.
TALUS_API Result<TriangleCounts> readTriangles(const Terrain& terrain, const TrianglesDesc& desc,
                                               std::span<Vec3> positions,
                                               std::span<IndexedTriangle> triangles);

/// @}
/// @name Collider tiles
/// @{

/// How a map is cut into tiles. Tile (i, j) starts at the cell (i, j) * side.
struct ColliderTiling {
    static constexpr int sideLimit = 8192;

    int side = 64;      ///< In cells. The map's last tiles have fewer where it ends.
    bool layers = true; ///< Whether to work out the cells' layers, which is most of the cost.
};

/// A height field in the one form that all physics engines take. It has axes of its own, with Y up
/// whatever the Space, and its transform never mirrors. Its sample (x, z) lies in the world at
///
///     position + rotation * (scale * (x, heights[z * samples.x + x], z))
///
/// and the diagonal of each cell is (x, z)-(x + 1, z + 1). Neighbours have equal border heights.
struct ColliderTile {
    Rect cells{}; ///< The part of the map that it covers.

    /// Whether x follows the map's rows and z its columns. That is how a left-handed space or a
    /// mirrored terrain comes out as a rotation: unlike a flip, it keeps the diagonal.
    bool transposed = false;

    Transform transform{}; ///< The rotation has length 1, and the scale is positive.

    IVec2 samples{0}; ///< Along x and z; at least 2 each.
    /// All finite: a missing sample has a stand-in, and only holes around it.
    std::vector<float> heights{};
    float lowest = 0; ///< Of `heights`.
    float highest = 0;

    /// 1 for a hole and 0 for ground. The cell (x, z) is at z * (samples.x - 1) + x.
    std::vector<std::uint8_t> holes{};
    std::size_t holeCount = 0;

    /// The dominant layer at each cell's centre, in the order of `holes`. Empty if the terrain has
    /// no layers, or they were not asked for.
    std::vector<LayerId> layers{};
};

/// The tiles that hold any of `cells`: those to build, or to build again after a change.
TALUS_API Result<Rect> colliderTilesOver(const Terrain& terrain, const ColliderTiling& tiling,
                                         const Rect& cells = everyCell);

/// Replaces all of `tile` with the one at `index`, and reuses its memory.
TALUS_API Result<> readColliderTile(const Terrain& terrain, const ColliderTiling& tiling,
                                    IVec2 index, ColliderTile& tile);

/// A tile without its holes, for engines whose height fields cannot leave out single cells.
struct ColliderMesh {
    /// One for each sample. They are already scaled: give them the tile's position and rotation.
    std::vector<Vec3> positions{};
    std::vector<IndexedTriangle> triangles{};
    std::vector<LayerId> layers{}; ///< By triangle. Empty if the tile's are.
};

/// Replaces all of `mesh`, and reuses its memory.
TALUS_API void triangulate(const ColliderTile& tile, ColliderMesh& mesh);

/// @}

} // namespace talus
