#include "support/allocations.h"
#include "support/paint_model.h"
#include "support/weights.h"

namespace talus::test {
namespace {

using enum ErrorCode;
using ::testing::HasSubstr;

TEST(Weights, FollowTheFormulasForEverySourceOfPaint) {
    Dice dice;
    for (const PaintModel& model : everySourceOfPaint()) {
        const Terrain terrain = model.terrain();
        ASSERT_EQ(terrain.paintSize(), model.grid);
        for (int i = 0; i < 200; ++i) {
            const DVec2 uv = glm::clamp(DVec2(dice(-0.05, 1.05), dice(-0.05, 1.05)), 0.0, 1.0);
            const DVec2 at = (uv - 0.5) * DVec2(model.samples - 1);
            const std::vector<double> expected = model.at(uv);
            ASSERT_THAT(weightsAt(terrain, at.x, at.y),
                        areNear({expected.begin(), expected.end()}, 1e-4f));

            const std::size_t allocations = allocationCount();
            const std::size_t dominant = unwrap(terrain.dominantLayerAt({at.x, 0, at.y}));
            ASSERT_EQ(allocationCount(), allocations);
            ASSERT_NEAR(expected[dominant], *std::ranges::max_element(expected), 1e-4);
        }
        EXPECT_EQ(terrain.dominantLayerAt({1000, 0, 0}).status, QueryStatus::Miss);
    }
}

TEST(Weights, KeepADotAtTheCentreWhateverTheMasksSize) {
    for (const int side : {32, 65, 128}) {
        Terrain terrain = flatField({65, 65}).terrain();
        const auto dot = [&](int x, int y) {
            return std::max(std::abs(2 * x + 1 - side), std::abs(2 * y + 1 - side)) <= 1 ? 255 : 0;
        };
        ASSERT_OK(terrain.setLayer(1, {.mask = makeMask(IVec2(side), dot)}));
        EXPECT_FLOAT_EQ(weightsAt(terrain, 0, 0)[1], 1);
        EXPECT_FLOAT_EQ(weightsAt(terrain, 0.6, 0.4)[1], weightsAt(terrain, -0.6, -0.4)[1]);
        EXPECT_EQ(weightsAt(terrain, 3, 0)[1], 0);
    }
}

TEST(Weights, IgnoreABlendMapsAlphaButTakeItWhenNamed) {
    Terrain blended = withLayers(flatField({5, 5}).terrain(), 5);
    ASSERT_OK(blended.setBlendMaps(std::array{evenImage(Vec4(255, 0, 0, 255))}));
    EXPECT_THAT(weightsAt(blended, 0), areNear({0, 1, 0, 0, 0}));

    Terrain splatted = flatField({5, 5}).terrain();
    for (const Channel channel : {Channel::Red, Channel::Green, Channel::Blue, Channel::Alpha})
        ASSERT_OK(
            splatted.addLayer({.weight = unwrap(Mask::create(evenImage(Vec4(64)), channel))}));
    EXPECT_THAT(weightsAt(splatted, 0), areNear({0.25, 0.25, 0.25, 0.25}));
}

TEST(Weights, GiveABlendMapsSpareChannelsToLayersAddedLater) {
    Terrain terrain = withLayers(flatField({5, 5}).terrain(), 2);
    ASSERT_OK(terrain.setBlendMaps(std::array{evenImage(Vec3(51, 102, 0))}));
    EXPECT_THAT(weightsAt(terrain, 0), areNear({0.8, 0.2}));
    ASSERT_OK(terrain.addLayer({}));
    EXPECT_THAT(weightsAt(terrain, 0), areNear({0.4, 0.2, 0.4}));
    ASSERT_OK(terrain.setBlendMaps({}));
    EXPECT_THAT(weightsAt(terrain, 0), areNear({1, 0, 0}));
}

TEST(Weights, LetTwoHundredLayersMeet) {
    Terrain terrain = flatField({5, 5}).terrain();
    std::vector<float> expected;
    for (int layer = 1; layer <= 200; ++layer) {
        ASSERT_OK(terrain.addLayer({.weight = unwrap(Mask::create(evenImage(layer)))}));
        expected.push_back(static_cast<float>(layer) / 20100);
    }
    EXPECT_THAT(weightsAt(terrain, 0), areNear(expected, 1e-7f));
    EXPECT_EQ(unwrap(terrain.dominantLayerAt(DVec3(0))), 199);
}

TEST(Weights, AreWorkedOutOnTheGridThatIsSet) {
    Terrain terrain = flatField({9, 5}, {2, 2}).terrain();
    ASSERT_OK(terrain.setLayer(
        1, {.mask = makeMask({9, 5}, [](int x, int) { return x == 4 ? 255 : 0; })}));
    ASSERT_OK(terrain.setPaintDensity(1));
    EXPECT_EQ(terrain.paintSize(), IVec2(16, 8));
    EXPECT_FLOAT_EQ(weightsAt(terrain, 0)[1], 0.75); // Its texels lie half a metre either side.
    EXPECT_THAT(terrain.setPaintDensity(1e9), FailsWith(LimitExceeded, "paint density"));
    EXPECT_THAT(terrain.setPaintDensity(NAN), FailsWith(InvalidArgument, "paint density"));
    ASSERT_OK(terrain.setPaintDensity(0));
    EXPECT_FLOAT_EQ(weightsAt(terrain, 0)[1], 1);
}

TEST(Rules, FadeOutsideTheirSlopes) {
    const auto weightOn = [](double degrees, const Rule& rule) {
        // Half of the rise comes from the scale.
        const double rise = std::tan(glm::radians(degrees)) / 2;
        const Field field({5, 5}, [&](int x, int y) { return rise * (0.6 * x + 0.8 * y); });
        Terrain terrain = field.terrain({.transform = {.scale = {3, 6, 3}}});
        unwrap(terrain.setLayer(1, {.slope = rule}));
        return weightsAt(terrain, 1)[1];
    };
    EXPECT_EQ(weightOn(0, {0, 35}), 1);
    EXPECT_NEAR(weightOn(35, {0, 35}), 1, 1e-3);
    EXPECT_NEAR(weightOn(37.5, {0, 35}), 0.5, 1e-3);
    EXPECT_EQ(weightOn(40.1, {0, 35}), 0);
    EXPECT_NEAR(weightOn(60, {70, 90, 20}), 0.5, 1e-3);
    EXPECT_EQ(weightOn(89, {70, 90, 0}), 1);
    EXPECT_EQ(weightOn(69.9, {70, 90, 0}), 0);
}

TEST(Rules, MultiplyTheMaskAndFollowTheHeights) {
    Terrain terrain = Field({101, 3}, [](int x, int) { return x; }).terrain();
    ASSERT_OK(terrain.setLayer(
        1, {.mask = unwrap(Mask::create(evenImage(102))), .altitude = Rule{60, INFINITY}}));
    EXPECT_EQ(terrain.paintSize(), IVec2(101, 3));
    EXPECT_THAT(weightsAt(terrain, 8), areNear({1, 0}));
    EXPECT_THAT(weightsAt(terrain, 9), areNear({0.8, 0.2})); // Halfway through 2% of 100 m.
    EXPECT_THAT(weightsAt(terrain, 50), areNear({0.6, 0.4}));
    ASSERT_OK(terrain.setTransform({.position = {0, 5000, 0}, .scale = {1, 0.5, 1}}));
    EXPECT_THAT(weightsAt(terrain, 50), areNear({1, 0}));
}

TEST(Paint, RefusesBadInputAndStaysAsItWas) {
    Terrain terrain = withLayers(flatField({2, 2}).terrain(), 2);
    const auto words = [](std::uint32_t word) {
        return makeImage<std::uint32_t>({2, 2}, [=](int x, int) { return x * word; });
    };
    const std::array blendMaps{evenImage(Vec3(51, 0, 0))};
    const Layer weighted{.weight = unwrap(Mask::create(evenImage(9)))};
    ASSERT_OK(terrain.setBlendMaps(blendMaps));
    EXPECT_THAT(terrain.setControlMap(words(1 << 18)),
                FailsWith(InvalidArgument, "both blend maps and a control map"));
    EXPECT_THAT(terrain.addLayer(weighted),
                FailsWith(InvalidArgument, "both weight maps and blend maps"));
    EXPECT_THAT(terrain.setBlendMaps(std::array{Image()}),
                FailsWith(InvalidArgument, "blend map 0 is empty"));
    EXPECT_THAT(weightsAt(terrain, 0), areNear({0.8, 0.2}));

    ASSERT_OK(terrain.setBlendMaps({}));
    EXPECT_THAT(terrain.setControlMap(words(2)),
                FailsWith(InvalidArgument, "column 1, row 0 weights layer 2"));
    EXPECT_THAT(terrain.setControlMap(evenImage(Vec4(0))), FailsWith(InvalidArgument, "32 bits"));
    EXPECT_OK(terrain.setControlMap(words(31 << 5))); // The overlay has no weight.
    EXPECT_THAT(terrain.setBlendMaps(blendMaps), FailsWith(InvalidArgument, "both"));
    EXPECT_THAT(weightsAt(terrain, 0), areNear({1, 0}));

    EXPECT_THAT(Mask::create(evenImage(Vec3(1, 2, 3))),
                FailsWith(InvalidArgument, "name the channel"));
    EXPECT_THAT(Mask::create(evenImage(Vec3(3)), Channel::Alpha),
                FailsWith(InvalidArgument, "no alpha"));
    EXPECT_OK(Mask::create(evenImage(Vec3(3))));
}

TEST(ControlWords, HaveTheirBitsWhereTheFormatSays) {
    constexpr ControlWord word{.base = 3, .overlay = 7, .blend = 128, .hole = true};
    EXPECT_EQ(word.encode(), 0x000600E3);
    EXPECT_EQ(ControlWord::decode(0xFFFE00E3), word);
    EXPECT_EQ(std::bit_cast<std::uint32_t>(word.encodeFloat()), 0x000600E3);
    EXPECT_EQ(ControlWord::decodeFloat(std::bit_cast<float>(0x000600E3)), word);
}

TEST(ControlWords, KeepTheirBitsEvenAsNaNOrDenormalFloats) {
    const Image words = makeImage<std::uint32_t>({32, 8}, [](int x, int y) {
        const std::array blends{0U, 1U, 254U, 255U};
        return x + 32 * (31 - x) + 1024 * blends.at(y % 4) + (y >= 4 ? 0x7F840000U : 0);
    });
    Terrain terrain = withLayers(flatField({32, 8}).terrain(), 32);
    ASSERT_OK(terrain.setControlMap(
        unwrap(Image::create({{32, 8}, 1, SampleType::Float32}, words.pixels()))));
    EXPECT_EQ(unwrap(terrain.controlMap()), words);
    EXPECT_FALSE(terrain.isHole({5, 3}));
    EXPECT_TRUE(terrain.isHole({5, 4}));
    unwrap(terrain.closeHoles({{5, 4}, {1, 1}}));
    EXPECT_FALSE(terrain.isHole({5, 4}));
    ASSERT_OK(terrain.setControlMap({}));
    EXPECT_FALSE(terrain.isHole({6, 4}));
}

/// Paints a new terrain with what was exported, and compares.
std::string expectRoundTrip(const PaintModel& model, PaintForm form, float tolerance) {
    const Terrain terrain = model.terrain();
    const ExportedPaint exported = unwrap(terrain.exportPaint(form));
    PaintModel again{.samples = model.samples, .layers = model.layers};
    if (form == PaintForm::ControlMap)
        again.control = exported.images.at(0);
    else
        (form == PaintForm::Masks        ? again.masks
         : form == PaintForm::WeightMaps ? again.weights
                                         : again.blendMaps) = exported.images;
    const Terrain copy = again.terrain();
    Dice dice;
    for (int i = 0; i < 200; ++i) {
        const DVec2 at(dice(-40, 40), dice(-34, 34));
        EXPECT_THAT(weightsAt(copy, at.x, at.y),
                    areNear(weightsAt(terrain, at.x, at.y), tolerance));
    }
    return exported.lost;
}

TEST(Export, GivesTheSameWeightsInEveryFormThatHoldsThem) {
    const std::vector<PaintModel> models = everySourceOfPaint();
    for (const PaintModel& model : models) {
        EXPECT_EQ(expectRoundTrip(model, PaintForm::Masks, 1e-4f), "");
        EXPECT_EQ(expectRoundTrip(model, PaintForm::WeightMaps, 1e-4f), "");
        EXPECT_EQ(expectRoundTrip(model, PaintForm::BlendMaps, 1.0f / 255), "");
    }
    EXPECT_EQ(expectRoundTrip(models[4], PaintForm::ControlMap, 1e-5f), "");
}

TEST(Export, SaysWhatAControlMapLoses) {
    Terrain terrain = withLayers(flatField({3, 3}).terrain(), 4);
    ASSERT_OK(terrain.setBlendMaps(std::array{evenImage(Vec3(51, 153, 25), {8, 8})}));
    unwrap(terrain.cutHoles({{0, 0}, {1, 1}}));
    const ExportedPaint exported = unwrap(terrain.exportPaint(PaintForm::ControlMap));
    EXPECT_THAT(exported.lost, HasSubstr("9 of 9 samples lost up to 20%"));
    EXPECT_THAT(exported.lost, HasSubstr("8x8 texels were reduced"));
    const auto* words =
        reinterpret_cast<const std::uint32_t*>(exported.images.at(0).pixels().data());
    EXPECT_EQ(words[0], (ControlWord{2, 1, 64, true}.encode()));
    EXPECT_EQ(words[1], (ControlWord{2, 1, 64, false}.encode()));

    ASSERT_OK(terrain.setLayer(40, {.slope = Rule{0, 90}}));
    EXPECT_THAT(unwrap(terrain.exportPaint(PaintForm::ControlMap)).lost, HasSubstr("100%"));
    EXPECT_THAT(flatField({3, 3}).terrain().exportPaint(PaintForm::Masks),
                FailsWith(InvalidArgument, "no layers"));
}

} // namespace
} // namespace talus::test
