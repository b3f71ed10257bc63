#include "support/allocations.h"
#include "support/cameras.h"
#include "support/meshes.h"
#include "support/recording_backend.h"

namespace talus::test {
namespace {

using enum ErrorCode;

TEST(TriangleMesh, HasHardEdgesWhereNormalIndicesDiffer) {
    const TriangleMesh mesh = unwrap(TriangleMesh::create(cube()));
    for (std::size_t side = 0; side < 6; ++side) {
        EXPECT_EQ(DVec3(mesh.normals()[side]), cubeSides[side].outwards);
        EXPECT_EQ(DVec3(mesh.tangents()[side]), cubeSides[side].right);
    }
}

TEST(TriangleMesh, SumsUnitNormalsAndPassesOverDegenerateFaces) {
    const std::array<Vec2, 3> collapsed{Vec2(1), Vec2(1), Vec2(1)};
    const TriangleMesh mesh = unwrap(TriangleMesh::create({
        .positions = {{0, 0, 0}, {0, 0, 1}, {100, 0, 0}, {0, 1, 0}},
        .faces = {{.vertices = {0, 1, 2}, .uvs = collapsed}, // Large, and facing +Y.
                  {.vertices = {0, 3, 1}, .normals = {0, 1, 1}},
                  {.vertices = {0, 1, 1}, .normals = {0, 1, 2}}},
        .normalCount = 3,
        .tangentCount = 1,
    }));
    EXPECT_THAT(mesh.normals()[0], IsNear(glm::normalize(Vec3(1, 1, 0)), 1e-6));
    EXPECT_EQ(mesh.normals()[1], Vec3(1, 0, 0));
    EXPECT_EQ(mesh.normals()[2], Vec3(0, 1, 0));
    EXPECT_EQ(mesh.tangents()[0], Vec3(1, 0, 0));
}

TEST(TriangleMesh, RefusesBadInputByName) {
    const auto spoiled = [](const auto& spoil) {
        TriangleMeshDesc desc = cube();
        spoil(desc);
        return TriangleMesh::create(desc);
    };
    EXPECT_THAT(spoiled([](auto& it) { it.faces[3].vertices[1] = 8; }),
                FailsWith(InvalidArgument, "face 3 names vertex 8"));
    EXPECT_THAT(spoiled([](auto& it) { it.normalCount = 5; }),
                FailsWith(InvalidArgument, "normal 5"));
    EXPECT_THAT(spoiled([](auto& it) { it.tangentCount = 0; }),
                FailsWith(InvalidArgument, "tangent 0"));
    EXPECT_THAT(spoiled([](auto& it) { it.slotNames.pop_back(); }),
                FailsWith(InvalidArgument, "slot 5"));
    EXPECT_THAT(spoiled([](auto& it) { it.positions[2].y = NAN; }),
                FailsWith(InvalidArgument, "vertex 2"));
    EXPECT_THAT(spoiled([](auto& it) { (*it.faces[0].uvs)[0].x = NAN; }),
                FailsWith(InvalidArgument, "UV"));
    EXPECT_THAT(spoiled([](auto& it) { it.faces.clear(); }),
                FailsWith(InvalidArgument, "one face"));
    EXPECT_THAT(spoiled([](auto& it) { it.normalCount = UINT32_MAX; }),
                FailsWith(LimitExceeded, "at most"));
}

TEST(MeshTerrain, ChangesNoOtherAndRefusesWhatCannotWork) {
    MeshTerrain terrain = unwrap(MeshTerrain::create(meshOf(flatField({3, 5}))));
    const MeshTerrain copy = terrain;
    ASSERT_OK(terrain.setLayer(0, {.twoSided = true}));
    ASSERT_OK(terrain.setTransform({{10, 0, 0}, turned(90, {0, 1, 0}), {-3, 1, 1}}));
    EXPECT_THAT(terrain.setLayer(0, {.projection = Projection::Uv}),
                FailsWith(InvalidArgument, "needs UVs"));
    EXPECT_THAT(terrain.setLayer(1, {}), FailsWith(InvalidArgument, "no slot 1"));
    EXPECT_THAT(terrain.setTransform({.scale = DVec3(0)}), FailsWith(InvalidArgument, "scale"));
    EXPECT_TRUE(terrain.layers()[0].twoSided);
    EXPECT_THAT(terrain.bounds().low, IsNear(DVec3(8, 0, -3), 1e-12));
    EXPECT_EQ(copy.layers()[0], MeshLayer());
    EXPECT_EQ(copy.bounds().high, DVec3(1, 0, 2));
}

class PlanningMeshes : public ::testing::Test {
protected:
    const ViewStatistics& upload(const Camera& camera, std::size_t budget = unlimited) {
        backend.writes.clear();
        const View view{camera};
        unwrap(planner.upload(
            {.meshTerrains = terrains, .views = {&view, 1}, .uploadBudget = budget}));
        return planner.statistics().views[0];
    }

