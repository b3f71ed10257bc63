// What systems do differently with the names of files, and with files that are open.

#include "worlds.h"

#include <talus/io/height_file.h>
#include <talus/io/material_folder.h>

namespace talus::test {
namespace {

using testing::ElementsAre;
using testing::UnorderedElementsAre;
using Paths = Worlds;

/// No code page of Windows has all of these, and the last takes two of its wide characters.
const std::string foreign = "gór-山-холм-🗻";

Bytes slope(std::uint32_t left, std::uint32_t right) {
    return pngFile({.size = {2, 2}}, {left, right, left, right});
}

TEST_F(Paths, AScenesFilesAreFoundInAnyScriptWithEitherSlash) {
    folder.write(foreign + "/maps/" + foreign + ".png", slope(0, 51));
    const std::string scene = folder.write(
        foreign + "/" + foreign + ".toml",
        "[[terrain]]\nheight_range = [0, 255]\nheightmap = 'maps\\" + foreign + ".png'\n");
    EXPECT_EQ(unwrap(io::loadScene(scene)).terrains.at(0).heightMap().sample({1, 0}), 51);
}

TEST_F(Paths, WhatIsSavedHasTheNameThatWasGiven) {
    const io::Scene scene = sceneOf(wideTerraces({9, 9}));
    ASSERT_OK(io::saveScene(folder.path(foreign + ".toml"), scene));
    ASSERT_OK(io::saveWorld(folder.path(foreign + ".talus"), scene));
    EXPECT_THAT(folder.names(),
                UnorderedElementsAre(foreign + ".toml", foreign + "_files", foreign + ".talus"));
    EXPECT_OK(io::loadScene(folder.path(foreign + ".toml")));
    expectSame(scene, unwrap(io::loadWorld(folder.path(foreign + ".talus"))).scene);
}

TEST_F(Paths, FoldersAreListedAndSpilledToInAnyScript) {
    folder.write(foreign + "/" + foreign + "_x0_y0.png", slope(0, 7));
    folder.write(foreign + "/" + foreign + "_x1_y0.png", slope(7, 9));
    io::ReadOptions options = streamingWith().read;
    options.spillFolder = folder.path(foreign);
    options.tiles.overlap = 1;
    EXPECT_EQ(unwrap(io::loadHeightMap(folder.path(foreign), {}, options)).samples(), IVec2(3, 2));

    folder.write(foreign + " rock/" + foreign + "_color.png", slope(1, 2));
    EXPECT_FALSE(unwrap(io::loadMaterialFolder(folder.path(foreign + " rock"))).color.empty());
}

TEST_F(Paths, AMissingFileIsNamedAsItWasGivenEvenIfThatIsNotUtf8) {
    for (const std::string& name : {foreign + ".png", std::string("h\xF6he.png")}) {
        EXPECT_THAT(io::loadHeightMap(folder.path("") + name),
                    FailsWith(ErrorCode::FileAccess, name + ": cannot be read"));
    }
}

TEST_F(Paths, WorldsThatAreStreamedStayAsTheyWereWhileTheirFileIsSavedOver) {
    {
        std::vector<std::pair<io::Scene, io::World>> versions;
        for (const int width : {700, 600, 500}) {
            const io::Scene scene = sceneOf(wideTerraces({width, 200}));
            versions.emplace_back(scene, reopened(scene, streamingWith()));
        }
        for (const auto& [saved, streamed] : versions) {
            EXPECT_TRUE(bytesOf(streamed.scene) == bytesOf(saved));
        }
    }
    EXPECT_THAT(folder.names(), ElementsAre("wörld.talus"));
}

} // namespace
} // namespace talus::test
