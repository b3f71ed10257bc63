#include "support/cameras.h"
#include "support/paint_model.h"
#include "support/recording_backend.h"
#include "support/weights.h"

#include <talus/changes.h>
#include <talus/history.h>

#include <cstring>

namespace talus::test {
namespace {

using ::testing::ElementsAre;
using ::testing::IsEmpty;

constexpr auto invalid = ErrorCode::InvalidArgument;

bool holds(const Rect& rect, IVec2 place) {
    return glm::clamp(place, rect.corner, rect.corner + rect.size - 1) == place;
}

/// As floats with red, green and blue.
Image pasted(const Image& under, const Image& over, IVec2 corner) {
    return makeImage<float>(under.size(), [&](int x, int y) {
        const IVec2 place(x, y);
        return Vec3(holds({corner, over.size()}, place) ? over.pixel(place - corner)
                                                        : under.pixel(place));
    });
}

std::uint32_t wordAt(const Image& words, IVec2 place) {
    std::uint32_t word = 0;
    std::memcpy(&word, &words.pixels()[4 * std::size_t(place.y * words.size().x + place.x)], 4);
    return word;
}

Image pastedWords(const Image& under, const Image& over, IVec2 corner) {
    return makeImage<std::uint32_t>(under.size(), [&](int x, int y) {
        const IVec2 place(x, y);
        return holds({corner, over.size()}, place) ? wordAt(over, place - corner)
                                                   : wordAt(under, place);
    });
}

Image mottled(IVec2 size, unsigned seed) {
    return makeImage<float>(size, [&](int x, int y) {
        return Vec3(noise(x, y, seed), noise(x, y, seed + 1), noise(x, y, seed + 2));
    });
}

Image mixedWords(IVec2 size, int layers, unsigned seed) {
    return makeImage<std::uint32_t>(size, [&](int x, int y) {
        const auto pick = [&](unsigned part, int count) {
            return static_cast<int>(noise(x, y, seed + part) * count);
        };
        return pick(0, layers) + 32 * pick(1, layers) + 1024 * pick(2, 256);
    });
}

Image evenWords(std::uint32_t word, IVec2 size) {
    return makeImage<std::uint32_t>(size, [&](int, int) { return word; });
}

std::vector<float> weightsOf(const Terrain& terrain, std::size_t layer) {
    const IVec2 size = terrain.paintSize();
    std::vector<float> weights(std::size_t(size.x) * size.y);
    unwrap(terrain.readWeights(terrain.layerId(layer), {IVec2(0), size}, weights));
    return weights;
}

void expectWeightsOf(const PaintModel& model, const Terrain& terrain) {
    ASSERT_EQ(terrain.paintSize(), model.grid);
    std::vector<std::vector<float>> weights(model.layers);
    for (std::size_t layer = 0; layer < model.layers; ++layer)
        weights[layer] = weightsOf(terrain, layer);
    double worst = 0;
    // A part of the texels that meets all rows and columns.
    for (int i = 0; i < model.grid.x * model.grid.y; i += model.grid.x % 5 == 0 ? 7 : 5) {
        const std::vector<double> expected = model.atTexel({i % model.grid.x, i / model.grid.x});
        for (std::size_t layer = 0; layer < model.layers; ++layer)
            worst = std::max(worst, std::abs(weights[layer][i] - expected[layer]));
    }
    EXPECT_LT(worst, 1e-4); // Far below a step of 8 bits.
}

/// The notices hold each texel whose weight differs, and keep near `texels` of a map of `size`.
void expectLocalNotices(const Terrain& before, const Terrain& after, const Rect& texels,
                        IVec2 size) {
    const std::vector<Rect> noticed = changesBetween(before, after).paint;
    const IVec2 cells = after.heightMap().samples() - 1;
    const DVec2 step = DVec2(cells) / DVec2(size);
    const DVec2 margin = 3.0 * glm::max(step, DVec2(cells) / DVec2(after.paintSize())) + 1.0;
    const DVec2 first = DVec2(texels.corner) * step - margin;
    const Rect near{first, DVec2(texels.size) * step + 2.0 * margin + 1.0};
    for (const Rect& rect : noticed)
        EXPECT_TRUE(holds(near, rect.corner) && holds(near, rect.corner + rect.size - 1));

    for (std::size_t layer = 0; layer < after.layerCount(); ++layer) {
        const std::vector<float> was = weightsOf(before, layer);
        const std::vector<float> is = weightsOf(after, layer);
        for (std::size_t i = 0; i < is.size(); ++i) {
            if (was[i] == is[i])
                continue;
            const auto width = std::size_t(after.paintSize().x);
            const DVec3 grid = after.toGrid(after.fromPaintTexel(IVec2(i % width, i / width)));
            const IVec2 cell = glm::min(IVec2(grid.x, grid.z), cells - 1);
            ASSERT_TRUE(std::ranges::any_of(noticed, [&](auto& it) { return holds(it, cell); }));
        }
    }
}

TEST(MapEdit, PaintInARectangleGivesWhatThePastedImagesWouldAndIsNoticedOnlyThere) {
    for (PaintModel model : everySourceOfPaint()) {
        Terrain terrain = model.terrain();
        const auto write = [&](const MapEdit& edit, const Image& patch, Image& source) {
            const Terrain before = terrain;
            ASSERT_OK(writeMap(terrain, edit, patch));
            source = &source == &model.control ? pastedWords(source, patch, *edit.corner)
                                               : pasted(source, patch, *edit.corner);
            expectLocalNotices(before, terrain, {*edit.corner, patch.size()}, source.size());
        };
        // Across a tile's border, and over the map's edge.
        const auto cornerIn = [](const Image& map) { return IVec2(map.size().x * 3 / 4, -2); };
        const IVec2 size(9, 7);
        for (std::size_t layer = 0; layer < model.masks.size(); ++layer)
            if (Image& mask = model.masks[layer]; !mask.empty())
                write({into::LayerMask{terrain.layerId(layer)}, cornerIn(mask)}, mottled(size, 1),
                      mask);
        for (std::size_t index = 0; index < model.blendMaps.size(); index += 3)
            write({into::BlendMap{index}, cornerIn(model.blendMaps[index])}, mottled(size, 4),
                  model.blendMaps[index]);
        if (!model.control.empty())
            write({into::ControlMap{}, IVec2(60, 63)},
                  mixedWords({9, 9}, static_cast<int>(model.layers), 9), model.control);
        expectWeightsOf(model, terrain);
        EXPECT_EQ(unwrap(terrain.controlMap()), model.control);
    }
}

TEST(MapEdit, AMapThatIsNotThereYetIsMadeAndChangesNothingElsewhere) {
    const IVec2 samples(90, 70);
    const PaintModel bare{.samples = samples, .grid = samples, .layers = 5};
    const Rect rect{{60, 59}, {8, 8}};
    const Image patch = mottled(rect.size, 1);
    const Image black = evenImage(0, samples);
    const auto expectWritten = [&](const MapEdit& edit, const Image& image,
                                   const PaintModel& model) {
        const Terrain before = bare.terrain();
        Terrain terrain = before;
        ASSERT_OK(writeMap(terrain, edit, image));
        expectWeightsOf(model, terrain);
        expectLocalNotices(before, terrain, rect, samples);
        expectLocalNotices(terrain, before, rect, samples);
        EXPECT_EQ(unwrap(terrain.controlMap()), model.control);
    };

    PaintModel model = bare;
    model.masks = {{}, {}, pasted(black, patch, rect.corner)};
    expectWritten({into::LayerMask{LayerId{2}}, rect.corner}, patch, model);

    model = bare;
    model.blendMaps = {black, pasted(black, patch, rect.corner)};
    expectWritten({into::BlendMap{1}, rect.corner}, patch, model);

    model = bare;
    const Image words = mixedWords(rect.size, 5, 3);
    model.control = pastedWords(evenWords(0, samples), words, rect.corner);
    expectWritten({into::ControlMap{}, rect.corner}, words, model);
}

TEST(MapEdit, ANewMaskLeavesALayersRuleInForceElsewhere) {
    Terrain terrain = flatField({21, 21}).terrain();
    ASSERT_OK(terrain.setLayer(1, {.slope = Rule{0, 10}}));
    const Terrain before = terrain;
    ASSERT_OK(writeMap(terrain, {into::LayerMask{terrain.layerId(1), Channel::Blue}, IVec2(10)},
                       evenImage(glm::ivec3(255, 255, 51))));
    EXPECT_THAT(weightsAt(terrain, 0), areNear({0.8f, 0.2f}));
    EXPECT_THAT(weightsAt(terrain, -5), areNear({0, 1}));
    EXPECT_THAT(changesBetween(before, terrain).paint, ElementsAre(Rect{{9, 9}, {3, 3}}));
}

TEST(MapEdit, ABlendMapWaitsForItsLayersAndAWholeOneLeavesTheOthers) {
    Terrain terrain = withLayers(flatField({9, 9}).terrain(), 2);
    ASSERT_OK(writeMap(terrain, {into::BlendMap{1}, IVec2(4)}, evenImage(glm::ivec3(0, 51, 0))));
    ASSERT_OK(writeMap(terrain, {into::BlendMap{0}}, evenImage(glm::ivec3(102, 0, 0), {3, 5})));
    terrain = withLayers(terrain, 6);
    EXPECT_THAT(weightsAt(terrain, 0), areNear({0.4f, 0.4f, 0, 0, 0, 0.2f}));
    EXPECT_THAT(weightsAt(terrain, -3), areNear({0.6f, 0.4f, 0, 0, 0, 0}));
}

TEST(MapEdit, ControlWordsKeepEveryBitAndOpenAndCloseTheirCells) {
    constexpr std::uint32_t hole = 1U << 18U;
    // As floats: a signalling NaN, a denormal, minus zero and a quiet NaN.
    constexpr std::array words{0x7F800001U | hole, 0x00000021U | hole, 0x80000000U, 0xFFC00001U};
    const Image floats =
        unwrap(Image::create({{2, 2}, 1, SampleType::Float32}, std::as_bytes(std::span(words))));
    Terrain terrain = withLayers(flatField({130, 100}).terrain(), 2);
    ASSERT_OK(terrain.setControlMap(evenWords(hole, {130, 100})));
    ASSERT_OK(writeMap(terrain, {into::ControlMap{}, IVec2(63, 62)}, evenWords(0, {2, 2})));
    const Terrain before = terrain;
    ASSERT_OK(writeMap(terrain, {into::ControlMap{}, IVec2(63)}, floats));

    const Image kept = unwrap(terrain.controlMap());
    forEachPlace({2, 2},
                 [&](IVec2 at) { EXPECT_EQ(wordAt(kept, at + 63), words[2 * at.y + at.x]); });
    forEachPlace({129, 99}, [&](IVec2 cell) {
        const bool closed = (cell.x == 63 || cell.x == 64) && (cell.y == 62 || cell.y == 64);
        ASSERT_EQ(terrain.isHole(cell), !closed) << cell.x << ' ' << cell.y;
    });
    EXPECT_THAT(changesBetween(before, terrain).holes, ElementsAre(Rect{{63, 63}, {2, 2}}));
}

TEST(MapEdit, AStretchedControlMapHasTheHolesThatItWouldHaveIfSetWhole) {
    for (const IVec2 size : {IVec2(13, 9), IVec2(170, 151)}) {
        const Image patch = makeImage<std::uint32_t>(
            {7, 6}, [](int x, int y) { return noise(x, y) < 0.7 ? 1U << 18U : 0U; });
        Terrain terrain = withLayers(flatField({70, 50}).terrain(), 1);
        ASSERT_OK(terrain.setControlMap(evenWords(0, size)));
        Terrain whole = terrain;
        ASSERT_OK(whole.setControlMap(pastedWords(evenWords(0, size), patch, {5, 4})));
        EXPECT_FALSE(changesBetween(terrain, whole).holes.empty());
        ASSERT_OK(writeMap(terrain, {into::ControlMap{}, IVec2(5, 4)}, patch));
        EXPECT_THAT(changesBetween(terrain, whole).holes, IsEmpty());
    }
}

TEST(MapEdit, ControlWordsNameTheLayersWhereTheyAreNow) {
    Terrain terrain = withLayers(flatField({9, 9}).terrain(), 3);
    ASSERT_OK(terrain.setControlMap(evenWords(1, {9, 9})));
    ASSERT_OK(terrain.moveLayer(1, 2));
    ASSERT_OK(writeMap(terrain, {into::ControlMap{}, IVec2(4)}, evenWords(1, {1, 1})));
    EXPECT_THAT(weightsAt(terrain, 0), areNear({0, 1, 0}));
    EXPECT_THAT(weightsAt(terrain, 2), areNear({0, 0, 1}));
}

TEST(MapEdit, HeightsAreMetresOrTakeARangeAndNaNLeavesASample) {
    Terrain terrain = unwrap(Terrain::create(
        unwrap(HeightMap::create(evenImage(0, {5, 5}), {.range = HeightRange{10, 20}}))));
    const auto heightAt = [&](int x, int y) { return terrain.heightMap().sample({x, y}); };
    ASSERT_OK(writeMap(terrain, {into::Heights{}, IVec2(-1)}, evenImage(51)));
    ASSERT_OK(writeMap(terrain, {into::Heights{HeightRange{0, -5}, Channel::Green}, IVec2(4)},
                       evenImage(glm::ivec3(0, 255, 0))));
    ASSERT_OK(writeMap(terrain, {into::Heights{}, IVec2(1, 2)},
                       makeImage<float>({2, 1}, [](int x, int) { return x == 0 ? NAN : -7.25f; })));
    ASSERT_OK(writeMap(terrain, {into::Heights{}, IVec2(INT_MAX, INT_MIN)}, evenImage(255)));
    forEachPlace({5, 5}, [&](IVec2 at) {
        EXPECT_EQ(heightAt(at.x, at.y), at == IVec2(0)   ? 12
                                        : at == IVec2(4) ? -5
                                        : at == IVec2(2) ? -7.25f
                                                         : 10);
    });

    // A whole image of another size covers the same ground, and the range stays for the next.
    ASSERT_OK(writeMap(terrain, {}, makeImage<float>({9, 3}, [](int x, int) { return x; })));
    EXPECT_EQ(terrain.heightMap().spacing(), DVec2(0.5, 2));
    EXPECT_EQ(heightAt(7, 2), 7);
    ASSERT_OK(writeMap(terrain, {}, evenImage(255, {9, 3})));
    EXPECT_EQ(heightAt(7, 2), 20);
}

TEST(MapEdit, WholeHeightsFillMissingSamples) {
    Terrain terrain = Field({4, 4}, [](int x, int) { return x == 1 ? NAN : 3.0f; }).terrain();
    ASSERT_OK(writeMap(terrain, {},
                       makeImage<float>({4, 4}, [](int, int y) { return y == 0 ? NAN : 8.0f; })));
    EXPECT_EQ(terrain.heightMap().sample({0, 0}), 3);
    EXPECT_EQ(terrain.heightMap().sample({1, 0}), std::nullopt);
    EXPECT_EQ(terrain.heightMap().sample({1, 1}), 8);
}

TEST(MapEdit, OneThatFailsNamesTheCauseAndOneWithNoEffectIsNoStep) {
    Terrain terrain = withLayers(flatField({9, 9}).terrain(), 2);
    ASSERT_OK(terrain.setControlMap(evenWords(1, {9, 9})));
    History history(terrain);
    const Image grey = evenImage(9);
    const IVec2 at(1);
    EXPECT_THAT(writeMap(terrain, {}, {}), FailsWith(invalid, "empty image"));
    EXPECT_THAT(writeMap(terrain, {}, evenImage(0, {1, 5})), FailsWith(invalid, "at least 2x2"));
    EXPECT_THAT(writeMap(terrain, {into::Heights{HeightRange{0, NAN}}}, grey),
                FailsWith(invalid, "range must be finite"));
    EXPECT_THAT(writeMap(terrain, {into::Heights{.channel = Channel::Alpha}, at}, grey),
                FailsWith(invalid, "no alpha"));
    EXPECT_THAT(
        writeMap(terrain, {into::Heights{}, at},
                 makeImage<float>({3, 2}, [](int x, int y) { return x * y == 2 ? INFINITY : 1; })),
        FailsWith(ErrorCode::LimitExceeded, "column 2, row 1"));
    EXPECT_THAT(writeMap(terrain, {into::LayerMask{LayerId{7}}, at}, grey),
                FailsWith(invalid, "no layer with the id 7"));
    EXPECT_THAT(writeMap(terrain, {into::BlendMap{}, at}, grey),
                FailsWith(invalid, "both blend maps and a control map"));
    EXPECT_THAT(writeMap(terrain, {into::BlendMap{SIZE_MAX}, at}, grey),
                FailsWith(ErrorCode::LimitExceeded, "at most 21845"));
    EXPECT_THAT(writeMap(terrain, {into::ControlMap{}, at}, grey), FailsWith(invalid, "32 bits"));
    EXPECT_THAT(writeMap(terrain, {into::ControlMap{}, at}, evenWords(2 | 1U << 18U, {2, 2})),
                FailsWith(invalid, "weights layer 2"));

    EXPECT_OK(writeMap(terrain, {into::ControlMap{}, at}, evenWords(1, {2, 2})));
    EXPECT_OK(writeMap(terrain, {into::ControlMap{}, IVec2(9)}, evenWords(2, {2, 2})));
    EXPECT_OK(writeMap(terrain, {into::LayerMask{LayerId{1}}, at}, evenImage(0)));
    EXPECT_OK(writeMap(terrain, {}, evenImage(0, {9, 9})));
    history.record(terrain);
    EXPECT_EQ(history.undoSteps(), 0);
}

TEST(MapEdit, ARectangleIsRefusedWhereTheLayersHaveMovedOutOfItsReach) {
    Terrain blended = withLayers(flatField({9, 9}).terrain(), 7);
    ASSERT_OK(blended.setBlendMaps(std::array{mottled({4, 4}, 1), mottled({8, 8}, 2)}));
    ASSERT_OK(blended.moveLayer(4, 2));
    EXPECT_THAT(writeMap(blended, {into::BlendMap{}, IVec2(0)}, mottled({2, 2}, 3)),
                FailsWith(invalid, "maps of 4x4 and of 8x8, so it can only be replaced whole"));
    EXPECT_OK(writeMap(blended, {into::BlendMap{}}, mottled({2, 2}, 3)));

    Terrain plain = flatField({9, 9}).terrain();
    ASSERT_OK(plain.setLayer(32, {}));
    ASSERT_OK(plain.moveLayer(0, 32));
    EXPECT_THAT(writeMap(plain, {into::ControlMap{}, IVec2(0)}, evenWords(0, {2, 2})),
                FailsWith(invalid, "over the base layer 32"));
}

class Readbacks : public ::testing::Test {
protected:
    const FrameStatistics& upload(std::size_t budget = unlimited) {
        backend.writes.clear();
        unwrap(planner.upload({.terrains = terrains, .views = views, .uploadBudget = budget}));
        return planner.statistics();
    }

