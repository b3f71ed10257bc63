#include "conformance/conformance.h"
#include "support/meshes.h"
#include "support/slices.h"

#ifdef TALUS_CAN_COMPRESS
#include <talus/io/compress.h>
#endif

namespace talus::test {
namespace {

using enum Compression;

const Shot albedo{.show = Show::Albedo};
const Shot finish{.shader = HostShader::Finish};

class PackedSurfaces : public Conformance {
protected:
    void SetUp() override {
        frame.farColor = false;
        Conformance::SetUp();
    }

    /// Two metres a side, with one repeat of the material.
    static Terrain covered(const Material& material) {
        Terrain terrain = flatField({3, 3}).terrain();
        unwrap(terrain.addLayer({.material = material,
                                 .tiling = {.repeats = DVec2(1),
                                            .triplanar = false,
                                            .distanceTiling = false,
                                            .filter = Filter::Nearest}}));
        return terrain;
    }

    Picture drawAll(const Terrain& terrain, IVec2 size, const Shot& shot) {
        return drawFromAbove(terrain, {-1, -1}, {1, 1}, size, shot);
    }
};

Vec3 fromSrgb(const Vec3& encoded) {
    return {srgbToLinear(encoded.r), srgbToLinear(encoded.g), srgbToLinear(encoded.b)};
}

/// Random blocks, among which BC7 has each mode with each partition.
PackedSlice everyKindOfBlock(const PackedSliceDesc& desc) {
    Blocks bytes = randomBytes(desc.totalBytes(), 7);
    for (unsigned block = 0; desc.compression == Bc7 && block < bytes.size() / 16; ++block) {
        const unsigned mode = block % 8;
        const unsigned start = (block / 8 % 64 * 2 + 1) << mode;
        std::byte* first = &bytes[std::size_t{16} * block];
        first[0] = static_cast<std::byte>(start);
        first[1] = (first[1] & std::byte{0xC0}) | static_cast<std::byte>(start >> 8U);
    }
    return unwrap(PackedSlice::create(desc, bytes));
}

TEST_F(PackedSurfaces, ShowABc7BlockAsTheSpecificationSays) {
    const Terrain terrain =
        covered({.metallicFactor = 1,
                 .packedColor = repeated({SliceKind::Color, Bc7, {4, 4}, true}, bc7Ramp()),
                 .packedFinish = repeated({SliceKind::Finish, Bc7, {4, 4}}, bc7Ramp())});
    const Picture colors = drawAll(terrain, {4, 4}, albedo);
    const Picture finishes = drawAll(terrain, {4, 4}, finish);
    for (int index = 0; index < 16; ++index) {
        const Vec4 texel = bc7RampTexel(index) / 255.0f;
        EXPECT_THAT(Vec3(colors.color[index]), IsNear(fromSrgb(texel), 0.005));
        EXPECT_THAT(finishes.color[index], IsNear(texel, 0.002));
    }
}

TEST_F(PackedSurfaces, LookAsTheyDecodeInEveryKindOfBlock) {
    for (const Compression compression : {Bc1, Bc3, Bc7}) {
        const IVec2 size(160, 128);
        const PackedSlice colors = everyKindOfBlock({SliceKind::Color, compression, size, true});
        const PackedSlice finishes = everyKindOfBlock({SliceKind::Finish, compression, size});
        const Terrain terrain =
            covered({.metallicFactor = 1, .packedColor = colors, .packedFinish = finishes});
        // Only BC7 is exact. For the others, a device may round as it likes.
        const double tolerance = compression == Bc7 ? 0.002 : 0.04;
        const Image image = unwrap(colors.decode());
        const Picture shown = drawAll(terrain, size * 2, albedo);
        const Picture raw = drawAll(terrain, size * 2, finish);
        forEachPlace(size, [&](IVec2 at) {
            if (HasFailure())
                return;
            EXPECT_THAT(Vec3(shown.colorAt(at * 2)),
                        IsNear(fromSrgb(image.pixel(at)), 2 * tolerance + 0.004));
            EXPECT_THAT(raw.colorAt(at * 2), IsNear(image.pixel(at), tolerance));
        });
    }
}

TEST_F(PackedSurfaces, KeepEveryMipLevelAsTheirArrayGrows) {
    const auto greyAt = [](int level) { return 20U + 40 * level; };
    const auto read = [&](int level, std::span<std::byte> blocks) {
        const Blocks block = bc7Even(glm::uvec4(greyAt(level)));
        for (std::size_t at = 0; at < blocks.size(); ++at)
            blocks[at] = block[at % 16];
        return Result<>();
    };
    const PackedSliceDesc desc{SliceKind::Color, Bc7, {32, 32}};
    Terrain terrain = covered({.packedColor = unwrap(PackedSlice::create(desc, read))});
    frame.uploadBudget = 300; // A few rows of blocks.
    for (int level = 0; level < desc.mipLevels(); ++level) {
        EXPECT_THAT(meanOf(drawAll(terrain, desc.sizeAt(level), albedo)),
                    IsNear(Vec3(srgbToLinear(greyAt(level) / 255.0)), 0.02))
            << level;
        ASSERT_OK(terrain.addLayer({.material = {.packedColor = randomSlice(desc)}}));
    }
}

TEST_F(PackedSurfaces, UseAlphaOnlyIfTheyHaveIt) {
    for (const bool hasAlpha : {false, true}) {
        const Terrain terrain =
            covered({.roughnessFactor = 0.25f,
                     .packedColor = repeated({SliceKind::Color, Bc7, {8, 8}, hasAlpha},
                                             bc7Even(glm::uvec4(255))),
                     .packedNormal = repeated({SliceKind::Normal, Bc7, {8, 8}, hasAlpha},
                                              bc7Even({204, 128, 230, 16}))});
        const Vec4 shown = drawAll(terrain, {8, 8}, finish).colorAt({3, 3});
        EXPECT_NEAR(shown.g, hasAlpha ? std::pow(1 / 256.0 + 4 * 16 / 255.0, 0.25) : 0.25, 0.002);
        EXPECT_NEAR(shown.a, hasAlpha ? 1 : 0.5, 0.002);
        EXPECT_THAT(2.0f * meanOf(drawAll(terrain, {8, 8}, {.show = Show::Normal})) - 1.0f,
                    IsNear(Vec3(0.6, 0.8, 0), 0.01));
    }
}

TEST_F(PackedSurfaces, LookTheSameBesideAnImage) {
    Terrain terrain = covered({.packedColor = everyKindOfBlock({SliceKind::Color, Bc7, {32, 32}})});
    const Picture alone = drawAll(terrain, {64, 64}, albedo);
    ASSERT_OK(terrain.addLayer({.material = {.color = evenImage(Vec3(9), {32, 32})}}));
    EXPECT_LT(difference(drawAll(terrain, {64, 64}, albedo), alone), 0.008);
    ASSERT_OK(terrain.removeLayer(1));
    EXPECT_EQ(difference(drawAll(terrain, {64, 64}, albedo), alone), 0);
}

TEST_F(PackedSurfaces, ShowTheirMeanIfTheyCannotBeRead) {
    const Vec4 mean(0.2f, 0.4f, 0.6f, 1);
    const auto read = [](int level, std::span<std::byte>) {
        return level == 0 ? Result<>() : Error{ErrorCode::FileAccess, "the disc is out"};
    };
    const Terrain terrain = covered({.packedColor = unwrap(PackedSlice::create(
                                         {SliceKind::Color, Bc3, {8, 8}, false, mean}, read))});
    const View view{examples::perspectiveCamera({DVec3(0), {0, -1, 1}}, {8, 8})};
    EXPECT_THAT(renderer().upload({.terrains = {&terrain, 1}, .views = {&view, 1}}),
                FailsWith(ErrorCode::FileAccess, "the disc is out"));
    EXPECT_THAT(meanOf(drawAll(terrain, {8, 8}, albedo)), IsNear(mean, 0.002));
}

#ifdef TALUS_CAN_COMPRESS
TEST_F(PackedSurfaces, LookLikeTheirImagesOnBothKindsOfTerrainOnceCompressed) {
    Terrain terrain = Field({33, 33}, [](int x, int y) { return 0.1 * hills(x, y); }).terrain();
    const Tiling tiling{.scale = DVec2(0.15), .triplanar = false, .distanceTiling = false};
    ASSERT_OK(terrain.addLayer({.material = wavyMaterial({128, 128}), .tiling = tiling}));
    ASSERT_OK(terrain.addLayer({.material = wavyMaterial({100, 60}, 2),
                                .tiling = tiling,
                                .mask = makeMask({2, 2}, [](int x, int) { return 255 * x; })}));
    const MeshLayer side{
        .material = wavyMaterial({128, 128}, 4), .tiling = tiling, .projection = Projection::Cube};
    io::Scene scene{{terrain},
                    {unwrap(MeshTerrain::create(
                        unwrap(TriangleMesh::create(cube())),
                        {.transform = {.scale = DVec3(4)}, .layers = std::vector(6, side)}))}};
    frame.origin = {9, 14, 11};
    const auto look = [&] {
        frame.meshTerrains = scene.meshTerrains;
        return draw(scene.terrains[0],
                    {examples::perspectiveCamera({frame.origin, DVec3(0)}, {96, 96})});
    };
    const Picture exact = look();
    ASSERT_OK(io::compressLayerMaps(scene));
    const Picture compressed = look();

    double sum = 0;
    for (std::size_t i = 0; i < exact.color.size(); ++i)
        sum += glm::distance(exact.color[i], compressed.color[i]);
    EXPECT_GT(sum, 0);
    // Half a step of 5 bits is 7% of mid-grey in linear light.
    EXPECT_LT(sum / static_cast<double>(exact.color.size()), 0.05 * glm::length(meanOf(exact)));
}
#endif

} // namespace
} // namespace talus::test
