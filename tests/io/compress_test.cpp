#include "io/files.h"
#include "support/slices.h"

#include <talus/bake.h>
#include <talus/io/compress.h>

namespace talus::test {
namespace {

using enum Compression;

io::Scene sceneOf(const std::vector<Material>& materials) {
    Terrain terrain = flatField({3, 3}).terrain();
    for (const Material& material : materials) {
        unwrap(terrain.addLayer({.material = material}));
    }
    return {{terrain}};
}

const Material& materialOf(const io::Scene& scene, std::size_t layer = 0) {
    return scene.terrains.at(0).layer(layer).material;
}

/// The root of the mean square, in steps of 8 bits, for the channel that differs most.
double errorBetween(const Image& a, const Image& b) {
    glm::dvec4 sum(0);
    forEachPlace(a.size(), [&](IVec2 at) {
        const glm::dvec4 gap = 255.0f * (a.pixel(at) - b.pixel(at));
        sum += gap * gap;
    });
    return std::sqrt(std::max({sum.r, sum.g, sum.b, sum.a}) / (a.size().x * a.size().y));
}

TEST(CompressLayerMaps, StaysCloseToTheMapsWithTheSameBytesInAnyOrder) {
    const io::Scene source = sceneOf({wavyMaterial({128, 128})});
    io::Scene plain = source;
    io::Scene forwards = source;
    io::Scene backwards = source;
    ASSERT_OK(packLayerMaps(plain.terrains, {}));
    ASSERT_OK(io::compressLayerMaps(forwards));
    ASSERT_OK(io::compressLayerMaps(backwards, 2048, backwardsHooks()));

    for (const auto& [member, compression] :
         {std::pair(&Material::packedColor, Bc3), std::pair(&Material::packedNormal, Bc7),
          std::pair(&Material::packedFinish, Bc1)}) {
        const PackedSlice& exact = materialOf(plain).*member;
        const PackedSlice& slice = materialOf(forwards).*member;
        PackedSliceDesc desc = exact.desc();
        desc.compression = compression;
        EXPECT_EQ(slice.desc(), desc);
        EXPECT_EQ(levelsOf(slice), levelsOf(materialOf(backwards).*member));
        for (const int level : {0, 7}) { // Between them, a block spans much of a wave.
            EXPECT_LT(errorBetween(unwrap(slice.decode(level)), unwrap(exact.decode(level))), 4);
        }
    }
}

TEST(CompressLayerMaps, KeepsNormalsThatLeanTwoWaysWithinABlock) {
    const Image normals = makeImage({8, 8}, [](int x, int y) {
        const DVec3 normal(0.1 * (x % 4) - 0.15, 0.15 - 0.1 * (y % 4), 1);
        return 128.0 + 127.0 * glm::normalize(x < 4 ? normal : normal * DVec3(-1, -1, 1));
    });
    io::Scene scene = sceneOf({{.normal = normals}});
    ASSERT_OK(io::compressLayerMaps(scene));
    const Image back = unwrap(materialOf(scene).packedNormal.decode());
    forEachPlace({8, 8}, [&](IVec2 at) {
        EXPECT_THAT(back.pixel(at), IsNear(Vec4(Vec3(normals.pixel(at)), 0), 3.0 / 255));
    });
}

TEST(CompressLayerMaps, GivesTheSmallestMapAWholeBlock) {
    io::Scene scene = sceneOf({{.color = evenImage(Vec3(255, 0, 66), {1, 1})}});
    EXPECT_THAT(io::compressLayerMaps(scene, 3),
                FailsWith(ErrorCode::InvalidArgument, "at least 4"));
    ASSERT_OK(io::compressLayerMaps(scene));
    EXPECT_EQ(unwrap(materialOf(scene).packedColor.decode()), evenImage(Vec3(255, 0, 66), {4, 4}));
}

TEST(CompressLayerMaps, LeavesSlicesThatFitInAndConvertsTheRest) {
    const PackedSlice bc3 = randomSlice({SliceKind::Color, Bc3, {32, 32}});
    const PackedSlice bc7 = randomSlice({SliceKind::Color, Bc7, {32, 32}});
    io::Scene alone = sceneOf({{.packedColor = bc7}});
    ASSERT_OK(io::compressLayerMaps(alone));
    EXPECT_EQ(materialOf(alone).packedColor, bc7);
    ASSERT_OK(io::compressLayerMaps(alone, 8));
    EXPECT_EQ(levelsOf(materialOf(alone).packedColor), levelsOf(bc7, 2));

    io::Scene mixed =
        sceneOf({{.packedColor = bc3}, {.packedColor = bc7}, {.color = evenImage(9)}});
    ASSERT_OK(io::compressLayerMaps(mixed, 16));
    EXPECT_EQ(levelsOf(materialOf(mixed).packedColor), levelsOf(bc3, 1));
    for (const std::size_t layer : {1, 2}) {
        EXPECT_EQ(materialOf(mixed, layer).packedColor.desc().compression, Bc3);
        EXPECT_EQ(materialOf(mixed, layer).packedColor.desc().size, IVec2(16));
    }
}

TEST(SavingPackedSlices, WritesThemAsImagesAndSaysSo) {
    const auto even = [](SliceKind kind, bool hasAlpha) {
        return repeated({kind, Bc7, {8, 8}, hasAlpha}, bc7Even({10, 20, 30, 40}));
    };
    const io::Scene scene = sceneOf({{.packedColor = even(SliceKind::Color, true),
                                      .packedNormal = even(SliceKind::Normal, false),
                                      .packedFinish = even(SliceKind::Finish, false)},
                                     {.packedColor = even(SliceKind::Color, false)}});
    const Folder folder;
    std::string log;
    ASSERT_OK(io::saveScene(folder.path("a.toml"), scene,
                            {.log = [&](LogLevel, std::string_view text) { log += text; }}));
    EXPECT_THAT(log, ::testing::HasSubstr("a packed slice is saved as an image"));

    const io::Scene back = unwrap(io::loadScene(folder.path("a.toml")));
    const Image rgb = evenImage(Vec3(10, 20, 30), {8, 8});
    EXPECT_TRUE(materialOf(back) == (Material{.color = evenImage(Vec4(10, 20, 30, 40), {8, 8}),
                                              .normal = rgb,
                                              .roughness = rgb,
                                              .metallic = rgb,
                                              .occlusion = rgb}));
    EXPECT_TRUE(materialOf(back, 1) == Material{.color = rgb});
}

TEST(CompressSlice, LeavesAnEmptySliceEmpty) {
    EXPECT_TRUE(unwrap(io::compressSlice({})).empty());
}

TEST(UnreadableSlices, FailASaveAndACompressionWithTheirOwnError) {
    const auto read = [](int, std::span<std::byte>) -> Result<> {
        return Error{ErrorCode::FileAccess, "the disc is out"};
    };
    io::Scene scene =
        sceneOf({{.packedColor = unwrap(PackedSlice::create(
                      {SliceKind::Color, Uncompressed, {8, 8}, false, Vec4(1)}, read))}});
    const Folder folder;
    EXPECT_THAT(io::saveScene(folder.path("a.toml"), scene),
                FailsWith(ErrorCode::FileAccess, "disc"));
    EXPECT_THAT(folder.names(), ::testing::IsEmpty());
    EXPECT_THAT(io::compressLayerMaps(scene), FailsWith(ErrorCode::FileAccess, "disc"));
}

} // namespace
} // namespace talus::test
