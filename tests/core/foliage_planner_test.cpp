#include "support/allocations.h"
#include "support/cameras.h"
#include "support/foliage.h"
#include "support/meshes.h"
#include "support/recording_backend.h"
#include "support/streamed.h"

#include <talus/brush.h>
#include <talus/history.h>

#include <numbers>

namespace talus::test {
namespace {

class FoliagePlanning : public ::testing::Test {
protected:
    void plant(float density, float distance) {
        const FoliageMesh card = unwrap(foliageCards(evenImage(Vec4(200))));
        id = unwrap(
            terrain.addFoliage({.density = density, .meshes = {card}, .drawDistance = distance}));
    }

    Result<> tryUpload() {
        backend.writes.clear();
        frame.terrains = {&terrain, 1};
        frame.views = views;
        return planner.upload(frame);
    }
    const FrameStatistics& upload() {
        unwrap(tryUpload());
        return planner.statistics();
    }

    /// Gives the count of instances that were generated on the way.
    std::size_t settle() {
        std::size_t generated = 0;
        for (int frames = 0; frames < 1000; ++frames) {
            const int reads = source.reads;
            generated += upload().generatedFoliage;
            EXPECT_EQ(source.reads, reads) << "an upload waited for a tile";
            if (planner.statistics().pendingUploads == 0)
                return generated;
            serve(streamer);
        }
        ADD_FAILURE() << "it never settles";
        return generated;
    }

    static double disc(double radius) { return std::numbers::pi * radius * radius; }

