#include "io/files.h"
#include "support/fields.h"
#include "support/scenes.h"

#include <talus/bake.h>
#include <talus/sources.h>

namespace talus::test {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

template <class Sample = std::uint8_t>
Image speckles(IVec2 size, unsigned seed, double largest = 255) {
    return makeImage<Sample>(size, [&](int x, int y) { return largest * noise(x, y, seed); });
}

template <class Sample = std::uint8_t>
Image colorSpeckles(IVec2 size, double largest = 255) {
    return makeImage<Sample>(size, [&](int x, int y) {
        return largest * DVec3(noise(x, y, 1), noise(x, y, 2), noise(x, y, 3));
    });
}

Terrain withLayers(std::size_t count, const TerrainDesc& desc = {}) {
    Terrain terrain = Field({70, 41}, hills, {0.1, 1.0 / 3}).terrain(desc);
    for (std::size_t index = 0; index < count; ++index) {
        unwrap(terrain.addLayer({.material = {.tint = {1.0 / (index + 1), 0.1 * index, 0.3}}}));
    }
    return terrain;
}

/// With -1e9 for what is missing, so that they can be compared.
std::vector<float> heightsOf(const HeightMap& map) {
    std::vector<float> heights;
    forEachPlace(map.samples(),
                 [&](IVec2 at) { heights.push_back(map.sample(at).value_or(-1e9f)); });
    return heights;
}

std::vector<float> weightsOf(const Terrain& terrain, std::size_t layer) {
    const IVec2 size = terrain.paintSize();
    std::vector<float> weights(static_cast<std::size_t>(size.x) * size.y);
    unwrap(terrain.readWeights(terrain.layerId(layer), {IVec2(0), size}, weights));
    return weights;
}

void expectSameLayers(const Terrain& a, const Terrain& b) {
    ASSERT_EQ(a.layerCount(), b.layerCount());
    ASSERT_EQ(a.paintSize(), b.paintSize());
    for (std::size_t index = 0; index < a.layerCount(); ++index) {
        EXPECT_TRUE(weightsOf(a, index) == weightsOf(b, index)) << index;
        EXPECT_TRUE(a.layer(index).material == b.layer(index).material) << index;
        EXPECT_TRUE(a.layer(index).tiling == b.layer(index).tiling) << index;
        EXPECT_EQ(a.layer(index).userValue, b.layer(index).userValue);
    }
}

class SaveScene : public ::testing::Test {
protected:
    io::Scene reopened(const io::Scene& scene, Space space = Space::RightHandedYUp) {
        const Hooks hooks{.log = [this](LogLevel level, std::string_view text) {
            if (level == LogLevel::Warning) {
                warnings.emplace_back(text);
            }
        }};
        unwrap(io::saveScene(path, scene, hooks));
        return unwrap(io::loadScene(path, {.space = space, .read = {.hooks = hooks}}));
    }

    /// Saves and loads it, and expects the same ground.
    Terrain roundTrip(const Terrain& terrain) {
        Terrain back = reopened({{terrain}}, terrain.space()).terrains.at(0);
        EXPECT_TRUE(heightsOf(back.baseHeightMap()) == heightsOf(terrain.baseHeightMap()));
        EXPECT_TRUE(heightsOf(back.heightMap()) == heightsOf(terrain.heightMap()));
        EXPECT_EQ(back.heightMap().spacing(), terrain.heightMap().spacing());
        EXPECT_TRUE(back.transform() == terrain.transform());
        EXPECT_TRUE(back.lod() == terrain.lod());
        EXPECT_EQ(back.heightBlend(), terrain.heightBlend());
        EXPECT_TRUE(unwrap(bakeMap(back)) == unwrap(bakeMap(terrain))); // With the holes.
        expectSameLayers(back, terrain);
        return back;
    }

    std::vector<std::string> files() const {
        std::vector<std::string> names;
        for (const auto& entry :
             std::filesystem::directory_iterator(folder.path("my isle_files"))) {
            names.push_back(entry.path().filename().string());
        }
        std::ranges::sort(names);
        return names;
    }

