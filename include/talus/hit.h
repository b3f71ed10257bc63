#pragma once

// What queries take and give. All of it is in the world, in the host's space.

#include <talus/packing_check.h>
#include <talus/vectors.h>

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <limits>

namespace talus {

enum class QueryStatus {
    Hit,
    Miss,      ///< There is no ground there: it is outside, a hole, or out of reach.
    NotLoaded, ///< The answer lies in a tile that is not in memory.
};

/// What a query does about a tile of a streamed map that is not in memory.
enum class Loading {
    Never, ///< It answers NotLoaded.
    Wait,  ///< It loads the tile on the calling thread, and answers NotLoaded only if that fails.
};

enum class TerrainKind { HeightMap, Mesh };

/// One of the terrains of a TerrainSet: the list that holds it, and its place there.
struct TerrainIndex {
    TerrainKind kind = TerrainKind::HeightMap;
    std::size_t index = 0;

    bool operator==(const TerrainIndex&) const = default;
};

/// One triangle of one terrain.
struct FaceId {
    TerrainIndex terrain{};

    /// On a height map, the cell's column and row. On a mesh, (0, 0).
    IVec2 cell{0};

    /// On a mesh, the index of the face. On a height map, 0 for the cell's triangle that has the
    /// sample (c + 1, r), and 1 for the other.
    std::uint32_t index = 0;

    /// Its texture slot. A height map has one, and Terrain::dominantLayerOf tells its layer.
    std::uint32_t slot = 0;

    bool operator==(const FaceId&) const = default;
};

struct Height {
    QueryStatus status = QueryStatus::Miss;
    double value = 0; ///< The ground's coordinate along the up axis.

    explicit operator bool() const { return status == QueryStatus::Hit; }
};

struct Ground {
    QueryStatus status = QueryStatus::Miss;
    DVec3 position{0};
    DVec3 normal{0};       ///< Of the triangle's front face.
    DVec3 smoothNormal{0}; ///< The one that shading starts from.
    double slope = 0;      ///< Of the triangle, in degrees from level: 0 to 90.
    FaceId face{};

    explicit operator bool() const { return status == QueryStatus::Hit; }
};

/// Coordinates along the up axis.
struct HeightSpan {
    QueryStatus status = QueryStatus::Miss;
    double lowest = 0;
    double highest = 0;

    explicit operator bool() const { return status == QueryStatus::Hit; }
};

/// The layer with the most weight at a place.
struct DominantLayer {
    QueryStatus status = QueryStatus::Miss; ///< Also Miss if the terrain has no layers.
    std::size_t index = 0;                  ///< For Terrain::layer and Terrain::layerId.

    explicit operator bool() const { return status == QueryStatus::Hit; }
};

struct Ray {
    DVec3 origin{0};
    DVec3 direction{0};                                           ///< Of any length but zero.
    double maxDistance = std::numeric_limits<double>::infinity(); ///< Metres.

    static Ray between(const DVec3& from, const DVec3& to) {
        const DVec3 way = to - from;
        return {from, way, std::sqrt(way.x * way.x + way.y * way.y + way.z * way.z)};
    }
};

struct Hit {
    QueryStatus status = QueryStatus::Miss;
    double distance = 0; ///< Metres along the ray. With NotLoaded, it is clear up to there.
    DVec3 position{0};   ///< On the surface.

    /// For a ray, that of the triangle's front face, whichever side was hit. For a sphere, from
    /// `position` towards its centre.
    DVec3 normal{0};
    FaceId face{};

    explicit operator bool() const { return status == QueryStatus::Hit; }
};

} // namespace talus
