#include "support/allocations.h"
#include "support/assorted_edits.h"
#include "support/cameras.h"
#include "support/counting_memory.h"
#include "support/meshes.h"
#include "support/recording_backend.h"

#include <cstring>

namespace talus::test {
namespace {

using ::testing::Each;
using ::testing::IsEmpty;
using ::testing::SizeIs;

constexpr std::size_t pageBytes = 65 * 65 * 4;

Image speckled(IVec2 size, unsigned seed) {
    return makeImage(size, [&](int x, int y) { return Vec3(255 * noise(x, y, seed)); });
}

Mask spot(IVec2 center) {
    return makeMask({513, 513}, [&](int x, int y) {
        return glm::distance(Vec2(x, y), Vec2(center)) < 9 ? 200 : 0;
    });
}

class Planning : public ::testing::Test {
protected:
    Result<> upload(std::size_t budget = unlimited) {
        backend.writes.clear();
        return planner.upload({.terrains = terrains, .views = views, .uploadBudget = budget});
    }
    const FrameStatistics& settle() {
        unwrap(upload());
        return planner.statistics();
    }
    Terrain& terrain() { return terrains[0]; }

    RecordingBackend backend;
    Planner planner{backend, {.layerMapSize = 64}, {}};
    std::vector<Terrain> terrains{Field({513, 513}, hills).terrain()};
    std::vector<View> views{{.camera = lookDown(256, 512), .cellPixels = 0}};
};

TEST_F(Planning, ASteadyFrameAllocatesNothingAndSendsOnlyPatchesAndViews) {
    ASSERT_OK(
        terrain().setLayer(1, {.material = {.color = speckled({8, 8}, 1)}, .slope = Rule{20, 90}}));
    ASSERT_OK(terrain().setColorMap(speckled({100, 100}, 2)));
    unwrap(terrain().cutHoles({{5, 5}, {9, 9}}));
    views = {{.camera = lookAt({-200, 30, 200}, Vec3(0)), .cellPixels = 24}, views[0]};
    settle();

    const std::size_t allocations = allocationCount();
    const Result<> uploaded = upload();
    const Result<DrawList> list = planner.draws(0, Show::Lit);
    EXPECT_EQ(allocationCount(), allocations);
    ASSERT_OK(uploaded);

    const FrameStatistics& statistics = planner.statistics();
    EXPECT_THAT(backend.writes, IsEmpty());
    EXPECT_EQ(statistics.uploadedBytes,
              16 * (statistics.views[0].patches + statistics.views[1].patches) +
                  2 * drawUniformBytes);
    ASSERT_THAT(list->draws, SizeIs(2));
    EXPECT_EQ(statistics.views[0].triangles,
              (list->draws[0].indexCount * list->draws[0].instanceCount +
               list->draws[1].indexCount * list->draws[1].instanceCount) /
                  3);
}

TEST_F(Planning, KeepsToTheBudgetAndGetsThereInTheEnd) {
    ASSERT_OK(terrain().setLayer(
        1, {.material = {.color = speckled({64, 64}, 1)}, .slope = Rule{20, 90}}));
    ASSERT_OK(upload(0));
    EXPECT_THAT(unwrap(planner.draws(0, Show::Lit)).draws, SizeIs(1));
    std::size_t pages = 0;
    for (int frame = 0; planner.statistics().pendingUploads > 0; ++frame) {
        ASSERT_LT(frame, 400);
        ASSERT_OK(upload(3 * pageBytes));
        std::size_t bytes = 0;
        for (const RecordingBackend::Write& write : backend.writes)
            bytes += write.binding != 0 ? write.texels.size() : 0;
        ASSERT_LE(bytes, 3 * pageBytes);
        pages += backend.writesTo("height pages").size();
    }
    EXPECT_EQ(pages, 64 + 16 + 4);
}

TEST_F(Planning, HoldsOnlyWhatTheViewNeeds) {
    views[0] = {.camera = lookDown(256, 64), .cellPixels = 1};
    EXPECT_EQ(settle().residentPages, 3); // At 8 m a pixel, the coarsest of each map.
    views[0] = {.camera = lookDown(10, 64)};
    settle();
    EXPECT_THAT(backend.writesTo("normal pages"), SizeIs(3 * 4));
}

TEST_F(Planning, ForgetsPagesThatAreLongOutOfView) {
    terrains = {flatField({2049, 2049}).terrain()};
    std::size_t most = 0;
    forEachPlace({16, 16}, [&](IVec2 stop) {
        views[0] = {.camera = lookDown(60, 120)};
        views[0].camera.view =
            glm::translate(views[0].camera.view, Vec3(960 - 128 * stop.x, 0, 960 - 128 * stop.y));
        most = std::max(most, settle().residentPages);
    });
    EXPECT_LT(most, 1000); // The three maps have 1365 each.
}

TEST_F(Planning, SendsOnlyWhatAChangeTouches) {
    ASSERT_OK(terrain().setLayer(
        1, {.material = {.color = speckled({8, 8}, 1)}, .mask = spot({30, 30})}));
    ASSERT_OK(terrain().setLayer(
        2, {.material = {.color = speckled({8, 8}, 2)}, .mask = spot({400, 400})}));
    settle();
    EXPECT_THAT(backend.writesTo("weight pages"), SizeIs(3 + 3 + 1));
    const auto sentBesidesTables = [&] {
        return backend.writes.size() - backend.writesTo("tables").size();
    };

    Layer layer = terrain().layer(1);
    layer.material.tint = {1, 0, 0};
    ASSERT_OK(terrain().setLayer(1, layer));
    ASSERT_OK(terrain().moveLayer(1, 2));
    ASSERT_OK(terrain().setTransform({.position = {1, 2, 3}}));
    unwrap(terrain().cutHoles({{5, 5}, {9, 9}}));
    settle();
    EXPECT_EQ(sentBesidesTables(), 0);

    layer.mask = spot({32, 30});
    ASSERT_OK(terrain().setLayer(2, layer));
    settle();
    EXPECT_THAT(backend.writesTo("weight pages"), SizeIs(4)); // One tile at each level.
    EXPECT_EQ(sentBesidesTables(), 4);

    ASSERT_OK(terrain().setLayerColor(2, speckled({8, 8}, 3)));
    settle();
    EXPECT_THAT(backend.writesTo("colour maps"), SizeIs(4)); // One slice's mip levels.
    EXPECT_EQ(sentBesidesTables(), 4);
}

TEST_F(Planning, SendsAPageOrTwoForEachLevelOfAnEditOnAMapOfAnySize) {
    for (const auto& [side, levels] : {std::pair(257, 3U), std::pair(2049, 6U)}) {
        terrains = {flatField(IVec2(side)).terrain()};
        ASSERT_OK(terrain().setLayer(2, {}));
        ASSERT_OK(terrain().setColorMap(evenImage(200, IVec2(side))));
        views = {{.camera = lookDown(100, 256), .cellPixels = 0},
                 {.camera = lookDown(static_cast<float>(side) / 2, 64)}};
        settle();
        Dice dice;
        for (int kind = 0; kind < int(EditKind::Count); ++kind) {
            editNear(terrain(), IVec2(side / 2 + 32), EditKind(kind), dice);
            // Too little for a pass over the weights of the whole map, even at the first dab.
            ASSERT_OK(upload(pageBytes * 16 * levels));
            EXPECT_EQ(planner.statistics().pendingUploads, 0) << kind;
            EXPECT_GT(backend.writes.size(), 0) << kind;
            EXPECT_LE(backend.writes.size() - backend.writesTo("tables").size(), 4 * levels)
                << kind;
        }
    }
}

TEST_F(Planning, SendsAnEditBeforeAnotherTerrainThatIsStillArriving) {
    settle();
    terrains.insert(terrains.begin(), threeLayered(Field({513, 513}, hills)));
    ASSERT_OK(upload(0));
    ASSERT_OK(terrains[1].writeHeights({{32, 32}, {1, 1}}, std::array{777.0f}));
    ASSERT_OK(upload(4 * pageBytes));
    ASSERT_THAT(backend.writesTo("height pages"), SizeIs(4));
    for (const RecordingBackend::Write& write : backend.writesTo("height pages")) {
        std::array<float, pageBytes / 4> heights{};
        std::memcpy(heights.data(), write.texels.data(), pageBytes);
        EXPECT_EQ(std::ranges::max(heights), 777);
    }
}

TEST_F(Planning, SendsOnlyTheEditWhenASnapshotStaysInView) {
    settle();
    terrains.push_back(terrain());
    ASSERT_OK(terrain().writeHeights({{32, 32}, {1, 1}}, std::array{777.0f}));
    settle();
    EXPECT_THAT(backend.writesTo("height pages"), SizeIs(4));
    EXPECT_THAT(backend.writesTo("normal pages"), SizeIs(4));
}

TEST_F(Planning, KeepsNoEarlierStateAlive) {
    CountingMemory memory;
    terrains = {Field({513, 513}, hills).terrain({}, {.memory = &memory})};
    ASSERT_OK(terrain().setLayer(2, {.slope = Rule{20, 90}}));
    const Terrain start = terrain();
    const std::size_t held = memory.bytes;
    Dice dice;
    for (int kind = 0; kind < int(EditKind::Count); ++kind) {
        editNear(terrain(), {100, 100}, EditKind(kind), dice);
        settle();
    }
    EXPECT_GT(memory.bytes, held);
    terrain() = start;
    settle();
    EXPECT_EQ(memory.bytes, held);
    terrains.clear();
    settle();
}

TEST_F(Planning, SpendsNothingOnLayersWhereTheyAreAbsent) {
    const Mask nowhere = makeMask({513, 513}, [](int, int) { return 0; });
    for (int layer = 0; layer < 200; ++layer)
        ASSERT_OK(terrain().addLayer({.mask = layer == 150 ? spot({30, 30}) : nowhere}));
    settle();
    EXPECT_THAT(backend.writesTo("weight pages"), SizeIs(4));
}

TEST_F(Planning, SharesHeightsAndEqualMapsBetweenTerrains) {
    terrains.push_back(unwrap(Terrain::create(terrain().heightMap())));
    for (Terrain& each : terrains)
        ASSERT_OK(each.setLayerColor(0, speckled({8, 8}, 1)));
    settle();
    EXPECT_THAT(backend.writesTo("height pages"), SizeIs(64 + 16 + 4 + 1));
    EXPECT_THAT(backend.writesTo("colour maps"), SizeIs(4));
    EXPECT_THAT(backend.writesTo("normal maps"), IsEmpty());

    terrains.erase(terrains.begin());
    settle();
    EXPECT_EQ(backend.writes.size(), backend.writesTo("tables").size());
}

TEST_F(Planning, MakesMipmapsInLinearLightWithUnitNormals) {
    const Image checks = makeImage({4, 4}, [](int x, int y) { return (x + y) % 2 * 255; });
    const Image ridges = makeImage<std::uint16_t>({8, 2}, [](int x, int) {
        return 65535.0 * (DVec3(x % 2 == 0 ? -0.8 : 0.8, 0, 0.6) / 2.0 + 0.5) + 0.5;
    });
    ASSERT_OK(
        terrain().addLayer({.material = {.color = checks, .normal = ridges, .height = checks}}));
    settle();
    const auto texel = [&](std::string_view name) {
        const std::vector<std::byte> bytes = backend.writesTo(name).back().texels;
        return Vec4(std::bit_cast<glm::u8vec4>(std::array{bytes[0], bytes[1], bytes[2], bytes[3]}));
    };
    EXPECT_EQ(texel("colour maps"), Vec4(188, 188, 188, 128));
    EXPECT_THAT(texel("normal maps"), IsNear(Vec4(127.5, 127.5, 255, 0.4 * 255), 0.8));
}

TEST_F(Planning, PacksEveryShadeUnchangedAndCapsTheSize) {
    ASSERT_OK(
        terrain().setLayerColor(0, makeImage({16, 16}, [](int x, int y) { return x + 16 * y; })));
    settle();
    const std::vector<std::byte> texels = backend.writesTo("colour maps").front().texels;
    for (std::size_t shade = 0; shade < 256; ++shade)
        ASSERT_EQ(static_cast<std::size_t>(texels.at(4 * shade + 1)), shade);

    ASSERT_OK(terrain().setLayerColor(0, evenImage(Vec3(77), {800, 20})));
    settle();
    const RecordingBackend::Write top = backend.writesTo("colour maps").front();
    EXPECT_EQ(top.region.rect.size, IVec2(64, 64));
    EXPECT_THAT(top.texels, Each(::testing::AnyOf(std::byte{77}, std::byte{128})));
}

TEST_F(Planning, NamesTheLimitThatTooManyMapsHit) {
    backend.ownLimits.textureLayers = 3;
    for (unsigned layer = 0; layer < 3; ++layer)
        ASSERT_OK(terrain().setLayerColor(layer, speckled({4, 4}, layer)));
    settle();
    ASSERT_OK(terrain().setLayerColor(1, speckled({4, 4}, 9)));
    settle(); // A full array can still swap a map.

    ASSERT_OK(terrain().setLayerColor(3, speckled({4, 4}, 3)));
    EXPECT_THAT(upload(), FailsWith(ErrorCode::LimitExceeded,
                                    "4 different colour maps, past the device's limit of 3"));
    EXPECT_THAT(backend.writes, IsEmpty());
    EXPECT_THAT(unwrap(planner.draws(0, Show::Lit)).draws, SizeIs(1));
}

TEST_F(Planning, NamesTheLimitThatTooSmallATextureHits) {
    backend.ownLimits.textureSize = 512;
    EXPECT_THAT(upload(), FailsWith(ErrorCode::LimitExceeded, "limit of 512 texels a side"));
    EXPECT_THAT(unwrap(planner.draws(0, Show::Lit)).draws, IsEmpty());
}

TEST_F(Planning, DrawsDepthWithTheShadersOfATerrainThatHasNoLayers) {
    const auto shading = [&](Show show) {
        settle();
        return unwrap(planner.draws(0, show)).draws[0].shading;
    };
    const Shading bareDepth = shading(Show::Depth);
    const Shading bareLit = shading(Show::Lit);
    const Image map = speckled({8, 8}, 1);
    ASSERT_OK(terrain().setLayer(
        1, {.material = {.color = map, .normal = map, .height = map}, .slope = Rule{20, 90}}));
    EXPECT_EQ(shading(Show::Depth), bareDepth);
    EXPECT_FALSE(bareDepth.needsFragments);
    EXPECT_NE(shading(Show::Lit), bareLit);
}

TEST_F(Planning, LoadsOnlyHeightsForADepthOnlyViewAndNothingForASecondEye) {
    views[0].depthOnly = true;
    settle();
    EXPECT_THAT(backend.writesTo("height pages"), SizeIs(::testing::Ge(64)));
    EXPECT_THAT(backend.writesTo("normal pages"), SizeIs(1)); // The coarsest is always there.

    views[0].depthOnly = false;
    settle();
    EXPECT_THAT(backend.writesTo("normal pages"), SizeIs(::testing::Ge(64)));
    views.push_back({.camera = lookDown(255, 512), .lodCamera = views[0].camera, .cellPixels = 0});
    settle();
    EXPECT_THAT(backend.writes, IsEmpty());
}

TEST_F(Planning, UsesTransferBuffersAgainOnceTheyReturnAndFreesThoseThatFallIdle) {
    views = {{.camera = lookDown(256, 16)}};
    settle();
    const std::size_t one = planner.memory().transfers;
    backend.gpuIsBusy = true;
    settle();
    settle();
    EXPECT_EQ(planner.memory().transfers, 3 * one);
    backend.gpuIsBusy = false;
    settle();
    EXPECT_EQ(planner.memory().transfers, 3 * one);
    for (int frame = 0; frame < 130; ++frame)
        settle();
    EXPECT_EQ(planner.memory().transfers, one);
}

TEST(Planner, RecoversFromAFailureOfAnyCall) {
    Terrain terrain = Field({100, 100}, hills).terrain();
    ASSERT_OK(
        terrain.setLayer(1, {.material = {.color = speckled({4, 4}, 1)}, .slope = Rule{20, 90}}));
    // So many that a page of weights takes two slots, and can be half written.
    for (int layer = 0; layer < 5; ++layer)
        unwrap(terrain.addLayer({.mask = makeMask({100, 100}, [](int, int) { return 60; })}));
    const View view{.camera = lookDown(50, 100), .cellPixels = 0};
    const Frame frame{.terrains = {&terrain, 1}, .views = {&view, 1}};
    int failures = 0;
    for (int call = 0; call < 50; ++call) {
        RecordingBackend backend;
        Planner planner(backend, {}, {});
        backend.callsUntilFailure = call;
        failures += planner.upload(frame) ? 0 : 1;
        backend.callsUntilFailure = -1;
        backend.writes.clear();
        ASSERT_OK(planner.upload(frame));
        EXPECT_EQ(planner.statistics().pendingUploads, 0);
        EXPECT_EQ(planner.statistics().residentPages, 15);
        EXPECT_THAT(unwrap(planner.draws(0, Show::Lit)).draws, SizeIs(1));
    }
    EXPECT_GT(failures, 10);
}

TEST_F(Planning, DrawsTheGroundWhenAMeshFindsNoRoom) {
    const MeshTerrain mesh = unwrap(MeshTerrain::create(unwrap(TriangleMesh::create(cube()))));
    const Frame both{.terrains = terrains,
                     .meshTerrains = {&mesh, 1},
                     .views = views,
                     .uploadBudget = unlimited};
    backend.fullResource = "vertices";
    EXPECT_THAT(planner.upload(both), FailsWith(ErrorCode::OutOfMemory, "device memory"));
    EXPECT_EQ(planner.statistics().pendingUploads, 1);
    EXPECT_EQ(unwrap(planner.draws(0, Show::Lit)).draws[0].shading.program, Program::Patches);

    backend.fullResource = {};
    backend.writes.clear();
    ASSERT_OK(planner.upload(both));
    EXPECT_EQ(unwrap(planner.draws(0, Show::Lit)).draws[0].shading.program, Program::Mesh);
}

TEST_F(Planning, LoadsAndDrawsAllElseWhenAColourMapFindsNoRoom) {
    const std::size_t pages = settle().residentPages;
    const Shading plain = unwrap(planner.draws(0, Show::Lit)).draws[0].shading;
    terrains = {Field({513, 513}, hills).terrain()};
    ASSERT_OK(terrain().setColorMap(speckled({100, 100}, 2)));
    backend.fullResource = "colour pages";
    EXPECT_THAT(upload(), FailsWith(ErrorCode::OutOfMemory, "device memory"));
    EXPECT_EQ(planner.statistics().residentPages, pages);
    EXPECT_GT(planner.statistics().pendingUploads, 0);
    EXPECT_EQ(unwrap(planner.draws(0, Show::Lit)).draws[0].shading, plain);

    backend.fullResource = {};
    EXPECT_EQ(settle().pendingUploads, 0);
    EXPECT_NE(unwrap(planner.draws(0, Show::Lit)).draws[0].shading, plain);
}

TEST_F(Planning, SaysWhenAnUploadHasLeftNothingToDraw) {
    backend.fullResource = "uniforms";
    EXPECT_FALSE(upload());
    EXPECT_THAT(planner.checkUploaded(),
                FailsWith(ErrorCode::InvalidArgument, "the last upload failed"));
}

TEST_F(Planning, NamesAMistakeInTheFrame) {
    constexpr ErrorCode code = ErrorCode::InvalidArgument;
    EXPECT_THAT(planner.draws(0, Show::Lit), FailsWith(code, "until a frame has been uploaded"));
    EXPECT_THAT(planner.upload({.origin = DVec3(NAN)}), FailsWith(code, "origin"));
    EXPECT_THAT(planner.upload({.lighting = {.sunDirection = Vec3(0)}}), FailsWith(code, "sun"));
    EXPECT_THAT(planner.upload({.lighting = {.hazeHeight = 0}}), FailsWith(code, "haze"));
    EXPECT_THAT(planner.upload({.lighting = {.skyColor = Vec3(NAN)}}),
                FailsWith(code, "colours must be finite"));
    const std::array odd{View{.camera = views[0].camera, .jitter = Vec2(NAN)},
                         View{.camera = views[0].camera, .mipBias = -99}};
    EXPECT_THAT(planner.upload({.views = {odd.data(), 1}}), FailsWith(code, "jitter"));
    EXPECT_THAT(planner.upload({.views = {&odd[1], 1}}), FailsWith(code, "mip bias"));
    settle();
    EXPECT_THAT(planner.draws(1, Show::Lit), FailsWith(code, "no view 1"));
    EXPECT_THAT(planner.shaderLod(0, 1), FailsWith(code, "no terrain 1"));
}

TEST_F(Planning, NamesTheLimitThatTooManyPagesHit) {
    backend.ownLimits.textureLayers = 1;
    terrains = {flatField({1025, 769}).terrain()}; // An array layer has 225 pages, and this 257.
    views = {{.camera = lookDown(512, 64), .cellPixels = 0}};
    views[0].depthOnly = true;
    EXPECT_THAT(upload(), FailsWith(ErrorCode::LimitExceeded,
                                    "height pages need 2 array layers, past the device's limit"));
    EXPECT_THAT(unwrap(planner.draws(0, Show::Depth)).draws, SizeIs(1));
}

TEST_F(Planning, NamesTheLimitThatTheMapsOfAMeshHit) {
    backend.ownLimits.textureLayers = 1;
    const MeshTerrain mesh =
        unwrap(MeshTerrain::create(unwrap(TriangleMesh::create(cube())),
                                   {.layers = {{.material = {.color = speckled({4, 4}, 1)}},
                                               {.material = {.color = speckled({4, 4}, 2)}}}}));
    EXPECT_THAT(planner.upload({.meshTerrains = {&mesh, 1}, .views = views}),
                FailsWith(ErrorCode::LimitExceeded, "2 different colour maps"));
    EXPECT_OK(planner.draws(0, Show::Lit));
}

TEST_F(Planning, MakesRoomInThePageBudgetForPagesThatTurnOutLarger) {
    // Each of the 85 pages of weights takes three slots, and an array layer has 225.
    const Mask faint = makeMask({513, 513}, [](int, int) { return 40; });
    for (int layer = 0; layer < 9; ++layer)
        unwrap(terrain().addLayer({.mask = faint}));
    Planner bounded(backend, {.pageBudget = std::size_t{21} << 20U}, {});
    for (const bool isFirst : {true, false}) {
        backend.writes.clear();
        ASSERT_OK(
            bounded.upload({.terrains = terrains, .views = views, .uploadBudget = unlimited}));
        EXPECT_EQ(bounded.statistics().pendingUploads, isFirst ? 85 - 225 / 3 : 0);
        EXPECT_EQ(bounded.memory().weights, (isFirst ? 4U : 8U) << 20U);
    }
    EXPECT_EQ(bounded.statistics().residentPages, 3 * 85);
}

TEST_F(Planning, WorksOutTheThirdChannelOfANormalMapThatHasTwo) {
    const Image leaning = evenImage(Vec2(0.8 * 255, 0.5 * 255 + 0.5), {4, 4});
    ASSERT_OK(terrain().addLayer({.material = {.normal = leaning}}));
    settle();
    const std::vector<std::byte> bytes = backend.writesTo("normal maps").front().texels;
    EXPECT_THAT(Vec3(std::bit_cast<glm::u8vec3>(std::array{bytes[0], bytes[1], bytes[2]})),
                IsNear(255.0f * (Vec3(0.6, 0, 0.8) / 2.0f + 0.5f), 1.5));
}

} // namespace
} // namespace talus::test
