#include "support/assorted_edits.h"

#include <talus/changes.h>
#include <talus/history.h>

namespace talus::test {
namespace {

using ::testing::ElementsAre;
using ::testing::IsEmpty;

bool covers(const std::vector<Rect>& rects, IVec2 cell) {
    return std::ranges::any_of(rects, [&](const Rect& rect) {
        return glm::clamp(cell, rect.corner, rect.corner + rect.size - 1) == cell;
    });
}

/// All the samples, and then each layer's weights.
std::vector<std::vector<float>> readAll(const Terrain& terrain) {
    const auto roomFor = [](IVec2 size) {
        return std::vector<float>(std::size_t(size.x) * size.y);
    };
    const IVec2 samples = terrain.heightMap().samples();
    std::vector<std::vector<float>> maps{roomFor(samples)};
    unwrap(terrain.heightMap().read({IVec2(0), samples}, maps[0]));
    for (std::size_t layer = 0; layer < terrain.layerCount(); ++layer)
        unwrap(terrain.readWeights(terrain.layerId(layer), {IVec2(0), terrain.paintSize()},
                                   maps.emplace_back(roomFor(terrain.paintSize()))));
    return maps;
}

void expectAllCovered(const Terrain& before, const Terrain& after, const Changes& changes) {
    const IVec2 cells = after.heightMap().samples() - 1;
    const auto expectCovered = [&](const std::vector<Rect>& rects, IVec2 first, IVec2 last) {
        forEachPlace(last - first + 1, [&](IVec2 step) {
            const IVec2 cell = glm::clamp(first + step, IVec2(0), cells - 1);
            ASSERT_TRUE(covers(rects, cell)) << cell.x << ' ' << cell.y;
        });
    };
    const auto was = readAll(before);
    const auto is = readAll(after);
    const auto forEachDifference = [&](std::size_t map, int width, const auto& visit) {
        for (std::size_t i = 0; i < is[map].size() && !::testing::Test::HasFailure(); ++i)
            if (was[map][i] != is[map][i])
                visit(IVec2(i % width, i / width));
    };
    forEachDifference(0, cells.x + 1, [&](IVec2 sample) {
        expectCovered(changes.heights, sample - IVec2(2, 1), sample + IVec2(1, 0));
        expectCovered(changes.heights, sample - IVec2(1, 2), sample + IVec2(0, 1));
    });
    for (std::size_t map = 1; map < is.size(); ++map)
        forEachDifference(map, after.paintSize().x, [&](IVec2 texel) {
            const auto cellOf = [&](double step) {
                const DVec3 grid = after.toGrid(after.fromPaintTexel(DVec2(texel) + step));
                return IVec2(grid.x, grid.z);
            };
            expectCovered(changes.paint, cellOf(-0.99), cellOf(0.99));
        });
    forEachPlace(cells, [&](IVec2 cell) {
        if (before.isHole(cell) != after.isHole(cell))
            expectCovered(changes.holes, cell, cell);
    });
}

TEST(Changes, CoverEveryEditAndLittleElseInBothDirections) {
    Dice dice;
    for (const double density : {0.0, 0.3, 1.4}) {
        Terrain terrain = threeLayered(Field({140, 70}, hills));
        ASSERT_OK(terrain.setPaintDensity(density));
        for (int step = 0; step < 16; ++step) {
            SCOPED_TRACE(step);
            const IVec2 at(dice(0, 140), dice(0, 70));
            const Terrain before = terrain;
            editNear(terrain, at, EditKind(step % int(EditKind::Count)), dice);
            const Changes changes =
                step < 8 ? changesBetween(before, terrain) : changesBetween(terrain, before);
            expectAllCovered(before, terrain, changes);
            EXPECT_FALSE(changes.placement || changes.layers || changes.lod);
            for (const auto& rects : {changes.heights, changes.paint, changes.holes})
                for (const Rect& rect : rects) {
                    const IVec2 reach = glm::max(at - rect.corner, rect.corner + rect.size - at);
                    EXPECT_LE(std::max(reach.x, reach.y), 36);
                }
        }
    }
}

TEST(Changes, NameTheCellsAroundOneSampleOrTexelOrHole) {
    Terrain terrain = flatField({200, 200}).terrain();
    ASSERT_OK(terrain.setLayer(1, {}));
    const Terrain before = terrain;
    const float one = 1;
    ASSERT_OK(terrain.writeHeights({{64, 128}, {1, 1}}, {&one, 1}));
    ASSERT_OK(terrain.writePaint(terrain.layerId(1), {{20, 30}, {1, 1}}, {&one, 1}));
    unwrap(terrain.cutHoles({{60, 5}, {9, 2}}));
    const Changes changes = changesBetween(before, terrain);
    EXPECT_THAT(changes.heights, ElementsAre(Rect{{62, 126}, {4, 4}}));
    EXPECT_THAT(changes.paint, ElementsAre(Rect{{19, 29}, {2, 2}}));
    EXPECT_THAT(changes.holes, ElementsAre(Rect{{60, 5}, {9, 2}}));

    terrain = before;
    ASSERT_OK(dab(terrain, {.radius = 0.9}, tool::PaintColor{Vec3(0)}, terrain.toWorld({9, 0, 7})));
    EXPECT_THAT(changesBetween(before, terrain).paint, ElementsAre(Rect{{8, 6}, {2, 2}}));
}

TEST(Changes, AreNoneForAnEditThatWasTakenBackOrAnEqualTerrain) {
    const Field field({100, 100}, hills);
    Terrain terrain = threeLayered(field);
    const Terrain before = terrain;
    ASSERT_OK(terrain.removeModifier(unwrap(terrain.addModifier({evenImage(255), {63, 63}}))));
    EXPECT_TRUE(changesBetween(before, terrain).empty());
    EXPECT_TRUE(changesBetween(before, threeLayered(field)).empty());
}

TEST(Changes, TellWhatIsNotAnArea) {
    const Field field({100, 80}, hills);
    const Terrain before = threeLayered(field);
    const Rect all{{0, 0}, {99, 79}};

    Changes changes = changesBetween(before, threeLayered(field, {.transform = {{1, 2, 3}}}));
    EXPECT_TRUE(changes.placement && changes.heights.empty() && changes.paint.empty());
    changes = changesBetween(before, threeLayered(field, {.transform = {.scale = {1, 2, 1}}}));
    EXPECT_THAT(changes.paint, ElementsAre(all)); // The slopes are steeper.
    changes = changesBetween(before, threeLayered(field, {.lod = {.resolution = 8}}));
    EXPECT_TRUE(changes.lod && !changes.placement && !changes.layers);

    Terrain terrain = before;
    ASSERT_OK(terrain.setLayerMaterial(1, {}));
    changes = changesBetween(before, terrain);
    EXPECT_TRUE(changes.layers && changes.paint.empty());
    ASSERT_OK(terrain.setLayer(1, {.mask = makeMask({4, 4}, [](int x, int) { return x; })}));
    EXPECT_THAT(changesBetween(before, terrain).paint, ElementsAre(all));
}

TEST(Changes, CompareUnrelatedTerrains) {
    const auto withVoid = [](int x, int y) { return x == 70 && y == 9 ? NAN : 0; };
    const Terrain flat = flatField({100, 80}).terrain();
    Changes changes = changesBetween(Field({100, 80}, withVoid).terrain(), flat);
    EXPECT_THAT(changes.heights, ElementsAre(Rect{{68, 7}, {4, 4}}));
    EXPECT_THAT(changes.holes, ElementsAre(Rect{{69, 8}, {2, 2}}));
    EXPECT_THAT(changes.paint, IsEmpty());

    changes = changesBetween(Field({600, 20}, withVoid).terrain(), flat);
    EXPECT_TRUE(changes.placement);
    for (const auto& rects : {changes.heights, changes.paint, changes.holes})
        EXPECT_THAT(rects, ElementsAre(Rect{{0, 0}, {99, 79}}));
}

TEST(Changes, AreEverywhereWhenAMapChangesItsSizeOrFoliageGoes) {
    Terrain before = flatField({20, 10}).terrain();
    ASSERT_OK(before.setColorMap(evenImage(Vec3(9), {4, 4})));
    FoliageLayer grass{.densityMap = makeMask({4, 4}, [](int x, int) { return x; }),
                       .drawn = false};
    unwrap(before.addFoliage(grass));
    const auto isAll = ElementsAre(Rect{{0, 0}, {19, 9}});

    Terrain after = before;
    ASSERT_OK(after.setColorMap(evenImage(Vec3(90), {8, 8})));
    EXPECT_THAT(changesBetween(before, after).paint, isAll);
    EXPECT_THAT(changesBetween(before, after).foliage, IsEmpty());
    grass.densityMap = makeMask({8, 8}, [](int x, int) { return x; });
    ASSERT_OK(after.setFoliage(0, grass));
    EXPECT_THAT(changesBetween(before, after).foliage, isAll);
    ASSERT_OK(after.removeFoliage(0));
    EXPECT_THAT(changesBetween(before, after).foliage, isAll);
    ASSERT_OK(after.setHeightMap(flatField({20, 10}, {2, 1}).terrain().heightMap()));
    EXPECT_THAT(changesBetween(before, after).heights, isAll);
}

TEST(UnsharedBytes, CountTheMeshAndImageOfFoliageOnlyWhereTheOtherLacksThem) {
    constexpr std::size_t imageBytes = 256 * 256;
    const Terrain bare = flatField({9, 9}).terrain();
    FoliageLayer grass{.meshes = {unwrap(foliageCards(evenImage(9, {256, 256})))}};
    Terrain planted = bare;
    unwrap(planted.addFoliage(grass));
    EXPECT_NEAR(bytesNotShared(planted, bare), imageBytes, imageBytes / 8.0);

    Terrain swaying = planted;
    grass.sway = 1;
    ASSERT_OK(swaying.setFoliage(0, grass));
    EXPECT_LT(bytesNotShared(swaying, planted), imageBytes / 8);
}

} // namespace
} // namespace talus::test
