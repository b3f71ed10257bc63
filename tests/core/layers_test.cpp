#include "support/weights.h"

namespace talus::test {
namespace {

using enum ErrorCode;

/// Stripes of A, B and C over a base, at x = -1, 0 and 1.
Terrain stripes() {
    Terrain terrain = flatField({3, 2}).terrain();
    for (const char* name : {"base", "A", "B", "C"})
        unwrap(terrain.addLayer({.name = name}));
    const auto stripe = [](int x, int) { return 255 * glm::ivec3(x == 0, x == 1, x == 2); };
    unwrap(terrain.setBlendMaps(std::array{makeImage({3, 2}, stripe)}));
    return terrain;
}

std::string namesAcross(const Terrain& terrain) {
    std::string names;
    for (const double x : {-1, 0, 1})
        names += terrain.layer(unwrap(terrain.dominantLayerAt({x, 0, 0}))).name + ' ';
    return names;
}

TEST(Layers, TakeTheirPaintAlong) {
    Terrain terrain = stripes();
    const LayerId c = terrain.layerId(3);
    const LayerId b = terrain.layerId(2);
    ASSERT_OK(terrain.moveLayer(3, 1));
    ASSERT_OK(terrain.moveLayer(2, 3));
    EXPECT_EQ(terrain.findLayer(c), 1);
    EXPECT_EQ(terrain.layer(3).name, "A");
    EXPECT_EQ(namesAcross(terrain), "A B C ");

    ASSERT_OK(terrain.removeLayer(2));
    EXPECT_FALSE(terrain.findLayer(b));
    EXPECT_EQ(namesAcross(terrain), "A base C ");

    EXPECT_NE(unwrap(terrain.addLayer({.name = "new"})), b);
    ASSERT_OK(terrain.insertLayer(1, {.name = "newer"}));
    EXPECT_EQ(namesAcross(terrain), "A base C ");
}

TEST(Layers, KeepWhatNoOtherClaimsWhenTheyLeaveTheFirstPlace) {
    Terrain terrain = withLayers(flatField({2, 2}).terrain(), 2);
    ASSERT_OK(terrain.setBlendMaps(std::array{evenImage(Vec3(51, 0, 0))}));
    ASSERT_OK(terrain.moveLayer(1, 0));
    EXPECT_THAT(weightsAt(terrain, 0), areNear({0.2, 0.8}));
    ASSERT_OK(terrain.insertLayer(0, {}));
    EXPECT_THAT(weightsAt(terrain, 0), areNear({0, 0.2, 0.8}));
    ASSERT_OK(terrain.removeLayer(2));
    EXPECT_THAT(weightsAt(terrain, 0), areNear({0.8, 0.2}));
}

TEST(Layers, GrowWithWhiteOnesAndKeepWhatIsNotSet) {
    Terrain terrain = flatField({2, 2}).terrain();
    const Image color = evenImage(Vec3(1, 2, 3));
    ASSERT_OK(terrain.setLayerColor(4, color));
    ASSERT_EQ(terrain.layerCount(), 5);
    EXPECT_EQ(terrain.layer(3), Layer());
    EXPECT_EQ(terrain.layer(4).material.color, color);

    Layer layer{.name = "rock",
                .userValue = 7,
                .material = {.roughnessFactor = 0.5f},
                .tiling = {.scale = {2, 3}}};
    const LayerId id = terrain.layerId(1);
    ASSERT_OK(terrain.setLayer(1, layer));
    ASSERT_OK(terrain.setLayerColor(1, color));
    layer.material.color = color;
    EXPECT_EQ(terrain.layer(1), layer);
    ASSERT_OK(terrain.setLayerMaterial(1, {.metallicFactor = 1}));
    layer.material = {.metallicFactor = 1};
    EXPECT_EQ(terrain.layer(1), layer);
    EXPECT_EQ(terrain.layerId(1), id);
}

TEST(Layers, RefuseBadValuesAndStayAsTheyWere) {
    Terrain terrain = stripes();
    const auto set = [&](const Layer& layer) { return terrain.setLayer(9, layer); };
    EXPECT_THAT(set({.material = {.tint = {1, NAN, 1}}}), FailsWith(InvalidArgument, "tint"));
    EXPECT_THAT(set({.material = {.roughnessFactor = -1}}),
                FailsWith(InvalidArgument, "roughness"));
    EXPECT_THAT(set({.material = {.displacement = INFINITY}}),
                FailsWith(InvalidArgument, "displacement"));
    EXPECT_THAT(set({.tiling = {.scale = {1, 0}}}), FailsWith(InvalidArgument, "uv scale"));
    EXPECT_THAT(set({.tiling = {.rotation = NAN}}), FailsWith(InvalidArgument, "rotation"));
    EXPECT_THAT(set({.slope = Rule{40, 30}}), FailsWith(InvalidArgument, "slope rule"));
    EXPECT_THAT(set({.altitude = Rule{0, 1, -1}}), FailsWith(InvalidArgument, "altitude softness"));
    EXPECT_THAT(terrain.setLayer(SIZE_MAX, {}), FailsWith(LimitExceeded, "65535 layers"));
    EXPECT_THAT(terrain.insertLayer(5, {}), FailsWith(InvalidArgument, "no layer 5"));
    EXPECT_THAT(terrain.moveLayer(0, 4), FailsWith(InvalidArgument, "no layer 4"));
    EXPECT_THAT(terrain.removeLayer(4), FailsWith(InvalidArgument, "no layer 4"));
    EXPECT_THAT(terrain.setHeightBlend(1.5f), FailsWith(InvalidArgument, "0 to 1"));
    EXPECT_EQ(terrain.layerCount(), 4);
    EXPECT_EQ(terrain.heightBlend(), 0.5f);
    EXPECT_EQ(namesAcross(terrain), "A B C ");
}

} // namespace
} // namespace talus::test
