// Worlds as the input and the output of the commands that do not draw.

#include "cli/world_test.h"
#include "support/fields.h"

#include <talus/io/world.h>

namespace talus::test {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;

constexpr const char* points = "0 0\n-100.5 31.25\n128 -128\n500 0\n";
constexpr const char* rays = "-120 60 -120 1 -0.3 1\n0 50 0 0 -1 0\n0 50 0 0 1 0\n";

TEST_F(Worlds, AWorldAnswersAsItsSceneDoesWithNoOtherFile) {
    const auto answersOf = [&](const std::string& input) {
        return outputOf("info " + input) + outputOf("query --weights " + input, points) +
               outputOf("raycast " + input, rays);
    };
    const std::string expected = answersOf("hills.toml");
    EXPECT_EQ(answersOf("hills.toml --memory-budget 2"), expected);
    outputOf("convert hills.toml hills.talus");
    std::filesystem::remove(folder() / "hills.r32");
    std::filesystem::remove(folder() / "roof.obj");
    std::filesystem::copy(folder() / "hills.talus", folder() / "hills.bin");
    writeFile("outer.toml", "[[terrain]]\nworld = 'hills.talus'\n");
    for (const char* input : {"hills.talus", "hills.bin --memory-budget 2", "outer.toml"}) {
        EXPECT_EQ(answersOf(input), expected) << input;
    }
}

TEST_F(Worlds, TheSameInputGivesTheSameBytesAndLeavesNoOtherFile) {
    const std::size_t files = fileNames().size();
    outputOf("convert hills.toml a.talus");
    outputOf("convert hills.toml b.talus --memory-budget 2");
    outputOf("convert a.talus c.talus");
    outputOf("convert c.talus c.talus");
    EXPECT_TRUE(readFile("b.talus") == readFile("a.talus"));
    EXPECT_TRUE(readFile("c.talus") == readFile("a.talus"));
    EXPECT_EQ(fileNames().size(), files + 3);
}

TEST_F(Worlds, AWorldConvertsToTheOtherOutputs) {
    outputOf("convert hills.toml hills.talus");
    outputOf("convert hills.talus back.r32");
    EXPECT_TRUE(readFile("back.r32") == readFile("hills.r32"));
    outputOf("convert hills.talus back.toml");
    EXPECT_EQ(outputOf("query back.toml --weights", points),
              outputOf("query hills.toml --weights", points));

    outputOf("convert ramp.toml ramp.talus");
    for (const std::string output : {"a.obj", "a.png", "a.png --map color"}) {
        const std::string name = output.substr(0, 5);
        outputOf("convert ramp.toml " + output);
        const std::string expected = readFile(name);
        outputOf("convert ramp.talus " + output);
        EXPECT_TRUE(readFile(name) == expected) << output;
    }
}

TEST_F(Worlds, AWorldKeepsWhatTheFlagsLeaveOfItsTag) {
    outputOf("convert ramp.toml a.talus --name Ramp --tag-version 1 --tag k=x");
    outputOf("convert a.talus a.talus --tag-version 2 --tag l=y");
    EXPECT_THAT(outputOf("info a.talus --json"),
                HasSubstr(R"("tag": {"name": "Ramp", "author": "", "version": "2", )"
                          R"("values": {"k": "x", "l": "y"}})"));
    EXPECT_THAT(outputOf("info a.talus"), AllOf(HasSubstr("name     Ramp"), HasSubstr("l=y")));
    outputOf("convert a.talus a.obj");
    EXPECT_THAT(readFile("a.obj"), HasSubstr(R"("name":"Ramp")"));
}

TEST_F(Worlds, BareHeightsKeepTheirBuiltInLayersWithoutStoringThem) {
    outputOf("convert ramp.r32 a.talus");
    outputOf("convert a.talus b.talus");
    EXPECT_LT(readFile("b.talus").size(), readFile("ramp.r32").size());
    EXPECT_THAT(outputOf("info b.talus"),
                AllOf(HasSubstr("2: grass, rock"), Not(HasSubstr("tag"))));
}

TEST_F(Worlds, CompressStoresLayerMapsAsBlocks) {
    unwrap(io::savePng((folder() / "moss.png").string(),
                       makeImage({16, 16}, [](int x, int y) { return glm::ivec3(9 * x, 90, y); })));
    writeFile("moss.toml", readFile("ramp.toml") + "color = 'moss.png'\n");
    outputOf("convert moss.toml moss.talus --compress");
    const io::World world = unwrap(io::loadWorld((folder() / "moss.talus").string()));
    const Material& material = world.scene.terrains.at(0).layer(0).material;
    EXPECT_TRUE(material.color.empty());
    ASSERT_FALSE(material.packedColor.empty());
    EXPECT_NE(material.packedColor.desc().compression, Compression::Uncompressed);
}

TEST_F(Worlds, ADamagedTileFailsOnlyTheLinesThatNeedIt) {
    const IVec2 damaged = writeDamagedWorld();
    std::string elsewhere;
    forEachPlace({4, 4}, [&](IVec2 tile) {
        if (const IVec2 middle = 64 * tile - 96; middle != damaged) {
            elsewhere += std::to_string(middle.x) + ' ' + std::to_string(middle.y) + '\n';
        }
    });
    const std::string expected = outputOf("query hills.toml --weights", elsewhere);
    const std::string x = std::to_string(damaged.x);
    const std::string z = std::to_string(damaged.y);
    const std::string columns = "columns " + std::to_string(damaged.x + 96);

    const Outcome query = talus("query damaged.talus --weights", elsewhere + x + ' ' + z + '\n');
    EXPECT_EQ(query.output, expected);
    EXPECT_TRUE(fails(query, 1, columns));
    EXPECT_THAT(query.errors, HasSubstr("damaged.talus"));
    EXPECT_TRUE(fails(talus("raycast damaged.talus", x + " 90 " + z + " 0 -1 0\n"), 1, columns));

    writeFile("old.r32", "old");
    EXPECT_TRUE(fails(talus("convert damaged.talus old.r32"), 1, columns));
    EXPECT_EQ(readFile("old.r32"), "old");

    outputOf("convert damaged.talus copy.talus");
    EXPECT_TRUE(fails(talus("info copy.talus"), 1, columns)) << "no guess takes the tile's place";
}

TEST_F(Worlds, ACutOrNewerWorldIsRefusedWithTheCause) {
    outputOf("convert ramp.toml ramp.talus");
    std::string world = readFile("ramp.talus");
    writeFile("cut.talus", world.substr(0, world.size() - 1));
    EXPECT_TRUE(fails(talus("info cut.talus"), 1, "cut.talus: the file is cut short"));

    world[8] = 99; // The version follows the signature.
    writeFile("newer.talus", world);
    EXPECT_TRUE(fails(talus("info newer.talus"), 1, "version 99"));
    EXPECT_TRUE(fails(talus("info absent.talus"), 1, "absent.talus"));
}

TEST_F(Worlds, FlagsThatCannotBeMetAreRefused) {
    outputOf("convert ramp.toml ramp.talus");
    EXPECT_TRUE(fails(talus("info ramp.talus --memory-budget 0.5"), 1, "too small"));
    EXPECT_TRUE(fails(talus("info ramp.talus --memory-budget -1"), 2, "--memory-budget"));
    EXPECT_TRUE(fails(talus("info ramp.talus --memory-budget nan"), 2, "--memory-budget"));
    EXPECT_TRUE(fails(talus("info ramp.talus --spacing 2"), 2, "bare height file"));
    EXPECT_TRUE(fails(talus("render ramp.talus --generated -o a.png"), 2, "--generated"));
    EXPECT_TRUE(fails(talus("convert ramp.toml a.glb --compress"), 2, ".talus"));
    EXPECT_TRUE(fails(talus("convert ramp.toml a.talus --max-error 1"), 2, ".glb"));
    EXPECT_TRUE(fails(talus("convert ramp.toml a.r32 --name A"), 2, "tag"));
    EXPECT_TRUE(fails(talus("convert ramp.r32 absent/a.talus"), 1, "absent/a.talus"));
}

} // namespace
} // namespace talus::test
