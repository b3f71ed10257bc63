#include "support/allocations.h"
#include "support/cameras.h"
#include "support/meshes.h"
#include "support/recording_backend.h"
#include "support/slices.h"

#include <talus/bake.h>
#include <talus/history.h>

namespace talus::test {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using enum Compression;

constexpr SliceKind color = SliceKind::Color;
constexpr ErrorCode invalidArgument = ErrorCode::InvalidArgument;

std::vector<Vec4> texelsOf(Compression compression, const Blocks& block) {
    const Image image = unwrap(repeated({color, compression, {4, 4}, true}, block).decode());
    std::vector<Vec4> texels;
    forEachPlace({4, 4}, [&](IVec2 at) { texels.push_back(glm::round(255.0f * image.pixel(at))); });
    return texels;
}

TEST(PackedSlices, CountTheBlocksOfEveryMipLevel) {
    const PackedSliceDesc desc{color, Bc1, {20, 6}};
    EXPECT_EQ(desc.mipLevels(), 5); // 20x6, 10x3, 5x1, 2x1 and 1x1.
    EXPECT_EQ(desc.totalBytes(), 8 * (10 + 3 + 2 + 1 + 1));
    EXPECT_EQ((PackedSliceDesc{color, Uncompressed, {20, 6}}.totalBytes()),
              4 * (120 + 30 + 5 + 2 + 1));
}

TEST(PackedSlices, DecodeBlocksAsTheSpecificationSays) {
    const auto firstFour = [](std::vector<Vec4> texels) {
        texels.resize(4);
        return texels;
    };
    const Vec4 red(255, 0, 0, 255);
    const Vec4 blue(0, 0, 66, 255);
    EXPECT_THAT(firstFour(texelsOf(Bc1, joinBits({{0xF800, 16}, {8, 16}, {0xE4, 32}}))),
                ElementsAre(red, blue, Vec4(170, 0, 22, 255), Vec4(85, 0, 44, 255)));
    EXPECT_THAT(firstFour(texelsOf(Bc1, joinBits({{8, 16}, {0xF800, 16}, {0xE4, 32}}))),
                ElementsAre(blue, red, Vec4(128, 0, 33, 255), Vec4(0)));
    const auto bc3 = [&](unsigned first, unsigned last) {
        return firstFour(texelsOf(
            Bc3,
            joinBits({{first, 8}, {last, 8}, {07620, 48}, {8, 16}, {0xF800, 16}, {0xE4, 32}})));
    };
    EXPECT_THAT(bc3(70, 0), ElementsAre(Vec4(0, 0, 66, 70), Vec4(255, 0, 0, 60),
                                        Vec4(85, 0, 44, 20), Vec4(170, 0, 22, 10)));
    EXPECT_THAT(bc3(50, 100), ElementsAre(Vec4(0, 0, 66, 50), Vec4(255, 0, 0, 60),
                                          Vec4(85, 0, 44, 0), Vec4(170, 0, 22, 255)));
    for (int index = 0; index < 16; ++index)
        EXPECT_EQ(texelsOf(Bc7, bc7Ramp())[index], bc7RampTexel(index));
    EXPECT_THAT(texelsOf(Bc7, Blocks(16)), ::testing::Each(Vec4(0))); // The reserved mode.
}

TEST(PackedSlices, TakeTheirMeanFromTheLastLevelIfNoneIsGiven) {
    const Blocks block = bc7Even({188, 0, 254, 102});
    EXPECT_THAT(*repeated({color, Bc7, {8, 8}}, block).desc().mean,
                IsNear(Vec4(0.503, 0, 0.991, 0.4), 0.001));
    EXPECT_THAT(*repeated({SliceKind::Finish, Bc7, {8, 8}}, block).desc().mean,
                IsNear(Vec4(188, 0, 254, 102) / 255.0f, 1e-6));
}

TEST(PackedSlices, RefuseWhatMakesNoSense) {
    const Blocks bytes(48);
    EXPECT_THAT(PackedSlice::create({color, Bc7, {0, 4}}, bytes),
                FailsWith(invalidArgument, "0x4"));
    EXPECT_THAT(PackedSlice::create({color, Bc7, {4, 16385}}, bytes),
                FailsWith(ErrorCode::LimitExceeded, "16384"));
    EXPECT_THAT(PackedSlice::create({color, Bc1, {4, 4}}, bytes),
                FailsWith(invalidArgument, "take 24 bytes, but 48"));
    EXPECT_THAT(PackedSlice::create({color, Bc7, {4, 4}, false, Vec4(NAN)}, bytes),
                FailsWith(invalidArgument, "mean"));
    EXPECT_THAT(PackedSlice::create({color, Bc7, {4, 4}}, PackedSlice::ReadLevel()),
                FailsWith(invalidArgument, "function"));

    const PackedSlice slice = unwrap(PackedSlice::create({color, Bc7, {4, 4}}, bytes));
    Blocks room(15);
    EXPECT_THAT(slice.read(0, room), FailsWith(invalidArgument, "takes 16 bytes"));
    EXPECT_THAT(slice.decode(3), FailsWith(invalidArgument, "no mip level 3"));
    EXPECT_THAT(PackedSlice().read(0, room), FailsWith(invalidArgument, "no mip level 0"));

    Terrain terrain = flatField({3, 3}).terrain();
    EXPECT_THAT(terrain.addLayer({.material = {.packedNormal = slice}}),
                FailsWith(invalidArgument, "a colour slice was given as the packed normal"));
    EXPECT_THAT(terrain.addLayer({.material = {.height = evenImage(1), .packedColor = slice}}),
                FailsWith(invalidArgument, "both a packed colour slice and an image"));
    ASSERT_OK(terrain.addLayer({.material = {.packedColor = slice}}));
    ASSERT_OK(terrain.setLayerColor(0, evenImage(1)));
    EXPECT_TRUE(terrain.layer(0).material.packedColor.empty());
}

TEST(PackedSlices, AreBakedByTheirMeansAndCountInTheHistory) {
    Terrain terrain = flatField({3, 3}).terrain();
    const auto add = [&](bool hasAlpha, const Vec4& mean) {
        unwrap(terrain.addLayer(
            {.material = {.packedColor = randomSlice({color, Bc7, {512, 512}, hasAlpha, mean})},
             .weight = unwrap(Mask::create(evenImage(99)))}));
    };
    add(true, {1, 0, 0, 0.5f});
    add(false, {0, 1, 0, 1}); // That is no height, so they blend evenly.
    EXPECT_THAT(255.0f * unwrap(bakeMap(terrain)).pixel({1, 1}),
                IsNear(Vec4(188, 188, 0, 255), 1.5));

    History history(terrain);
    ASSERT_OK(terrain.setLayerMaterial(0, {}));
    history.record(terrain);
    EXPECT_NEAR(history.bytes(), 512 * 512 * 4 / 3.0, 10'000);
}

class PackedUploads : public ::testing::Test {
protected:
    Result<> upload(std::size_t budget = unlimited) {
        backend.writes.clear();
        return planner->upload(
            {.terrains = {&terrain, 1}, .views = {&view, 1}, .uploadBudget = budget});
    }

    /// What the last upload sent to one layer of an array.
    Blocks sent(int layer = 0, std::string_view name = "colour maps") const {
        Blocks all;
        for (const RecordingBackend::Write& write : backend.writesTo(name))
            if (write.region.layer == layer)
                all.insert(all.end(), write.texels.begin(), write.texels.end());
        return all;
    }

    void start(int layerMapSize) {
        planner.emplace(
            backend, RendererSettings{.layerMapSize = layerMapSize},
            Hooks{.log = [this](LogLevel, std::string_view text) { warnings.emplace_back(text); }});
    }
    void SetUp() override { start(64); }
    void add(const PackedSlice& slice) {
        unwrap(terrain.addLayer({.material = {.packedColor = slice}}));
    }
    const TextureDesc& colors() const { return backend.textures[5]; }

    RecordingBackend backend;
    std::optional<Planner> planner;
    std::vector<std::string> warnings;
    Terrain terrain = flatField({9, 9}).terrain();
    View view{.camera = lookDown(4, 64)};
};

Blocks evenLevels(int side, const Blocks& texel) {
    return levelsOf(repeated({color, Uncompressed, IVec2(side)}, texel));
}

TEST_F(PackedUploads, TwentyFourLayersAt2048TakeUnder400MiB) {
    start(2048);
    const auto slice = [](SliceKind kind) {
        return unwrap(PackedSlice::create({kind, Bc7, {2048, 2048}, true, Vec4(0.5f)},
                                          [](int, std::span<std::byte>) { return Result<>(); }));
    };
    for (int layer = 0; layer < 24; ++layer) { // One by one, so that the arrays have to grow.
        ASSERT_OK(terrain.addLayer({.material = {.packedColor = slice(color),
                                                 .packedNormal = slice(SliceKind::Normal),
                                                 .packedFinish = slice(SliceKind::Finish)}}));
        ASSERT_OK(upload(100'000));
    }
    EXPECT_EQ(planner->statistics().pendingUploads, 72);
    EXPECT_EQ(colors().size, IVec2(2048));
    EXPECT_EQ(colors().layers, 24);
    // A byte a texel down to 4x4, and a block for each of the last two levels.
    EXPECT_EQ(planner->memory().layerMaps, std::size_t{72} * ((4 * 2048 * 2048 - 16) / 3 + 32));
    EXPECT_LT(planner->memory().allocated, std::size_t{400} << 20U);
}

TEST_F(PackedUploads, SendTheBlocksAsTheyAreWithinTheBudgetAndNeverReadSkippedLevels) {
    for (const auto& [compression, size] :
         {std::pair(Bc1, IVec2(256)), std::pair(Bc3, IVec2(256, 16)),
          std::pair(Bc7, IVec2(240, 176)), std::pair(Uncompressed, IVec2(140, 250))}) {
        const PackedSlice source = randomSlice({color, compression, size});
        std::vector<int> reads;
        const PackedSlice slice =
            unwrap(PackedSlice::create(source.desc(), [&](int level, std::span<std::byte> blocks) {
                reads.push_back(level);
                return source.read(level, blocks);
            }));
        for (const std::size_t index : {0, 1})
            ASSERT_OK(terrain.setLayerMaterial(index, {.packedColor = slice}));
        Blocks all;
        do {
            ASSERT_OK(upload(700));
            const Blocks part = sent();
            EXPECT_LE(part.size(), 700);
            all.insert(all.end(), part.begin(), part.end());
        } while (planner->statistics().pendingUploads > 0);

        EXPECT_EQ(all, levelsOf(source, 2));
        EXPECT_EQ(colors().compression, compression);
        EXPECT_EQ(colors().size, size / 4);
        EXPECT_EQ(colors().layers, 1); // The two layers share it.
        EXPECT_EQ(reads.front(), 2);
        EXPECT_EQ(reads.size(), source.desc().mipLevels() - 2);

        const std::size_t allocations = allocationCount();
        const Result<> steady = upload();
        EXPECT_EQ(allocationCount(), allocations);
        ASSERT_OK(steady);

        start(64); // As after a lost device.
        ASSERT_OK(upload());
        EXPECT_EQ(sent(), all);
    }
    EXPECT_THAT(warnings, IsEmpty());
}

TEST_F(PackedUploads, SlicesOfTwoSizesStayCompressedIfTheCapMakesThemAlike) {
    const PackedSlice large = randomSlice({color, Bc7, {128, 128}});
    const PackedSlice small = randomSlice({color, Bc7, {64, 64}}, 2);
    add(large);
    add(small);
    ASSERT_OK(upload());
    EXPECT_EQ(sent(0), levelsOf(large, 1));
    EXPECT_EQ(sent(1), levelsOf(small));
}

TEST_F(PackedUploads, SlicesThatDoNotFitTogetherAreDecodedUntilTheyDo) {
    const PackedSlice first = repeated({color, Bc7, {64, 64}, true}, bc7Even({10, 20, 30, 40}));
    const Blocks green = evenLevels(64, joinBits({{0xFF00FF00, 32}}));
    add(first);
    for (const Material& other :
         {Material{.color = evenImage(Vec3(0, 255, 0)), .height = evenImage(255)},
          Material{.packedColor = repeated({color, Bc1, {64, 64}}, joinBits({{0x7E0, 64}}))},
          Material{.packedColor =
                       repeated({color, Bc7, {12, 20}, true}, bc7Even({1, 255, 1, 255}))}}) {
        ASSERT_OK(terrain.setLayerMaterial(1, other));
        ASSERT_OK(upload());
        EXPECT_EQ(colors().compression, Uncompressed);
        EXPECT_EQ(sent(0), evenLevels(64, joinBits({{10, 8}, {20, 8}, {30, 8}, {40, 8}})));
        EXPECT_TRUE(std::ranges::equal(sent(1), green, [](std::byte a, std::byte b) {
            return std::abs(std::to_integer<int>(a) - std::to_integer<int>(b)) <= 1;
        }));
        ASSERT_OK(upload());
        EXPECT_THAT(std::exchange(warnings, {}),
                    ElementsAre(HasSubstr("not all have one compression")));

        ASSERT_OK(terrain.removeLayer(1));
        ASSERT_OK(upload());
        EXPECT_EQ(sent(0), levelsOf(first));
    }
}

TEST_F(PackedUploads, AreDecodedForADeviceThatLacksCompression) {
    backend.hasCompression = false;
    add(repeated({color, Bc7, {256, 256}}, bc7Even({10, 20, 30, 40})));
    ASSERT_OK(upload());
    EXPECT_EQ(sent(), evenLevels(64, joinBits({{10, 8}, {20, 8}, {30, 8}, {40, 8}})));
    EXPECT_THAT(warnings, ElementsAre(HasSubstr("the device lacks")));
}

TEST_F(PackedUploads, AreDecodedUnderACapOfLessThanABlock) {
    start(2);
    add(repeated({color, Bc7, {16, 16}}, bc7Even({10, 20, 30, 40})));
    ASSERT_OK(upload());
    EXPECT_EQ(sent(), evenLevels(2, joinBits({{10, 8}, {20, 8}, {30, 8}, {40, 8}})));
}

TEST_F(PackedUploads, AFailedReadIsReportedOnceAndTheOtherSlicesArrive) {
    for (const bool hasCompression : {true, false}) {
        backend.hasCompression = hasCompression;
        start(64);
        int failures = 0;
        const auto read = [&](int level, std::span<std::byte>) -> Result<> {
            if (level < 2)
                return {};
            ++failures;
            return Error{ErrorCode::DamagedData, "a bad checksum"};
        };
        ASSERT_OK(terrain.setLayerMaterial(
            0, {.packedColor =
                    unwrap(PackedSlice::create({color, Bc3, {32, 32}, false, Vec4(0)}, read))}));
        ASSERT_OK(
            terrain.setLayerMaterial(1, {.packedColor = randomSlice({color, Bc3, {32, 32}})}));
        EXPECT_THAT(upload(),
                    FailsWith(ErrorCode::DamagedData,
                              "one of the colour maps could not be read: a bad checksum"));
        EXPECT_OK(planner->checkUploaded());
        ASSERT_OK(upload());
        EXPECT_THAT(sent(1), ::testing::Not(IsEmpty()));
        EXPECT_EQ(planner->statistics().pendingUploads, 0);
        ASSERT_OK(upload());
        EXPECT_EQ(failures, 1);
    }
}

TEST_F(PackedUploads, GoOnWhereAFailedWriteLeftOff) {
    const PackedSlice slice = randomSlice({color, Bc7, {32, 32}});
    for (int calls = 0; calls < 7; ++calls) {
        start(64);
        ASSERT_OK(terrain.setLayerMaterial(0, {}));
        ASSERT_OK(upload());
        ASSERT_OK(terrain.setLayerMaterial(0, {.packedColor = slice}));
        backend.callsUntilFailure = calls;
        EXPECT_FALSE(upload());
        Blocks all = sent();
        ASSERT_OK(upload());
        std::ranges::copy(sent(), std::back_inserter(all));
        EXPECT_EQ(all, levelsOf(slice)) << calls;
    }
}

TEST_F(PackedUploads, PackingAheadOfTimeGivesWhatTheRendererWouldMake) {
    ASSERT_OK(terrain.addLayer({.material = wavyMaterial({20, 30})}));
    ASSERT_OK(upload());
    ASSERT_OK(packLayerMaps({&terrain, 1}, {}, {.largestSide = 64}, backwardsHooks()));
    const Material& packed = terrain.layer(0).material;
    EXPECT_EQ(levelsOf(packed.packedColor), sent());
    EXPECT_EQ(levelsOf(packed.packedNormal), sent(0, "normal maps"));
    EXPECT_EQ(levelsOf(packed.packedFinish), sent(0, "roughness, metallic and occlusion maps"));
    EXPECT_TRUE(packed.color.empty() && packed.height.empty() && packed.normal.empty() &&
                packed.roughness.empty() && packed.occlusion.empty());
    EXPECT_TRUE(packed.packedColor.desc().hasAlpha && packed.packedNormal.desc().hasAlpha);
}

TEST(PackLayerMaps, GivesEachKindOneSizeAndSharesEqualMaps) {
    const auto speckles = [](int side) {
        return makeImage(IVec2(side), [](int x, int y) { return 255 * noise(x, y); });
    };
    std::vector terrains(2, flatField({3, 3}).terrain());
    ASSERT_OK(terrains[0].addLayer({.material = {.color = speckles(8), .normal = speckles(4)}}));
    ASSERT_OK(terrains[1].addLayer(
        {.name = "kept", .material = {.color = speckles(50), .tint = Vec3(0.5f)}}));
    MeshTerrain mesh = unwrap(MeshTerrain::create(unwrap(TriangleMesh::create(cube()))));
    ASSERT_OK(mesh.setLayer(3, {.material = {.color = speckles(8)}, .twoSided = true}));

    const Hooks cancelling{.progress = [](std::string_view, float done) { return done < 0.5f; }};
    EXPECT_THAT(packLayerMaps(terrains, {&mesh, 1}, {32}, cancelling),
                FailsWith(ErrorCode::Cancelled, "Packing"));
    EXPECT_THAT(packLayerMaps(terrains, {&mesh, 1}, {0}), FailsWith(invalidArgument, "at least 1"));
    EXPECT_EQ(terrains[0].layer(0).material.color, speckles(8));

    ASSERT_OK(packLayerMaps(terrains, {&mesh, 1}, {32}));
    const Material& first = terrains[0].layer(0).material;
    const Layer& second = terrains[1].layer(0);
    EXPECT_EQ(first.packedColor.desc().size, IVec2(32));
    EXPECT_EQ(first.packedNormal.desc().size, IVec2(4));
    EXPECT_TRUE(first.packedFinish.empty());
    EXPECT_FALSE(first.packedColor.desc().hasAlpha);
    EXPECT_EQ(second.material.packedColor.desc().size, IVec2(32));
    EXPECT_NE(second.material.packedColor, first.packedColor);
    EXPECT_EQ(second.name, "kept");
    EXPECT_EQ(second.material.tint, Vec3(0.5f));
    EXPECT_EQ(mesh.layers()[3],
              (MeshLayer{.material = {.packedColor = first.packedColor}, .twoSided = true}));
    EXPECT_EQ(mesh.layers()[2], MeshLayer{});
}

} // namespace
} // namespace talus::test