    /// One texel, for the top-left corner of a map.
    template <class Stored>
    void start(std::size_t terrain, MapEdit edit, const TexelLayout& layout,
               const std::vector<Stored>& texel) {
        edit.corner = IVec2(0);
        unwrap(planner.readBack(terrain, edit, layout, IVec2(1), [&](const Staged& room) {
            ASSERT_EQ(layout.bytes(), std::span(texel).size_bytes());
            std::memcpy(room.buffer.data() + room.offset, texel.data(), layout.bytes());
        }));
    }

    Result<> refusal(std::size_t terrain, const MapEdit& edit, const TexelLayout& layout,
                     IVec2 size) {
        return planner.readBack(terrain, edit, layout, size, [](const Staged&) { FAIL(); });
    }

    float cornerHeight(std::size_t terrain) const {
        return terrains[terrain].heightMap().sample({0, 0}).value_or(NAN);
    }

    RecordingBackend backend;
    Planner planner{backend, {.layerMapSize = 16}, {}};
    std::vector<Terrain> terrains{withLayers(flatField({9, 9}).terrain(), 4)};
    std::vector<View> views{{.camera = lookDown(4, 8)}};
};

TEST_F(Readbacks, ARectangleOfPaintCostsAFewTilesToUndoAndAPageALevelToDraw) {
    const IVec2 samples(513);
    const IVec2 corner(270, 280);
    const Terrain bare = withLayers(flatField(samples).terrain(), 4);
    const Image colors =
        makeImage(samples, [](int x, int y) { return glm::ivec3(x, y, x + y) % 80; });
    const Image words =
        makeImage<std::uint32_t>(samples, [](int x, int) { return 1 + 32 * 2 + 1024 * (x % 256); });
    const std::tuple<MapEdit, Image, Image> cases[] = {
        {{into::LayerMask{bare.layerId(2)}}, colors, mottled({8, 8}, 1)},
        {{into::BlendMap{}}, colors, mottled({8, 8}, 2)},
        {{into::ControlMap{}}, words, mixedWords({8, 8}, 4, 3)},
        // Only a bit that weights nothing differs, but shaders can read the word.
        {{into::ControlMap{}}, evenWords(1, samples), evenWords(1 | 1U << 30U, {8, 8})},
    };
    views = {{.camera = lookDown(256, 512), .cellPixels = 0}};
    constexpr std::size_t slotBytes = std::size_t{65} * 65 * 4;
    for (const auto& [edit, whole, patch] : cases) {
        terrains = {bare};
        ASSERT_OK(writeMap(terrains[0], edit, whole));
        EXPECT_GT(upload().uploadedBytes, 64 * slotBytes);

        History history(terrains[0]);
        ASSERT_OK(writeMap(terrains[0], {edit.map, corner}, patch));
        history.record(terrains[0]);
        EXPECT_LT(history.bytes(), 100'000); // One channel of the map has 263,169 texels.
        for (int direction = 0; direction < 2; ++direction) {
            // Too little to work out the weights of the whole map again.
            const FrameStatistics& statistics = upload(24 * slotBytes);
            EXPECT_EQ(statistics.pendingUploads, 0);
            EXPECT_GE(statistics.uploadedBytes, slotBytes);
            EXPECT_LE(statistics.uploadedBytes, 7 * slotBytes);
            EXPECT_EQ(history.undo(terrains[0]), direction == 0);
        }
    }
}

TEST_F(Readbacks, HalfFloatsComeOutExactly) {
    upload();
    const std::pair<std::uint16_t, float> halves[] = {
        {0x3C00, 1},           {0xC100, -2.5f},      {0x7BFF, 65504},      {0x0001, 0x1p-24f},
        {0x83FF, -0x3FFp-24f}, {0x3555, 0x555p-12f}, {0x7E00, 0x555p-12f}, // NaN leaves the one
                                                                           // before.
    };
    for (const auto& [half, height] : halves) {
        start<std::uint16_t>(0, {into::Heights{.channel = Channel::Green}},
                             {ChannelType::Float16, 2}, {0, half});
        ASSERT_OK(planner.applyReadbacks(terrains));
        EXPECT_EQ(cornerHeight(0), height);
    }
}

TEST_F(Readbacks, MayHavePaddedRows) {
    upload();
    ASSERT_OK(planner.readBack(
        0, {.corner = IVec2(0)}, {ChannelType::Float32}, {2, 3}, [](const Staged& room) {
            ASSERT_EQ(room.size, 3 * 256);
            std::vector<float> texels(room.size / sizeof(float));
            std::iota(texels.begin(), texels.end(), 0.0f);
            std::memcpy(room.buffer.data() + room.offset, texels.data(), room.size);
        }));
    ASSERT_OK(planner.applyReadbacks(terrains));
    EXPECT_EQ(terrains[0].heightMap().sample({1, 2}), 2 * 64 + 1);
}

TEST_F(Readbacks, ChannelsMeanWhatTheyDoInAShader) {
    upload();
    const auto weightsAfter = [&](const MapEdit& edit, const TexelLayout& layout,
                                  const auto& texel) {
        start(0, edit, layout, texel);
        Terrain copy = terrains[0];
        unwrap(planner.applyReadbacks({&copy, 1}));
        return weightsAt(copy, -4, -4);
    };
    using Bytes = std::vector<std::uint8_t>;
    const MapEdit blend{into::BlendMap{}};
    EXPECT_THAT(weightsAfter(blend, {ChannelType::Unorm8, 1}, Bytes{51}),
                areNear({0.8f, 0.2f, 0, 0}));
    EXPECT_THAT(weightsAfter(blend, {ChannelType::Float32, 2}, std::vector{0.25f, 0.5f}),
                areNear({0.25f, 0.25f, 0.5f, 0}));
    EXPECT_THAT(weightsAfter(blend, {ChannelType::Unorm8, 4, true}, Bytes{51, 0, 102, 9}),
                areNear({0.4f, 0.4f, 0, 0.2f}));
    // By the sRGB curve, 128 stands for 0.21586. Alpha is linear.
    const Bytes srgb{0, 128, 0, 51};
    EXPECT_THAT(weightsAfter(blend, {ChannelType::Srgb8, 4}, srgb),
                areNear({0.78414f, 0, 0.21586f, 0}, 2e-5f));
    EXPECT_THAT(weightsAfter({into::LayerMask{LayerId{3}, Channel::Alpha}},
                             {ChannelType::Srgb8, 4, true}, srgb),
                areNear({0.8f, 0, 0, 0.2f}));
}

TEST_F(Readbacks, FindTheirTerrainsInOrderAndDropOnlyWhatCannotBeMade) {
    const Terrain other = flatField({9, 9}).terrain();
    const Terrain gone = flatField({9, 9}).terrain();
    terrains = {terrains[0], terrains[0], gone, other};
    upload();
    for (const auto& [terrain, meters] :
         {std::pair(1, 5.0f), {2, 6.0f}, {3, 7.0f}, {1, INFINITY}, {1, 8.0f}})
        start<float>(terrain, {}, {ChannelType::Float32}, {meters});
    backend.gpuIsBusy = true;
    EXPECT_EQ(unwrap(planner.applyReadbacks(terrains)), 0);
    backend.gpuIsBusy = false;
    terrains.erase(terrains.begin() + 2);
    ASSERT_OK(terrains[2].setTransform({.position = {1, 2, 3}}));
    EXPECT_THAT(planner.applyReadbacks(terrains),
                FailsWith(invalid, "terrain 2 was dropped: that terrain is no longer in the list"));
    EXPECT_THAT((std::array{cornerHeight(0), cornerHeight(1), cornerHeight(2)}),
                ElementsAre(0, 8, 7));
}

TEST_F(Readbacks, AreCheckedWhenTheyAreAskedFor) {
    const TexelLayout twoBytes{ChannelType::Unorm8, 2};
    const IVec2 size(4);
    EXPECT_THAT(refusal(0, {}, twoBytes, size), FailsWith(invalid, "uploaded"));
    ASSERT_OK(terrains[0].setControlMap(evenWords(0, size)));
    upload();
    EXPECT_THAT(refusal(1, {}, twoBytes, size), FailsWith(invalid, "no terrain 1"));
    EXPECT_THAT(refusal(0, {}, twoBytes, {4, 0}), FailsWith(invalid, "4x0"));
    EXPECT_THAT(refusal(0, {}, twoBytes, {maxSide + 1, 1}),
                FailsWith(ErrorCode::LimitExceeded, "limit of 1048577 a side"));
    EXPECT_THAT(refusal(0, {}, {.channels = 5}, size), FailsWith(invalid, "not 5"));
    EXPECT_THAT(refusal(0, {into::Heights{.channel = Channel::Alpha}}, twoBytes, size),
                FailsWith(invalid, "no alpha"));
    EXPECT_THAT(refusal(0, {into::ControlMap{}}, {ChannelType::Float16, 2}, size),
                FailsWith(invalid, "one channel of 32 bits"));
    EXPECT_THAT(refusal(0, {into::LayerMask{LayerId{9}}}, twoBytes, size),
                FailsWith(invalid, "no layer"));
    EXPECT_THAT(refusal(0, {into::BlendMap{}}, twoBytes, size), FailsWith(invalid, "one source"));
}

} // namespace
} // namespace talus::test
