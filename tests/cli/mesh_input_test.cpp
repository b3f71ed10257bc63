#include "cli/cli_test.h"

namespace talus::test {
namespace {

using ::testing::ContainsRegex;
using ::testing::HasSubstr;
using ::testing::MatchesRegex;

constexpr char quad[] = "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nusemtl wall\nf 1 2 3 4\n";

/// A large triangle at height 20, and a small one at 30 above its corner.
constexpr char storeys[] = "v 0 20 0\nv 0 20 8\nv 8 20 0\nusemtl floor\nf 1 2 3\n"
                           "v 0 30 0\nv 0 30 4\nv 4 30 0\nusemtl roof\nf 4 5 6\n";

TEST_F(Cli, InfoCountsABareMesh) {
    writeFile("Quad.OBJ", quad);
    EXPECT_EQ(outputOf("info Quad.OBJ --json"),
              R"({"terrains": [{"vertices": 4, "faces": 2, "layers": 1, "layer_names": ["wall"]}]})"
              "\n");
    EXPECT_THAT(outputOf("info Quad.OBJ"), HasSubstr("faces    2\n  layers   1: wall\n"));
}

TEST_F(Cli, InfoKeepsTheScenesOrder) {
    writeFile("quad.obj", quad);
    const std::string mesh = "[[terrain]]\nmesh = 'quad.obj'\n";
    writeFile("both.toml", mesh + "[[terrain]]\nheightmap = 'ramp.r32'\n" + mesh);
    EXPECT_THAT(outputOf("info both.toml --json"), ContainsRegex("vertices.*samples.*vertices"));
}

TEST_F(Cli, QueryFindsTheTopmostFaceOfAMesh) {
    writeFile("storeys.obj", storeys);
    EXPECT_EQ(outputOf("query storeys.obj", "1 1\n5 1\n9 9\n"), "30 0 1 0\n20 0 1 0\nnone\n");
}

TEST_F(Cli, QueryGivesTheWeightsOfTheTerrainThatItFinds) {
    writeFile("storeys.obj", storeys);
    writeFile("both.toml", readFile("ramp.toml") + "[[terrain]]\nmesh = 'storeys.obj'\n");
    EXPECT_THAT(outputOf("query both.toml --weights", "1 1\n5 1\n-2 0\n"),
                MatchesRegex("30 0 1 0 0 1\n20 0 1 0 1 0\n9( [^ ]+){3} 1\n"));
}

TEST_F(Cli, AMeshTakesNoHeightFlags) {
    writeFile("quad.obj", quad);
    EXPECT_TRUE(fails(talus("info quad.obj --spacing 2"), 2, "height file"));
}

} // namespace
} // namespace talus::test
