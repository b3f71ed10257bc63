#include "cli/cli_test.h"

#include <cmath>
#include <numeric>

namespace talus::test {
namespace {

using namespace std::string_literals;
using ::testing::AllOf;
using ::testing::DoubleNear;
using ::testing::HasSubstr;
using ::testing::Pointwise;
using ::testing::StartsWith;

TEST_F(Cli, InfoPrintsTheFilesOwnValuesAsJson) {
    EXPECT_EQ(outputOf("info ramp.toml --json"),
              R"({"terrains": [{"samples": [33, 33], "spacing": [1, 1], "min": -2, "max": 22, )"
              R"("mean": 10, "missing": 0, "layers": 1, "layer_names": [""], "foliage": []}]})"
              "\n");
}

TEST_F(Cli, InfoPrintsTextByDefault) {
    EXPECT_THAT(outputOf("info ramp.r32 --spacing 2,0.5"),
                AllOf(HasSubstr("samples  33 x 33\n"), HasSubstr("size     64 x 16 m\n"),
                      HasSubstr("min      -2 m\n"), HasSubstr("grass")));
}

TEST_F(Cli, InfoEscapesNames) {
    writeFile("odd.toml", "[[terrain]]\nheightmap = 'ramp.r32'\n[[terrain.layer]]\n"
                          R"(name = "a\"b\\c\né")");
    EXPECT_THAT(outputOf("info odd.toml --json"), HasSubstr(R"(["a\"b\\c\u000aé"])"));
}

TEST_F(Cli, FlagsDescribeARawFile) {
    // Big-endian 1, 256, -2, 7, -32768 and 3.
    writeFile("a.raw", "\x00\x01\x01\x00\xff\xfe\x00\x07\x80\x00\x00\x03"s);
    EXPECT_THAT(outputOf("info a.raw --json --raw-size 3x2 --raw-type i16 --big-endian "
                         "--nodata -32768 --spacing 0.1,30"),
                HasSubstr(R"("samples": [3, 2], "spacing": [0.1, 30], "min": -2, "max": 256, )"
                          R"("mean": 53, "missing": 1,)"));
}

TEST_F(Cli, HeightRangeMayBeNegative) {
    writeFile("a.raw", "\x00\xff\x00\xff"s);
    EXPECT_THAT(outputOf("info a.raw --json --raw-type u8 --height-range -50,-10"),
                HasSubstr(R"("min": -50, "max": -10, "mean": -30,)"));
}

TEST_F(Cli, AnEncodingSpellsMetresInColours) {
    // A BMP's header for 2 x 2 pixels, and then its rows, each blue first and padded.
    const std::string header =
        "BM\x46\0\0\0\0\0\0\0\x36\0\0\0\x28\0\0\0\2\0\0\0\2\0\0\0\1\0\x18\0"s +
        std::string(24, '\0');
    const auto twice = [&](const std::string& row) { return header + row + row; };
    // (65536 R + 256 G + B) / 10 - 10000, of (1, 134, 160) and (1, 135, 159).
    writeFile("mapbox.bmp", twice("\xa0\x86\x01\x9f\x87\x01\0\0"s));
    EXPECT_THAT(outputOf("info mapbox.bmp --json --encoding terrain-rgb"),
                HasSubstr(R"("min": 0, "max": 25.5,)"));
    // 256 R + G + B / 256 - 32768, of (127, 250, 0) and (129, 4, 64).
    writeFile("mapzen.bmp", twice("\x00\xfa\x7f\x40\x04\x81\0\0"s));
    EXPECT_THAT(outputOf("info mapzen.bmp --json --encoding terrarium"),
                HasSubstr(R"("min": -6, "max": 260.25,)"));
}

TEST_F(Cli, FillVoidsClosesAGapInAPlane) {
    writeHeights("gap.r32", 5,
                 [](double x, double z) { return x == 0 && z == 0 ? NAN : ramp(x, z); });
    EXPECT_EQ(outputOf("query gap.r32", "0.5 0.25"), "none\n");
    EXPECT_NEAR(numbersIn(outputOf("query gap.r32 --fill-voids", "0.5 0.25")).at(0),
                ramp(0.5, 0.25), 1e-4);
}

TEST_F(Cli, QueryGivesThePlanesHeightAndNormal) {
    const double length = std::sqrt(0.25 + 1 + 0.0625);
    for (const auto& [x, z] : {std::pair{0.25, -3.5}, {-16.0, 16.0}, {16.0, -16.0}}) {
        const std::string line = std::to_string(x) + " " + std::to_string(z);
        EXPECT_THAT(
            numbersIn(outputOf("query ramp.r32", line)),
            Pointwise(DoubleNear(1e-9), {ramp(x, z), -0.5 / length, 1 / length, 0.25 / length}));
    }
}

TEST_F(Cli, QuerySaysNoneWhereThereIsNoGround) {
    EXPECT_EQ(outputOf("query ramp.r32", "16.001 0\nnan 0\n0 -inf\n"), "none\nnone\nnone\n");
}

TEST_F(Cli, QueryTakesTheTopmostTerrainAndPrintsEveryDigit) {
    writeHeights("flat.r32", 5, [](double, double) { return 0; });
    writeFile("two.toml",
              "[[terrain]]\nheightmap = 'ramp.r32'\n"
              "[[terrain]]\nheightmap = 'flat.r32'\nposition = [0, 10.123456789012344, 0]");
    EXPECT_EQ(outputOf("query two.toml", "-1 0"), "10.123456789012344 0 1 0\n");
    EXPECT_THAT(outputOf("query two.toml", "1 0"), StartsWith("10.5 "));
}

TEST_F(Cli, QueryFollowsATiltedTerrain) {
    writeHeights("flat.r32", 9, [](double, double) { return 0; });
    writeFile("tilted.toml", "[[terrain]]\nheightmap = 'flat.r32'\nrotation = [0, 0, 60]\n");
    EXPECT_THAT(numbersIn(outputOf("query tilted.toml", "1 3")),
                Pointwise(DoubleNear(1e-9), {std::sqrt(3), -std::sqrt(3) / 2, 0.5, 0.0}));
    EXPECT_EQ(outputOf("query tilted.toml", "2.1 0"), "none\n");
}

TEST_F(Cli, QueryReadsLinesAsSpreadsheetsAndWindowsWriteThem) {
    EXPECT_EQ(outputOf("query ramp.r32", "\xEF\xBB\xBF"
                                         "1,2\r\n\r\n  +3\t-4e0 \r5; .5"),
              outputOf("query ramp.r32", "1 2\n3 -4\n5 0.5\n"));
}

TEST_F(Cli, QueryStopsAtALineThatItCannotRead) {
    for (const std::string bad : {"1", "1 2 3", "x z", "1,5 2,5", "1 2m"}) {
        const Outcome outcome = talus("query ramp.r32", "99 0\n\n" + bad + "\n0 0\n");
        EXPECT_TRUE(fails(outcome, 1, "line 3")) << bad;
        EXPECT_EQ(outcome.output, "none\n");
    }
}

TEST_F(Cli, QueryAnswersEachLineAsItComes) {
    Process process(folder(), TALUS_PROGRAM, "query ramp.r32");
    process.write("0 0\n");
    EXPECT_THAT(process.readLine(), StartsWith("10 "));
    process.write("2 0\n");
    EXPECT_THAT(process.readLine(), StartsWith("11 "));
    EXPECT_TRUE(succeeds(process.finish()));
}

TEST_F(Cli, QueryAppendsWeights) {
    writeFile("rules.toml", "[[terrain]]\nheightmap = 'ramp.r32'\n[[terrain.layer]]\n"
                            "[[terrain.layer]]\naltitude = [12, 100]\n");
    EXPECT_THAT(outputOf("query rules.toml --weights", "-10 0\n10 0\n99 0\n"),
                ::testing::MatchesRegex("5( [^ ]+){3} 1 0\n15( [^ ]+){3} 0 1\nnone\n"));
}

TEST_F(Cli, ABareFileHasAWeightForEachBuiltInLayer) {
    const double layers = numberAt(outputOf("info ramp.r32 --json"), "layers");
    const std::vector<double> numbers = numbersIn(outputOf("query ramp.r32 --weights", "0 0"));
    EXPECT_GE(layers, 2);
    ASSERT_EQ(numbers.size(), 4 + layers);
    EXPECT_NEAR(std::accumulate(numbers.begin() + 4, numbers.end(), 0.0), 1, 1e-5);
}

TEST_F(Cli, InfoAndQueryNeedNoDriver) {
    EXPECT_TRUE(succeeds(talus("info ramp.toml", "", withoutDriver())));
    EXPECT_TRUE(succeeds(talus("query ramp.toml", "0 0", withoutDriver())));
}

} // namespace
} // namespace talus::test
