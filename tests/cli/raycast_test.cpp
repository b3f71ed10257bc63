#include "cli/cli_test.h"

#include <cmath>

namespace talus::test {
namespace {

using ::testing::DoubleNear;
using ::testing::Pointwise;
using ::testing::StartsWith;

/// Matches the answer for a hit on the ramp.
auto hitsRamp(double distance, double x, double z) {
    const double length = std::sqrt(0.25 + 1 + 0.0625);
    return Pointwise(DoubleNear(1e-9),
                     {distance, x, ramp(x, z), z, -0.5 / length, 1 / length, 0.25 / length});
}

TEST_F(Cli, RaycastGivesMetresWhateverTheDirectionsLength) {
    // From (-4, 18, 4), 10 m along (0.6, -0.8, 0) lead to (2, 10, 4), which is on the ramp.
    for (const std::string direction : {"0.6 -0.8 0", "3 -4 0", "3e-200 -4e-200 0"}) {
        EXPECT_THAT(numbersIn(outputOf("raycast ramp.r32", "-4 18 4 " + direction)),
                    hitsRamp(10, 2, 4))
            << direction;
    }
}

TEST_F(Cli, RaycastGivesTheFrontFacesNormalFromBelow) {
    EXPECT_THAT(numbersIn(outputOf("raycast ramp.r32", "2 -5 4 0 1 0")), hitsRamp(15, 2, 4));
}

TEST_F(Cli, RaycastTakesTheNearestOfAllTerrains) {
    writeFile("wall.obj", "v -8 0 -9\nv -8 0 9\nv -8 30 0\nf 1 2 3\n");
    writeFile("both.toml", "[[terrain]]\nheightmap = 'ramp.r32'\n[[terrain]]\nmesh = 'wall.obj'\n");
    EXPECT_THAT(numbersIn(outputOf("raycast both.toml", "-100 12 0 1 0 0")),
                Pointwise(DoubleNear(1e-9), {92, -8, 12, 0, -1, 0, 0}));
    EXPECT_THAT(numbersIn(outputOf("raycast both.toml", "100 12 0 -1 0 0")), hitsRamp(96, 4, 0));
}

TEST_F(Cli, RaycastSaysNoneForAMissAndForWhatIsNoRay) {
    EXPECT_EQ(outputOf("raycast ramp.r32", "0 50 0 0 1 0\n"
                                           "0 50 0 0 0 0\n"
                                           "0 50 0 nan -1 0\n"
                                           "0 inf 0 0 -1 0\n"),
              "none\nnone\nnone\nnone\n");
}

TEST_F(Cli, RaycastReadsLinesAsSpreadsheetsAndWindowsWriteThem) {
    EXPECT_EQ(outputOf("raycast ramp.r32", "\xEF\xBB\xBF"
                                           "1,50,2,0,-1,0\r\n\r\n3\t50\t4\t0\t-1\t0"),
              outputOf("raycast ramp.r32", "1 50 2 0 -1 0\n3 50 4 0 -1 0\n"));
}

TEST_F(Cli, RaycastStopsAtALineThatItCannotRead) {
    for (const std::string bad : {"0 50 0 0 -1", "0 50 0 0 -1 0 9", "0 50 0 0 down 0"}) {
        const Outcome outcome = talus("raycast ramp.r32", "0 50 0 0 1 0\n\n" + bad + "\n");
        EXPECT_TRUE(fails(outcome, 1, "line 3: expected six numbers")) << bad;
        EXPECT_EQ(outcome.output, "none\n");
    }
}

TEST_F(Cli, RaycastAnswersEachLineAsItComesAndNeedsNoDriver) {
    Process process(folder(), TALUS_PROGRAM, "raycast ramp.toml", withoutDriver());
    process.write("0 50 0 0 -1 0\n");
    EXPECT_THAT(process.readLine(), StartsWith("40 "));
    process.write("2 50 0 0 -1 0\n");
    EXPECT_THAT(process.readLine(), StartsWith("39 "));
    EXPECT_TRUE(succeeds(process.finish()));
}

} // namespace
} // namespace talus::test
