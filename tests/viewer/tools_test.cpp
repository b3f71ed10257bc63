#include "support/foliage.h"
#include "support/meshes.h"
#include "viewer/commands/adding.h"
#include "viewer/editor_test.h"

namespace talus::test {
namespace {

using ::testing::HasSubstr;
using Tools = EditorTest;

TEST_F(Tools, AStrokeFollowsThePointerAndIsOneStepOfUndo) {
    const Terrain flat = terrain();
    editor.tools.brush.radius = 8;
    drag(ToolKind::Raise, {{-30, 10}, {0, 10}, {30, 10}});
    EXPECT_GT(heightOf(-15, 10), 0.3);
    EXPECT_GT(heightOf(20, 10), 0.3);
    EXPECT_EQ(heightOf(0, -10), 0);
    EXPECT_TRUE(editor.document().isModified());

    const Terrain raised = terrain();
    editor.undo();
    EXPECT_EQ(terrain(), flat);
    EXPECT_FALSE(editor.document().isModified());
    editor.redo();
    EXPECT_EQ(terrain(), raised);

    inverted = true;
    drag(ToolKind::Raise, {{0, -30}});
    EXPECT_LT(heightOf(0, -30), 0);
    EXPECT_FALSE(editor.document().canRedo());
}

TEST_F(Tools, EveryBrushChangesTheTerrain) {
    const Field rough({129, 129}, [](int x, int y) { return hills(x, y) + 2 * noise(x, y); });
    editor.changeTerrain(
        0, [&](Terrain& changed) { return changed.setHeightMap(rough.terrain().heightMap()); });
    addFoliage(editor, listedFoliage(0.1f));
    editor.chosen().layer = 1;
    editor.tools.brush.radius = 20;
    editor.tools.foliageDensity = 0.5f;
    for (const ToolInfo& tool : allTools()) {
        if (usesBrush(tool.kind)) {
            const Terrain before = terrain();
            drag(tool.kind, {{-5, 0}, {5, 3}});
            EXPECT_NE(terrain(), before) << tool.name << ": " << lastNotice();
        }
    }
}

TEST_F(Tools, AHoleCanBeAimedAtToCloseIt) {
    drag(ToolKind::CutHoles, {{0, 0}});
    EXPECT_TRUE(terrain().isHole({64, 64}));
    drag(ToolKind::CloseHoles, {{0, 0}});
    EXPECT_FALSE(terrain().isHole({64, 64}));
}

TEST_F(Tools, TheOutlineLiesOnTheGroundAroundThePointer) {
    const Field slope({129, 129},
                      [](int x, int y) { return 0.25 * (x - 64) + std::abs(y - 64) * 0.5; });
    editor.changeTerrain(
        0, [&](Terrain& changed) { return changed.setHeightMap(slope.terrain().heightMap()); });
    editor.tools.kind = ToolKind::Smooth;
    editor.tools.brush.radius = 12;
    const Guides guides = editor.workspace().hand.guides(editor.bench(), pointingAt({0, 0}, false));
    ASSERT_GT(guides.rim.size(), 30U);
    for (const DVec3& point : guides.rim) {
        EXPECT_NEAR(std::hypot(point.x, point.z), 12, 0.1);
        EXPECT_NEAR(point.y, slope.heightAt(point.x, point.z), 1e-9);
    }
}

TEST_F(Tools, AModifierIsPlacedDraggedAndDeleted) {
    editor.tools.brush.radius = 10;
    drag(ToolKind::AddModifier, {{-20, 0}});
    EXPECT_NEAR(heightOf(-20, 0), 4, 1e-3);
    // Its marker is on its top, 4 m nearer to the eye.
    drag(ToolKind::Move, {{-20 / 0.96, 0}, {0, 5}, {-20 / 0.96 + 45, 10}});
    EXPECT_EQ(heightOf(-20, 0), 0);
    EXPECT_NEAR(heightOf(25, 10), 4, 1e-3);
    editor.removeChosenObject();
    EXPECT_TRUE(terrain().modifiers().empty());
}

TEST_F(Tools, ARoadGrowsClickByClickAndItsPointsMove) {
    for (const DVec2 place : {DVec2(-40, 0), DVec2(0, 20), DVec2(40, 0)}) {
        drag(ToolKind::AddRoad, {place});
    }
    drag(ToolKind::AddRoad, {{0, 20}, {5, -25}});
    ASSERT_EQ(terrain().roads().size(), 1U);
    const Road road = terrain().road(terrain().roads()[0]).value();
    ASSERT_EQ(road.points.size(), 3U);
    EXPECT_THAT(road.points[0].position, IsNear(DVec3(-40, 0, 0), 0.1));
    EXPECT_THAT(road.points[1].position, IsNear(DVec3(5, 0, -25), 0.1));
    EXPECT_THAT(road.points[2].position, IsNear(DVec3(40, 0, 0), 0.1));

    for (int step = 0; step < 3; ++step) {
        editor.undo();
    }
    EXPECT_TRUE(terrain().roads().empty());
    EXPECT_FALSE(editor.chosen().object);
}

TEST_F(Tools, ResizingKeepsModifiersAndRoadsOnTheirGround) {
    editor.tools.brush.radius = 10;
    drag(ToolKind::AddModifier, {{-20, 30}});
    drag(ToolKind::AddRoad, {{10, -40}});
    drag(ToolKind::AddRoad, {{50, -40}});
    resize(editor, {.samples = {257, 65}, .extent = {384, 384}, .heights = {100, 100}});
    settle();
    EXPECT_EQ(terrain().heightMap().samples(), IVec2(257, 65));
    EXPECT_NEAR(heightOf(-60, 90), 104, 1e-3);
    EXPECT_NEAR(heightOf(-60, 130), 100, 1e-3);
    EXPECT_THAT(terrain().road(terrain().roads().at(0))->points[1].position,
                IsNear(DVec3(150, 100, -120), 0.3));
}

TEST_F(Tools, AMeshStandsWhereItIsPlacedAndDragged) {
    drag(ToolKind::AddMesh, {{10, 10}});
    EXPECT_THAT(lastNotice(), HasSubstr("choose a model"));
    editor.tools.model = unwrap(MeshTerrain::create(unwrap(TriangleMesh::create(cube()))));
    drag(ToolKind::AddMesh, {{10, 10}});
    drag(ToolKind::Move, {{10, 10}, {-20, 15}});
    const Box box = editor.scene().meshTerrains.at(0).bounds();
    EXPECT_THAT(DVec3((box.low.x + box.high.x) / 2, box.low.y, (box.low.z + box.high.z) / 2),
                IsNear(DVec3(-20, 0, 15), 0.1));
    editor.removeChosenObject();
    EXPECT_EQ(editor.scene().order, std::vector{TerrainKind::HeightMap});
}

TEST_F(Tools, SingleInstancesArePlacedAndFelled) {
    drag(ToolKind::PlaceOne, {{7, 9}});
    EXPECT_THAT(lastNotice(), HasSubstr("no foliage"));
    addFoliage(editor, listedFoliage(0));
    drag(ToolKind::PlaceOne, {{7, 9}});
    drag(ToolKind::PlaceOne, {{10, 9}});
    drag(ToolKind::RemoveOne, {{9, 9}});
    const Instances left = instancesOf(terrain(), terrain().foliageId(0));
    ASSERT_EQ(left.size(), 1U);
    EXPECT_THAT(left[0].position, IsNear(DVec3(7, 0, 9), 0.1));
}

TEST(Documents, ForgetTheirOldestStepsPastTheirBudget) {
    OpenInput opened = Document().opened();
    addTerrain(opened.scene, flatField({65, 65}).terrain());
    Document document(opened, 200'000);
    for (int step = 0; step < 50; ++step) {
        document.changeTerrain(
            0, [](Terrain& terrain) { return dab(terrain, {}, tool::Raise{}, DVec3(0)); });
        document.endStep();
    }
    int steps = 0;
    for (; document.canUndo(); ++steps) {
        document.undo();
    }
    // A step keeps at least 65 x 65 floats.
    EXPECT_GE(steps, 2);
    EXPECT_LE(steps, 200'000 / (4 * 65 * 65));
}

} // namespace
} // namespace talus::test
