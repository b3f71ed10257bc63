// A streamed terrain is held against the same one in memory, which other tests hold against
// formulas.

#include "support/allocations.h"
#include "support/assorted_edits.h"
#include "support/cameras.h"
#include "support/counting_memory.h"
#include "support/recording_backend.h"
#include "support/scenes.h"
#include "support/streamed.h"

#include <talus/bake.h>
#include <talus/changes.h>
#include <talus/collider.h>
#include <talus/history.h>
#include <talus/map_edit.h>

#include <set>

namespace talus::test {
namespace {

using enum QueryStatus;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

const Field& wideHills() {
    static const Field field({1100, 700}, hills);
    return field;
}

std::vector<float> heightsOf(const Terrain& terrain) {
    const IVec2 size = terrain.heightMap().samples();
    std::vector<float> heights(static_cast<std::size_t>(size.x) * size.y);
    unwrap(terrain.heightMap().read({IVec2(0), size}, heights));
    return heights;
}

class Streaming : public ::testing::Test {
protected:
    DVec3 above(IVec2 sample) const { return whole.toWorld({sample.x + 0.3, 50, sample.y + 0.6}); }
    DVec3 somewhere() { return {dice(-549, 549), dice(12, 40), dice(-349, 349)}; }
    void scratch(int level, IVec2 position) {
        source.fails = [=](const SourceTile& it) {
            return it.level == level && it.position == position;
        };
    }

