// Heights, rays and colliders.

#include "host.h"

#include <talus/collider.h>
#include <talus/hit.h>
#include <talus/query.h>

namespace host {
namespace {

static_assert(countsUp({QueryStatus::Hit, QueryStatus::Miss, QueryStatus::NotLoaded}));
static_assert(countsUp({Loading::Never, Loading::Wait}));
static_assert(countsUp({TerrainKind::HeightMap, TerrainKind::Mesh}));
static_assert(TrianglesDesc::levelLimit >= 20 && ColliderTiling::sideLimit >= 8192);

const DVec3 rampNormal(-0.4472136, 0.8944272, 0);

void useVerticalLines() {
    const Terrain terrain = ramp();
    const Height height = heightAt(terrain, {4, 0, 0});
    REQUIRE(height && height.status == QueryStatus::Hit && height.value == 10);

    const Ground ground = groundAt(TerrainSet(terrain, Loading::Wait), {4.75, 0, 0.25});
    REQUIRE(ground && ground.status == QueryStatus::Hit && ground.position.y == 10.375);
    REQUIRE(isNear(ground.normal, rampNormal) && isNear(ground.smoothNormal, rampNormal));
    const TerrainIndex first{.kind = TerrainKind::HeightMap, .index = 0};
    REQUIRE(ground.face == FaceId{.terrain = first, .cell = {20, 8}, .index = 0, .slot = 0});
    REQUIRE(isNear(ground.slope, 26.565, 0.001));

    const std::array points{DVec3(0), DVec3(99)};
    std::array<Height, 2> heights;
    std::array<Ground, 2> grounds;
    heightAt(terrain, points, heights);
    groundAt(terrain, points, grounds);
    REQUIRE(heights[0].value == 8 && !heights[1] && grounds[0] && !grounds[1]);

    const HeightSpan span = heightsIn(terrain, Box{.low = DVec3(-2), .high = DVec3(2)});
    REQUIRE(span && span.status == QueryStatus::Hit && span.lowest == 7 && span.highest == 9);
}

void useRays() {
    const Terrain terrain = ramp();
    const MeshTerrain roof = take(MeshTerrain::create(triangle(), {.transform = {{0, 20, 0}}}));
    const TerrainSet both({&terrain, 1}, {&roof, 1}, Loading::Never);
    REQUIRE(both.terrains.size() == 1 && both.meshTerrains.size() == 1 &&
            both.loading == Loading::Never);

    const Ray down{.origin = {0.25, 30, 0.25}, .direction = {0, -2, 0}, .maxDistance = 100};
    const Hit hit = raycast(both, down);
    REQUIRE(hit && hit.status == QueryStatus::Hit && isNear(hit.distance, 10));
    REQUIRE(isNear(hit.position, {0.25, 20, 0.25}) && isNear(hit.normal, {0, 1, 0}));
    REQUIRE(hit.face.terrain == TerrainIndex{TerrainKind::Mesh, 0});
    REQUIRE(raycastAny(roof, down) == QueryStatus::Hit);
    REQUIRE(isNear(sphereCast(roof, down, 2).distance, 8));

    const std::array rays{down, Ray::between({0, 30, 0}, {0, 25, 0})};
    std::array<Hit, 2> hits;
    std::array<QueryStatus, 2> statuses{};
    raycast(terrain, rays, hits);
    raycastAny(terrain, rays, statuses);
    REQUIRE(hits[0] && !hits[1] && statuses == std::array{QueryStatus::Hit, QueryStatus::Miss});
}

void useTriangles() {
    const Terrain terrain = ramp();
    const Rect cells = cellsTouching(terrain, {DVec3(0.25, 0, 0.25), DVec3(0.75, 99, 0.75)});
    REQUIRE(cells.corner.x <= 16 && cells.corner.x + cells.size.x >= 17);

    const TrianglesDesc desc{.cells = everyCell, .level = 4, .origin = {0, 1, 0}};
    const TriangleCounts room = take(roomForTriangles(terrain, desc));
    REQUIRE(room == TriangleCounts{.positions = 6, .triangles = 4});
    std::vector<Vec3> positions(room.positions);
    std::vector<IndexedTriangle> triangles(room.triangles);
    REQUIRE(take(readTriangles(terrain, desc, positions, triangles)) == room);
    REQUIRE(positions.back() == Vec3(16, 15, 8));
}

void useColliderTiles() {
    Terrain terrain = grassyRamp();
    take(terrain.cutHoles({{16, 0}, {1, 1}}));
    const ColliderTiling tiling{.side = 16, .layers = true};
    REQUIRE(take(colliderTilesOver(terrain, tiling, everyCell)) == Rect{{0, 0}, {2, 1}});

    ColliderTile tile;
    take(readColliderTile(terrain, tiling, {1, 0}, tile));
    REQUIRE(tile.cells == Rect{{16, 0}, {16, 16}} && tile.samples == IVec2(17) && !tile.transposed);
    REQUIRE(isNear(tile.transform.position, {0, 0, -8}) && tile.heights.at(2) == 9);
    REQUIRE(tile.lowest == 8 && tile.highest == 16 && tile.holes.at(0) == 1 && tile.holeCount == 1);
    REQUIRE(tile.layers.at(1) == terrain.layerId(0));

    ColliderMesh mesh;
    triangulate(tile, mesh);
    REQUIRE(mesh.positions.size() == 17 * 17 && mesh.triangles.size() == 510 &&
            mesh.layers.size() == 510);
}

} // namespace

void useQueries() {
    useVerticalLines();
    useRays();
    useTriangles();
    useColliderTiles();
}

} // namespace host
