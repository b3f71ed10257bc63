#include "cli/render_test.h"

#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

#include <algorithm>
#include <array>
#include <cmath>

namespace talus::test {
namespace {

void expectColor(Vec4 actual, const glm::dvec4& expected) {
    for (int channel = 0; channel < 4; ++channel) {
        EXPECT_NEAR(actual[channel], expected[channel], oneStep) << "channel " << channel;
    }
}

/// Compares each pixel's depth with where its ray meets the ramp's plane.
void expectRampDistances(const Rendering& rendering, DVec3 eye, DVec3 target, DVec3 sky,
                         double fov) {
    const DVec3 forward = glm::normalize(target - eye);
    const DVec3 right = glm::normalize(glm::cross(forward, sky));
    const double focalPixels = height / 2.0 / std::tan(glm::radians(fov / 2));
    int hits = 0;
    for (const IVec2 pixel : allPixels()) {
        const DVec2 offset = DVec2(pixel) + 0.5 - DVec2(width, height) / 2.0;
        const DVec3 ray = glm::normalize(forward * focalPixels + right * offset.x -
                                         glm::cross(right, forward) * offset.y);
        const double distance = (ramp(eye.x, eye.z) - eye.y) / glm::dot(ray, DVec3(-0.5, 1, 0.25));
        const DVec3 hit = eye + distance * ray;
        const double fromCenter = std::max(std::abs(hit.x), std::abs(hit.z));
        if (distance < 0 || fromCenter > 16.1) {
            ASSERT_EQ(rendering.depthAt(pixel), INFINITY);
        } else if (fromCenter < 15.9) {
            ASSERT_NEAR(rendering.depthAt(pixel), distance, distance * 2e-3);
            ++hits;
        }
    }
    EXPECT_GT(hits, 200);
}

TEST_F(Render, DepthIsTheDistanceFromTheEyeAtEachPixelsCenter) {
    expectRampDistances(render("ramp.toml --eye -25,30,-5 --target -1,9,2 --fov 70"), {-25, 30, -5},
                        {-1, 9, 2}, {0, 1, 0}, 70);
}

TEST_F(Render, LookingStraightDownPutsNegativeZAtTheTop) {
    expectRampDistances(render("ramp.toml --show normal --eye 3,50,4 --target 3,0,4"), {3, 50, 4},
                        {3, 0, 4}, {0, 0, -1}, 50);
}

TEST_F(Render, GroundJustOverATenthOfAMetreAwayIsNotClipped) {
    const Rendering rendering = render("ramp.toml --eye 0,10.116,0 --target 0,0,0 --fov 70");
    EXPECT_THAT(rendering.depths, ::testing::Each(::testing::Lt(16)));
}

TEST_F(Render, TopViewGivesWorldHeightsWithItsFirstCornerAtTheTopLeft) {
    for (const double sign : {1, -1}) {
        const Rendering rendering =
            render(sign > 0 ? "ramp.toml --top -12,-8,20,12" : "ramp.toml --top 12,-8,-20,12");
        for (const IVec2 pixel : allPixels()) {
            const double x = sign * (-12 + (pixel.x + 0.5) / 2);
            const double z = -8 + (pixel.y + 0.5) / 2;
            if (std::abs(x) > 16) {
                ASSERT_EQ(rendering.depthAt(pixel), INFINITY);
            } else {
                ASSERT_NEAR(rendering.depthAt(pixel), ramp(x, z), 1e-4);
            }
        }
    }
}

TEST_F(Render, AlbedoIsSrgbOnATransparentBackground) {
    const auto srgb = [](double linear) { return 1.055 * std::pow(linear, 1 / 2.4) - 0.055; };
    // The map's edge crosses column 31 before its centre, and anti-aliasing would show that.
    const Rendering rendering = render("ramp.toml --show albedo --top -47.3,-8,16.7,8");
    expectColor(rendering.image.pixel({31, 20}), {srgb(0.8), srgb(0.2), srgb(0.05), 1});
    expectColor(rendering.image.pixel({30, 20}), {0, 0, 0, 0});
}

TEST_F(Render, NormalsHaveNoGamma) {
    const Rendering rendering = render("ramp.toml --show normal --top -48,-8,16,8");
    expectColor(rendering.image.pixel({50, 20}),
                {glm::normalize(DVec3(-0.5, 1, 0.25)) / 2.0 + 0.5, 1});
    expectColor(rendering.image.pixel({10, 20}), {0, 0, 0, 0});
}

TEST_F(Render, LitHasAnOpaqueSkyThatDeepensUpwards) {
    const Rendering rendering = render("ramp.toml --eye 0,20,40 --target 0,20,0");
    const Vec4 high = rendering.image.pixel({32, 0});
    const Vec4 horizon = rendering.image.pixel({60, 20});
    const Vec4 ground = rendering.image.pixel({32, 32});
    EXPECT_EQ(high.a, 1);
    EXPECT_GT(high.b, high.r + 0.2);
    EXPECT_GT(horizon.r, high.r + 0.1);
    EXPECT_GT(ground.r, ground.b + 0.2);
}

TEST_F(Render, LitBlendsPixelsThatAnEdgeCrosses) {
    const Image image = render("ramp.toml --top -47.5,-8,16.5,8").image;
    EXPECT_LT(image.pixel({31, 20}).b, image.pixel({30, 20}).b - 0.1);
    EXPECT_GT(image.pixel({31, 20}).b, image.pixel({32, 20}).b + 0.1);
}

TEST_F(Render, SupersamplingGivesTheMeansOfALargerPicture) {
    const auto draw = [&](const std::string& flags) {
        outputOf("render ramp.toml -o a.png --show wireframe " + flags);
        return unwrap(io::loadImage((folder() / "a.png").string()));
    };
    const Image large = draw("--size 128x80");
    const Image smooth = draw("--size 64x40 --supersample 2");
    ASSERT_EQ(smooth.size(), IVec2(width, height));
    for (const IVec2 pixel : allPixels()) {
        const auto at = [&](int x, int y) { return large.pixel(2 * pixel + IVec2(x, y)); };
        expectColor(smooth.pixel(pixel), (at(0, 0) + at(1, 0) + at(0, 1) + at(1, 1)) / 4.0f);
    }
}

TEST_F(Render, AWallsShadowFallsAwayFromTheSunUnlessShadowsAreOff) {
    writeHeights("wall.r32", 65, [](double x, double) { return x == 0 ? 8 : 0; });
    writeFile("wall.toml", "[[terrain]]\nheightmap = 'wall.r32'\n[[terrain.layer]]\n"
                           "tint = [0.3, 0.3, 0.3]");
    const std::string view = "wall.toml --top -32,-20,32,20 --sun 90,26.565";
    const Rendering shaded = render(view);
    const Rendering plain = render(view + " --no-shadows");
    for (int column = 0; column < width; ++column) {
        // The sun is at +X, and its rays fall by 1 in 2. Normals turn from it within 2 m of the
        // wall.
        const double x = column - 31.5;
        const float loss = plain.image.pixel({column, 20}).r - shaded.image.pixel({column, 20}).r;
        if (x > -16 && x < -2) {
            EXPECT_GT(loss, 0.1) << x;
        } else if (x < -17 || x > 1) {
            EXPECT_NEAR(loss, 0, 2 * oneStep) << x;
        }
    }
    for (const char* key : {"triangles", "patches", "draw_calls"}) {
        EXPECT_EQ(numberAt(shaded.json, key), numberAt(plain.json, key)) << key;
    }
}

TEST_F(Render, TheDefaultViewIsFilledByTheGroundWhereverThatIs) {
    writeHeights("hill.r32", 65,
                 [](double x, double z) { return 10 * std::exp(-(x * x + z * z) / 99); });
    writeFile("far.toml", "[[terrain]]\nheightmap = 'hill.r32'\nspacing = 1\n"
                          "position = [1e7, -300, 4e6]\nrotation = [0, 20, 0]");
    const Rendering rendering = render("far.toml --show albedo");
    const auto showsGround = [&](IVec2 pixel) { return std::isfinite(rendering.depthAt(pixel)); };
    EXPECT_GT(std::ranges::count_if(allPixels(), showsGround), width * height / 2);
    EXPECT_TRUE(showsGround({width / 2, height / 3})) << "the summit";
    for (int column = 0; column < width; ++column) {
        EXPECT_FALSE(showsGround({column, 0}));
        EXPECT_TRUE(showsGround({column, height - 1}));
    }
}

TEST_F(Render, SmoothGroundMirrorsTheGroundBeyondIt) {
    // A red cliff, 20 m high, behind a black pond.
    writeHeights("pond.r32", 129, [](double, double z) { return z < -40 ? 20 : 0; });
    for (const std::string roughness : {"0", "1"}) {
        writeFile("pond.toml", "[[terrain]]\nheightmap = 'pond.r32'\n[[terrain.layer]]\n"
                               "tint = [0, 0, 0]\nroughness_factor = " +
                                   roughness +
                                   "\n[[terrain.layer]]\ntint = [1, 0, 0]\naltitude = [1, 99]");
        const Image image = render("pond.toml --eye 0,5,40 --target 0,5,0 --sun 180,30").image;
        // With 43 pixels to the unit, the pond starts at row 22.7 and the cliff's image ends
        // at 33.3.
        for (int row = 25; row < height; ++row) {
            const Vec4 color = image.pixel({width / 2, row});
            if (row < 32 || row > 34) {
                EXPECT_EQ(color.r > color.b + 0.1, roughness == "0" && row < 32) << row;
            }
        }
    }
}

TEST_F(Render, CellPixelsZeroDrawsEveryCell) {
    writeHeights("wide.r32", 257, ramp);
    writeFile("wide.toml", "[[terrain]]\nheightmap = 'wide.r32'");
    const std::string view = "wide.toml --show lod --eye 0,500,0 --target 0,0,0";
    const std::string finest = render(view + " --cell-pixels 0").json;
    EXPECT_EQ(numberAt(finest, "triangles"), 2 * 256 * 256);
    EXPECT_EQ(numberAt(finest, "patches"), 8 * 8);
    EXPECT_EQ(numberAt(finest, "draw_calls"), 1);
    for (const char* key : {"select_ms", "gpu_ms", "gpu_bytes"}) {
        EXPECT_GT(numberAt(finest, key), 0) << key;
    }
    EXPECT_THAT(finest, ::testing::ContainsRegex(R"(^\{"device": "[^"]+")"));
    EXPECT_LT(numberAt(render(view).json, "triangles"), 256 * 256);
}

TEST_F(Render, WireframeDrawsLinesOverTheLodColours) {
    const std::string view = "ramp.toml --top 0,0,3.2,2 --show ";
    const Image lod = render(view + "lod").image;
    const Image wireframe = render(view + "wireframe").image;
    expectColor(wireframe.pixel({14, 5}), lod.pixel({14, 5}));
    EXPECT_GT(glm::distance(wireframe.pixel({10, 10}), lod.pixel({10, 10})), 0.1);
}

TEST_F(Render, QualityAndFarColorDecideWhetherMapsAreRead) {
    const std::array<std::uint8_t, 2> stripes{0, 255};
    const Image map = unwrap(Image::create({.size = {2, 1}}, std::as_bytes(std::span(stripes))));
    ASSERT_OK(io::savePng((folder() / "stripes.png").string(), map));
    writeFile("striped.toml", "[[terrain]]\nheightmap = 'ramp.r32'\n[[terrain.layer]]\n"
                              "color = 'stripes.png'\ndistance_tiling = false\ntriplanar = false");
    const auto contrast = [&](const std::string& flags) {
        const Image image = render("striped.toml --show albedo " + flags).image;
        float most = 0;
        for (int column = 1; column < width; ++column) {
            most = std::max(most, std::abs(image.pixel({column, 20}).r - image.pixel({0, 20}).r));
        }
        return most;
    };
    EXPECT_GT(contrast("--top 0,0,1,1 --quality low"), 0.5);
    EXPECT_EQ(contrast("--top 0,0,1,1 --quality lowest"), 0);
    EXPECT_GT(contrast("--top -16,-10,16,10 --no-far-color"),
              contrast("--top -16,-10,16,10") + 0.2);
}

TEST_F(Render, WithNoInputTheSampleIsDrawn) {
    const Rendering rendering = render("");
    EXPECT_EQ(rendering.depthAt({32, 0}), INFINITY);
    EXPECT_LT(rendering.depthAt({32, 39}), 8000);
}

TEST_F(Render, ASizePastTheDevicesLimitIsRefused) {
    EXPECT_TRUE(fails(talus("render ramp.toml -o a.png --size 1000000x1"), 1, "limit"));
    EXPECT_FALSE(std::filesystem::exists(folder() / "a.png"));
}

TEST_F(Render, DrawsAMeshThatASceneNamesAThousandTimesInTwoCalls) {
    writeFile("roof.obj", "v 0 0 0\nv 0 0 1\nv 1 0 0\nf 1 2 3\n");
    std::string scene;
    for (int index = 0; index < 1000; ++index) {
        scene += "[[terrain]]\nmesh = 'roof.obj'\nposition = [0, " + std::to_string(index) +
                 (index % 2 == 0 ? ", 0]\n" : ", 0]\nscale = [-1, 1, 1]\n");
    }
    writeFile("many.toml", scene);
    const Rendering picture = render("many.toml --top -1,0,1,1 --show albedo");
    EXPECT_EQ(numberAt(picture.json, "draw_calls"), 2);
    EXPECT_EQ(numberAt(picture.json, "triangles"), 1000);
    EXPECT_NEAR(picture.depthAt({36, 4}), 998, 0.01);
    EXPECT_NEAR(picture.depthAt({28, 4}), 999, 0.01);
}

TEST_F(Render, DrawsFoliageAtAnyHeightAndLeavesItOutOfTheCounts) {
    writeFile("roof.obj", "v -1 90 -1\nv 0 90 2\nv 1 90 -1\nf 1 2 3\n");
    writeFile("wood.toml", "[[terrain]]\nheightmap = 'ramp.r32'\n"
                           "[[terrain.foliage]]\nmesh = 'roof.obj'\ndensity = 0\n"
                           "[[terrain.foliage.placed]]\nposition = [0, 0]\n");
    const std::string view = "wood.toml --top -1.6,-1,1.6,1 --show albedo";
    const Rendering wooded = render(view);
    const Rendering bare = render(view + " --foliage-distance 0");
    EXPECT_NEAR(wooded.depthAt({32, 20}), ramp(0, 0) + 90, 0.01);
    EXPECT_NEAR(bare.depthAt({32, 20}), ramp(0.025, 0.025), 0.01);
    for (const char* key : {"triangles", "draw_calls"}) {
        EXPECT_EQ(numberAt(wooded.json, key), numberAt(bare.json, key)) << key;
    }
}

TEST_F(Render, DrawsNothingOfAMeshThatIsAPoint) {
    writeFile("point.obj", "v 0 0 0\nf 1 1 1\n");
    EXPECT_EQ(render("point.obj --show albedo").depthAt({32, 20}), INFINITY);
}

TEST_F(Render, DrawsARemoteBakeWhereItsTerrainIs) {
    writeFile("far.toml", "[[terrain]]\nheightmap = 'ramp.r32'\nposition = [10000000.3, 0, 0]\n");
    for (const std::string name : {"far.obj", "far.glb"}) {
        outputOf("convert far.toml " + name);
        const Rendering picture = render(name + " --top 10000000,0,10000008,5 --show albedo");
        EXPECT_NEAR(picture.depthAt({4, 4}), ramp(4.5 / 8 - 0.3, 4.5 / 8), 0.005) << name;
    }
}

TEST_F(Render, GivesOnePictureOfAModelsObjAndGltfForms) {
    if (std::string_view(TALUS_TEST_DATA).empty()) {
        GTEST_SKIP() << "TALUS_TEST_DATA is not set";
    }
    for (const char* ending : {"obj", "gltf"}) {
        writeFile(std::string(ending) + ".toml", "[[terrain]]\nmesh = '" TALUS_TEST_DATA
                                                 "/meshes/kaykit/building_castle_blue." +
                                                     std::string(ending) + "'\n");
    }
    const Image obj = render("obj.toml --show albedo").image;
    const Image gltf = render("gltf.toml --show albedo").image;
    int blue = 0;
    for (const IVec2 pixel : allPixels()) {
        EXPECT_LT(glm::distance(obj.pixel(pixel), gltf.pixel(pixel)), 3 * oneStep);
        blue += obj.pixel(pixel).b > obj.pixel(pixel).r + 0.3f ? 1 : 0;
    }
    EXPECT_GT(blue, 10) << "its roofs are blue";
}

} // namespace
} // namespace talus::test
