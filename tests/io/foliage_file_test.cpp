// Foliage in scene files and worlds. Those of everyFeature() are also in world_test.cpp.

#include "worlds.h"

#include <talus/io/compress.h>
#include <talus/io/model_file.h>

namespace talus::test {
namespace {

class FoliageFiles : public Worlds {
protected:
    /// A flat map of 100 x 100 m, with two layers of which the second is named "moss".
    Terrain load(const std::string& keys) {
        const std::string ground = "[[terrain]]\nheightmap = 'flat.r8'\nsize = 100\n"
                                   "[[terrain.layer]]\n[[terrain.layer]]\nname = 'moss'\n";
        return unwrap(archive.loadScene(ground + "[[terrain.foliage]]\n" + keys)).terrains.at(0);
    }

    Terrain throughScene(const Terrain& terrain) {
        const std::string scene = folder.path("wood.toml");
        unwrap(io::saveScene(scene, {{terrain}}, archive.options().hooks));
        return unwrap(io::loadScene(scene, {terrain.space()})).terrains.at(0);
    }

    static Terrain wooded(const TerrainDesc& desc = {}) {
        Terrain terrain = threeLayered(Field({100, 70}, hills), desc);
        unwrap(dab(terrain, {.radius = 60}, tool::Paint{terrain.layerId(1)},
                   terrain.toWorld({50, 0, 35})));
        addEveryFoliage(terrain, unwrap(TriangleMesh::create(cube())));
        return terrain;
    }

