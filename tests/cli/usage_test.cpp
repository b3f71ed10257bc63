#include "cli/cli_test.h"

namespace talus::test {
namespace {

using ::testing::HasSubstr;
using ::testing::UnorderedElementsAre;

struct Mistake {
    const char* arguments;
    const char* words;
};

TEST_F(Cli, HelpAndVersionAreNoErrors) {
    EXPECT_THAT(outputOf("--help"), HasSubstr("query"));
    EXPECT_THAT(outputOf("render --help"), HasSubstr("--cell-pixels"));
    EXPECT_THAT(outputOf("--version"), ::testing::MatchesRegex("talus [0-9.]+\n"));
}

TEST_F(Cli, WrongUsageEndsWith2AndNamesTheMistake) {
    for (const Mistake& mistake : std::initializer_list<Mistake>{
             {"", "required"},
             {"rendre", "rendre"},
             {"info", "INPUT"},
             {"info ramp.r32 --jsn", "--jsn"},
             {"info ramp.r32 --spacing wide", "--spacing"},
             {"info ramp.r32 --height-range 5", "2 numbers"},
             {"info ramp.r32 --raw-type u12", "u8, u16, i16, f32"},
             {"info ramp.toml --spacing 2", "bare height file"},
             {"render ramp.toml", "--output"},
             {"render -o a.png --big-endian", "bare height file"},
             {"render ramp.toml -o a.jpg", ".png"},
             {"render ramp.toml -o a.png --size 0x10", "--size"},
             {"render ramp.toml -o a.png --size 10.5x10", "--size"},
             {"render ramp.toml -o a.png --eye nan,0,0", "finite"},
             {"render ramp.toml -o a.png --eye 1,2,3 --target 1,2,3", "same point"},
             {"render ramp.toml -o a.png --fov 180", "--fov"},
             {"render ramp.toml -o a.png --view air", "built-in sample"},
             {"render -o a.png --view moon", "hillside"},
             {"render ramp.toml -o a.png --supersample 5", "--supersample"},
             {"render ramp.toml -o a.png --supersample 2 --show normal", "would blend"},
             {"render ramp.toml -o a.png --sun 90", "--sun"},
             {"render ramp.toml -o a.png --sun 90,-1", "elevation from 0 to 90"},
             {"render ramp.toml -o a.png --sun nan,20", "--sun"},
             {"render ramp.toml -o a.png --top 1,2,1,5", "empty"},
             {"render ramp.toml -o a.png --top 0,0,1,1 --fov 30", "--top"},
             {"render ramp.toml -o a.png --cell-pixels -1", "--cell-pixels"},
             {"render ramp.toml -o a.png --foliage-distance -1", "--foliage-distance"},
             {"render ramp.toml -o a.png --show pretty", "wireframe"},
             {"render ramp.toml -o a.png --depth ./a.png", "a file each"},
             {"render ramp.r32 -o a.png --depth ramp.r32", "replace the input"}}) {
        EXPECT_TRUE(fails(talus(mistake.arguments), 2, mistake.words)) << mistake.arguments;
    }
    EXPECT_THAT(fileNames(), UnorderedElementsAre("ramp.r32", "ramp.toml"));
}

TEST_F(Cli, BadInputEndsWith1AndNamesTheCause) {
    writeFile("empty.png", "");
    writeFile("cut.png", "\x89PNG\r\n\x1a\nIHDR");
    writeFile("dot.r16", "ab");
    const std::string terrain = "[[terrain]]\nheightmap = 'ramp.r32'\n";
    writeFile("flat.toml", terrain + "scale = [1, 0, 1]");
    writeFile("nan.toml", terrain + "scale = [nan, 1, 1]");
    writeFile("deep.toml", terrain + "[terrain.lod]\nlevels = 15");
    for (const Mistake& mistake :
         std::initializer_list<Mistake>{{"info absent.png", "absent.png"},
                                        {"info empty.png", "empty.png: the file is empty"},
                                        {"query cut.png", "cut.png"},
                                        {"info dot.r16", "at least 2x2"},
                                        {"info ramp.r32 --spacing 0", "spacing"},
                                        {"info ramp.r32 --spacing nan", "spacing"},
                                        {"info flat.toml", "scale"},
                                        {"info nan.toml", "scale"},
                                        {"info deep.toml", "budget"},
                                        {"render ramp.toml -o absent/a.png", "absent/a.png"},
                                        {"render ramp.toml -o a.png --depth .", "folder"}}) {
        const Outcome outcome = talus(mistake.arguments);
        EXPECT_TRUE(fails(outcome, 1, mistake.words)) << mistake.arguments;
        EXPECT_EQ(outcome.output, "");
    }
}

TEST_F(Cli, RenderWithNoDriverSaysSoAndKeepsTheOldPicture) {
    writeFile("a.png", "old");
    EXPECT_TRUE(fails(talus("render ramp.toml -o a.png --depth a.f32", "", withoutDriver()), 1,
                      "no Vulkan"));
    EXPECT_EQ(readFile("a.png"), "old");
    EXPECT_THAT(fileNames(), UnorderedElementsAre("ramp.r32", "ramp.toml", "a.png"));
}

#ifdef __linux__
TEST_F(Cli, OnlyRenderNeedsTheVulkanLoader) {
    writeFile("libvulkan.so.1", "no library");
    const std::vector<std::string> withoutLoader{"LD_LIBRARY_PATH=."};
    EXPECT_TRUE(succeeds(talus("info ramp.toml", "", withoutLoader)));
    EXPECT_TRUE(
        fails(talus("render ramp.toml -o a.png", "", withoutLoader), 1, "no Vulkan loader"));
}
#endif

} // namespace
} // namespace talus::test
