#include "cli/cli_test.h"
#include "support/fields.h"

#include <talus/io/image_file.h>

namespace talus::test {
namespace {

using ::testing::DoubleNear;
using ::testing::HasSubstr;
using ::testing::Pointwise;

/// Starts with ramp.r32 cut into 2 x 2 tiles that share their borders, the bottom row first.
class TiledCli : public Cli {
protected:
    TiledCli() {
        std::filesystem::create_directory(folder() / "build");
        forEachPlace({2, 2}, [&](IVec2 tile) {
            writeHeights(nameOf("land", tile) + ".r32", 17, [&](double x, double z) {
                return ramp(x - 8 + 16 * tile.x, z + 8 - 16 * tile.y);
            });
        });
    }

    static std::string nameOf(const std::string& set, IVec2 tile) {
        return "build/" + set + "_x" + std::to_string(tile.x) + "_y" + std::to_string(tile.y);
    }

    /// Each tile has one colour.
    template <class ColorOf>
    void writePaint(const std::string& set, const ColorOf& colorOf) const {
        forEachPlace({2, 2}, [&](IVec2 tile) {
            unwrap(io::savePng((folder() / (nameOf(set, tile) + ".png")).string(),
                               makeImage({17, 17}, [&](int, int) { return colorOf(tile); })));
        });
    }
};

TEST_F(TiledCli, AFolderOrAPatternGivesTheMapThatWasCutUp) {
    for (const std::string input : {"build", "build/", "build/land_x{x}_y{y}.r32"}) {
        const Outcome outcome = talus("convert " + input + " whole.r32");
        ASSERT_TRUE(succeeds(outcome));
        EXPECT_EQ(readFile("whole.r32"), readFile("ramp.r32"));
    }
}

TEST_F(TiledCli, FlagsSetTheLayout) {
    EXPECT_THAT(outputOf("info build --tile-overlap 0"), HasSubstr("34 x 34"));
    EXPECT_EQ(numbersIn(outputOf("query build --tile-rows top-first", "0 -8\n")).at(0), ramp(0, 8));
    EXPECT_TRUE(fails(talus("info ramp.r32 --tile-overlap 1"), 2, "tiles"));
}

TEST_F(TiledCli, AFoldersOtherSetsBecomeLayersThatAConvertedSceneKeeps) {
    writePaint("flow", [](IVec2 tile) { return tile == IVec2(0, 0) ? 51 : 0; });
    writePaint("normals", [](IVec2) { return glm::ivec3(128, 128, 255); });
    writePaint("splat", [](IVec2 tile) {
        return tile == IVec2(1, 1) ? glm::ivec4(0, 204, 0, 51) : glm::ivec4(0);
    });
    outputOf("convert build scene.toml");
    EXPECT_THAT(outputOf("info scene.toml"),
                HasSubstr("6: base, flow, splat.r, splat.g, splat.b, splat.a"));
    const auto weightsAt = [&](const char* place) {
        const std::vector<double> line = numbersIn(outputOf("query scene.toml --weights", place));
        return std::vector(line.begin() + 4, line.end());
    };
    EXPECT_THAT(weightsAt("-8 8\n"), Pointwise(DoubleNear(1e-3), {0.8, 0.2, 0.0, 0.0, 0.0, 0.0}));
    EXPECT_THAT(weightsAt("8 -8\n"), Pointwise(DoubleNear(1e-3), {0.0, 0.0, 0.0, 0.8, 0.0, 0.2}));
}

TEST_F(TiledCli, AWorldKeepsAFoldersPaintButNoAlphaThatIsOpaque) {
    writePaint("splat", [](IVec2 tile) { return glm::ivec4(0, 0, 51 * tile.x, 255); });
    outputOf("convert build land.talus");
    EXPECT_THAT(outputOf("info land.talus"), HasSubstr("4: base, splat.r, splat.g, splat.b\n"));
    EXPECT_THAT(numbersIn(outputOf("query land.talus --weights", "8 8\n")).back(),
                DoubleNear(0.2, 1e-3));
}

TEST_F(TiledCli, ASetNamedForColourIsTheColourMap) {
    writePaint("SatMap", [](IVec2 tile) { return glm::ivec3(255 * tile.x, 255 * tile.y, 0); });
    outputOf("convert build color.png --map color");
    const Image color = unwrap(io::loadImage((folder() / "color.png").string()));
    EXPECT_EQ(color.pixel({8, 8}), Vec4(0, 1, 0, 1));
    EXPECT_EQ(color.pixel({24, 24}), Vec4(1, 0, 0, 1));
}

} // namespace
} // namespace talus::test
