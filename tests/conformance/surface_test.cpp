#include "conformance/conformance.h"
#include "conformance/ramps.h"
#include "support/paint_model.h"

namespace talus::test {
namespace {

using Surfaces = Conformance;
const Shot albedo{.show = Show::Albedo};

/// Weights take 8 bits on the GPU, and a filter may round them again.
constexpr double paintTolerance = 0.012;

TEST_F(Surfaces, FollowTheFormulasForEverySourceOfPaint) {
    for (const PaintModel& model : everySourceOfPaint()) {
        const DVec2 half = DVec2(model.samples - 1) / 2.0;
        const Picture picture = drawFromAbove(model.terrain(), -half, half, {171, 163}, albedo);
        forEachPixel([&](IVec2 pixel, double x, double z) {
            if ((pixel.x + 5 * pixel.y) % 17 != 0)
                return;
            DVec3 expected(0);
            const std::vector<double> weights = model.at(DVec2(x, z) / (2.0 * half) + 0.5);
            for (std::size_t layer = 0; layer < weights.size(); ++layer)
                expected += weights[layer] * DVec3(PaintModel::tintOf(layer));
            ASSERT_THAT(Vec3(picture.colorAt(pixel)), IsNear(expected, paintTolerance));
        });
    }
}

TEST_F(Surfaces, ShowTwoHundredLayersAndFortyInOnePlace) {
    Terrain terrain = flatField({201, 2}).terrain();
    DVec3 mixed(0);
    for (int layer = 0; layer < 200; ++layer) {
        const Image color = evenImage(IVec2(layer, 255));
        const auto weight = [&](int x, int) {
            return x == layer || (x == 200 && layer % 5 == 0) ? 255 : 0;
        };
        ASSERT_OK(
            terrain.addLayer({.material = {.color = color}, .weight = makeMask({201, 2}, weight)}));
        mixed += layer % 5 == 0 ? srgbToLinear(layer / 255.0) / 40 : 0;
    }
    frame.farColor = false;
    const Picture picture =
        drawFromAbove(terrain, {-100.5, -0.5}, {100.499, 0.5}, {201, 1}, albedo);
    for (int layer = 1; layer < 200; ++layer)
        EXPECT_NEAR(picture.colorAt({layer, 0}).r, srgbToLinear(layer / 255.0), 0.003) << layer;
    EXPECT_THAT(Vec3(drawFromAbove(terrain, {99.999, 0}, {100, 0.001}, {1, 1}, albedo).color[0]),
                IsNear(mixed, 0.005));
}

TEST_F(Surfaces, FollowRulesAndAverageFinePaintFarAway) {
    Terrain terrain = Field({257, 257}, [](int x, int) { return std::max(x - 128, 0); }).terrain();
    ASSERT_OK(terrain.addLayer({.material = {.tint = {0, 0, 0}}}));
    ASSERT_OK(
        terrain.addLayer({.material = {.tint = {1, 0, 0}},
                          .mask = makeMask({257, 257}, [](int x, int) { return x % 2 * 255; })}));
    ASSERT_OK(terrain.addLayer({.material = {.tint = {0, 1, 0}}, .slope = Rule{40, 90}}));
    ASSERT_OK(terrain.addLayer({.material = {.tint = {0, 0, 1}}, .altitude = Rule{64, 999}}));
    for (const int pixels : {27, 64, 110}) {
        const Picture picture =
            drawFromAbove(terrain, {-128, -128}, {128, 128}, IVec2(pixels), albedo);
        EXPECT_THAT(Vec3(picture.colorAt({pixels / 4, 9})),
                    IsNear(Vec3(0.5, 0, 0), paintTolerance));
        EXPECT_THAT(Vec3(picture.colorAt({pixels * 5 / 8, 9})),
                    IsNear(Vec3(0, 1, 0), paintTolerance));
        EXPECT_THAT(Vec3(picture.colorAt({pixels * 7 / 8, 9})),
                    IsNear(Vec3(0, 0, 1), paintTolerance));
    }
}

TEST_F(Surfaces, BlendByHeight) {
    const std::array<double, 4> weights{0.4, 0.2, 0.4, 0};
    Terrain terrain = flatField({3, 3}).terrain();
    const auto add = [&](const Material& material) {
        ASSERT_OK(terrain.addLayer(
            {.material = material,
             .weight = unwrap(Mask::create(evenImage(255 * weights.at(terrain.layerCount()))))}));
    };
    add({.color = evenImage(Vec4(255, 0, 0, 255))}); // Opaque, so without heights.
    add({.color = evenImage(Vec4(0, 255, 0, 9)), .height = evenImage(204), .heightStrength = 0.5f});
    add({.color = evenImage(Vec4(0, 0, 255, 102))});
    add({.height = evenImage(255), .heightStrength = 100}); // Unpainted.
    for (const float sharpness : {0.0f, 0.5f, 1.0f}) {
        ASSERT_OK(terrain.setHeightBlend(sharpness));
        DVec3 expected(0.4, 0.2 * std::exp2(16 * sharpness * 0.5 * 0.3),
                       0.4 * std::exp2(16 * sharpness * -0.1));
        expected /= expected.r + expected.g + expected.b;
        for (const Quality quality : {Quality::High, Quality::Lowest}) {
            frame.quality = quality;
            EXPECT_THAT(meanOf(drawFromAbove(terrain, {-1, -1}, {1, 1}, {32, 32}, albedo)),
                        IsNear(expected, 0.005));
        }
    }
}

TEST_F(Surfaces, ProjectAlongEachAxisWithScaleOffsetAndRotation) {
    const Field field({9, 9}, [](int x, int y) { return 0.3 * x - 0.4 * y; });
    const DVec3 scale(2, 1.5, 1);
    for (int axis = 0; axis < 6; ++axis) {
        Terrain terrain = field.terrain({.transform = {.position = {100, 7, 50}, .scale = scale}});
        const Tiling tiling{.axis = static_cast<Axis>(axis),
                            .scale = {0.3, -0.2},
                            .offset = {0.1, 0.7},
                            .rotation = 25,
                            .triplanar = false};
        ASSERT_OK(terrain.addLayer({.material = {.color = ramps()}, .tiling = exactly(tiling)}));
        const Picture picture = drawFromAbove(terrain, {96, 46}, {104, 54}, {200, 200}, albedo);
        forEachPixel([&](IVec2 pixel, double worldX, double worldZ) {
            const double x = worldX - 100;
            const double z = worldZ - 50;
            const double y = 1.5 * field.heightAt(x / 2, z);
            const std::array<DVec2, 6> table{
                {{x, z}, {-x, z}, {x, -y}, {-x, -y}, {-z, -y}, {z, -y}}};
            expectUv(picture.colorAt(pixel),
                     rotated(tiling.scale * table.at(axis) + tiling.offset, 25));
        });
    }
}

TEST_F(Surfaces, KeepTheirPhaseAtTheFarCornerOfAVastTerrain) {
    Terrain terrain = flatField({1025, 1025}, {2000, 2000}).terrain();
    ASSERT_OK(terrain.addLayer(
        {.material = {.color = ramps()}, .tiling = exactly({.scale = DVec2(0.37)})}));
    const Picture picture =
        drawFromAbove(terrain, {1e6, 1e6}, {1e6 + 4, 1e6 + 4}, {100, 100}, albedo);
    forEachPixel([&](IVec2 pixel, double x, double z) {
        expectUv(picture.colorAt(pixel), 0.37 * DVec2(x, z));
    });
}

TEST_F(Surfaces, RepeatAcrossTheTerrainAndWrapAndFilterAsSet) {
    Terrain terrain = flatField({11, 7}).terrain();
    const auto drawWith = [&](const Image& color, const Tiling& tiling) {
        unwrap(terrain.setLayer(0, {.material = {.color = color}, .tiling = exactly(tiling)}));
        return drawFromAbove(terrain, {-5, -3}, {5, 3}, {240, 144}, albedo);
    };
    const auto uvAt = [](double x, double z) {
        return DVec2(x / 10 + 0.5, z / 6 + 0.5) * DVec2(3, 2);
    };

    Picture picture = drawWith(ramps(), {.repeats = DVec2(3, 2)});
    forEachPixel(
        [&](IVec2 pixel, double x, double z) { expectUv(picture.colorAt(pixel), uvAt(x, z)); });
    picture = drawWith(ramps(), {.repeats = DVec2(3, 2), .wrap = Wrap::Mirror});
    forEachPixel([&](IVec2 pixel, double x, double z) {
        ASSERT_THAT(Vec2(picture.colorAt(pixel)),
                    IsNear(glm::abs(uvAt(x, z) - 2.0 * glm::round(uvAt(x, z) / 2.0)), 0.02));
    });
    picture = drawWith(ramps(), {.repeats = DVec2(3, 2), .wrap = Wrap::Clamp});
    forEachPixel([&](IVec2 pixel, double x, double z) {
        ASSERT_THAT(Vec2(picture.colorAt(pixel)), IsNear(glm::min(uvAt(x, z), 1.0), 0.025));
    });

    ASSERT_OK(terrain.setLayerColor(1, ramps())); // The checks share an array with a larger map.
    picture = drawWith(makeImage({2, 2}, [](int x, int y) { return (x + y) % 2 * 255; }),
                       {.repeats = DVec2(1), .filter = Filter::Nearest});
    forEachPixel([&](IVec2 pixel, double x, double z) {
        ASSERT_NEAR(picture.colorAt(pixel).r, x * z < 0 ? 1 : 0, 0.003);
    });
}

TEST_F(Surfaces, KeepTinyMapsTrueBesideOthers) {
    Terrain terrain = flatField({2, 2}).terrain();
    const Image stripe = makeImage({3, 3}, [](int x, int) { return x == 1 ? 255 : 0; });
    ASSERT_OK(terrain.setLayerColor(1, evenImage(9, {4, 4})));
    for (const Filter filter : {Filter::Linear, Filter::Nearest}) {
        ASSERT_OK(
            terrain.setLayer(0, {.material = {.color = stripe},
                                 .tiling = exactly({.repeats = DVec2(1), .filter = filter})}));
        const Picture picture = drawFromAbove(terrain, DVec2(-0.5), DVec2(0.5), {33, 33}, albedo);
        forEachPixel([&](IVec2 pixel, double x, double) {
            const double linear = std::max(1 - 3 * std::abs(x), 0.0);
            ASSERT_NEAR(picture.colorAt(pixel).r,
                        filter == Filter::Linear ? linear : std::round(linear), 0.05);
        });
    }
}

TEST_F(Surfaces, KeepTheirShareOfTheGroundAtAnyDistance) {
    // Steps whose risers no coarser level of the heights has, and stripes that sum to 1 and to
    // 0.08.
    const Field stairs({513, 400}, [](int x, int) { return x / 8 * 4; });
    Terrain ruled = stairs.terrain();
    ASSERT_OK(ruled.addLayer({.material = {.tint = Vec3(0)}}));
    ASSERT_OK(ruled.addLayer({.slope = Rule{45, 90}}));
    Terrain weighted = stairs.terrain();
    ASSERT_OK(weighted.addLayer(
        {.material = {.tint = Vec3(0)},
         .weight = makeMask({600, 600}, [](int x, int) { return x % 4 != 0 ? 255 : 0; })}));
    ASSERT_OK(weighted.addLayer(
        {.weight = makeMask({600, 600}, [](int x, int) { return x % 4 != 0 ? 0 : 20; })}));

    frame.uploadBudget = 600'000; // So that it takes several frames.
    for (const Terrain& terrain : {ruled, weighted})
        for (const int pixels : {17, 61, 127, 251, 509})
            EXPECT_NEAR(
                meanOf(drawFromAbove(terrain, DVec2(-192), DVec2(192), IVec2(pixels), albedo)).r,
                0.25, 0.01)
                << pixels;
}

TEST_F(Surfaces, TakeMapsOfMixedSizesAndDepths) {
    Terrain terrain = flatField({2, 2}).terrain();
    const Image wide = makeImage<std::uint16_t>({800, 600}, [](int x, int y) {
        return 65535.0 * DVec3((x + 0.5) / 800, (y + 0.5) / 600, 0);
    });
    ASSERT_OK(
        terrain.addLayer({.material = {.color = wide}, .tiling = exactly({.repeats = DVec2(1)})}));
    ASSERT_OK(terrain.setLayerColor(1, evenImage(Vec3(9), {512, 512})));
    const Picture picture = drawFromAbove(terrain, {-0.4, -0.4}, {0.4, 0.4}, {90, 90}, albedo);
    forEachPixel([&](IVec2 pixel, double x, double z) {
        ASSERT_THAT(Vec2(picture.colorAt(pixel)),
                    IsNear(DVec2(srgbToLinear(x + 0.5), srgbToLinear(z + 0.5)), 0.008));
    });
}

TEST_F(Surfaces, GiveTheRightTexelsAndNormalsOnFlatGroundAndCliffsFacingFourWays) {
    struct Facing {
        DVec3 outwards, u, v;
    };
    const std::array<Facing, 5> facings{{{{0, 0, 0}, {1, 0, 0}, {0, 0, 1}},
                                         {{0, 0, 1}, {1, 0, 0}, {0, -1, 0}},
                                         {{0, 0, -1}, {-1, 0, 0}, {0, -1, 0}},
                                         {{1, 0, 0}, {0, 0, -1}, {0, -1, 0}},
                                         {{-1, 0, 0}, {0, 0, 1}, {0, -1, 0}}}};
    const DVec3 tilt = DVec3(200, 70, 215) / 127.5 - 1.0; // As a DirectX map has it.
    for (const Facing& facing : facings) {
        const Field field({3, 3}, [&](int x, int y) {
            return -3 * (facing.outwards.x * x + facing.outwards.z * y);
        });
        const DVec3 normal = glm::normalize(3.0 * facing.outwards + DVec3(0, 1, 0));
        const DVec3 down = glm::normalize(facing.v - normal * glm::dot(normal, facing.v));
        Terrain terrain = field.terrain();
        for (const auto& [convention, green, degrees] :
             {std::tuple(NormalConvention::DirectX, 70, 0.0),
              {NormalConvention::OpenGL, 185, 0.0},
              {NormalConvention::OpenGL, 185, 90.0}}) {
            const Material material{.color = ramps(),
                                    .normal = evenImage(Vec3(200, green, 215)),
                                    .normalConvention = convention,
                                    .normalStrength = 0.5f};
            ASSERT_OK(terrain.setLayer(
                0, {.material = material,
                    .tiling = exactly({.scale = DVec2(0.5), .rotation = degrees})}));

            // Turned by a quarter, u' rises against v, and v' with u.
            const DVec3 red = degrees == 0 ? facing.u : -down;
            const DVec3 greenWay = degrees == 0 ? down : facing.u;
            const DVec3 expected =
                glm::normalize(0.5 * (tilt.x * red + tilt.y * greenWay) + tilt.z * normal);
            const Vec3 drawn =
                meanOf(drawFromAbove(terrain, {-1, -1}, {1, 1}, {32, 32}, {.show = Show::Normal}));
            EXPECT_THAT(drawn * 2.0f - 1.0f, IsNear(expected, 0.01));

            const Picture picture = drawFromAbove(terrain, {-1, -1}, {1, 1}, {160, 160}, albedo);
            forEachPixel([&](IVec2 pixel, double x, double z) {
                const DVec3 p(x, field.heightAt(x, z), z);
                expectUv(
                    picture.colorAt(pixel),
                    rotated(0.5 * DVec2(glm::dot(p, facing.u), glm::dot(p, facing.v)), degrees));
            });
        }
    }
}

TEST_F(Surfaces, GiveAHostsShaderTheirRoughnessMetalAndOcclusion) {
    Terrain terrain = flatField({2, 2}).terrain();
    const Image packed = evenImage(Vec3(51, 102, 204));
    const auto finishOf = [&](const Material& material) {
        unwrap(terrain.setLayerMaterial(0, material));
        return drawFromAbove(terrain, {-0.5, -0.5}, {0.5, 0.5}, {16, 16},
                             {.shader = HostShader::Finish})
            .color[77];
    };
    EXPECT_THAT(finishOf({}), IsNear(Vec4(1, 1, 0, 0.5), 0.004));
    EXPECT_THAT(finishOf({.roughness = packed,
                          .roughnessFactor = 0.5f,
                          .metallic = packed,
                          .metallicFactor = 0.25f,
                          .occlusion = packed,
                          .occlusionStrength = 0.5f,
                          .height = packed}),
                IsNear(Vec4(0.6, 0.2, 0.2, 0.2), 0.004));
    EXPECT_THAT(finishOf({.roughness = evenImage(153), .metallicFactor = 1}),
                IsNear(Vec4(1, 0.6, 1, 0.5), 0.004));
}

TEST_F(Surfaces, TurnBumpsThatAreTooSmallToSeeIntoRoughness) {
    Terrain terrain = flatField({101, 101}).terrain();
    const Image ridges =
        makeImage({2, 2}, [](int x, int) { return Vec3(x == 0 ? 92 : 163, 128, 250); });
    ASSERT_OK(terrain.addLayer({.material = {.normal = ridges, .roughnessFactor = 0.2f},
                                .tiling = {.filter = Filter::Nearest}}));
    const auto roughnessOver = [&](double meters) {
        return drawFromAbove(terrain, {0, 0}, DVec2(meters), {16, 16},
                             {.shader = HostShader::Finish})
            .color[77]
            .g;
    };
    EXPECT_NEAR(roughnessOver(1), 0.2, 0.004);
    // They tilt by 16 degrees either way, so their mean is 4% short.
    EXPECT_NEAR(roughnessOver(50), std::pow(std::pow(0.2, 4) + 4 * 0.04, 0.25), 0.01);
}

TEST_F(Surfaces, AreMultipliedByAColourMapLargerThanAnyTexture) {
    Terrain terrain = flatField({9, 9}).terrain();
    ASSERT_OK(terrain.addLayer({.material = {.tint = {0.5, 1, 1}}}));
    const Image stripes =
        makeImage({8192, 2}, [](int x, int y) { return Vec3(x % 2 * 255, y * 100, 30); });
    ASSERT_OK(terrain.setColorMap(stripes));
    const Picture near = drawFromAbove(terrain, {3, 3}, {3 + 4 / 1024.0, 3.001}, {4, 1}, albedo);
    for (int x = 0; x < 4; ++x)
        EXPECT_THAT(
            Vec3(near.colorAt({x, 0})),
            IsNear(DVec3(x % 2 * 0.5, srgbToLinear(100 / 255.0), srgbToLinear(30 / 255.0)), 0.004));

    ASSERT_OK(terrain.setColorMap(makeImage({512, 512}, [](int x, int) { return x % 2 * 255; })));
    EXPECT_THAT(Vec3(drawFromAbove(terrain, {-3, -3}, {3, 3}, {30, 30}, albedo).color[77]),
                IsNear(Vec3(0.25, 0.5, 0.5), 0.008));
    ASSERT_OK(terrain.setColorMap({}));
    EXPECT_EQ(drawFromAbove(terrain, {-3, -3}, {3, 3}, {30, 30}, albedo).color[77],
              Vec4(0.5, 1, 1, 1));
}

TEST_F(Surfaces, StayEvenWhereLevelsOfTheirMapsMeet) {
    Terrain terrain = flatField({513, 513}).terrain();
    const Image even = evenImage(Vec3(255, 51, 0), {513, 513});
    ASSERT_OK(terrain.addLayer({.material = {.tint = {0, 1, 1}}}));
    ASSERT_OK(terrain.addLayer({.mask = unwrap(Mask::create(even, Channel::Green))}));
    ASSERT_OK(terrain.setColorMap(even));
    const examples::Viewpoint low{{-250, 40, 250}, {-150, 0, 150}};
    frame.origin = low.eye;
    for (const Vec4& color : draw(terrain, {perspectiveCamera(low, {160, 90})}, albedo).color)
        ASSERT_THAT(color, IsNear(color.a * Vec4(0.2, srgbToLinear(0.2), 0, 1), 0.004));
}

/// Half black and half white, so any average of it is 0.5.
Terrain striped(const Tiling& tiling) {
    Terrain terrain = flatField({2001, 2001}).terrain();
    const Image halves = makeImage({32, 32}, [](int x, int) { return x < 16 ? 0 : 255; });
    unwrap(terrain.addLayer({.material = {.color = halves}, .tiling = tiling}));
    return terrain;
}

float contrastOf(const Picture& picture) {
    float sum = 0;
    for (const Vec4& color : picture.color)
        sum += std::abs(color.r - 0.5f);
    return 2 * sum / static_cast<float>(picture.color.size());
}

TEST_F(Surfaces, FadeToTheFarColourWithoutAStep) {
    const Terrain terrain = striped(exactly({}));
    const auto pictureAt = [&](double pixelsPerRepeat) {
        return drawFromAbove(terrain, {0, 0}, DVec2(600, 2) / pixelsPerRepeat, {600, 2}, albedo);
    };
    float before = contrastOf(pictureAt(10.1));
    EXPECT_GT(before, 0.7);
    for (int step = 0; step < 64; ++step) {
        const Picture picture = pictureAt(10.013 - 0.1 * step);
        EXPECT_NEAR(meanOf(picture).r, 0.5, 0.01);
        EXPECT_NEAR(contrastOf(picture), before, 0.07) << step;
        before = contrastOf(picture);
    }
    EXPECT_LT(before, 0.001);

    frame.farColor = false;
    EXPECT_GT(contrastOf(pictureAt(3.7)), 0.3);
    frame.quality = Quality::Lowest;
    EXPECT_LT(contrastOf(pictureAt(100)), 0.001);
}

TEST_F(Surfaces, DoNotRepeatWithNoTileAndShowNoSeams) {
    Terrain terrain = flatField({2001, 2001}).terrain();
    const Image waves = makeImage<float>(
        {64, 64}, [](int x, int) { return 0.5 + 0.5 * std::sin(x * glm::pi<double>() / 32); });
    ASSERT_OK(
        terrain.addLayer({.material = {.color = waves}, .tiling = exactly({.noTile = true})}));
    const Picture picture = drawFromAbove(terrain, {20, 0}, {84, 0.01}, {4096, 1}, albedo);
    float change = 0;
    for (std::size_t x = 64; x < picture.color.size(); ++x) {
        change += std::abs(picture.color[x].r - picture.color[x - 64].r) / 4096;
        ASSERT_NEAR(picture.color[x].r, picture.color[x - 1].r, 0.25) << x;
    }
    EXPECT_GT(change, 0.15);
    EXPECT_NEAR(meanOf(picture).r, 0.5, 0.03);
}

TEST_F(Surfaces, MixInACoarserRepeatOnlyFarAway) {
    const auto changeFrom = [&](double height) {
        const examples::Viewpoint above{{0, height, 0}, {0, 0, 0}, glm::degrees(4 / height)};
        frame.origin = above.eye;
        const View view{examples::perspectiveCamera(above, {64, 64})};
        return difference(draw(striped({}), view, albedo),
                          draw(striped(exactly({})), view, albedo));
    };
    EXPECT_LT(changeFrom(2.5), 0.01);
    EXPECT_GT(changeFrom(60), 0.4);
}

TEST_F(Surfaces, AreLitBySunAndSkyAndHiddenByHaze) {
    Terrain terrain = flatField({9, 9}).terrain();
    const examples::Viewpoint above{{0, 100, 0}, {0, 0, 0}, 0.01};
    frame.origin = above.eye;
    const auto lit = [&](const Material& material, const Lighting& lighting) {
        unwrap(terrain.setLayerMaterial(0, material));
        frame.lighting = lighting;
        return draw(terrain, {examples::perspectiveCamera(above, {3, 3})}).color[4].r;
    };
    const Lighting dark{
        .sunColor = Vec3(0), .skyColor = Vec3(0), .groundColor = Vec3(0), .hazeDensity = 0};
    const Material grey{.tint = Vec3(0.5)};

    Lighting sun = dark;
    sun.sunColor = Vec3(1);
    sun.sunDirection = Vec3(std::sqrt(3.0f), 1, 0);
    EXPECT_NEAR(lit(grey, sun), 0.5 * 0.5, 0.01); // Lambert, at 60 degrees.
    EXPECT_LT(lit({.tint = Vec3(0.5), .roughnessFactor = 0.1f, .metallicFactor = 1}, sun), 0.001);
    sun.sunDirection = Vec3(0, 1, 0); // GGX peaks at 1 / (pi * alpha^2), and is divided by 4.
    EXPECT_NEAR(lit({.tint = Vec3(0.5), .roughnessFactor = 0.5f, .metallicFactor = 1}, sun),
                0.5 * 16 / 4, 0.01);

    Lighting sky = dark;
    sky.skyColor = Vec3(1);
    EXPECT_NEAR(lit({}, sky), 1, 0.001); // White ground neither makes nor loses light.

    Lighting haze = dark;
    haze.hazeColor = Vec3(1);
    haze.hazeDensity = 0.02f;
    haze.hazeHeight = 50;
    EXPECT_NEAR(lit(grey, haze), 1 - std::exp(-0.02 * 50 * (1 - std::exp(-2.0))), 0.001);
}

} // namespace
} // namespace talus::test
