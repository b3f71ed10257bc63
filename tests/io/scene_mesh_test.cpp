#include "files.h"
#include "support/results.h"

namespace talus::test {
namespace {

using enum ErrorCode;
using testing::ElementsAre;

class SceneMesh : public testing::Test {
protected:
    /// `keys` starts at line 3.
    Result<io::Scene> load(const std::string& keys, Space space = Space::RightHandedYUp) {
        return archive.loadScene("[[terrain]]\nmesh = 'a.obj'\n" + keys, space);
    }

    Archive archive{{"flat.r8", Bytes(9, '\0')},
                    {"grey.png", pngFile({}, {9})},
                    {"a.mtl", "newmtl rock\nKd 1 0 0\nnewmtl moss\nKd 0 1 0\nnewmtl ice\nKd 0 0 1"},
                    {"a.obj",
                     "mtllib a.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nusemtl rock\nf 1 3 2\n"
                     "usemtl moss\nf 1 2 4\nusemtl ice\nf 1 4 3"}};
};

std::vector<Vec3> tintsOf(const io::Scene& scene) {
    std::vector<Vec3> tints;
    for (const MeshLayer& layer : scene.meshTerrains.at(0).layers()) {
        tints.push_back(layer.material.tint);
    }
    return tints;
}

TEST_F(SceneMesh, EntriesKeepTheirOrderAndShareAFile) {
    const io::Scene scene =
        unwrap(load("[[terrain]]\nheightmap = 'flat.r8'\n[[terrain]]\nmesh = './a.obj'\n"
                    "position = [5, 6, 7]\nscale = [-2, 1, 1]"));
    using enum TerrainKind;
    ASSERT_THAT(scene.order, ElementsAre(Mesh, HeightMap, Mesh));
    EXPECT_EQ(scene.meshTerrains[0].mesh(), scene.meshTerrains[1].mesh());
    EXPECT_EQ(scene.meshTerrains[1].bounds().low, DVec3(3, 6, 7));
    EXPECT_THAT(archive.reads, ElementsAre("scene.toml", "a.obj", "a.mtl", "flat.r8"));
}

TEST_F(SceneMesh, IsPlacedInTheHostsSpace) {
    const io::Scene scene = unwrap(load("position = [1, 2, 3]", Space::RightHandedZUp));
    EXPECT_EQ(scene.meshTerrains[0].space(), Space::RightHandedZUp);
    EXPECT_EQ(scene.meshTerrains[0].transform().position, DVec3(1, -3, 2));
}

TEST_F(SceneMesh, ANamedLayerReplacesItsMaterialAndAnUnnamedOneTheOthers) {
    const std::string named = "[[terrain.layer]]\nname = 'moss'\ntint = [0.5, 0.5, 0.5]\n";
    const std::string unnamed = "[[terrain.layer]]\ntint = [0, 0, 0]\n";
    EXPECT_THAT(tintsOf(unwrap(load(named))),
                ElementsAre(Vec3(1, 0, 0), Vec3(0.5f), Vec3(0, 0, 1)));
    for (const std::string& both : {named + unnamed, unnamed + named}) {
        EXPECT_THAT(tintsOf(unwrap(load(both))), ElementsAre(Vec3(0), Vec3(0.5f), Vec3(0)));
    }
}

TEST_F(SceneMesh, ReadsItsOwnKeys) {
    const MeshTerrain terrain =
        unwrap(load("crease_angle = 91\n[[terrain.layer]]\ncolor = 'grey.png'\n"
                    "projection = 'cube'\nuv_scale = 2\ntwo_sided = true"))
            .meshTerrains.at(0);
    const MeshLayer& layer = terrain.layers()[2];
    EXPECT_EQ(terrain.mesh().desc().normalCount, 4U);
    EXPECT_FALSE(layer.material.color.empty());
    EXPECT_EQ(layer.projection, Projection::Cube);
    EXPECT_EQ(layer.tiling,
              (Tiling{.scale = DVec2(2), .triplanar = false, .distanceTiling = false}));
    EXPECT_TRUE(layer.twoSided);
}

TEST_F(SceneMesh, ErrorsGiveTheLineAndTheCause) {
    for (const auto& [keys, words] :
         {std::pair("[[terrain.layer]]\nname = 'rok'",
                    R"(:3: the mesh has no material "rok"; it has "rock", "moss", "ice")"),
          {"[[terrain.layer]]\nprojection = 'uv'", ":3: UV projection needs UVs"},
          {"[[terrain.layer]]\n[[terrain.layer]]", ":4: the mesh already has a layer with no name"},
          {"[[terrain.layer]]\nslope = [0, 9]", ":4: \"slope\" is only for a height map's layers"},
          {"spacing = 2", ":3: \"spacing\" is only for a height map"},
          {"heightmap = 'flat.r8'", "give only one of them"},
          {"[[terrain]]\nheightmap = 'flat.r8'\ncrease_angle = 9",
           ":5: \"crease_angle\" is only for a mesh"}}) {
        EXPECT_THAT(load(keys), FailsWith(InvalidArgument, words));
    }
    EXPECT_THAT(load("[[terrain]]\nmesh = 'gone.glb'"),
                FailsWith(FileAccess, "scene.toml:4: gone.glb"));
}

} // namespace
} // namespace talus::test