    Dice dice;
    CountingMemory memory;
    FieldSource source{wideHills()};
    Streamer streamer = unwrap(Streamer::create(2 * mebibyte, {.memory = &memory}));
    Terrain streamed = source.terrain(streamer);
    Terrain whole = source.field.terrain();
};

TEST_F(Streaming, OpeningReadsOnlyTheCoarsestTiles) {
    EXPECT_EQ(source.reads, 1 + 1 + 2); // The root, and levels 5 and 4.
    EXPECT_LE(streamed.bounds().low.y, whole.bounds().low.y);
    EXPECT_GE(streamed.bounds().high.y, whole.bounds().high.y);
}

TEST_F(Streaming, EveryQuerySaysWhatIsNotLoadedAndReadsNothing) {
    unwrap(streamed.addLayer({}));
    const int reads = source.reads;
    const DVec3 point = above({500, 300});
    std::array<float, 1> weights{};
    std::array<Height, 2> heights;
    heightAt(streamed, std::array{point, point}, heights);

    EXPECT_EQ(heightAt(streamed, point).status, NotLoaded);
    EXPECT_EQ(heights[1].status, NotLoaded);
    EXPECT_EQ(groundAt(streamed, point).status, NotLoaded);
    EXPECT_EQ(heightsIn(streamed, {point - 5.0, point + 5.0}).status, NotLoaded);
    EXPECT_EQ(raycast(streamed, {point, {0, -1, 0}}).status, NotLoaded);
    EXPECT_EQ(raycast(streamed, {point, {1, -1, 0}}).status, NotLoaded);
    EXPECT_EQ(raycastAny(streamed, {point, {1, -1, 0}}), NotLoaded);
    EXPECT_EQ(sphereCast(streamed, {point, {1, -1, 0}}, 2).status, NotLoaded);
    EXPECT_EQ(streamed.weightsAt(point, weights), NotLoaded);
    EXPECT_EQ(streamed.dominantLayerAt(point).status, NotLoaded);
    EXPECT_EQ(streamed.dominantLayerOf(raycast(streamed, {point, {0, -1, 0}})).status, NotLoaded);
    EXPECT_EQ(source.reads, reads);
}

TEST_F(Streaming, WhatTheBoundsSettleNeedsNoTile) {
    EXPECT_EQ(heightAt(streamed, {9000, 0, 0}).status, Miss);
    EXPECT_EQ(raycast(streamed, {{0, 300, 0}, {1, 0.1, 0}}).status, Miss);
    EXPECT_EQ(raycast(streamed, {{0, 300, 0}, {0, -1, 0}, 100}).status, Miss);

    const MeshTerrain roof = block({.position = {0, 200, 0}});
    const TerrainSet both({&streamed, 1}, {&roof, 1});
    EXPECT_EQ(raycast(both, {{0, 300, 0}, {0.001, -1, 0}}).status, Hit);
    EXPECT_EQ(sphereCast(both, {{0, 300, 0}, {0, -1, 0}}, 0.5).status, Hit);
}

TEST_F(Streaming, AQueryIsExactOrNotLoadedAndNeverAGuess) {
    std::map<QueryStatus, int> seen;
    for (int i = 0; i < 600; ++i) {
        if (i % 20 == 0)
            unwrap(loadArea({&streamed, 1}, {somewhere(), 90}));
        const Ray ray{somewhere(), {dice(-1, 1), dice(-0.6, 0.02), dice(-1, 1)}};
        const auto expectSame = [&](const auto& ask, const auto& valueOf) {
            const auto right = ask(whole);
            const auto now = ask(streamed);
            ++seen[now.status];
            if (now.status != NotLoaded) {
                ASSERT_EQ(now.status, right.status) << i;
                ASSERT_EQ(valueOf(now), valueOf(right)) << i;
            }
        };
        expectSame([&](auto& it) { return groundAt(it, ray.origin); },
                   [](auto& it) { return std::pair(it.position, it.smoothNormal); });
        expectSame([&](auto& it) { return raycast(it, ray); }, [](auto& it) { return it.face; });
        expectSame([&](auto& it) { return sphereCast(it, ray, 1.5); },
                   [](auto& it) { return std::round(it.distance * 1e6); });
        expectSame([&](auto& it) { return heightsIn(it, {ray.origin - 20.0, ray.origin + 20.0}); },
                   [](auto& it) { return std::pair(it.lowest, it.highest); });

        const talus::Hit blocked = raycast(streamed, ray);
        if (const talus::Hit right = raycast(whole, ray); blocked.status == NotLoaded && right) {
            ASSERT_LE(blocked.distance, right.distance + 1e-6) << i;
        }
    }
    EXPECT_GT(seen[Hit], 300);
    EXPECT_GT(seen[NotLoaded], 300);
}

TEST_F(Streaming, QueriesThatWaitGiveEveryAnswerWithinTheBudget) {
    const TerrainSet loading(streamed, Loading::Wait);
    for (int i = 0; i < 500; ++i) {
        const Ray ray{somewhere(), {dice(-1, 1), dice(-0.6, 0.02), dice(-1, 1)}};
        ASSERT_EQ(heightAt(loading, ray.origin).value, heightAt(whole, ray.origin).value);
        const talus::Hit hit = raycast(loading, ray);
        ASSERT_EQ(hit.status, raycast(whole, ray).status);
        ASSERT_NEAR(hit.distance, raycast(whole, ray).distance, 1e-9);
        ASSERT_LE(memory.bytes, streamer.statistics().bytes);
        ASSERT_LE(streamer.statistics().bytes, 2 * mebibyte);
    }
    EXPECT_GT(streamer.statistics().loads, 2 * streamer.statistics().tiles);
}

TEST_F(Streaming, ATerrainThatIsGoneLeavesNothingInItsStreamer) {
    unwrap(loadArea({&streamed, 1}, {DVec3(0), 100}));
    unwrap(streamer.setInterests({&streamed, 1}, std::array{Interest{{300, 0, 0}, 50}}));
    streamed = whole;
    EXPECT_EQ(streamer.statistics().bytes, 0);
    EXPECT_EQ(memory.bytes, 0);
    EXPECT_FALSE(streamer.next());
}

TEST_F(Streaming, TheNearestTileComesFirstAndOneThatIsDroppedComesAgain) {
    const Interest here{above({352, 224}), 100};
    unwrap(streamer.setInterests({&streamed, 1}, {&here, 1}));
    const std::size_t queued = streamer.statistics().queued;
    EXPECT_TRUE(streamer.next());
    EXPECT_EQ(streamer.statistics().queued, queued);

    unwrap(streamer.next().value().run());
    EXPECT_EQ(heightAt(streamed, here.position).status, Hit);
    EXPECT_LT(unwrap(shareLoaded({&streamed, 1}, here)), 0.2);
    EXPECT_EQ(serve(streamer), queued - 1);
    EXPECT_EQ(unwrap(shareLoaded({&streamed, 1}, here)), 1);
    EXPECT_THAT(loadedTiles(streamed.heightMap()),
                ::testing::Contains(::testing::FieldsAre(0, Rect{{320, 192}, {65, 65}})));
}

TEST_F(Streaming, AnInterestOutlastsWhateverElseIsLoaded) {
    const Interest here{above({100, 100}), 40};
    unwrap(streamer.setInterests({&streamed, 1}, {&here, 1}));
    serve(streamer);
    heightsOf(streamed);
    EXPECT_EQ(unwrap(shareLoaded({&streamed, 1}, here)), 1);
}

TEST_F(Streaming, ACarAtEightyMetresASecondNeverMeetsGroundThatIsNotLoaded) {
    // Samples a quarter of a metre apart, and one read of 50 ms at a time, in steps of 10 ms.
    source.field.spacing = DVec2(0.25);
    const auto stallsWith = [&](double lead) {
        const Streamer own = unwrap(Streamer::create(2 * mebibyte));
        const Terrain road = source.terrain(own);
        Interest car{
            .position = {-130, 0, -70}, .radius = 3, .velocity = {69.3, 0, 40}, .lead = lead};
        unwrap(loadArea({&road, 1}, {car.position, 30}));
        std::optional<TileRequest> reading;
        int stalls = 0;
        for (int step = 0; step < 370; ++step) {
            car.position += car.velocity / 100.0;
            unwrap(own.setInterests({&road, 1}, {&car, 1}));
            if (step % 5 == 0) {
                if (reading)
                    unwrap(reading->run());
                reading = own.next();
            }
            for (const DVec3 wheel : {DVec3(2, 30, 1), DVec3(-2, 30, -1)})
                stalls += raycast(road, {car.position + wheel, {0.01, -1, 0}}) ? 0 : 1;
        }
        return stalls;
    };
    EXPECT_EQ(stallsWith(Interest().lead), 0);
    EXPECT_GT(stallsWith(0), 0);
}

TEST_F(Streaming, ABudgetThatIsTooSmallSaysSo) {
    EXPECT_THAT(Streamer::create(1000), FailsWith(ErrorCode::LimitExceeded, "too small"));
    EXPECT_THAT(loadArea({&streamed, 1}, {DVec3(0), 900}),
                FailsWith(ErrorCode::LimitExceeded, "has room for only"));

    std::vector<Result<HeightMap>> maps;
    do
        maps.push_back(streamHeights(source.source(), DVec2(1), streamer));
    while (maps.back() && maps.size() < 100);
    EXPECT_THAT(maps.back(), FailsWith(ErrorCode::LimitExceeded, "for the coarsest levels"));
}

TEST_F(Streaming, BadInterestsAndSourcesAreRefused) {
    for (const Interest& bad :
         {Interest{DVec3(NAN), 1}, Interest{DVec3(0), -1}, Interest{DVec3(0), 1, DVec3(HUGE_VAL)}})
        EXPECT_THAT(streamer.setInterests({&streamed, 1}, {&bad, 1}),
                    FailsWith(ErrorCode::InvalidArgument, "interest"));
    EXPECT_THAT(streamHeights({IVec2(9)}, DVec2(1), streamer),
                FailsWith(ErrorCode::InvalidArgument, "no function"));
    const auto wild = [](SourceTile& tile) {
        tile.values[7] = NAN;
        return Result<>();
    };
    EXPECT_THAT(streamHeights({IVec2(9), wild}, DVec2(1), streamer),
                FailsWith(ErrorCode::InvalidArgument, "must be finite"));
}

TEST_F(Streaming, ATileThatFailsIsReportedWithItsPlaceAndCostsNothingElse) {
    scratch(0, {3, 2});
    const TerrainSet loading(streamed, Loading::Wait);
    EXPECT_EQ(heightAt(loading, above({200, 150})).status, NotLoaded);
    EXPECT_EQ(heightAt(loading, above({190, 150})).status, Hit);
    const char* const place = "(columns 192 to 256, rows 128 to 192): the disc is scratched";
    EXPECT_THAT(streamer.failures(),
                ElementsAre(::testing::Field(&Error::message, HasSubstr(place))));

    const Terrain before = streamed;
    const auto failsThere = FailsWith(ErrorCode::FileAccess, place);
    EXPECT_THAT(dab(streamed, {.radius = 30}, tool::Raise{1}, above({180, 150})), failsThere);
    EXPECT_THAT(streamed.addModifier({evenImage(255), {200, 150}}), failsThere);
    EXPECT_TRUE(changesBetween(before, streamed).heights.empty());
    ColliderTile tile;
    EXPECT_THAT(readColliderTile(streamed, {}, {3, 2}, tile), failsThere);
    EXPECT_THAT(streamed.heightMap().statistics(), failsThere);
    EXPECT_THAT(bakeMap(streamed, {.map = BakedMap::Slope}), failsThere);
    EXPECT_THAT(loadArea({&streamed, 1}, {above({200, 150}), 5}), failsThere);
    EXPECT_EQ(streamed.heightMap().sample({200, 150}), std::nullopt);
    EXPECT_OK(dab(streamed, {.radius = 30}, tool::Raise{1}, above({600, 150})));

    source.fails = nullptr;
    streamer.forgetFailures();
    EXPECT_EQ(heightAt(loading, above({200, 150})).status, Hit);
}

TEST_F(Streaming, ARootThatFailsIsMadeAgainFromTheTilesUnderIt) {
    scratch(6, {0, 0});
    const Terrain mended = source.terrain(streamer);
    const Ray ray{{-500, 40, -300}, {1, -0.1, 0.5}};
    EXPECT_EQ(raycast({mended, Loading::Wait}, ray).face, raycast(whole, ray).face);
}

TEST_F(Streaming, EditsGiveTheSameBitsAsInMemoryAndAreNeverDropped) {
    for (Terrain* terrain : {&streamed, &whole})
        for (int layer = 0; layer < 3; ++layer)
            unwrap(terrain->addLayer({}));
    const Terrain start = streamed;
    History history(streamed);
    for (int i = 0; i < 24; ++i) {
        const IVec2 at(dice(0, 1100), dice(0, 700));
        const auto kind = static_cast<EditKind>(i % static_cast<int>(EditKind::Count));
        Dice twin = dice;
        editNear(whole, at, kind, twin);
        editNear(streamed, at, kind, dice);
        history.record(streamed);
    }
    ASSERT_TRUE(heightsOf(streamed) == heightsOf(whole));
    for (const int level : {1, 2, 3, 4, 5, 7}) {
        const auto positionsOf = [&](const Terrain& terrain) {
            const TriangleCounts room = unwrap(roomForTriangles(terrain, {.level = level}));
            std::vector<Vec3> positions(room.positions);
            std::vector<IndexedTriangle> triangles(room.triangles);
            unwrap(readTriangles(terrain, {.level = level}, positions, triangles));
            return positions;
        };
        ASSERT_TRUE(positionsOf(streamed) == positionsOf(whole)) << level;
    }

    const int reads = source.reads;
    EXPECT_FALSE(changesBetween(start, streamed).heights.empty());
    while (history.undo(streamed)) {
    }
    EXPECT_EQ(source.reads, reads);
    EXPECT_TRUE(heightsOf(streamed) == heightsOf(source.field.terrain()));
}

TEST_F(Streaming, LoadingIsNoChangeToATerrain) {
    History history(streamed);
    heightsOf(streamed);
    history.record(streamed);
    EXPECT_EQ(history.undoSteps(), 0);
}

TEST_F(Streaming, AnInterestForEditsSparesABrushAllReading) {
    FieldSource ramp{Field({550, 350}, [](int x, int) { return x / 549.0; })};
    unwrap(streamed.setLayer(1, {.mask = unwrap(streamMask(ramp.source(), streamer))}));
    const Interest brush{.position = above({512, 300}), .radius = 20, .use = Interest::Use::Edit};
    unwrap(loadArea({&streamed, 1}, brush));

    const int reads = source.reads + ramp.reads;
    std::array<float, 2> weights{};
    EXPECT_EQ(streamed.weightsAt(brush.position + 13.0, weights), Hit);
    EXPECT_NEAR(weights[1], 525.3 / 1099, 1e-3);
    ASSERT_OK(dab(streamed, {.radius = 20}, tool::Smooth{}, brush.position));
    ASSERT_OK(writeMap(streamed, {into::LayerMask{streamed.layerId(1)}, IVec2(252, 146)},
                       evenImage(9, {8, 8})));
    EXPECT_EQ(source.reads + ramp.reads, reads);
}

class StreamedPlanning : public Streaming {
protected:
    StreamedPlanning() {
        for (Terrain* terrain : {&streamed, &whole})
            unwrap(terrain->setLayer(1, {.slope = Rule{20, 90}}));
    }