    Archive archive{
        {"flat.r8", Bytes(9, '\0')},
        {"leaf.png", pngFile({{2, 1}, 4}, {0, 255, 0, 0, 0, 255, 0, 255})},
        {"bush.mtl", "newmtl stem\nKd .5 .25 1\nnewmtl leaf\nmap_Kd leaf.png\nmap_d leaf.png"},
        {"bush.obj", "mtllib bush.mtl\nv 0 0 0\nv 1 0 0\nv 0 2 0\nv 0 0 1\n"
                     "usemtl stem\nf 1 2 3\nusemtl leaf\nf 1 3 4"}};
};

TEST_F(FoliageFiles, AMeshIsEnoughAndBringsItsMaterials) {
    const Terrain terrain = load("mesh = 'bush.obj'");
    FoliageLayer layer = terrain.foliage(0);
    const FoliageMesh mesh = std::exchange(layer.meshes, {}).at(0);
    EXPECT_TRUE(layer == FoliageLayer{.seed = 2'000'000'000});
    EXPECT_EQ(mesh.layers.at(0).material.tint, Vec3(0.5, 0.25, 1));
    EXPECT_EQ(mesh.layers.at(1).alphaCutoff, 0.5f);
    EXPECT_NEAR(instancesOf(terrain, terrain.foliageId(0)).size(), 100, 10);
}

TEST_F(FoliageFiles, EachKeyGivesItsField) {
    const Terrain terrain = load(R"(name = "bushes"
        user_value = 9
        mesh = "bush.obj"
        tint = [1, 2, 0.5]
        rounding = 0.5
        density = 0.25
        density_map = "leaf.png"
        density_map_channel = "a"
        layer = "moss"
        slope = [1, 35]
        altitude = [-inf, 7]
        road_clearance = 3
        seed = 7
        scale = 2
        yaw_jitter = 10
        tilt_jitter = 11
        alignment = 0.125
        offset = -1
        draw_distance = 80
        min_distance = 2
        casts_shadows = false
        sway = 0.75
        tint_jitter = 0.375
        material = [{name = "leaf", color = "leaf.png", roughness_factor = 0.5}]
        lod = [{from = 30, card = "leaf.png", card_height = 3, card_count = 2, alpha_cutoff = 0.25}]
        placed = [{position = [10, -20], yaw = 45, scale = 3}])");
    const FoliageLayer& layer = terrain.foliage(0);
    EXPECT_TRUE(layer == (FoliageLayer{"bushes",
                                       9,
                                       0.25,
                                       layer.densityMap,
                                       terrain.layerId(1),
                                       {1, 35},
                                       {-HUGE_VALF, 7},
                                       3.0f,
                                       7U,
                                       1,
                                       {2, 2},
                                       10,
                                       11,
                                       0.125,
                                       -1,
                                       true,
                                       layer.meshes,
                                       80.0f,
                                       2,
                                       false,
                                       0.75,
                                       0.375}));
    EXPECT_TRUE(unwrap(imageOf(layer.densityMap)) ==
                makeImage({2, 1}, [](int x, int) { return 255 * x; }));

    const FoliageMesh& bush = layer.meshes.at(0);
    EXPECT_EQ(bush.rounding, 0.5f);
    EXPECT_EQ(bush.layers[0].material.tint, Vec3(0.5));
    EXPECT_EQ(bush.layers[1].material.roughnessFactor, 0.5f);
    EXPECT_TRUE(bush.layers[1].twoSided && bush.layers[1].alphaCutoff == 0.5f); // As the file's.
    const FoliageMesh& cards = layer.meshes.at(1);
    EXPECT_TRUE(cards.from == 30 && cards.layers[0].alphaCutoff == 0.25f);
    EXPECT_EQ(cards.mesh.desc().faces.size(), 4U);
    EXPECT_EQ(cards.mesh.desc().positions[2], Vec3(3, 3, 0)); // The image is twice as wide as tall.

    const Instances placed = instancesOf(terrain, terrain.foliageId(0));
    ASSERT_EQ(placed.size(), 1U); // The moss has no weight.
    EXPECT_EQ(placed[0].position, DVec3(10, -3, -20));
    EXPECT_EQ(placed[0].yaw, 45);
}

TEST_F(FoliageFiles, WarnOfWhatWouldSilentlyNotShow) {
    archive.files["plain.png"] = pngFile({}, {9});
    load("card = 'plain.png'\nplaced = [{position = [51, 0]}, {position = [50, 0]}]");
    EXPECT_THAT(archive.warnings, testing::ElementsAre(testing::HasSubstr("has no alpha"),
                                                       testing::HasSubstr("1 of the placed")));
}

TEST_F(FoliageFiles, RealModelsLookAlikeAsObjAndGlb) {
    if (std::string_view(TALUS_TEST_DATA).empty()) {
        GTEST_SKIP() << "TALUS_TEST_DATA is not set";
    }
    for (const std::string name : {"tree_pineDefaultA", "rock_largeA"}) {
        for (const char* ending : {".obj", ".mtl", ".glb"}) {
            archive.files[name + ending] = contentOf(TALUS_TEST_DATA "/foliage/" + name + ending);
        }
        const FoliageMesh obj = load("mesh = '" + name + ".obj'").foliage(0).meshes.at(0);
        const FoliageMesh glb = load("mesh = '" + name + ".glb'").foliage(0).meshes.at(0);
        ASSERT_EQ(glb.layers.size(), 2U);
        for (std::size_t slot = 0; slot < 2; ++slot) {
            const std::vector<std::string>& slots = obj.mesh.desc().slotNames;
            const Material& twin =
                obj.layers
                    .at(std::ranges::find(slots, glb.mesh.desc().slotNames[slot]) - slots.begin())
                    .material;
            EXPECT_LT(glm::distance(glb.layers[slot].material.tint, twin.tint), 1e-6f);
            EXPECT_EQ(glb.layers[slot].material.metallicFactor, 0); // The file says 1.
        }
    }
}

TEST_F(FoliageFiles, AWrittenSceneHasTheSameInstancesAndLookInEverySpace) {
    for (const Space space : {Space::RightHandedYUp, Space::LeftHandedZUp}) {
        const Terrain terrain =
            wooded({space, {{1e6, -3, 0.1}, turned(37, {1, 2, 3}), {-2, 1, 0.7}}});
        const Terrain back = throughScene(terrain);
        EXPECT_GT(instancesOf(terrain, terrain.foliageId(0)).size(), 30);
        expectSameGrowth(terrain, back);

        std::vector<FoliageMesh> meshes = terrain.foliage(0).meshes;
        meshes[0].layers.resize(6);
        ASSERT_EQ(back.foliage(0).meshes.size(), 2U);
        for (std::size_t i = 0; i < meshes.size(); ++i) {
            const FoliageMesh& read = back.foliage(0).meshes[i];
            EXPECT_EQ(read.mesh.desc().faces.size(), meshes[i].mesh.desc().faces.size());
            EXPECT_TRUE(read == (FoliageMesh{read.mesh, meshes[i].layers, meshes[i].from,
                                             meshes[i].rounding}));
        }
        EXPECT_TRUE(contentsOf(back.foliage(0).meshes[1].mesh) == contentsOf(meshes[1].mesh));
    }
}

TEST_F(FoliageFiles, WhatGrewOnARemovedLayerStaysAwayInBothKindsOfFile) {
    Terrain terrain = wooded();
    unwrap(terrain.removeLayer(1));
    const Instances placed = instancesOf(terrain, terrain.foliageId(0));
    ASSERT_EQ(placed.size(), 1U);
    expectSame(terrain, reopened(sceneOf(terrain)).scene.terrains[0]);
    const Terrain back = throughScene(terrain);
    EXPECT_TRUE(instancesOf(back, back.foliageId(0)) == placed);
    EXPECT_THAT(archive.warnings, testing::Contains(testing::HasSubstr("has been removed")));
}

TEST_F(FoliageFiles, AWorldHasTheSameInstancesInAnotherSpace) {
    const Terrain terrain = wooded({.transform = {{5, 6, 7}, turned(37, {0, 1, 0})}});
    const Terrain zUp = reopened(sceneOf(terrain), {Space::LeftHandedZUp}).scene.terrains[0];
    const Instances expected = instancesOf(terrain, terrain.foliageId(1));
    const Instances found = instancesOf(zUp, zUp.foliageId(1));
    ASSERT_EQ(found.size(), expected.size());
    for (std::size_t i = 0; i < found.size(); ++i) {
        const DVec3 place = expected[i].position;
        EXPECT_EQ(found[i].id, expected[i].id);
        EXPECT_THAT(found[i].position, IsNear(DVec3(place.x, place.z, place.y), 1e-9));
    }
}

TEST_F(FoliageFiles, DensityMapsAreStreamed) {
    Terrain terrain = flatField({2, 2}).terrain({.transform = {.scale = DVec3(300)}});
    FoliageLayer layer = listedFoliage(0.5);
    layer.densityMap = makeMask({600, 600}, [](int x, int y) { return 255 * noise(x, y); });
    const FoliageId id = unwrap(terrain.addFoliage(layer));
    const io::SceneOptions options = streamingWith();
    const Terrain streamed = reopened(sceneOf(terrain), options).scene.terrains[0];
    const Box corner{DVec3(-150), DVec3(-130)};
    EXPECT_TRUE(instancesOf(streamed, id, corner) == instancesOf(terrain, id, corner));
    const std::uint64_t loads = options.read.streamer->statistics().loads;
    EXPECT_TRUE(instancesOf(streamed, id) == instancesOf(terrain, id));
    EXPECT_GE(options.read.streamer->statistics().loads, loads + 99); // All its other tiles.
}

TEST_F(FoliageFiles, CompressingKeepsTheInstancesAndTheCutouts) {
    Terrain terrain = wooded();
    FoliageLayer layer = terrain.foliage(0);
    layer.meshes[0].layers[0].material.height = evenImage(128); // A mesh does not use it.
    unwrap(terrain.setFoliage(0, layer));
    io::Scene scene = sceneOf(terrain);
    ASSERT_OK(io::compressLayerMaps(scene));
    const Terrain back = reopened(scene, streamingWith()).scene.terrains[0];
    expectSameGrowth(terrain, back);
    for (const FoliageMesh& mesh : back.foliage(0).meshes) {
        const MeshLayer& look = mesh.layers[0];
        ASSERT_EQ(look.material.packedColor.desc().compression, Compression::Bc3);
        const Image color = unwrap(look.material.packedColor.decode());
        ASSERT_EQ(color.size(), IVec2(16, 8));
        forEachPlace(color.size(), [&](IVec2 at) {
            EXPECT_EQ(color.pixel(at).a >= look.alphaCutoff, at.x > 2 * at.y);
        });
    }
}

TEST_F(FoliageFiles, CompressedCardsNeitherDarkenNorVanishFarAway) {
    // Thin white blades, with clear black between them.
    const Image blades =
        makeImage({32, 32}, [](int x, int) { return glm::ivec4(x % 4 == 0 ? 255 : 0); });
    io::Scene scene = sceneOf(flatField({3, 3}).terrain());
    unwrap(scene.terrains[0].addFoliage({.meshes = {unwrap(foliageCards(blades))}}));
    ASSERT_OK(io::compressLayerMaps(scene));
    const MeshLayer& look = scene.terrains[0].foliage(0).meshes[0].layers[0];
    const Vec4 texel = unwrap(look.material.packedColor.decode(3)).pixel({1, 1});
    EXPECT_GT(texel.g, 0.95f);
    EXPECT_GE(texel.a, look.alphaCutoff);
}

TEST_F(FoliageFiles, AGlbKeepsSidesAndCutoffs) {
    const FoliageMesh cards = unwrap(foliageCards(leafImage()));
    const std::array meshes{unwrap(MeshTerrain::create(cards.mesh, {.layers = cards.layers})),
                            unwrap(MeshTerrain::create(cards.mesh))};
    ASSERT_OK(io::saveModel(folder.path("cards.glb"), meshes));
    const std::vector<MeshLayer> layers = unwrap(io::loadModel(folder.path("cards.glb"))).layers;
    ASSERT_EQ(layers.size(), 2U);
    EXPECT_TRUE(layers[0].twoSided && layers[0].alphaCutoff == 0.5f);
    EXPECT_TRUE(!layers[1].twoSided && layers[1].alphaCutoff == 0);
}

// Otherwise it could be saved, and not opened again.
TEST_F(FoliageFiles, ATerrainCannotOutgrowTheLimitOfItsFoliage) {
    Terrain terrain = load("card = 'leaf.png'\ndensity = 1000\ndraw_distance = 1000");
    const auto tooMany = FailsWith(ErrorCode::LimitExceeded, "within its draw distance");
    EXPECT_THAT(terrain.setTransform({.scale = DVec3(2)}), tooMany);
    EXPECT_THAT(terrain.setHeightMap(flatField({201, 201}).terrain().heightMap()), tooMany);
    EXPECT_OK(terrain.setTransform({.scale = DVec3(1.25)}));
}

} // namespace
} // namespace talus::test
