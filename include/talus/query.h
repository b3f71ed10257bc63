#pragma once

// Questions to the ground. Each takes a terrain of either kind, or a set of them, and is answered
// from the triangles that are drawn at the finest level. A map's border and a hole's rim count as
// ground.
//
// They allocate nothing unless they load, and run on the calling thread; any number of threads may
// ask at once. An argument that is not finite gives a Miss. A batch gives what single calls would,
// only faster, and needs a place for each answer, which only an assert checks.

#include <talus/hit.h>
#include <talus/mesh_terrain.h>
#include <talus/packing_check.h>
#include <talus/terrain.h>

#include <span>

namespace talus {

/// Terrains of one Space that are asked as one. It refers to them, like a span, so keep no set that
/// was made from a temporary such as Snapshots::latest(). Each costs a query a test of its bounds,
/// so with hundreds, pass those that the host's own index finds.
struct TerrainSet {
    std::span<const Terrain> terrains;
    std::span<const MeshTerrain> meshTerrains;
    Loading loading = Loading::Never; ///< For streamed maps; see streaming.h.

    TerrainSet(const Terrain& terrain, Loading ifAbsent = Loading::Never)
        : terrains(&terrain, 1), loading(ifAbsent) {}
    TerrainSet(const MeshTerrain& terrain) : meshTerrains(&terrain, 1) {}
    TerrainSet(std::span<const Terrain> heightMaps, std::span<const MeshTerrain> meshes = {},
               Loading ifAbsent = Loading::Never)
        : terrains(heightMaps), meshTerrains(meshes), loading(ifAbsent) {}
};

/// @name Vertical lines
/// The topmost surface on the vertical line through a point. The point's own height is not used.
/// @{

TALUS_API Height heightAt(const TerrainSet& set, const DVec3& point);
/// Fastest where points that follow each other lie close together.
TALUS_API void heightAt(const TerrainSet& set, std::span<const DVec3> points,
                        std::span<Height> heights);

TALUS_API Ground groundAt(const TerrainSet& set, const DVec3& point);
TALUS_API void groundAt(const TerrainSet& set, std::span<const DVec3> points,
                        std::span<Ground> grounds);

/// The lowest and highest point of all surfaces above and below `area`, exactly. Its extent along
/// the up axis is not used. An area of no size is a vertical line, and one that is inside out is a
/// Miss. Its sides may lie at infinity.
TALUS_API HeightSpan heightsIn(const TerrainSet& set, const Box& area);

/// @}
/// @name Rays
/// They hit a surface from either side, and none slips between triangles. One that starts on the
/// surface hits it at once, so lift it a little to ask what else it meets.
/// @{

/// The nearest hit.
TALUS_API Hit raycast(const TerrainSet& set, const Ray& ray);
TALUS_API void raycast(const TerrainSet& set, std::span<const Ray> rays, std::span<Hit> hits);

/// The status that raycast would give, but sooner, and it may know of a Hit behind ground that is
/// not loaded. Miss means a clear line of sight.
TALUS_API QueryStatus raycastAny(const TerrainSet& set, const Ray& ray);
TALUS_API void raycastAny(const TerrainSet& set, std::span<const Ray> rays,
                          std::span<QueryStatus> statuses);

/// Moves a sphere's centre along `ray` until the sphere touches a surface. One that touches from
/// the start gives a distance of 0, and the nearest point. A radius of 0 is a ray; below is a Miss.
TALUS_API Hit sphereCast(const TerrainSet& set, const Ray& ray, double radius);

/// @}

} // namespace talus
