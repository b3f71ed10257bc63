#include "cli/cli_test.h"
#include "support/fields.h"

#include <talus/io/image_file.h>

#include <cstring>

namespace talus::test {
namespace {

std::vector<float> floatsIn(const std::string& bytes) {
    std::vector<float> floats(bytes.size() / sizeof(float));
    std::memcpy(floats.data(), bytes.data(), floats.size() * sizeof(float));
    return floats;
}

/// Empty if it is not on the PATH.
std::string findProgram(const std::string& name) {
    const char* path = std::getenv("PATH");
    std::istringstream folders(path != nullptr ? path : "");
    for (std::string folder; std::getline(folders, folder, ':');) {
        if (std::error_code error;
            std::filesystem::exists(folder.append("/").append(name), error)) {
            return folder;
        }
    }
    return {};
}

TEST_F(Cli, ConvertWritesHeightsWithModifiersAndPrintsTheRangeOfSixteenBits) {
    writeHeights("bump.r32", 1, [](double, double) { return 0.1; });
    writeFile("bumped.toml", "[[terrain]]\nheightmap = 'ramp.r32'\nposition = [0, 500, 0]\n"
                             "[[terrain.modifier]]\nimage = 'bump.r32'\nposition = [32, 0]\n");
    EXPECT_EQ(outputOf("convert bumped.toml a.r32"), "");
    EXPECT_EQ(floatsIn(readFile("a.r32")).at(32), 22.1f);
    for (const std::string name : {"a.png", "a.R16"}) {
        EXPECT_THAT(numbersIn(outputOf("convert bumped.toml " + name)),
                    ::testing::ElementsAre(-2, double{22.1f}));
    }
}

TEST_F(Cli, ConvertResamplesToTheSizeAskedFor) {
    outputOf("convert ramp.r32 a.r32 --size 65");
    const std::vector<float> heights = floatsIn(readFile("a.r32"));
    ASSERT_EQ(heights.size(), 65U * 65);
    EXPECT_NEAR(heights[65 * 21 + 33], ramp(0.5, -5.5), 1e-4);
    outputOf("convert ramp.r32 a.r16 --size 9x5");
    EXPECT_EQ(readFile("a.r16").size(), 90U);
}

TEST_F(Cli, ConvertBakesMaps) {
    const auto baked = [&](const std::string& flags) {
        EXPECT_EQ(outputOf("convert ramp.toml a.png --map " + flags), "");
        return unwrap(io::loadImage((folder() / "a.png").string()));
    };
    EXPECT_THAT(Vec3(baked("normal --normal-convention directx").pixel({3, 3})),
                IsNear(glm::normalize(DVec3(-0.5, 0.25, 1)) * 0.5 + 0.5, 1e-4));
    EXPECT_NEAR(baked("slope").pixel({3, 3}).r * 90, glm::degrees(std::atan(std::hypot(0.5, 0.25))),
                0.002);
    const Image color = baked("color --size 4x2");
    EXPECT_EQ(color.size(), IVec2(4, 2));
    EXPECT_THAT(color.pixel({3, 1}) * 255.0f, IsNear(Vec4(231, 124, 63, 255), 0.01));
}

TEST_F(Cli, ConvertNeedsToKnowWhichHeightMap) {
    outputOf("convert ramp.r32 ramp.obj --max-error 1");
    writeFile("all.toml", "[[terrain]]\nheightmap = 'ramp.r32'\n[[terrain]]\nmesh = 'ramp.obj'\n"
                          "[[terrain]]\nheightmap = 'ramp.r32'\nheight_range = [0, 2]\n");
    EXPECT_TRUE(fails(talus("convert all.toml a.png"), 1, "--terrain from 0, 2"));
    EXPECT_TRUE(
        fails(talus("convert all.toml a.png --terrain 1"), 1, "no height map as terrain 1"));
    EXPECT_TRUE(fails(talus("convert ramp.obj a.png"), 1, "only meshes"));
    EXPECT_EQ(outputOf("convert all.toml a.png --terrain 2"), "-4 44\n");

    outputOf("convert all.toml again.toml");
    EXPECT_EQ(outputOf("info again.toml --json"), outputOf("info all.toml --json"));
}

TEST_F(Cli, ConvertRefusesFlagsOfOtherOutputsAndBadEndingsBeforeLoading) {
    for (const std::string wrong :
         {"a.png --max-error 0", "a.toml --name x", "a.obj --size 5", "a.toml --terrain 0",
          "a.tif --map slope", "a.png --normal-convention opengl", "a.png --size 1x9",
          "a.png --size 2.5", "a.png --size 9999999", "a.png --terrain -1"}) {
        EXPECT_TRUE(fails(talus("convert absent.png " + wrong), 2, "--")) << wrong;
    }
    EXPECT_TRUE(fails(talus("convert absent.png a.jpg"), 1, "writing .jpg is not supported"));
}

TEST_F(Cli, GdalReadsWhatConvertWrites) {
    const std::string gdal = findProgram("gdal_translate");
    if (gdal.empty()) {
        GTEST_SKIP() << "gdal_translate is not installed";
    }
    writeHeights("rough.r32", 70, [](double x, double z) { return 9 * std::sin(x * z) + x; });
    const std::vector<float> heights = floatsIn(readFile("rough.r32"));
    const auto [low, high] = std::ranges::minmax(heights);
    const std::string header = "ENVI\nsamples = 70\nlines = 70\nbands = 1\nbyte order = 0\n";
    writeFile("r16.hdr", header + "data type = 12\n");
    writeFile("r32.hdr", header + "data type = 4\n");
    const std::string formats = Process(folder(), gdal, "--formats", {}).finish().output;

    for (const std::string name : {"png.png", "r16.r16", "r32.r32", "tif.tif", "exr.exr"}) {
        if (name == "exr.exr" && formats.find(" EXR ") == std::string::npos) {
            continue; // Most builds of GDAL lack it.
        }
        const bool hasSteps = !outputOf("convert rough.r32 " + name).empty();
        ASSERT_TRUE(succeeds(
            Process(folder(), gdal, "-q -of ENVI -ot Float32 " + name + " back.bin", {}).finish()));
        const std::vector<float> back = floatsIn(readFile("back.bin"));
        ASSERT_EQ(back.size(), heights.size());
        for (std::size_t i = 0; i < back.size(); ++i) {
            const double step =
                std::round((double{heights[i]} - low) / (double{high} - low) * 65535);
            ASSERT_EQ(back[i], hasSteps ? step : heights[i]) << name << ' ' << i;
        }
    }
}

} // namespace
} // namespace talus::test
