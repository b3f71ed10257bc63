#include "support/fields.h"

#include <talus/bake.h>

namespace talus::test {
namespace {

Vec3 normalIn(const Image& map, IVec2 texel) {
    const Vec3 stored = Vec3(map.pixel(texel)) * 2.0f - 1.0f;
    return {stored.r, stored.b, -stored.g};
}

double encodedAsSrgb(double linear) {
    return 1.055 * std::pow(linear, 1 / 2.4) - 0.055;
}

TEST(BakeMap, NormalsAreTheShadingNormalsAtAnySize) {
    const Field field({70, 90}, hills, {2, 0.5});
    const Image own = unwrap(bakeMap(field.terrain(), {BakedMap::Normal}));
    ASSERT_EQ(own.desc(), (ImageDesc{{70, 90}, 3, SampleType::UInt16}));
    forEachPlace(own.size(), [&](IVec2 texel) {
        ASSERT_THAT(normalIn(own, texel), IsNear(field.sampleNormal(texel), 1e-4));
    });

    const Image stretched = unwrap(bakeMap(field.terrain(), {BakedMap::Normal, IVec2(131, 75)}));
    forEachPlace({131, 75}, [&](IVec2 texel) {
        const DVec2 at = ((DVec2(texel) + 0.5) / DVec2(131, 75) - 0.5) * field.extent();
        ASSERT_THAT(normalIn(stretched, texel), IsNear(field.smoothNormalAt(at.x, at.y), 1e-4));
    });
}

TEST(BakeMap, GreenPointsUpTheImageForOpenGlAndDownForDirectX) {
    // It falls towards the top row, so it faces that way.
    const Terrain terrain = Field({5, 5}, [](int, int y) { return 0.75 * y; }).terrain();
    const auto greenOf = [&](NormalConvention convention) {
        return unwrap(bakeMap(terrain, {BakedMap::Normal, {}, convention})).pixel({2, 2}).g;
    };
    EXPECT_NEAR(greenOf(NormalConvention::OpenGL), 0.8, 1e-4);
    EXPECT_NEAR(greenOf(NormalConvention::DirectX), 0.2, 1e-4);
}

TEST(BakeMap, SlopeIsThatOfTheScaledGroundBesideVoidsToo) {
    const Field field({200, 200}, [](int x, int y) { return x == 99 && y == 99 ? NAN : x * 1.0f; });
    const Terrain terrain = field.terrain({.transform = {.scale = {-1, std::sqrt(3.0), 5}}});
    const Image own = unwrap(bakeMap(terrain, {BakedMap::Slope}));
    for (const IVec2 texel : {IVec2(0, 0), IVec2(98, 99), IVec2(100, 99), IVec2(199, 64)})
        EXPECT_NEAR(own.pixel(texel).r * 90, 60, 0.002);
    EXPECT_NEAR(unwrap(bakeMap(terrain, {BakedMap::Slope, IVec2(1)})).pixel({0, 0}).r * 90, 60,
                0.002);
}

TEST(BakeMap, ColorBlendsMeanColorsInLinearLightTimesTheColorMap) {
    Terrain terrain = flatField({9, 9}).terrain();
    const Image checks = makeImage({2, 2}, [](int x, int y) { return (x + y) % 2 * 255; });
    ASSERT_OK(terrain.addLayer({.material = {.color = checks, .tint = {1, 0, 1}}}));
    ASSERT_OK(
        terrain.addLayer({.material = {.tint = {0, 1, 1}},
                          .mask = makeMask<float>({9, 9}, [](int x, int) { return x / 8.0; })}));
    ASSERT_OK(terrain.setColorMap(evenImage(glm::ivec3(255, 255, 188)))); // 188 is half the light.
    unwrap(terrain.cutHoles({{4, 1}, {1, 1}}));

    const Image color = unwrap(bakeMap(terrain));
    const DVec3 expected(encodedAsSrgb(0.375), encodedAsSrgb(0.25), encodedAsSrgb(0.625 * 0.503));
    EXPECT_THAT(Vec3(color.pixel({2, 5})), IsNear(expected, 1.0 / 255));
    forEachPlace({9, 9}, [&](IVec2 texel) {
        EXPECT_EQ(color.pixel(texel).a, texel == IVec2(4, 1) ? 0 : 1);
    });
}

TEST(BakeMap, TheHigherLayerTakesMoreOfTheColor) {
    Terrain terrain = flatField({3, 3}).terrain();
    const Image high = makeImage<float>({1, 1}, [](int, int) { return 0.75; });
    ASSERT_OK(terrain.addLayer({.material = {.tint = Vec3(0)}}));
    ASSERT_OK(terrain.addLayer({.material = {.height = high},
                                .mask = makeMask<float>({3, 3}, [](int, int) { return 0.5; })}));
    // 2^(16 * 0.5 * 0.25) = 4 parts of white to one of black.
    EXPECT_NEAR(unwrap(bakeMap(terrain)).pixel({1, 1}).r, encodedAsSrgb(0.8), 0.6 / 255);
}

TEST(BakeMap, ASmallColorMapAveragesWhatRulesPaintOnRoughGround) {
    // Every second column is high, and those are all that a coarser level keeps.
    Terrain terrain = Field({257, 257}, [](int x, int) { return x % 2 == 0 ? 10 : 0; }).terrain();
    ASSERT_OK(terrain.addLayer({.material = {.tint = Vec3(0)}}));
    ASSERT_OK(terrain.addLayer({.altitude = Rule{5, 15}}));
    const Image color = unwrap(bakeMap(terrain, {.size = IVec2(32)}));
    EXPECT_NEAR(color.pixel({16, 16}).r, encodedAsSrgb(0.5), 1.0 / 255);
}

TEST(BakeMap, RefusesAnEmptySizeAndCanBeCancelled) {
    bool goOn = true;
    const Terrain terrain =
        flatField({3, 3}).terrain({}, {.progress = [&](std::string_view, float) { return goOn; }});
    EXPECT_EQ(unwrap(bakeMap(terrain)).pixel({1, 1}), Vec4(1));
    EXPECT_THAT(bakeMap(terrain, {.size = IVec2(0, 4)}),
                FailsWith(ErrorCode::InvalidArgument, "0x4"));
    goOn = false;
    EXPECT_THAT(bakeMap(terrain), FailsWith(ErrorCode::Cancelled, "Baking"));
}

} // namespace
} // namespace talus::test
