#include "cli/cli_test.h"

namespace talus::test {
namespace {

using ::testing::ContainsRegex;
using ::testing::HasSubstr;

constexpr char quad[] = "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nusemtl wall\nf 1 2 3 4\n";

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

TEST_F(Cli, AMeshTakesNoQueryAndNoHeightFlags) {
    writeFile("quad.obj", quad);
    EXPECT_TRUE(fails(talus("query quad.obj"), 1, "quad.obj: query does not support meshes"));
    EXPECT_TRUE(fails(talus("info quad.obj --spacing 2"), 2, "height file"));
}

} // namespace
} // namespace talus::test
