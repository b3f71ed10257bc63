#include "cli/cli_test.h"

#include <talus/io/scene.h>
#include <talus/scatter.h>

#include <algorithm>
#include <cmath>

namespace talus::test {
namespace {

class Scatter : public Cli {
protected:
    struct Row {
        int layer = 0;
        double x = 0, y = 0, z = 0;
        float yaw = 0, scale = 0;

        auto operator<=>(const Row&) const = default;
    };
    using Rows = std::vector<Row>;

    Scatter() { writeFile("tree.obj", "v 0 0 0\nv 1 0 0\nv 0 2 0\nf 1 2 3\n"); }

    static std::string foliage(const std::string& keys) {
        return "[[terrain.foliage]]\nmesh = 'tree.obj'\n" + keys + "\n";
    }

    void writeScene(const std::string& rest, const std::string& heights = "ramp.r32") const {
        writeFile("wood.toml", "[[terrain]]\nheightmap = '" + heights + "'\n" + rest);
    }

    /// Sorted.
    Rows rowsIn(const std::string& area, const std::string& input = "wood.toml") const {
        std::istringstream text(outputOf("scatter " + input + " --area " + area));
        Rows rows;
        for (Row row; text >> row.layer >> row.x >> row.y >> row.z >> row.yaw >> row.scale;) {
            rows.push_back(row);
        }
        EXPECT_TRUE(text.eof());
        std::ranges::sort(rows);
        return rows;
    }

    static auto isAbout(double count) {
        return ::testing::SizeIs(::testing::AllOf(::testing::Ge(std::size_t(0.97 * count)),
                                                  ::testing::Le(std::size_t(1.03 * count))));
    }

