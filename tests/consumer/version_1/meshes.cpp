// Triangle meshes, and baking.

#include "host.h"

#include <talus/bake.h>
#include <talus/mesh_terrain.h>
#include <talus/triangle_mesh.h>

namespace host {
namespace {

static_assert(countsUp({Projection::Planar, Projection::Cube, Projection::Uv}));
static_assert(countsUp({BakedUvs::PerCell, BakedUvs::PerTerrain}));
static_assert(countsUp({BakedMap::Normal, BakedMap::Slope, BakedMap::Color}));

Tag studioTag() {
    return {.name = "floor", .author = "a studio", .version = "2", .values = {{"zone", "4"}}};
}

void useMeshTerrains() {
    const Face face{.vertices = {0, 1, 2},
                    .normals = {0, 0, 0},
                    .tangents = {0, 0, 0},
                    .slot = 1,
                    .uvs = std::array{Vec2(0, 0), Vec2(1, 0), Vec2(0, 1)}};
    const TriangleMeshDesc desc{.positions = {{0, 0, 0}, {0, 0, 1}, {1, 0, 0}},
                                .faces = {face},
                                .normalCount = 1,
                                .tangentCount = 1,
                                .slotNames = {"wall", "floor"},
                                .tag = studioTag(),
                                .origin = DVec3(0)};
    const TriangleMesh mesh = take(TriangleMesh::create(desc, Hooks{}));
    REQUIRE(mesh.desc().faces[0] == face && mesh.desc().tag == studioTag());
    REQUIRE(isNear(mesh.normals()[0], {0, 1, 0}) && isNear(mesh.tangents()[0], {0, 0, 1}));

    const MeshLayer layer{.material = {},
                          .tiling = {.triplanar = false},
                          .projection = Projection::Uv,
                          .twoSided = true,
                          .alphaCutoff = 0.5f,
                          .userValue = 3};
    const MeshTerrainDesc placed{.space = Space::RightHandedYUp, .transform = {}, .layers = {{}}};
    MeshTerrain terrain = take(MeshTerrain::create(mesh, placed));
    const MeshTerrain before = terrain;
    take(terrain.setLayer(1, layer));
    take(terrain.setTransform({.position = {0, 5, 0}}));
    REQUIRE(terrain != before && terrain.mesh() == mesh && terrain.layers()[1] == layer);
    REQUIRE(terrain.space() == Space::RightHandedYUp && terrain.transform().position.y == 5);
    REQUIRE(isNear(terrain.bounds().high, {1, 5, 1}) && exportMatrix(terrain)[3].y == 5);
}

void useBaking() {
    const BakeDesc desc{
        .maxError = 0, .chunkCells = 16, .uvs = BakedUvs::PerTerrain, .tag = studioTag()};
    const std::vector<TriangleMesh> chunks = take(bake(ramp(), desc));
    REQUIRE(chunks.size() == 2 && chunks[0].desc().faces.size() == 2 * 16 * 16);

    const BakeMapDesc slopes{
        .map = BakedMap::Slope, .size = IVec2(8), .normalConvention = NormalConvention::OpenGL};
    REQUIRE(isNear(90 * take(bakeMap(ramp(), slopes)).pixel({4, 4}).x, 26.565, 0.01));
}

} // namespace

void useMeshes() {
    useMeshTerrains();
    useBaking();
}

} // namespace host
