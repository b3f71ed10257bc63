#pragma once

#include <talus/layer.h>
#include <talus/packing_check.h>
#include <talus/space.h>
#include <talus/triangle_mesh.h>

namespace talus {

/// Where a face's texture coordinates come from, before the layer's tiling is applied.
enum class Projection {
    Planar, ///< Along Tiling::axis.
    Cube,   ///< Along the axis opposite to the largest part of the face's normal; ties: Y, X, Z.
    Uv,     ///< The mesh's own.
};

/// What one texture slot of a mesh is drawn with.
struct MeshLayer {
    Material material{}; ///< Its heights and displacement are not used.
    /// Triplanar applies only to Projection::Planar. `repeats` is not used. Assigning a whole
    /// Tiling brings its defaults, with triplanar and distanceTiling on.
    Tiling tiling{.triplanar = false, .distanceTiling = false};
    Projection projection = Projection::Planar;
    bool twoSided = false; ///< Otherwise back faces are not drawn.
    /// From 0 to 1. Where the colour map's alpha is below it, nothing is drawn, as between leaves.
    /// Queries still meet the whole face.
    float alphaCutoff = 0;
    std::uint64_t userValue = 0; ///< The host's own.

    bool operator==(const MeshLayer&) const = default;
};

struct MeshTerrainDesc {
    Space space = Space::RightHandedYUp;
    Transform transform{};
    std::vector<MeshLayer> layers{}; ///< By slot. Slots past the end are white.
};

struct MeshTerrainState;

/// A triangle mesh placed in the world, with a layer for each of its slots. Any number of them may
/// share a mesh, which is then stored and uploaded once.
///
/// It is a value, under the same rules as Terrain.
class MeshTerrain {
public:
    /// The first terrain of a mesh also builds the bounding hierarchy that all of them share.
    TALUS_API static Result<MeshTerrain> create(const TriangleMesh& mesh,
                                                const MeshTerrainDesc& desc = {});

    /// As for Terrain.
    bool operator==(const MeshTerrain&) const = default;

    /// References last until the terrain is changed or destroyed.
    TALUS_API const TriangleMesh& mesh() const;
    TALUS_API Space space() const;

    TALUS_API const Transform& transform() const;
    TALUS_API Result<> setTransform(const Transform& transform);

    /// Holds the whole mesh, in the world.
    TALUS_API Box bounds() const;

    /// One for each slot. The span lasts until the terrain is changed.
    TALUS_API std::span<const MeshLayer> layers() const;

    /// Projection::Uv needs UVs on all the slot's faces.
    TALUS_API Result<> setLayer(std::size_t slot, const MeshLayer& layer);

private:
    friend struct Internals;
    MeshTerrain() = default;
    std::shared_ptr<const MeshTerrainState> data_;
};

} // namespace talus