    static constexpr const char* allOver = "-inf,-inf,inf,inf";
};

TEST_F(Scatter, GivesDensityTimesAreaOnTheGround) {
    writeScene(foliage("density = 6\nscale = [0.5, 1.5]"));
    const Rows rows = rowsIn("-15,-12.5,5,-2.5");
    EXPECT_THAT(rows, isAbout(6 * 20 * 10));
    for (const Row& row : rows) {
        ASSERT_TRUE(row.x >= -15 && row.x < 5 && row.z >= -12.5 && row.z < -2.5);
        ASSERT_NEAR(row.y, ramp(row.x, row.z), 1e-9);
        ASSERT_TRUE(row.yaw >= 0 && row.yaw < 360 && row.scale >= 0.5 && row.scale <= 1.5);
    }
    EXPECT_THAT(rowsIn("-1e9,-1e9,1e9,1e9"), isAbout(6 * 32 * 32));
    for (const char* empty : {"100,100,200,200", "3,-9,3,9", "inf,inf,inf,inf"}) {
        EXPECT_THAT(rowsIn(empty), ::testing::IsEmpty());
    }
    EXPECT_THAT(rowsIn(allOver, "ramp.r32"), ::testing::IsEmpty());
}

TEST_F(Scatter, FollowsTheDensityMapAndTheLimits) {
    // It is level up to x = 0, and rises by 45 degrees from there.
    writeHeights("bend.r32", 33, [](double x, double) { return std::max(x, 0.0); });
    writeHeights("density.r32", 33, [](double, double z) { return (z + 16) / 32; });
    writeScene(foliage("density = 8\ndensity_map = 'density.r32'"), "bend.r32");
    EXPECT_THAT(rowsIn("-16,-16,16,0"), isAbout(8 * 32 * 16 * 0.25));
    EXPECT_THAT(rowsIn("-16,0,16,16"), isAbout(8 * 32 * 16 * 0.75));

    writeScene(foliage("density = 8\nslope = [0, 35]"), "bend.r32");
    Rows rows = rowsIn(allOver);
    ASSERT_THAT(rows, isAbout(8 * 16 * 32));
    EXPECT_LE(rows.back().x, 0);

    writeScene(foliage("density = 8\naltitude = [4, 12]"), "bend.r32");
    rows = rowsIn(allOver);
    ASSERT_THAT(rows, isAbout(8 * 8 * 32));
    EXPECT_TRUE(rows.front().x >= 4 && rows.back().x <= 12);
}

TEST_F(Scatter, NeighbouringAreasMakeUpTheirUnionExactly) {
    writeScene("rotation = [0, 37, 0]\nscale = [4, 0.5, 0.3]\nposition = [-3, 0, 2]\n" +
               foliage("density = 5"));
    const Rows all = rowsIn("-20,-20,20,20");
    ASSERT_GT(all.size(), 1000U);
    std::ostringstream border; // One instance lies just on it.
    border.precision(17);
    border << all[all.size() / 2].x;
    Rows joined = rowsIn("-20,-20," + border.str() + ",20");
    EXPECT_EQ(joined.size(), all.size() / 2);
    const Rows east = rowsIn(border.str() + ",-20,20,20");
    joined.insert(joined.end(), east.begin(), east.end());
    EXPECT_TRUE(joined == all);
}

TEST_F(Scatter, PrintsTheLibrarysBitsHoweverManyPartsItTakes) {
    writeScene("rotation = [4, 37, 0]\nposition = [1e6, 0, -0.1]\n" +
               foliage("density = 70\nscale = [0.1, 3]\nplaced = [{position = [16, 16]}]"));
    const Terrain terrain = io::loadScene((folder() / "wood.toml").string())->terrains.at(0);
    std::vector<FoliageInstance> instances;
    ASSERT_TRUE(scatter(terrain, terrain.foliageId(0), {DVec3(-1e9), DVec3(1e9)}, instances));
    Rows expected;
    for (const auto& [id, at, up, yaw, scale] : instances) {
        expected.push_back({0, at.x, at.y, at.z, yaw, scale});
    }
    std::ranges::sort(expected);
    EXPECT_THAT(expected, isAbout(70 * 32 * 32));
    EXPECT_TRUE(rowsIn(allOver) == expected);
}

TEST_F(Scatter, CountsEntriesAcrossTerrainsInScenesAndWorlds) {
    writeHeights("wide.r32", 257, ramp);
    writeHeights("density.r32", 257, [](double x, double) { return 0.5 + x / 256; });
    writeScene(foliage("density = 0") + foliage("density = 0.05\ndensity_map = 'density.r32'") +
                   "[[terrain]]\nmesh = 'tree.obj'\n"
                   "[[terrain]]\nheightmap = 'ramp.r32'\nposition = [500, 0, 0]\n" +
                   foliage("name = 'firs'\ndensity = 0.3"),
               "wide.r32");
    const Rows rows = rowsIn(allOver);
    ASSERT_GT(rows.size(), 1500U);
    for (const Row& row : rows) {
        ASSERT_EQ(row.layer, row.x < 400 ? 1 : 2);
    }

    outputOf("convert wood.toml wood.talus --compress");
    outputOf("convert wood.talus again.toml");
    writeFile("named.toml", "[[terrain]]\nworld = 'wood.talus'");
    for (const char* input : {"wood.talus --memory-budget 2", "again.toml", "named.toml"}) {
        EXPECT_TRUE(rowsIn(allOver, input) == rows) << input;
    }
    EXPECT_THAT(outputOf("info wood.talus"),
                ::testing::HasSubstr("  foliage  2: firs, 0.3 a square metre\n"));
    EXPECT_THAT(
        outputOf("info wood.talus --json"),
        ::testing::HasSubstr(R"("foliage": [{"name": "firs", "density": 0.3, "seed": 2000000000, )"
                             R"("meshes": 1, "draw_distance": 300, "placed": 0, )"));
}

TEST_F(Scatter, RefusesAnAreaPastTheLimitBeforeItPrintsAnything) {
    writeScene("spacing = 1000\n" + foliage("density = 1e-6") + foliage("density = 1"));
    const Outcome outcome = talus("scatter wood.toml --area -3000,-3000,3000,3000");
    EXPECT_TRUE(fails(outcome, 1, "may hold 33554432 instances"));
    EXPECT_TRUE(fails(outcome, 1, "foliage 1 gives 36000000"));
    EXPECT_EQ(outcome.output, "");
}

TEST_F(Scatter, SaysWhatIsWrongWithItsInput) {
    writeScene(foliage("density = -1"));
    EXPECT_TRUE(fails(talus("scatter wood.toml --area 0,0,1,1"), 1, "wood.toml:5: \"density\""));
    EXPECT_TRUE(fails(talus("scatter ramp.toml"), 2, "--area"));
    EXPECT_TRUE(fails(talus("scatter ramp.toml --area 0,0,1"), 2, "4 numbers"));
    EXPECT_TRUE(fails(talus("scatter ramp.toml --area 1,0,0,1"), 2, "X0 <= X1"));
    EXPECT_TRUE(fails(talus("scatter ramp.toml --area 0,nan,1,1"), 2, "Z0 <= Z1"));
}

} // namespace
} // namespace talus::test
