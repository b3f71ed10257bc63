#include "cli/render_test.h"

namespace talus::test {
namespace {

using ::testing::UnorderedElementsAre;

class RenderedFiles : public Render {
protected:
    /// No file system takes the picture's name, but that shows only when it is written.
    void failToWriteThePicture(const std::string& depth) const {
        const std::string picture = std::string(300, 'a').append(".png");
        EXPECT_TRUE(fails(talus(command + picture + " --depth " + depth), 1, picture));
    }

    const std::string command = "render ramp.toml --show normal --size 8x4 -o ";
};

TEST_F(RenderedFiles, APictureThatCannotBeWrittenLeavesNoDepth) {
    failToWriteThePicture("a.f32");
    EXPECT_THAT(fileNames(), UnorderedElementsAre("ramp.r32", "ramp.toml"));
}

TEST_F(RenderedFiles, APictureThatCannotBeWrittenKeepsTheOldDepthAndALinkToIt) {
    writeFile("a.f32", "old");
    std::filesystem::create_symlink("a.f32", folder() / "link");
    for (const char* depth : {"a.f32", "link"}) {
        failToWriteThePicture(depth);
        EXPECT_EQ(readFile("a.f32"), "old");
        EXPECT_TRUE(std::filesystem::is_symlink(folder() / "link"));
        EXPECT_THAT(fileNames(), UnorderedElementsAre("ramp.r32", "ramp.toml", "a.f32", "link"));
    }
}

TEST_F(RenderedFiles, ADepthThatCannotBeWrittenKeepsTheOldPicture) {
    writeFile("a.png", "old");
    const std::string depth(300, 'a');
    EXPECT_TRUE(fails(talus(command + "a.png --depth " + depth), 1, depth));
    EXPECT_EQ(readFile("a.png"), "old");
    EXPECT_THAT(fileNames(), UnorderedElementsAre("ramp.r32", "ramp.toml", "a.png"));
}

TEST_F(RenderedFiles, BothReplaceTheOldOnesAndLeaveNothingElse) {
    writeFile("a.png", "old");
    writeFile("a.f32", "old");
    outputOf(command + "a.png --depth a.f32");
    EXPECT_THAT(readFile("a.png"), ::testing::StartsWith("\x89PNG"));
    EXPECT_EQ(readFile("a.f32").size(), 8 * 4 * sizeof(float));
    EXPECT_THAT(fileNames(), UnorderedElementsAre("ramp.r32", "ramp.toml", "a.png", "a.f32"));
}

TEST_F(RenderedFiles, TheDepthMayGoDownAPipe) {
    EXPECT_EQ(outputOf(command + "a.png --depth /dev/stdout").size(), 8 * 4 * sizeof(float));
}

TEST_F(RenderedFiles, AreOf1280By720ByDefault) {
    outputOf("render ramp.toml --show normal -o a.png --depth a.f32");
    EXPECT_EQ(unwrap(io::loadImage((folder() / "a.png").string())).size(), IVec2(1280, 720));
    EXPECT_EQ(readFile("a.f32").size(), 1280 * 720 * sizeof(float));
}

} // namespace
} // namespace talus::test