    RecordingBackend backend;
    Planner planner{backend, {}, {}};
    std::vector<MeshTerrain> terrains;
};

TEST_F(PlanningMeshes, SendsAThousandTerrainsMeshOnceAndDrawsItTwice) {
    const TriangleMesh mesh = unwrap(TriangleMesh::create(cube()));
    forEachPlace({40, 25}, [&](IVec2 at) {
        const Transform transform{.position = {3 * at.x - 60, 0, 3 * at.y - 36},
                                  .scale = {at.x % 2 * 2 - 1, 1, 1}};
        const MeshLayer layer{.material = {.color = evenImage(at.y % 2)}};
        terrains.push_back(
            unwrap(MeshTerrain::create(mesh, {.transform = transform, .layers = {layer}})));
    });
    const Camera all = lookDown(70, 100);
    EXPECT_EQ(upload(all).drawCalls, 2);
    EXPECT_EQ(backend.writesTo("colour maps").size(), 2 * 2); // Two slices of two mip levels.

    const std::size_t allocations = allocationCount();
    const std::uint64_t triangles = upload(all).triangles;
    EXPECT_EQ(allocationCount(), allocations);
    EXPECT_EQ(triangles, 12000);
    EXPECT_EQ(planner.statistics().uploadedBytes, 16 * 1000 + drawUniformBytes);

    ASSERT_OK(terrains[7].setLayer(2, {.projection = Projection::Cube}));
    EXPECT_EQ(upload(lookDown(2.5f, 100)).triangles, 9 * 12);
    EXPECT_EQ(backend.bufferBytesWritten[BufferKind::Vertices], 24 * 32);
    EXPECT_EQ(backend.bufferBytesWritten[BufferKind::Indices], 36 * 4);
}

TEST_F(PlanningMeshes, CullsALargeMeshsFarPartsAndKeepsToTheBudget) {
    terrains.push_back(unwrap(MeshTerrain::create(meshOf(flatField({513, 257})))));
    EXPECT_LE(upload(lookDown(10, 100)).triangles, 4 * 8192);
    int frames = 0;
    for (; upload(lookDown(300, 100), 1 << 20).triangles < 2 * 512 * 256; ++frames) {
        ASSERT_GT(planner.statistics().pendingUploads, 0);
        ASSERT_LT(planner.statistics().uploadedBytes, (1 << 20) + 2048);
    }
    EXPECT_GT(frames, 3);
    EXPECT_EQ(planner.statistics().pendingUploads, 0);
}

TEST(TriangleMesh, NamesAMistakeInItsOriginOrItsSlots) {
    TriangleMeshDesc desc = cube();
    desc.origin.y = NAN;
    EXPECT_THAT(TriangleMesh::create(desc),
                FailsWith(ErrorCode::InvalidArgument, "origin must be finite"));
    desc = cube();
    desc.slotNames.resize(65536);
    EXPECT_THAT(TriangleMesh::create(desc),
                FailsWith(ErrorCode::LimitExceeded, "at most 65535 slots"));
}

} // namespace
} // namespace talus::test