    FieldSource source{flatField({1025, 1025})};
    Streamer streamer = unwrap(Streamer::create(2 * mebibyte));
    RecordingBackend backend;
    std::vector<std::string> warnings;
    Planner planner{backend, {.layerMapSize = 4}, {.log = [this](LogLevel, std::string_view text) {
                        warnings.emplace_back(text);
                    }}};
    Terrain terrain = flatField({129, 129}, DVec2(32)).terrain();
    FoliageId id{};
    Frame frame{.origin = {0, 2, 0}};
    std::vector<View> views{{.camera = lookAt(Vec3(0), {0, 0, -1}, {160, 90})}};
};

TEST_F(FoliagePlanning, AStillCameraGeneratesUploadsAndAllocatesNothing) {
    settle();
    const std::size_t forTheGround = upload().uploadedBytes;
    plant(1, 100);
    EXPECT_GT(settle(), disc(100));

    const std::size_t allocations = allocationCount();
    const Result<> uploaded = tryUpload();
    EXPECT_EQ(allocationCount(), allocations);
    ASSERT_OK(uploaded);
    EXPECT_EQ(planner.statistics().generatedFoliage, 0);
    EXPECT_EQ(planner.statistics().uploadedBytes, forTheGround);
    EXPECT_GT(planner.statistics().views[0].foliageInstances, 0);
}

TEST_F(FoliagePlanning, KeepsToItsBudgetAndTakesTheNearestFirst) {
    plant(1, 200);
    views[0].camera = lookDown(20, 40);
    frame.foliageBudget = 5000;
    EXPECT_GT(upload().pendingUploads, 50);
    EXPECT_GT(planner.statistics().views[0].foliageInstances, 40 * 40 * 0.97);
    while (planner.statistics().pendingUploads > 0)
        ASSERT_LT(upload().generatedFoliage, 6000);

    frame.origin.x = 1000;
    frame.foliageBudget = 0;
    EXPECT_THAT(upload().generatedFoliage, ::testing::AllOf(::testing::Gt(0), ::testing::Lt(2100)));
}

TEST_F(FoliagePlanning, MemoryFollowsTheDistanceAndNotTheWayFlown) {
    plant(0.25f, 150);
    settle();
    const std::size_t atFirst = planner.memory().resident();
    for (; frame.origin.x < 1800; frame.origin += DVec3(9, 0, 4)) {
        ASSERT_EQ(upload().pendingUploads, 0);
        ASSERT_GT(planner.statistics().residentFoliage, 0.25 * disc(150));
        ASSERT_LT(planner.statistics().residentFoliage, 0.25 * disc(240));
    }
    EXPECT_EQ(planner.memory().foliage, 16 * planner.statistics().residentFoliage);
    EXPECT_LE(planner.memory().resident(), atFirst + mebibyte);

    frame.origin.y = 400;
    EXPECT_EQ(upload().residentFoliage, 0);
}

TEST_F(FoliagePlanning, EachMeshIsOneDrawOfLittleMoreThanIsInView) {
    const FoliageMesh near{unwrap(TriangleMesh::create(cube()))};
    FoliageMesh far = unwrap(foliageCards(evenImage(Vec4(200))));
    far.from = 60;
    unwrap(terrain.addFoliage(
        {.density = 1, .meshes = {near, far}, .drawDistance = 150, .castsShadows = false}));
    unwrap(terrain.addFoliage(listedFoliage(1)));
    views.push_back({.camera = lookDown(50, 50), .lodCamera = views[0].camera, .depthOnly = true});
    settle();

    const ViewStatistics& seen = planner.statistics().views[0];
    EXPECT_EQ(seen.foliageDrawCalls, 2);
    EXPECT_EQ(unwrap(planner.draws(0, Show::Lit)).draws.size(), 2 + seen.drawCalls);
    const double inView = 150 * 150 * std::atan(std::tan(glm::radians(25.0)) * 16 / 9);
    EXPECT_GT(seen.foliageInstances, inView);
    EXPECT_LT(seen.foliageInstances, 1.35 * inView);
    EXPECT_EQ(planner.statistics().views[1].foliageDrawCalls, 0);

    // What is compiled ahead of time serves, even if it was before there was any foliage.
    RecordingBackend other;
    for (const Show show : {Show::Lit, Show::Depth})
        for (const Draw& draw : unwrap(planner.draws(0, show)).draws)
            EXPECT_TRUE(findShading(Planner(other, {}, {}).shadings(show), draw.shading));
}

TEST_F(FoliagePlanning, AnEditAndItsUndoRegenerateOnlyTheirCellsWhichStayInViewMeanwhile) {
    terrain = flatField({513, 513}).terrain();
    plant(1, 200);
    views[0].camera = lookDown(250, 50);
    settle();
    const std::uint64_t drawn = planner.statistics().views[0].foliageInstances;
    const double underTheEdit = 64 * 64;

    History history(terrain);
    ASSERT_OK(dab(terrain, {.radius = 9}, tool::Raise{1}, {32, 0, 64}));
    frame.foliageBudget = 0;
    std::size_t generated = upload().generatedFoliage;
    EXPECT_GT(planner.statistics().pendingUploads, 0);
    EXPECT_EQ(planner.statistics().views[0].foliageInstances, drawn);
    generated += settle();
    EXPECT_NEAR(generated, underTheEdit, 100);
    ASSERT_TRUE(history.undo(terrain));
    EXPECT_EQ(settle(), generated);
}

TEST_F(FoliagePlanning, NothingIsLeftInTheAirWhereTheGroundSinksOutOfRange) {
    plant(1, 100);
    frame.origin.y = 95;
    views[0].camera = lookDown(50, 50);
    views[0].lodCamera = lookAt(Vec3(0), {0, 0, -1});
    settle();
    EXPECT_GT(planner.statistics().views[0].foliageInstances, 0);
    ASSERT_OK(terrain.writeHeights({{0, 0}, {129, 129}}, std::vector(129 * 129, -8.0f)));
    settle();
    EXPECT_EQ(planner.statistics().views[0].foliageInstances, 0);
}

TEST_F(FoliagePlanning, MovingTheTerrainOrChangingTheLookRegeneratesNothing) {
    plant(1, 100);
    settle();
    ASSERT_OK(terrain.setTransform({{1e7, 40, 0}, turned(70, {0, 1, 0})}));
    frame.origin += DVec3(1e7, 40, 0);
    FoliageLayer layer = terrain.foliage(0);
    layer.meshes = {{unwrap(TriangleMesh::create(cube()))}};
    layer.sway = 1;
    ASSERT_OK(terrain.setFoliage(0, layer));
    EXPECT_EQ(settle(), 0);
    const ViewStatistics& seen = planner.statistics().views[0];
    EXPECT_GT(seen.foliageInstances, 0);
    EXPECT_EQ(seen.foliageTriangles, 12 * seen.foliageInstances);

    ASSERT_OK(terrain.removeFoliage(0));
    EXPECT_EQ(upload().residentFoliage, 0);
}

TEST_F(FoliagePlanning, TheDistanceScaleAppliesAtOnceAndHidesAllFromZeroDown) {
    plant(1, 100);
    frame.foliageBudget = unlimited;
    const auto drawnAt = [&](float scale) {
        frame.foliageDistanceScale = scale;
        return static_cast<double>(upload().views[0].foliageInstances);
    };
    EXPECT_NEAR(drawnAt(2) / drawnAt(1), 4, 0.6);
    for (const float none : {0.0f, -1.0f, NAN}) {
        EXPECT_EQ(drawnAt(none), 0);
        EXPECT_EQ(planner.statistics().residentFoliage + planner.statistics().pendingUploads, 0);
    }
    frame.wind.seconds = NAN;
    EXPECT_THAT(tryUpload(), FailsWith(ErrorCode::InvalidArgument, "wind"));
}

TEST_F(FoliagePlanning, NoDistanceScaleGoesPastTheLimit) {
    backend.ownLimits.textureLayers = 2048;
    plant(100, 10);
    frame.foliageBudget = 0;
    frame.foliageDistanceScale = INFINITY;
    const FrameStatistics& first = upload();
    const auto inAll = static_cast<double>(first.generatedFoliage * first.pendingUploads);
    EXPECT_NEAR(inAll / FoliageLayer::inRangeLimit, 1, 0.1);
}

TEST_F(FoliagePlanning, MoreThanTheDeviceHoldsIsAnErrorAndTheRestIsDrawn) {
    backend.ownLimits.textureLayers = 1;
    for (int layer = 0; layer < 3; ++layer)
        plant(1, 90);
    frame.foliageBudget = unlimited;
    EXPECT_THAT(tryUpload(), FailsWith(ErrorCode::LimitExceeded, "more instances than the device"));
    EXPECT_EQ(planner.statistics().views[0].foliageDrawCalls, 3);
}

TEST_F(FoliagePlanning, AStreamedWorldGetsAllOfItThroughABudgetThatHoldsFewTiles) {
    terrain = source.terrain(streamer);
    plant(0.01f, 2000);
    source.fails = [](const SourceTile& it) { return it.level == 0 && it.position == IVec2(15); };
    settle();
    const std::size_t lacking = planner.statistics().residentFoliage;
    EXPECT_FALSE(streamer.next());

    source.fails = nullptr;
    streamer.forgetFailures();
    settle();
    EXPECT_EQ(planner.statistics().residentFoliage, instancesOf(terrain, id).size());
    EXPECT_LT(lacking, planner.statistics().residentFoliage);
    EXPECT_THAT(warnings, ::testing::IsEmpty());
}

TEST_F(FoliagePlanning, SettlesWithoutWhatTheStreamerHasNoRoomFor) {
    terrain = source.terrain(streamer);
    settle();
    const Interest greedy{.position = {-500, 0, -500}, .radius = 800};
    ASSERT_OK(streamer.setInterests({&terrain, 1}, {&greedy, 1}));
    serve(streamer);
    plant(0.01f, 2000);
    settle();
    EXPECT_THAT(warnings, ::testing::ElementsAre(::testing::HasSubstr("foliage is left out")));

    ASSERT_OK(streamer.setInterests({&terrain, 1}, {}));
    settle();
    EXPECT_EQ(planner.statistics().residentFoliage, instancesOf(terrain, id).size());
}

} // namespace
} // namespace talus::test
