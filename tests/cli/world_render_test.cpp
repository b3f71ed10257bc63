#include "cli/world_test.h"

#ifdef TALUS_HAS_OPENGL
#include "common/failure.h"
#include "common/opengl/context.h"
#include "support/pictures.h"
#endif

#include <glm/common.hpp>

namespace talus::test {
namespace {

using ::testing::HasSubstr;

class WorldPictures : public Worlds {
protected:
    void SetUp() override { requireGpu(); }

    /// The bytes of the picture and of its depths.
    std::string pictureOf(const std::string& arguments) const {
        render(arguments);
        return readFile("a.png") + readFile("a.f32");
    }

    void expectTheSamePictures(const std::string& flags) const {
        outputOf("convert hills.toml hills.talus");
        const std::string expected = pictureOf("hills.toml" + flags);
        EXPECT_TRUE(pictureOf("hills.talus" + flags) == expected);
        EXPECT_TRUE(pictureOf("hills.talus --memory-budget 2" + flags) == expected);
    }

    /// 32 x 32 tiles, which no small budget holds.
    void writeWideWorld(const std::string& layerKeys) const {
        writeHeights("wide.r32", 2049, [](double x, double z) { return hills(x / 4, z / 4); });
        writeFile("wide.toml", "[[terrain]]\nheightmap = 'wide.r32'\n" + layerKeys);
        outputOf("convert wide.toml wide.talus");
    }
};

TEST_F(WorldPictures, AreTheScenesOwnInVulkan) {
    expectTheSamePictures(" --cell-pixels 1");
}

TEST_F(WorldPictures, KeepHolesVoidsPaintColourModifiersAndRoads) {
    writeHeights("coast.r32", 600,
                 [](double x, double z) { return x + z > 380 ? NAN : hills(x, z); });
    writeHeights("spots.r32", 100,
                 [](double x, double z) { return 0.9 + std::sin(x / 5) * std::sin(z / 7); });
    writeFile(
        "hills.toml",
        "[[terrain]]\nheightmap = 'coast.r32'\nholes = 'spots.r32'\ncolor_map = 'spots.r32'\n" +
            std::string(layers) +
            "[[terrain.layer]]\nname = 'path'\ntint = [1, 0, 0]\nmask = 'spots.r32'\nslope = [0, "
            "20]\n"
            "[[terrain.modifier]]\nimage = 'spots.r32'\nposition = [200, 300]\nscale = 20\n"
            "[[terrain.road]]\npoints = [[-200, 5, 0], [200, 9, 60]]\nwidth = 30\nlayer = "
            "'path'\n");
    expectTheSamePictures(" --top -310,-310,310,310 --show albedo");
}

#ifdef TALUS_HAS_OPENGL
TEST_F(WorldPictures, AreTheScenesOwnInOpenGl) {
    try {
        const examples::gl::Context context;
    } catch (const examples::Failure& failure) {
        return skipForLackOfGpu(failure.what());
    }
    expectTheSamePictures(" --cell-pixels 1 --backend opengl");
}
#endif

TEST_F(WorldPictures, OfBareHeightsHaveTheBuiltInLayers) {
    outputOf("convert hills.r32 hills.talus");
    EXPECT_TRUE(pictureOf("hills.talus --show albedo") == pictureOf("hills.r32 --show albedo"));
}

TEST_F(WorldPictures, AreTheSameThroughABudgetThatHoldsLittleOfTheMap) {
    writeWideWorld(layers);
    const std::string view = " --show albedo --eye -900,40,900 --target 0,0,0 --cell-pixels 1";
    EXPECT_TRUE(pictureOf("wide.talus --memory-budget 4" + view) == pictureOf("wide.toml" + view));
}

TEST_F(WorldPictures, WarnWhenTheBudgetMakesThemCoarser) {
    writeWideWorld("");
    const std::string command = "render wide.talus -o a.png --show albedo --size 1024x1024 "
                                "--top -1024,-1024,1024,1024 --cell-pixels 0";
    const Outcome outcome = talus(command + " --memory-budget 8");
    EXPECT_TRUE(succeeds(outcome));
    EXPECT_THAT(outcome.errors, HasSubstr("warning: the memory budget is too small"));
}

TEST_F(WorldPictures, FailWhenOnePageNeedsMoreTilesThanTheBudgetHolds) {
    std::string scene = "[[terrain]]\nheightmap = 'hills.r32'\n";
    for (int layer = 0; layer < 8; ++layer) {
        const std::string name = "mask" + std::to_string(layer) + ".r32";
        writeHeights(name, 513, [&](double x, double z) { return hills(x + layer, z) / 100; });
        scene += "[[terrain.layer]]\nmask = '" + name + "'\n";
    }
    writeFile("masks.toml", scene);
    const Outcome outcome =
        talus("render masks.toml -o a.png --size 64x40 --show albedo --memory-budget 2");
    EXPECT_TRUE(fails(outcome, 1, "too small for the tiles that are needed at once"));
    EXPECT_FALSE(std::filesystem::exists(folder() / "a.png"));
}

TEST_F(WorldPictures, ShowTheRestOfADamagedWorldAndSayWhereItIs) {
    const IVec2 damaged = writeDamagedWorld();
    const std::string view = " --show albedo --top -128,-128,128,128 --cell-pixels 0";
    const Outcome outcome = talus("render damaged.talus -o a.png --size 64x40" + view);
    EXPECT_TRUE(succeeds(outcome));
    EXPECT_THAT(outcome.errors, HasSubstr("columns " + std::to_string(damaged.x + 96)));

    const Rendering whole = render("hills.talus" + view);
    const Rendering rest = render("damaged.talus" + view);
    for (const IVec2 pixel : allPixels()) {
        const DVec2 place = (DVec2(pixel) + 0.5) / DVec2(width, height) * 256.0 - 128.0;
        const DVec2 away = glm::abs(place - DVec2(damaged));
        ASSERT_TRUE(std::isfinite(rest.depthAt(pixel)));
        if (std::max(away.x, away.y) > 34) {
            ASSERT_EQ(rest.depthAt(pixel), whole.depthAt(pixel));
        }
    }
}

} // namespace
} // namespace talus::test