    Folder folder;
    std::string path = folder.path("my isle.toml");
    std::vector<std::string> warnings;
};

TEST_F(SaveScene, KeepsPlacesModifiersAndRoadsInEverySpace) {
    for (const Space space : {Space::RightHandedYUp, Space::LeftHandedYUp, Space::RightHandedZUp,
                              Space::LeftHandedZUp}) {
        const Transform transform{
            {1.2345678901234568e20, 0.1, -3}, turned(37, {1, 2, 3}), {-2, 3, 0.7}};
        const LodSettings lod{16, 1, 0, {50.5, HUGE_VAL}, ~std::uint64_t{0}};
        Terrain terrain = withLayers(3, {space, transform, lod});
        ASSERT_OK(terrain.addModifier({speckles<std::uint16_t>({9, 7}, 1, 65535), {-2, 5}, 0.3f}));
        ASSERT_OK(terrain.addModifier({speckles<float>({4, 4}, 2, -7), {30, 5}}));
        const Road road{{{{-3, 1, 2}, 4}, {{3, 2, -1}}}, 1.1, 0.7, terrain.layerId(2)};
        ASSERT_OK(terrain.addRoad(road));
        const Terrain back = roundTrip(terrain);
        EXPECT_TRUE(back.road(back.roads().at(0)) == road);
    }
    EXPECT_THAT(warnings, IsEmpty());
}

TEST_F(SaveScene, KeepsEveryFieldOfALayer) {
    const Material material{colorSpeckles({800, 600}),
                            {0.1f, 7.038531e-26f, 3},
                            colorSpeckles<float>({5, 4}, 1),
                            NormalConvention::DirectX,
                            0.3f,
                            speckles({512, 512}, 1),
                            0.4f,
                            speckles({3, 2}, 2),
                            0,
                            speckles<std::uint16_t>({2, 3}, 3),
                            0.6f,
                            speckles<float>({4, 4}, 4, 1),
                            0.7f,
                            -0.8f};
    const Tiling tiling{Axis::PositiveZ, {0.1, -2}, {0.3, 0.4},      33.3,        {}, false,
                        false,           true,      Filter::Nearest, Wrap::Mirror};
    const Layer layer{"../\"a\"\\\n\t\x7F é",
                      ~std::uint64_t{0},
                      material,
                      tiling,
                      unwrap(Mask::create(speckles<std::uint16_t>({32, 32}, 5, 65535))),
                      unwrap(Mask::create(speckles<float>({128, 20}, 6, 1))),
                      Rule{1, 80, 2.5f},
                      Rule{-INFINITY, 4.2f}};
    Terrain terrain = withLayers(1);
    ASSERT_OK(terrain.addLayer(layer));
    ASSERT_OK(terrain.addLayer({.name = "bad \xFF", .tiling = {.repeats = DVec2(2, 3)}}));
    ASSERT_OK(terrain.setHeightBlend(0.1f));
    ASSERT_OK(terrain.setColorMap(colorSpeckles({20, 30})));
    ASSERT_OK(terrain.moveLayer(0, 2));

    const Terrain back = roundTrip(terrain);
    EXPECT_EQ(back.layer(0).name, layer.name);
    EXPECT_TRUE(back.layer(0).slope == layer.slope && back.layer(0).altitude == layer.altitude);
    EXPECT_EQ(back.layer(1).name, "bad \xEF\xBF\xBD");
    EXPECT_THAT(warnings, ElementsAre(HasSubstr("not UTF-8")));
    EXPECT_THAT(folder.names(), ::testing::UnorderedElementsAre("my isle.toml", "my isle_files"));
}

TEST_F(SaveScene, KeepsImagesOfEveryTypeAndCountOfChannels) {
    Terrain terrain = withLayers(0);
    const Image bytes = speckles({16 * 5, 3}, 1, 63); // As floats, none is NaN.
    for (const SampleType type : {SampleType::UInt8, SampleType::UInt16, SampleType::Int16,
                                  SampleType::UInt32, SampleType::Float32}) {
        for (int channels = 1; channels <= 4; ++channels) {
            const ImageDesc desc{{5, 3}, channels, type};
            const Image image =
                unwrap(Image::create(desc, bytes.pixels().first(desc.totalBytes())));
            ASSERT_OK(terrain.addLayer({.material = {.normal = image}}));
        }
    }
    roundTrip(terrain);
    EXPECT_THAT(warnings, IsEmpty());
}

TEST_F(SaveScene, KeepsSixteenBitHeightsOnceForAllThatShareThem) {
    const HeightMap map = unwrap(HeightMap::create(speckles<std::uint16_t>({70, 9}, 1, 65535),
                                                   {.range = HeightRange{-0.1, 812.3}}));
    const Terrain terrain = unwrap(Terrain::create(map));
    EXPECT_EQ(roundTrip(terrain).heightMap().range().high, 812.3);
    EXPECT_EQ(reopened({{terrain, terrain}}).terrains.size(), 2U);
    EXPECT_THAT(files(), ElementsAre(::testing::EndsWith(".png")));
    EXPECT_THAT(warnings, IsEmpty());
}

TEST_F(SaveScene, KeepsSculptedGroundItsVoidsAndWhatItsRulesPaint) {
    const Image image = makeImage({20, 20}, [](int x, int y) { return x + y == 9 ? 255 : 5 * x; });
    Terrain terrain = unwrap(Terrain::create(
        unwrap(HeightMap::create(image, {.range = HeightRange{0, 255}, .nodata = 255}))));
    ASSERT_OK(terrain.setLayer(1, {.material = {.tint = Vec3(0)}, .altitude = Rule{20, 31}}));
    ASSERT_OK(terrain.writeHeights({{15, 15}, {1, 1}}, std::array{900.123f}));
    unwrap(terrain.cutHoles({{12, 3}, {2, 5}}));
    roundTrip(terrain);
    EXPECT_THAT(warnings, ElementsAre(HasSubstr("range of 0 to 255")));
}

TEST_F(SaveScene, KeepsBrushedPaintOnItsOwnGrid) {
    for (const double density : {0.0, 3.0}) {
        Terrain terrain = withLayers(3);
        ASSERT_OK(terrain.setPaintDensity(density));
        ASSERT_OK(
            terrain.writePaint(terrain.layerId(1), {{3, 4}, {2, 1}}, std::array{0.123f, 1.0f}));
        ASSERT_OK(terrain.writePaint(terrain.layerId(2), {{4, 4}, {1, 1}}, std::array{0.3f}));
        ASSERT_OK(terrain.setBlendMaps(std::array{colorSpeckles({8, 8})}));
        std::array<float, 1> paint{};
        const Terrain back = roundTrip(terrain);
        ASSERT_OK(back.readPaint(back.layerId(1), {{3, 4}, {1, 1}}, paint));
        EXPECT_EQ(paint[0], 0.123f);
    }
    EXPECT_THAT(warnings, IsEmpty());
}

TEST_F(SaveScene, KeepsBlendMapsOrElseTheirWeights) {
    Terrain terrain = withLayers(3);
    const std::vector maps{colorSpeckles({8, 8}), colorSpeckles<std::uint16_t>({16, 9}, 9999)};
    ASSERT_OK(terrain.setBlendMaps(maps));
    EXPECT_TRUE(unwrap(sourcesOf(roundTrip(terrain))).blendMaps == maps);
    EXPECT_THAT(warnings, IsEmpty());

    ASSERT_OK(terrain.moveLayer(0, 1));
    roundTrip(terrain);
    EXPECT_THAT(warnings, ElementsAre(HasSubstr("as weight maps")));
}

TEST_F(SaveScene, KeepsEveryBitOfControlWordsAndHolesThatWereClosed) {
    constexpr std::uint32_t blends[] = {0, 1, 254, 255};
    const Image words = makeImage<std::uint32_t>({32, 8}, [&](unsigned x, unsigned y) {
        const std::uint32_t likeNan = y < 4 ? 0 : 0x7FC00000U;
        return x | (31 - x) << 5U | blends[y % 4] << 10U | (x == 0 ? 1U << 18U : 0) | likeNan;
    });
    Terrain terrain = withLayers(32);
    ASSERT_OK(terrain.setControlMap(words));
    EXPECT_TRUE(unwrap(roundTrip(terrain).controlMap()) == words);

    ASSERT_TRUE(terrain.isHole({0, 0}));
    unwrap(terrain.closeHoles({{0, 0}, {1, 1}}));
    EXPECT_FALSE(roundTrip(terrain).isHole({0, 0}));
    EXPECT_THAT(warnings, IsEmpty());

    ASSERT_OK(terrain.removeLayer(5));
    roundTrip(terrain);
}

TEST_F(SaveScene, KeepsMeshesWithTheirLayersAndTheOrderOfTerrains) {
    const TriangleMeshDesc desc{
        .positions = {{0, 0, 0}, {0, 0.1f, 1}, {1, 0, 0}, {1, 0.7f, 1}},
        .faces = {{{0, 1, 2}, {0, 0, 0}, {}, 0, {{Vec2(0), Vec2(0, 1), Vec2(1, 0)}}},
                  {{2, 1, 3}, {1, 1, 1}, {}, 1}},
        .normalCount = 2,
        .tangentCount = 1,
        .slotNames = {"wall", "wall", "spare"},
        .tag = {.name = "Cave"},
        .origin = {500000.25, 0, 7}};
    const std::vector<MeshLayer> layers{
        {.material = {.color = colorSpeckles({3, 3})},
         .projection = Projection::Uv,
         .userValue = 4},
        {.tiling = {.scale = DVec2(0.2)}, .projection = Projection::Cube, .twoSided = true}};
    const MeshTerrain cave = unwrap(MeshTerrain::create(
        unwrap(TriangleMesh::create(desc)), {Space::LeftHandedZUp, {{1, 2, 3}}, layers}));
    const std::vector order{TerrainKind::Mesh, TerrainKind::HeightMap, TerrainKind::Mesh};

    const io::Scene back = reopened({{withLayers(1)}, {cave, cave}, order}, Space::LeftHandedZUp);
    ASSERT_EQ(back.order, order);
    const TriangleMesh& mesh = back.meshTerrains[0].mesh();
    EXPECT_TRUE(mesh == back.meshTerrains[1].mesh());
    EXPECT_TRUE(std::ranges::equal(back.meshTerrains[0].layers(), layers));
    EXPECT_EQ(back.meshTerrains[0].bounds().low, cave.bounds().low);
    EXPECT_EQ(mesh.desc().origin, desc.origin);
    EXPECT_EQ(mesh.desc().tag.name, "Cave");
    EXPECT_EQ(mesh.desc().positions[mesh.desc().faces.at(1).vertices[2]], desc.positions[3]);
    EXPECT_THAT(warnings, ElementsAre(HasSubstr("\"wall 1\""), HasSubstr("slot 2 has no faces"),
                                      HasSubstr("4 vertices become 6")));
}

TEST_F(SaveScene, NamesARoadsLayerSoThatTheSameOneIsFound) {
    Terrain terrain = withLayers(0);
    for (const char* name : {"grass", "tar", "tar"}) {
        ASSERT_OK(terrain.addLayer({.name = name}));
    }
    for (const std::size_t layer : {1U, 2U}) {
        ASSERT_OK(terrain.addRoad({{{{-3, 1, 2}}, {{3, 2, -1}}}, 1, 1, terrain.layerId(layer)}));
    }
    const Terrain back = roundTrip(terrain);
    EXPECT_EQ(back.road(back.roads().at(0)).value_or(Road{}).layer, back.layerId(1));
    EXPECT_EQ(back.road(back.roads().at(1)).value_or(Road{}).layer, back.layerId(2));
    EXPECT_THAT(contentOf(path), HasSubstr("layer = \"tar\""));
}

TEST_F(SaveScene, KeepsFoliageWhoseMeshHasSeveralLayers) {
    const MeshTerrain stone = block({}, Vec3(0.5f));
    const std::vector<MeshLayer> layers(stone.layers().begin(), stone.layers().end());
    Terrain terrain = withLayers(0);
    ASSERT_OK(terrain.addFoliage({.meshes = {{stone.mesh(), layers}}}));
    EXPECT_TRUE(roundTrip(terrain).foliage(0).meshes.at(0).layers == layers);
}

TEST_F(SaveScene, WarnsOfTilingAndOrderThatItDoesNotKeep) {
    Terrain terrain = withLayers(0);
    ASSERT_OK(terrain.addLayer({.tiling = {.scale = DVec2(7), .repeats = DVec2(2, 3)}}));
    EXPECT_EQ(reopened({{terrain}}).terrains.at(0).layer(0).tiling.repeats, DVec2(2, 3));
    EXPECT_THAT(warnings, ElementsAre(HasSubstr("a uv scale is left out")));

    TriangleMeshDesc desc = cube();
    std::ranges::reverse(desc.faces);
    const MeshTerrain stone = unwrap(MeshTerrain::create(
        unwrap(TriangleMesh::create(desc)), {.layers = {{.tiling = {.repeats = DVec2(2)}}}}));
    const io::Scene back = reopened({.meshTerrains = {stone}});
    EXPECT_EQ(back.meshTerrains.at(0).mesh().desc().faces.size(), 12U);
    EXPECT_THAT(warnings, ::testing::Contains(HasSubstr("order of the mesh's faces")));
    EXPECT_THAT(warnings, ::testing::Contains(HasSubstr("uv repeats of slot 0")));
}

TEST_F(SaveScene, ACancelWhileAMeshIsWrittenLeavesNothing) {
    const Hooks hooks{.progress = [](std::string_view, float) { return false; }};
    EXPECT_THAT(io::saveScene(path, {.meshTerrains = {block({})}}, hooks),
                FailsWith(ErrorCode::Cancelled, "cancelled"));
    EXPECT_THAT(folder.names(), IsEmpty());
}

TEST_F(SaveScene, AFailureAtAnyStepLeavesTheEarlierSceneAndNothingNew) {
    Terrain terrain = withLayers(2);
    ASSERT_OK(terrain.setLayerColor(1, speckles({4, 4}, 1)));
    roundTrip(terrain);
    folder.write("my isle_files/notes.txt", "mine");
    const std::vector<std::string> before = files();
    const Bytes text = contentOf(path);

    Terrain changed = terrain;
    ASSERT_OK(changed.writeHeights({{1, 1}, {1, 1}}, std::array{5.0f}));
    ASSERT_OK(changed.setLayerColor(2, speckles({4, 4}, 2)));
    int allowed = 0;
    for (;; ++allowed) {
        int steps = 0;
        const Hooks hooks{.progress = [&](std::string_view, float) { return steps++ < allowed; }};
        if (io::saveScene(path, {{changed}}, hooks)) {
            break;
        }
        ASSERT_EQ(files(), before);
        ASSERT_EQ(contentOf(path), text);
        expectSameLayers(unwrap(io::loadScene(path)).terrains.at(0), terrain);
    }
    EXPECT_GE(allowed, 6);
    EXPECT_THAT(files(), ::testing::IsSupersetOf(before));
}

TEST_F(SaveScene, SaysWhatIsWrongAndLeavesNothing) {
    const Terrain terrain = withLayers(0);
    EXPECT_THAT(io::saveScene(path, {}), FailsWith(ErrorCode::InvalidArgument, "no terrain"));
    EXPECT_THAT(io::saveScene(path, {{terrain}, {}, {TerrainKind::Mesh}}),
                FailsWith(ErrorCode::InvalidArgument, "order"));
    std::filesystem::create_directory(path);
    EXPECT_THAT(io::saveScene(path, {{terrain}}), FailsWith(ErrorCode::FileAccess, "my isle.toml"));
    EXPECT_THAT(folder.names(), ElementsAre("my isle.toml"));
}

TEST(SceneKeys, ThoseForSavedScenesRefuseWhatDoesNotFit) {
    Archive archive{{"h.r8", Bytes(9, 'a')}, {"p.r8", Bytes(4, 'a')}};
    const std::pair<std::string, std::string> cases[] = {
        {"quaternion = [0, 1]", "four numbers"},
        {"quaternion = [0, 0, 0, 1]\nrotation = [0, 0, 0]", "only one"},
        {"base_layer = 1\n[[terrain.layer]]", "1 layers"},
        {"control_map_size = [2, 2]", "without"},
        {"[[terrain.road]]\npoints = [[0, 0, 0], [1, 0, 0]]\nlayer_index = 1", "1 layers"},
        {"[[terrain.layer]]\npaint = 'p.r8'\nmask = 'h.r8'", "paint grid is 3x3"}};
    for (const auto& [keys, words] : cases) {
        EXPECT_THAT(archive.loadScene("[[terrain]]\nheightmap = 'h.r8'\n" + keys),
                    FailsWith(ErrorCode::InvalidArgument, words));
    }
}

} // namespace
} // namespace talus::test
