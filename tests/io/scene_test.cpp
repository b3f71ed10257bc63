#include "files.h"
#include "support/results.h"

#include <talus/query.h>

#include <cmath>

namespace talus::test {
namespace {

using testing::ElementsAre;
using testing::FloatNear;
using testing::Pointwise;

class SceneFile : public testing::Test {
protected:
    /// Loads one terrain of 3 x 3 samples, with heights 0, 1 and 2 along each row.
    Terrain ramp(const std::string& keys, Space space = Space::RightHandedYUp) {
        const std::string text = "[[terrain]]\nheightmap = 'ramp.r32'\n" + keys;
        return unwrap(archive.loadScene(text, space)).terrains.at(0);
    }

    Layer layer(const std::string& keys) { return ramp("[[terrain.layer]]\n" + keys).layer(0); }

    /// Adds an image of one pixel.
    void addPixel(const std::string& name, const std::vector<std::uint32_t>& channels) {
        archive.files[name] = pngFile({.channels = static_cast<int>(channels.size())}, channels);
    }

    Archive archive{{"ramp.r32", floatFile({0, 1, 2, 0, 1, 2, 0, 1, 2})}};
};

std::string layers(int count) {
    std::string text;
    for (int i = 0; i < count; ++i) {
        text += "[[terrain.layer]]\n";
    }
    return text;
}

void expectWeights(const Terrain& terrain, const std::vector<float>& expected) {
    std::vector<float> weights(terrain.layerCount());
    EXPECT_EQ(terrain.weightsAt({-0.5, 0, -0.5}, weights), QueryStatus::Hit);
    EXPECT_THAT(weights, Pointwise(FloatNear(0.003f), expected));
}

TEST_F(SceneFile, OnlyTheGeometryIsRequired) {
    const Terrain terrain = ramp("");
    EXPECT_TRUE(terrain.heightMap().spacing() == DVec2(1));
    EXPECT_EQ(terrain.heightMap().sample({2, 0}), 2);
    EXPECT_TRUE(terrain.transform() == Transform{});
    ASSERT_EQ(terrain.layerCount(), 1);
    EXPECT_TRUE(terrain.layer(0) == Layer{});
}

TEST_F(SceneFile, ReadsTheExtentAndTheRangeInEveryForm) {
    EXPECT_TRUE(ramp("spacing = 30").heightMap().spacing() == DVec2(30));
    EXPECT_TRUE(ramp("spacing = [0.5, 2]").heightMap().spacing() == DVec2(0.5, 2));
    EXPECT_TRUE(ramp("size = [100, 1e3]").heightMap().spacing() == DVec2(50, 500));
    EXPECT_EQ(ramp("height_range = [10, 14.0]").heightMap().sample({1, 0}), 14);
    const HeightMap centred = ramp("height_scaling = 80").heightMap();
    EXPECT_EQ(centred.sample({0, 0}), -40);
    EXPECT_EQ(centred.sample({1, 0}), 40);
}

TEST_F(SceneFile, ReadsTheRawKeys) {
    archive.files["a.raw"] = bigEndian({1, 2, 0x8000, 4, 5, 0xFFFA}, 2);
    const io::Scene scene = unwrap(archive.loadScene(R"([[terrain]]
        heightmap = "a.raw"
        raw_size = [2, 3.0]
        raw_type = "i16"
        big_endian = true
        nodata = -32768)"));
    const HeightMap& map = scene.terrains.at(0).heightMap();
    EXPECT_EQ(map.sample({1, 2}), -6);
    EXPECT_FALSE(map.sample({0, 1}));
}

TEST_F(SceneFile, ReadsEitherEncodingOfMetres) {
    const auto heightOf = [&](const std::string& encoding, std::uint32_t r, std::uint32_t g,
                              std::uint32_t b) {
        archive.files["a.png"] =
            pngFile({.size = {2, 2}, .channels = 3}, {r, g, b, r, g, b, r, g, b, r, g, b});
        const std::string text = "[[terrain]]\nheightmap = 'a.png'\nencoding = '" + encoding + "'";
        return unwrap(archive.loadScene(text)).terrains.at(0).heightMap().sample({1, 1});
    };
    EXPECT_EQ(heightOf("terrain-rgb", 1, 135, 159), (65536 + 256 * 135 + 159) / 10.0 - 10000);
    EXPECT_EQ(heightOf("terrarium", 129, 4, 64), 256 * 129 + 4 + 64 / 256.0 - 32768);
}

/// Turns `point` in the plane of two axes, from the first towards the second.
DVec3 turned(DVec3 point, int from, int to, double degrees) {
    const double angle = degrees * std::acos(-1.0) / 180;
    const DVec2 before(point[from], point[to]);
    point[from] = before.x * std::cos(angle) - before.y * std::sin(angle);
    point[to] = before.x * std::sin(angle) + before.y * std::cos(angle);
    return point;
}

TEST_F(SceneFile, PlacesTheTerrainAlikeInEverySpace) {
    const DVec3 local(0.5, 1.5, -0.25); // On the ramp.
    const DVec3 scaled = local * DVec3(4, 0.5, -3);
    const DVec3 p =
        DVec3(100, -20, 7) + turned(turned(turned(scaled, 0, 1, 5), 1, 2, 10), 2, 0, 37);

    const std::pair<Space, DVec3> expected[] = {{Space::RightHandedYUp, {p.x, p.y, p.z}},
                                                {Space::LeftHandedYUp, {p.x, p.y, -p.z}},
                                                {Space::RightHandedZUp, {p.x, -p.z, p.y}},
                                                {Space::LeftHandedZUp, {p.x, p.z, p.y}}};
    for (const auto& [space, point] : expected) {
        const Terrain terrain =
            ramp("position = [100, -20, 7]\nrotation = [10, 37, 5]\nscale = [4, 0.5, -3]", space);
        EXPECT_EQ(terrain.space(), space);
        const Ground ground = groundAt(terrain, point);
        ASSERT_TRUE(ground);
        for (int axis = 0; axis < 3; ++axis) {
            EXPECT_NEAR(ground.position[axis], point[axis], 1e-6);
        }
    }
}

TEST_F(SceneFile, ModifiersAddToTheHeights) {
    archive.files["white.png"] = pngFile({.size = {2, 1}}, {255, 255});
    const Terrain terrain = ramp(R"([[terrain.modifier]]
        image = "white.png"
        position = [-1, 2]
        scale = 20
        [[terrain.modifier]]
        image = "white.png")");
    std::vector<float> heights(9);
    ASSERT_OK(terrain.heightMap().read({{0, 0}, {3, 3}}, heights));
    EXPECT_THAT(heights, ElementsAre(0.5, 1.5, 2, 0, 1, 2, 10, 1, 2));
}

TEST_F(SceneFile, ARoadLiesAlikeInEverySpace) {
    for (const Space space : {Space::RightHandedYUp, Space::LeftHandedYUp, Space::RightHandedZUp,
                              Space::LeftHandedZUp}) {
        const Terrain terrain = ramp(R"([[terrain.road]]
            points = [[-9, 5, -1], [9, 5, -1]]
            banking = 45
            width = 2.5
            falloff = 0.5
            layer = "gravel"
            [[terrain.layer]]
            [[terrain.layer]]
            name = "gravel")",
                                     space);
        std::vector<float> heights(3);
        ASSERT_OK(terrain.heightMap().read({{1, 0}, {1, 3}}, heights));
        EXPECT_THAT(heights, Pointwise(FloatNear(1e-5f), {5, 4, 1}));
        EXPECT_EQ(terrain.road(terrain.roads().at(0))->layer, terrain.layerId(1));
    }
}

TEST_F(SceneFile, ReadsTheBankingOfEachPoint) {
    const Terrain terrain =
        ramp("[[terrain.road]]\npoints = [[0, 1, 2], [3, 4, 5]]\nbanking = [6, -7]");
    EXPECT_TRUE(terrain.road(terrain.roads().at(0)) == (Road{{{{0, 1, 2}, 6}, {{3, 4, 5}, -7}}}));
}

TEST_F(SceneFile, ReadsTheLodSettings) {
    archive.files["flat.r8"] = Bytes(65 * 65, '\0');
    const io::Scene scene = unwrap(archive.loadScene(R"([[terrain]]
        heightmap = "flat.r8"
        [terrain.lod]
        resolution = 8.0
        root_grid_size = 2
        levels = 3
        ranges = [100, 250.5]
        node_budget = 1000)"));
    const LodSettings& lod = scene.terrains.at(0).lod();
    EXPECT_EQ(lod.resolution, 8);
    EXPECT_EQ(lod.rootGridSize, 2);
    EXPECT_EQ(lod.levels, 3);
    EXPECT_EQ(lod.ranges.at(0), 100);
    EXPECT_EQ(lod.ranges.at(1), 250.5);
    EXPECT_EQ(lod.nodeBudget, 1000);
}

TEST_F(SceneFile, ReadsALayersValues) {
    const Layer expected{.name = "grüner Hang",
                         .userValue = (1ULL << 62U) + 1,
                         .material = {.tint = {0.25f, 0.5f, 1},
                                      .normalConvention = NormalConvention::DirectX,
                                      .normalStrength = 2,
                                      .roughnessFactor = 0.75f,
                                      .metallicFactor = 0.125f,
                                      .occlusionStrength = 0.5f,
                                      .heightStrength = 3,
                                      .displacement = 0.25f},
                         .tiling = {.axis = Axis::PositiveZ,
                                    .scale = {0.25, 4},
                                    .offset = {0.5, -1},
                                    .rotation = 30,
                                    .triplanar = false,
                                    .distanceTiling = false,
                                    .noTile = true,
                                    .filter = Filter::Nearest,
                                    .wrap = Wrap::Mirror},
                         .slope = Rule{5, 35, 2.0f},
                         .altitude = Rule{-INFINITY, 2200, 50.0f}};
    EXPECT_TRUE(expected == layer(R"(
        name = "grüner Hang"
        user_value = 4611686018427387905
        tint = [0.25, 0.5, 1]
        normal_convention = "directx"
        normal_strength = 2
        roughness_factor = 0.75
        metallic_factor = 0.125
        occlusion_strength = 0.5
        height_strength = 3
        displacement = 0.25
        projection = "planar"
        axis = "+z"
        uv_scale = [0.25, 4]
        uv_offset = [0.5, -1]
        uv_rotation = 30
        triplanar = false
        distance_tiling = false
        no_tile = true
        filter = "nearest"
        wrap = "mirror"
        slope = [5, 35]
        slope_softness = 2
        altitude = [-inf, 2200]
        altitude_softness = 50)"));
    EXPECT_THAT(archive.warnings, testing::IsEmpty());
    EXPECT_TRUE(layer("uv_scale = 0.25").tiling.scale == DVec2(0.25));
    EXPECT_TRUE(layer("uv_repeats = [2, 3]").tiling.repeats == DVec2(2, 3));
}

TEST_F(SceneFile, EachMapGoesToItsOwnPlace) {
    std::string keys;
    std::uint32_t shade = 0;
    for (const std::string key :
         {"color", "normal", "roughness", "metallic", "occlusion", "height"}) {
        ++shade;
        addPixel(key + ".png", {shade, shade, shade});
        keys.append(key).append(" = '").append(key).append(".png'\n");
    }
    const Material material = layer(keys).material;
    const auto shadeOf = [](const Image& map) { return std::lround(map.pixel({0, 0}).r * 255); };
    EXPECT_THAT((std::vector{shadeOf(material.color), shadeOf(material.normal),
                             shadeOf(material.roughness), shadeOf(material.metallic),
                             shadeOf(material.occlusion), shadeOf(material.height)}),
                ElementsAre(1, 2, 3, 4, 5, 6));
    EXPECT_EQ(material.metallicFactor, 1);
    EXPECT_EQ(layer(keys + "metallic_factor = 0").material.metallicFactor, 0);
}

TEST_F(SceneFile, AHeightMapIsPlanarWhateverItIsAskedFor) {
    EXPECT_TRUE(layer("projection = 'cube'").tiling == Tiling{});
    EXPECT_TRUE(layer("\nprojection = 'uv'").tiling == Tiling{});
    EXPECT_THAT(archive.warnings, ElementsAre(testing::StartsWith("scene.toml:4: "),
                                              testing::StartsWith("scene.toml:5: ")));
}

TEST_F(SceneFile, WeightsComeFromTheNamedChannels) {
    const std::string splat = "[[terrain.layer]]\nweight = 'splat.png'\nweight_channel = ";
    const std::string keys = splat + "'r'\n" + splat + "'g'\n" + splat + "'b'\n" + splat + "'a'";
    addPixel("splat.png", {64, 64, 64, 64});
    expectWeights(ramp(keys), {0.25f, 0.25f, 0.25f, 0.25f});
    addPixel("splat.png", {10, 20, 30, 40});
    expectWeights(ramp(keys), {0.1f, 0.2f, 0.3f, 0.4f});
}

TEST_F(SceneFile, AMaskCoversTheLayersBeforeIt) {
    addPixel("mask.png", {0, 51, 255});
    expectWeights(ramp(layers(2) + "mask = 'mask.png'\nmask_channel = 'g'"), {0.8f, 0.2f});
}

TEST_F(SceneFile, BlendMapsWeightThreeLayersEachAndAlphaNone) {
    addPixel("red.png", {255, 0, 0, 255});
    addPixel("blue.png", {0, 0, 51});
    addPixel("green.png", {0, 102, 0});
    expectWeights(ramp("blend_maps = ['red.png']\n" + layers(5)), {0, 1, 0, 0, 0});
    expectWeights(ramp("blend_maps = ['blue.png', 'green.png']\n" + layers(6)),
                  {0.4f, 0, 0, 0.2f, 0, 0.4f});
}

TEST_F(SceneFile, AControlMapPaintsAndCutsHoles) {
    std::vector<std::uint32_t> words(9, 0x000200E3); // Base 3, overlay 7, blend 128.
    words[1] = 0x000600E3;                           // The same, and a hole.
    archive.files["control.u32"] = littleEndian(words, 4);
    const Terrain terrain = ramp("control_map = 'control.u32'\n" + layers(8));
    expectWeights(terrain, {0, 0, 0, 127 / 255.0f, 0, 0, 0, 128 / 255.0f});
    EXPECT_TRUE(terrain.isHole({1, 0}));
    EXPECT_FALSE(terrain.isHole({0, 1}));
}

TEST_F(SceneFile, ReadsHolesAndThePaintSettings) {
    archive.files["holes.png"] = pngFile({.size = {2, 2}}, {255, 128, 127, 255});
    const Terrain terrain = ramp("holes = 'holes.png'\nheight_blend = 0.25\npaint_density = 8");
    EXPECT_TRUE(terrain.isHole({0, 1}));
    EXPECT_FALSE(terrain.isHole({1, 0}));
    EXPECT_EQ(terrain.heightBlend(), 0.25f);
    EXPECT_NEAR(terrain.paintSize().x, 16, 1);
}

TEST_F(SceneFile, AFileThatIsNamedSeveralTimesIsReadOnce) {
    addPixel("maps/grey.png", {128});
    const io::Scene scene = unwrap(archive.loadScene(R"(
        [[terrain]]
        heightmap = "ramp.r32"
        color_map = "maps/grey.png"
        layer = [{color = "maps/grey.png"}, {mask = 'maps\grey.png'}]
        [[terrain]]
        heightmap = "./ramp.r32"
        position = [5, 0, 0]
        layer = [{height = "maps/../maps/grey.png"}, {mask = "maps/grey.png"}])"));
    EXPECT_THAT(archive.reads, ElementsAre("scene.toml", "ramp.r32", "maps/grey.png"));
    ASSERT_EQ(scene.terrains.size(), 2);
    EXPECT_EQ(scene.terrains[1].transform().position.x, 5);
    EXPECT_TRUE(scene.terrains[0].layer(1).mask == scene.terrains[1].layer(1).mask);
}

TEST_F(SceneFile, OneHeightFileCanBeReadInTwoWays) {
    const io::Scene scene = unwrap(archive.loadScene(R"(terrain = [
        {heightmap = "ramp.r32", height_range = [0, 10]},
        {heightmap = "ramp.r32", height_range = [0, 20]}])"));
    EXPECT_EQ(scene.terrains.at(0).heightMap().sample({1, 0}), 10);
    EXPECT_EQ(scene.terrains.at(1).heightMap().sample({1, 0}), 20);
}

TEST_F(SceneFile, OpensAsWindowsSavesItWithPathsRelativeToItself) {
    const Folder folder;
    folder.write("Höhen karten/a b.r32", archive.files["ramp.r32"]);
    const std::string path = folder.write(
        "levels/one.toml", "\xEF\xBB\xBF[[terrain]]\r\n\r\n"
                           "\theightmap\t= '..\\Höhen karten\\a b.r32'\r\nspacing = 3E+1\r\n");
    EXPECT_EQ(unwrap(io::loadScene(path)).terrains.at(0).heightMap().spacing().x, 30);
}

} // namespace
} // namespace talus::test
