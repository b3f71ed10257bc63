#include "support/cameras.h"
#include "support/counting_memory.h"
#include "support/placements.h"
#include "support/recording_backend.h"
#include "support/weights.h"

#include <talus/brush.h>
#include <talus/changes.h>
#include <talus/map_edit.h>
#include <talus/sources.h>

#include <climits>

namespace talus::test {
namespace {

using enum ErrorCode;
using ::testing::Each;

using Texels = std::vector<float>;

Texels paintOf(const Terrain& terrain, std::size_t layer,
               decltype(&Terrain::readPaint) read = &Terrain::readPaint) {
    const IVec2 size = terrain.paintSize();
    Texels values(static_cast<std::size_t>(size.x * size.y), NAN);
    unwrap((terrain.*read)(terrain.layerId(layer), {IVec2(0), size}, values));
    return values;
}

Texels weightsOf(const Terrain& terrain, std::size_t layer) {
    return paintOf(terrain, layer, &Terrain::readWeights);
}

float largestDifference(const Texels& a, const Texels& b) {
    float largest = a.size() == b.size() ? 0 : INFINITY;
    for (std::size_t i = 0; i < std::min(a.size(), b.size()); ++i)
        largest = std::abs(a[i] - b[i]) <= largest ? largest : std::abs(a[i] - b[i]);
    return largest;
}

Brush hard(double radius, float strength = 1) {
    return {.radius = radius, .strength = strength, .falloff = 0};
}

void paint(Terrain& terrain, std::size_t layer, const Brush& brush, double x = 0, double z = 0) {
    unwrap(dab(terrain, brush, tool::Paint{terrain.layerId(layer)}, {x, 0, z}));
}

Terrain flatWithLayers(int side, std::size_t layers, const Hooks& hooks = {}) {
    return withLayers(flatField(IVec2(side)).terrain({}, hooks), layers);
}

/// The colour map's pages that a new renderer uploads for a view of so many pixels.
std::vector<std::vector<std::byte>> colorPages(const Terrain& terrain, int pixels) {
    RecordingBackend backend;
    Planner planner(backend, {}, {});
    const View view{.camera = lookDown(32, pixels)};
    unwrap(planner.upload(
        {.terrains = {&terrain, 1}, .views = {&view, 1}, .uploadBudget = unlimited}));
    std::vector<std::vector<std::byte>> pages;
    for (const RecordingBackend::Write& write : backend.writesTo("colour pages"))
        pages.push_back(write.texels);
    return pages;
}

TEST(Painting, FollowsTheFormulasOnAnyGridAndInAnyPlace) {
    const Field field = flatField({81, 41});
    const std::vector<TerrainDesc> placements = everyKindOfPlacement();
    Dice dice;
    for (const double density : {0.0, 0.4, 1.7}) {
        const TerrainDesc& desc = placements[static_cast<std::size_t>(density * 17)];
        Terrain terrain = withLayers(field.terrain(desc), 3);
        ASSERT_OK(terrain.setLayer(1, {.mask = makeMask({2, 2}, [](int, int) { return 51; })}));
        ASSERT_OK(terrain.setLayer(2, {.slope = Rule{80, 90}}));
        ASSERT_OK(terrain.setPaintDensity(density));
        const IVec2 size = terrain.paintSize();
        const auto pointOf = [&](IVec2 texel) {
            const DVec2 flat = (density > 0 ? (DVec2(texel) + 0.5) / density : DVec2(texel)) -
                               field.extent() / 2.0;
            return placed(desc, {flat.x, 0, flat.y});
        };
        EXPECT_THAT(terrain.fromPaintTexel({-3, 7}), IsNear(pointOf({-3, 7}), 1e-7));
        EXPECT_THAT(terrain.toPaintTexel(pointOf({-3, 7})), IsNear(DVec2(-3, 7), 1e-7));

        std::vector<DVec3> points;
        forEachPlace(size, [&](IVec2 texel) { points.push_back(pointOf(texel)); });
        std::vector<Vec3> model(points.size(), Vec3(0));
        for (int step = 0; step < 12; ++step) {
            const Brush brush{dice(10, 50), static_cast<float>(dice(0.2, 1)), 0.5f};
            const DVec3 center = placed(desc, {dice(-45, 45), 0, dice(-25, 25)});
            const LayerId id = terrain.layerId(static_cast<std::size_t>(step % 3));
            const bool erasesOne = step % 5 == 3;
            const bool erasesAll = step == 9;
            ASSERT_OK(dab(terrain, brush,
                          erasesOne   ? tool::Erase{id}
                          : erasesAll ? tool::Erase{}
                                      : Tool(tool::Paint{id}),
                          center));
            Vec3 only(0);
            only[step % 3] = 1;
            for (std::size_t i = 0; i < model.size(); ++i) {
                const double t =
                    std::min(2 - 2 * glm::distance(points[i], center) / brush.radius, 1.0);
                if (t > 0)
                    model[i] += brush.strength * static_cast<float>(t * t * (3 - 2 * t)) *
                                (erasesOne   ? -only * model[i]
                                 : erasesAll ? -model[i]
                                             : only - model[i]);
            }
        }
        for (int layer = 0; layer < 3; ++layer) {
            Texels brushed;
            Texels weights;
            for (const Vec3& p : model) {
                brushed.push_back(p[layer]);
                weights.push_back(p[layer] + (1 - p.x - p.y - p.z) * Vec3(0.8, 0.2, 0)[layer]);
            }
            EXPECT_LT(largestDifference(paintOf(terrain, layer), brushed), 1e-5);
            EXPECT_LT(largestDifference(weightsOf(terrain, layer), weights), 1e-5);
        }
    }
}

TEST(Painting, AThousandFaintDabsAddUp) {
    Terrain terrain = flatWithLayers(5, 2);
    paint(terrain, 0, hard(9));
    float before = 0;
    for (int i = 1; i <= 1000; ++i) {
        paint(terrain, 1, hard(1.5, 0.01f));
        const Texels weights = weightsAt(terrain, 0);
        ASSERT_NEAR(weights[0] + weights[1], 1, 1e-6);
        ASSERT_NEAR(weights[1], 1 - std::pow(0.99, i), 1e-5);
        ASSERT_GE(weights[1], std::exchange(before, weights[1]));
    }
    EXPECT_GT(before, 0.9999);
}

TEST(Painting, WhatWasCoveredStaysAtZero) {
    Terrain terrain = flatWithLayers(9, 4);
    paint(terrain, 1, {.radius = 5});
    paint(terrain, 2, hard(9));
    for (std::size_t i = 0; i < 60; ++i)
        paint(terrain, i % 3 == 0 ? 2 : 3, {.radius = 6, .strength = 0.03f, .falloff = 1});
    EXPECT_THAT(weightsOf(terrain, 0), Each(0));
    EXPECT_THAT(weightsOf(terrain, 1), Each(0));
}

TEST(Painting, StripesKeepTheirLayersWhenThoseAreSwappedAndRemoved) {
    Terrain terrain = flatWithLayers(33, 4);
    const LayerId a = terrain.layerId(1);
    const LayerId c = terrain.layerId(3);
    for (std::size_t layer = 1; layer <= 3; ++layer)
        paint(terrain, layer, hard(3), 8.0 * static_cast<double>(layer) - 16);
    ASSERT_OK(terrain.moveLayer(1, 3));
    ASSERT_OK(terrain.moveLayer(2, 1));
    ASSERT_OK(terrain.removeLayer(2));
    ASSERT_EQ(terrain.layerId(1), c);
    ASSERT_EQ(terrain.layerId(2), a);
    EXPECT_EQ(weightsAt(terrain, -8), Texels({0, 0, 1}));
    EXPECT_EQ(weightsAt(terrain, 0), Texels({1, 0, 0}));
    EXPECT_EQ(weightsAt(terrain, 8), Texels({0, 1, 0}));
}

TEST(Painting, IsLimitedBySlopeAndAltitude) {
    Terrain terrain =
        withLayers(Field({33, 5}, [](int x, int) { return std::max(x - 16, 0); }).terrain(), 2);
    paint(terrain, 1, {.radius = 99, .slope = Rule{40, 50}, .altitude = Rule{0, 8}});
    EXPECT_EQ(weightsAt(terrain, -5)[1], 0);
    EXPECT_EQ(weightsAt(terrain, 5)[1], 1);
    EXPECT_EQ(weightsAt(terrain, 12)[1], 0);
}

TEST(Painting, StaysInPlaceWhenThePaintGridChanges) {
    Terrain terrain = flatWithLayers(65, 3);
    // Filters keep a ramp as it is, so the least shift shows.
    Texels ramp;
    forEachPlace({33, 33},
                 [&](IVec2 at) { ramp.push_back(static_cast<float>(at.x + 2 * at.y) / 100); });
    ASSERT_OK(terrain.writePaint(terrain.layerId(1), {{30, 5}, {33, 33}}, ramp));
    const Texels brushed = paintOf(terrain, 1);
    ASSERT_OK(terrain.setLayer(2, {.mask = makeMask({4, 4}, [](int, int) { return 0; })}));
    EXPECT_EQ(paintOf(terrain, 1), brushed);
    for (const double density : {2.5, 0.5}) {
        ASSERT_OK(terrain.setPaintDensity(density));
        EXPECT_NEAR(weightsAt(terrain, 16, -10)[1], (18 + 2 * 17) / 100.0, 1e-5);
        EXPECT_NEAR(weightsAt(terrain, 9, -15)[1], (11 + 2 * 12) / 100.0, 1e-5);
        EXPECT_EQ(weightsAt(terrain, -12, -10)[1], 0);
    }
}

TEST(Painting, LeavesTheCoarseLevelsOfAFreshBuild) {
    const IVec2 size(264, 131);
    Terrain edited = withLayers(flatField(size).terrain(), 2);
    for (const DVec2 at :
         {DVec2(-3, 0), DVec2(131, 65), DVec2(-68, -1), DVec2(-131, -65), DVec2(124, 60)})
        paint(edited, 1, {.radius = 6.5, .strength = 0.7f}, at.x, at.y);
    const Texels texels = paintOf(edited, 1);
    Terrain fresh = flatField(size).terrain();
    ASSERT_OK(fresh.setLayer(
        1, {.mask = makeMask<float>(size, [&](int x, int y) { return texels[y * size.x + x]; })}));

    // A coarser grid is filled from coarser levels.
    for (const double density : {0.4, 0.2, 0.1}) {
        std::array both{edited, fresh};
        for (Terrain& terrain : both)
            ASSERT_OK(terrain.setPaintDensity(density));
        EXPECT_EQ(weightsOf(both[0], 1), weightsOf(both[1], 1));
    }
}

TEST(Painting, TakesMemoryForWhatItCoversAndGivesItBack) {
    CountingMemory memory;
    Terrain terrain = flatWithLayers(65, 2, {.memory = &memory});
    ASSERT_OK(terrain.setPaintDensity(256));
    const std::size_t before = memory.bytes;
    paint(terrain, 1, hard(0.05), 1.1, 1.1);
    EXPECT_GT(memory.bytes, before);
    EXPECT_LT(memory.bytes, before + 300'000);
    ASSERT_OK(dab(terrain, hard(0.1), tool::Erase{}, {1.1, 0, 1.1}));
    ASSERT_OK(dab(terrain, hard(0.1), tool::PaintColor{Vec3(1)}, DVec3(0)));
    EXPECT_EQ(memory.bytes, before);
    EXPECT_THAT(dab(terrain, hard(99), tool::Paint{terrain.layerId(1)}, DVec3(0)),
                FailsWith(LimitExceeded, "16384x16384"));
}

TEST(Painting, OnlyLargeDabsUseJobsWhoseOrderDoesNotMatter) {
    int calls = 0;
    const auto backwards = [&](std::size_t count, const std::function<void(std::size_t)>& job) {
        for (++calls; count > 0;)
            job(--count);
    };
    std::array both{flatWithLayers(200, 3), flatWithLayers(200, 3, {.parallelFor = backwards})};
    calls = 0;
    for (Terrain& terrain : both)
        paint(terrain, 1, {.radius = 30});
    EXPECT_EQ(calls, 0);
    for (Terrain& terrain : both)
        paint(terrain, 2, {.radius = 120, .strength = 0.4f});
    EXPECT_GT(calls, 0);
    EXPECT_EQ(weightsOf(both[0], 1), weightsOf(both[1], 1));
}

TEST(Painting, CoversRoadsWhichCoverMasks) {
    Terrain terrain = flatWithLayers(33, 4);
    ASSERT_OK(terrain.setLayer(3, {.mask = makeMask({33, 33}, [](int, int) { return 255; })}));
    paint(terrain, 2, hard(3, 0.25f));
    ASSERT_OK(
        terrain.addRoad({.points = {{{-20, 0, 0}}, {{20, 0, 0}}}, .layer = terrain.layerId(1)}));
    EXPECT_THAT(weightsAt(terrain, 0), areNear({0, 0.75, 0.25, 0}));
    EXPECT_THAT(weightsAt(terrain, 0, 15), areNear({0, 0, 0, 1}));
    EXPECT_THAT(paintOf(terrain, 1), Each(0));
    ASSERT_OK(terrain.removeLayer(1));
    EXPECT_THAT(weightsAt(terrain, 0), areNear({0, 0.25, 0.75}));
}

TEST(Painting, IsExported) {
    Terrain terrain = flatWithLayers(3, 2);
    paint(terrain, 1, hard(0.5, 0.2f));
    const Image blend = unwrap(terrain.exportPaint(PaintForm::BlendMaps)).images[0];
    EXPECT_EQ(blend.pixels()[0], std::byte{0});
    EXPECT_EQ(blend.pixels()[12], std::byte{51});
}

TEST(PaintRectangles, AreClippedAndMakeRoom) {
    Terrain terrain = flatWithLayers(3, 3);
    ASSERT_OK(terrain.writePaint(terrain.layerId(1), {{-1, 0}, {3, 1}}, Texels{1, 0.5, 0.5}));
    ASSERT_OK(terrain.writePaint(terrain.layerId(2), {{0, 0}, {2, 1}}, Texels{0.25, 0.75}));
    Texels row(4, NAN);
    ASSERT_OK(terrain.readPaint(terrain.layerId(1), {{-1, 0}, {4, 1}}, row));
    EXPECT_EQ(row, Texels({0, 0.5, 0.25, 0}));
    ASSERT_OK(terrain.readWeights(terrain.layerId(0), {{0, 0}, {4, 1}}, row));
    EXPECT_EQ(row, Texels({0.25, 0, 1, 0}));
    for (const int far : {INT_MIN, INT_MAX}) {
        EXPECT_OK(terrain.readWeights(terrain.layerId(0), {IVec2(far), {2, 2}}, row));
        EXPECT_THAT(row, Each(0));
        EXPECT_OK(terrain.writePaint(terrain.layerId(0), {IVec2(far), {2, 2}}, row));
    }
}

TEST(Painting, RefusesWhatMakesNoSense) {
    Terrain terrain = flatWithLayers(3, 2);
    const LayerId gone = terrain.layerId(1);
    const LayerId id = terrain.layerId(0);
    ASSERT_OK(terrain.removeLayer(1));
    Texels two{1, NAN};
    const Rect pair{{0, 0}, {2, 1}};
    const std::pair<Result<>, const char*> refusals[] = {
        {terrain.writePaint(id, pair, two), "value 1 is nan"},
        {terrain.writePaint(id, pair, Texels{1, 1.5}), "from 0 to 1"},
        {terrain.writePaint(id, {{0, 0}, {-2, -1}}, two), "negative"},
        {terrain.readPaint(id, {{0, 0}, IVec2(INT_MAX)}, two), "has 2"},
        {terrain.readWeights(gone, pair, two), "no layer"},
        {dab(terrain, {}, tool::Paint{gone}, DVec3(0)), "no layer"},
        {dab(terrain, {}, tool::Erase{gone}, DVec3(0)), "no layer"},
        {dab(terrain, {}, tool::PaintColor{{0, NAN, 0}}, DVec3(0)), "from 0 to 1"},
    };
    for (const auto& [result, words] : refusals)
        EXPECT_THAT(result, FailsWith(InvalidArgument, words));
    EXPECT_THAT(paintOf(terrain, 0), Each(0));
}

TEST(ColorBrush, GivesThePagesOfAnImageAtEveryLevel) {
    const IVec2 size(160, 160);
    const auto image = [&](bool grey, bool spotted) {
        return makeImage(size, [&](int x, int y) {
            const bool inSpot = glm::distance((DVec2(x, y) + 0.5) * 0.4 - 32.0, DVec2(20, -7)) < 14;
            return spotted && inSpot ? Vec3(255, 51, 0) : Vec3(grey ? 255 * noise(x, y) : 255);
        });
    };
    for (const bool grey : {false, true}) {
        Terrain edited = flatWithLayers(65, 1);
        ASSERT_OK(edited.setPaintDensity(2.5));
        Terrain fresh = edited;
        ASSERT_OK(edited.setColorMap(grey ? image(true, false) : Image()));
        ASSERT_OK(dab(edited, hard(14), tool::PaintColor{{1, 0.2, 0}}, {20, 0, -7}));
        ASSERT_OK(fresh.setColorMap(image(grey, true)));
        for (const int pixels : {256, 64})
            EXPECT_TRUE(colorPages(edited, pixels) == colorPages(fresh, pixels));
    }
}

TEST(ColorBrush, AddsUpDabsTooFaintForEightBits) {
    Terrain terrain = flatWithLayers(3, 1);
    for (int i = 0; i < 200; ++i)
        ASSERT_OK(dab(terrain, hard(9, 0.001f), tool::PaintColor{{0, 1, 1}}, DVec3(0)));
    EXPECT_EQ(static_cast<int>(colorPages(terrain, 64).at(0)[0]),
              std::lround(255 * std::pow(0.999, 200)));
}

TEST(HoleBrushes, TakeTheCellsWhereTheyHaveHalfStrength) {
    Terrain terrain = flatField({101, 81}).terrain();
    const auto holeOnTheLeft = [](int x, int) { return ControlWord{.hole = x < 55}.encode(); };
    ASSERT_OK(terrain.setLayer(0, {}));
    ASSERT_OK(terrain.setControlMap(makeImage<std::uint32_t>({101, 81}, holeOnTheLeft)));
    ASSERT_OK(dab(terrain, {.radius = 40, .falloff = 1}, tool::CutHoles{}, {20, 0, 25}));
    ASSERT_OK(dab(terrain, hard(9), tool::CloseHoles{}, {6, 0, 22}));
    ASSERT_OK(dab(terrain, hard(99, 0.4f), tool::CutHoles{}, DVec3(0)));
    forEachPlace({100, 80}, [&](IVec2 cell) {
        const DVec2 center = DVec2(cell) + 0.5 - DVec2(50, 40);
        const bool open = cell.x < 55 || glm::distance(center, DVec2(20, 25)) < 20;
        ASSERT_EQ(terrain.isHole(cell), open && glm::distance(center, DVec2(6, 22)) > 9);
    });
}

TEST(Painting, RefusesAGridOnWhichItsPaintWouldTakeGigabytes) {
    Terrain terrain = flatField({9, 9}).terrain();
    ASSERT_OK(terrain.setLayer(1, {}));
    ASSERT_OK(dab(terrain, {}, tool::Paint{terrain.layerId(1)}, DVec3(0)));
    const Terrain before = terrain;
    EXPECT_THAT(terrain.setPaintDensity(5000),
                FailsWith(ErrorCode::LimitExceeded, "would cover more than 1073741824 texels"));
    EXPECT_TRUE(terrain == before);
}

TEST(Painting, BesideTheMapChangesNothing) {
    Terrain terrain = flatField({9, 9}).terrain();
    ASSERT_OK(terrain.setLayer(1, {}));
    const Terrain before = terrain;
    const LayerId layer = terrain.layerId(1);
    for (const Tool& tool :
         {Tool(tool::Paint{layer}), Tool(tool::PaintColor{Vec3(0)}), Tool(tool::CutHoles{})})
        for (const double x : {6.2, 900.0})
            ASSERT_OK(dab(terrain, {.radius = 1}, tool, {x, 0, 0}));
    ASSERT_OK(writeMap(terrain, {into::LayerMask{layer}, IVec2(9, 0)}, evenImage(99)));
    EXPECT_TRUE(changesBetween(before, terrain).empty());
}

TEST(BlendMaps, ComeBackWithBlackWhereNothingWasWritten) {
    Terrain terrain = flatField({2, 2}).terrain();
    ASSERT_OK(terrain.setLayer(9, {}));
    ASSERT_OK(writeMap(terrain, {into::BlendMap{1}, IVec2(0)}, evenImage(Vec3(0, 51, 0))));
    const std::vector<Image> maps = unwrap(sourcesOf(terrain)).blendMaps;
    ASSERT_EQ(maps.size(), 2);
    EXPECT_EQ(Vec3(maps[0].pixel({0, 0})), Vec3(0));
    EXPECT_THAT(Vec3(maps[1].pixel({1, 1})), IsNear(Vec3(0, 0.2, 0), 1e-6));
}

} // namespace
} // namespace talus::test
