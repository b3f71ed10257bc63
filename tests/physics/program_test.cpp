#include "process/program_test.h"
#include "support/results.h"

#include <talus/io/image_file.h>

namespace talus::test {
namespace {

class PhysicsProgram : public ProgramTest {
protected:
    Outcome run(const std::string& arguments,
                const std::vector<std::string>& environment = {}) const {
        return Process(folder(), TALUS_PHYSICS, arguments, environment).finish();
    }
};

class PhysicsPicture : public PhysicsProgram {
protected:
    void SetUp() override { requireGpu(); }
};

TEST_F(PhysicsProgram, TellsWhichBallsFallWithoutAGpu) {
    const Outcome outcome = run("--seconds 8", withoutDriver());
    EXPECT_TRUE(succeeds(outcome));
    EXPECT_THAT(outcome.output, ::testing::HasSubstr("falls out at"));
    EXPECT_THAT(outcome.output, ::testing::ContainsRegex("s, [1-9][0-9]* lie in craters"));
    EXPECT_THAT(outcome.output, ::testing::EndsWith("of 60 balls have fallen.\n"));
}

TEST_F(PhysicsProgram, RefusesATimeThatIsNone) {
    EXPECT_TRUE(fails(run("--seconds nan"), 2, "from 0 to 3600"));
}

TEST_F(PhysicsPicture, ShowsRedBalls) {
    ASSERT_TRUE(succeeds(run("--seconds 4 -o balls.png")));
    const Image picture = unwrap(io::loadImage((folder() / "balls.png").string()));
    int red = 0;
    for (IVec2 at(0); at.y < picture.size().y; ++at.y)
        for (at.x = 0; at.x < picture.size().x; ++at.x)
            red += picture.pixel(at).x > 2 * picture.pixel(at).y ? 1 : 0;
    EXPECT_GT(red, 10000); // A ball covers about 1,000 pixels.
}

} // namespace
} // namespace talus::test