    Result<> upload(Planner& planner, const Terrain& terrain) {
        backend.writes.clear();
        return planner.upload({.terrains = {&terrain, 1}, .views = {&view, 1}});
    }

    void settle(Planner& planner, const Terrain& terrain) {
        for (int frames = 0; frames < 500; ++frames) {
            const int reads = source.reads;
            unwrap(upload(planner, terrain));
            ASSERT_EQ(source.reads, reads) << "an upload waited for a tile";
            if (planner.statistics().pendingUploads == 0)
                return;
            serve(streamer);
            ASSERT_LE(streamer.statistics().bytes, 2 * mebibyte);
        }
        FAIL() << "it never settles";
    }

    RecordingBackend backend;
    View view{.camera = lookAt({-500, 40, 300}, Vec3(0), {640, 360})};
};

TEST_F(StreamedPlanning, SettlesWithoutEverWaitingAndThenAllocatesNothing) {
    Planner planner(backend, {}, {});
    settle(planner, streamed);
    EXPECT_GT(planner.statistics().residentPages, 150);

    ASSERT_OK(upload(planner, streamed));
    EXPECT_FALSE(streamer.next());
    const std::size_t allocations = allocationCount();
    const Result<> uploaded = upload(planner, streamed);
    const bool wantsMore = streamer.next().has_value();
    EXPECT_EQ(allocationCount(), allocations);
    EXPECT_TRUE(uploaded && !wantsMore);

    ASSERT_OK(dab(streamed, {.radius = 30}, tool::Raise{9}, {-450, 0, 250}));
    settle(planner, streamed);
}

TEST_F(StreamedPlanning, SettlesAroundATileThatFails) {
    scratch(0, {1, 9});
    Planner planner(backend, {}, {});
    settle(planner, streamed);
    EXPECT_EQ(streamer.statistics().failed, 1);
    EXPECT_THAT(unwrap(planner.draws(0, Show::Lit)).draws, ::testing::Not(::testing::IsEmpty()));
}

TEST_F(StreamedPlanning, ACoarseTileThatFailsIsMadeOfTheFinerOnes) {
    const auto heightPagesOf = [&](const Terrain& terrain) {
        Planner planner(backend, {}, {});
        std::set<std::vector<std::byte>> pages;
        do {
            unwrap(upload(planner, terrain));
            for (const RecordingBackend::Write& write : backend.writesTo("height pages"))
                pages.insert(write.texels);
        } while (serve(streamer) + planner.statistics().pendingUploads > 0);
        return pages;
    };
    source.fails = [](const SourceTile& it) {
        return it.level == 2 || (it.level == 1 && it.position == IVec2(0, 4));
    };
    EXPECT_TRUE(std::ranges::includes(heightPagesOf(streamed), heightPagesOf(whole)));
    EXPECT_GT(streamer.statistics().failed, 3);
}

TEST_F(StreamedPlanning, WhatWasDrawnWithAStandInIsReadAgainAfterARecovery) {
    FieldSource mask{Field({60, 60}, [](int x, int) { return x / 59.0; })};
    mask.fails = [](const SourceTile&) { return true; };
    unwrap(streamed.setLayer(1, {.mask = unwrap(streamMask(mask.source(), streamer))}));
    Planner planner(backend, {}, {});
    settle(planner, streamed);
    EXPECT_EQ(planner.memory().weights, 4); // One texel: layer 0 is alone.

    mask.fails = nullptr;
    streamer.forgetFailures();
    settle(planner, streamed);
    EXPECT_EQ(planner.memory().weights, 4 * mebibyte);
}

TEST_F(StreamedPlanning, ABudgetThatCannotHoldOneStepIsAnErrorAndNoEndlessWait) {
    FieldSource mask{Field({513, 513}, [](int x, int y) { return noise(x, y); })};
    for (std::size_t layer = 0; layer < 9; ++layer)
        unwrap(streamed.setLayer(layer, {.mask = unwrap(streamMask(mask.source(), streamer))}));
    view.camera.viewport = {64, 36};
    Planner planner(backend, {}, {});
    Result<> uploaded;
    for (int frames = 0; uploaded && frames < 100; ++frames, serve(streamer))
        uploaded = upload(planner, streamed);
    EXPECT_THAT(uploaded, FailsWith(ErrorCode::LimitExceeded, "needed at once"));
    EXPECT_OK(planner.draws(0, Show::Lit));
}

TEST_F(StreamedPlanning, KeepsThePageBudgetByDrawingCoarserGround) {
    view = {.camera = lookDown(550, 1100), .cellPixels = 0};
    const Terrain wide = Field({1400, 1400}, [](int x, int y) { return x ^ y; }).terrain();
    Planner planner(backend, {.pageBudget = RendererSettings::smallestPageBudget}, {});
    settle(planner, wide);
    const MemoryUse use = planner.memory();
    EXPECT_LE(use.heights + use.normals + use.weights + use.colors, 20 * mebibyte);
    EXPECT_GT(planner.statistics().coarsening, 1);

    view.camera = lookDown(100, 200);
    settle(planner, wide);
    EXPECT_EQ(planner.statistics().coarsening, 1);

    // The room that the normals have taken is given back for paint and colour.
    view.camera = lookDown(550, 1100);
    settle(planner, wide);
    Terrain painted = wide;
    unwrap(painted.setLayer(1, {.slope = Rule{20, 90}}));
    unwrap(painted.setColorMap(speckled(1)));
    view.camera = lookDown(100, 200);
    settle(planner, painted);
    EXPECT_EQ(planner.statistics().coarsening, 1);
    EXPECT_EQ(planner.memory().normals, 8 * mebibyte);

    RecordingBackend other;
    Planner starved(other, {.pageBudget = mebibyte}, {});
    EXPECT_THAT(upload(starved, wide), FailsWith(ErrorCode::LimitExceeded, "page budget"));
    EXPECT_OK(starved.draws(0, Show::Lit));
}

TEST_F(Streaming, WeightsAreNotLoadedUntilTheirMaskIs) {
    FieldSource ramp{Field({1100, 700}, [](int x, int) { return x / 1099.0; })};
    unwrap(whole.setLayer(1, {.mask = unwrap(streamMask(ramp.source(), streamer))}));
    const DVec3 point = above({900, 300});
    std::array weights{1.0f, 1.0f};
    EXPECT_EQ(whole.weightsAt(point, weights), NotLoaded);
    EXPECT_THAT(weights, ElementsAre(0, 0));
    EXPECT_EQ(whole.dominantLayerAt(point).status, NotLoaded);
    EXPECT_EQ(unwrap(whole.dominantLayerAt(point, Loading::Wait)), 1);
}

TEST_F(Streaming, WhatIsTooLargeForOneCallIsRefusedBeforeItIsRead) {
    const auto flat = [](SourceTile& tile) {
        std::ranges::fill(tile.values, 0.0f);
        return Result<>();
    };
    EXPECT_THAT(streamHeights({{1, 9}, flat}, DVec2(1), streamer),
                FailsWith(ErrorCode::InvalidArgument, "at least 2x2 samples, but it has 1x9"));

    const HeightMap heights = unwrap(streamHeights({IVec2(100001), flat}, DVec2(1), streamer));
    Terrain vast = unwrap(Terrain::create(heights, {.lod = {.resolution = 128}}));
    const std::uint64_t loads = streamer.statistics().loads;
    constexpr ErrorCode code = ErrorCode::LimitExceeded;
    EXPECT_THAT(roomForTriangles(vast, {}), FailsWith(code, "limit of 4294967295 positions"));
    EXPECT_THAT(dab(vast, {.radius = 4200}, tool::Raise{}, DVec3(0)),
                FailsWith(code, "a dab may cover 8193x8193 samples"));
    EXPECT_THAT(loadArea({&vast, 1}, {DVec3(0), 60000}),
                FailsWith(code, "an interest may reach over 2097152 tiles"));
    EXPECT_EQ(streamer.statistics().loads, loads);
}

} // namespace
} // namespace talus::test
