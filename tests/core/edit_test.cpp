#include "support/counting_memory.h"
#include "support/placements.h"

#include <talus/talus.h>

#include <atomic>
#include <thread>

namespace talus::test {
namespace {

using enum ErrorCode;

std::vector<float> heightsOf(const HeightMap& map) {
    std::vector<float> heights(map.samples().x * map.samples().y);
    EXPECT_OK(map.read({IVec2(0), map.samples()}, heights));
    return heights;
}

Terrain sixteenBitHills(IVec2 size, const Hooks& hooks = {}) {
    const Image image =
        makeImage<std::uint16_t>(size, [](int x, int y) { return (hills(x, y) + 12) * 2700; });
    return unwrap(Terrain::create(
        unwrap(HeightMap::create(image, {.range = HeightRange{-5, 20}}, hooks)), {}, hooks));
}

Result<> setOne(Terrain& terrain, IVec2 sample, float height) {
    return terrain.writeHeights({sample, IVec2(1)}, {&height, 1});
}

TEST(Modifiers, AddWhatTheFormulaSays) {
    Terrain terrain = Field({9, 3}, [](int, int) { return 100; }).terrain();
    const auto expectRow = [&](const Image& image, const std::array<double, 4>& shares) {
        const ModifierId id = unwrap(terrain.addModifier({image, {-1, 2}, 20}));
        for (int x = 0; x < 4; ++x)
            EXPECT_NEAR(*terrain.heightMap().sample({x, 2}), 100 + 20 * shares[x], 1e-5) << x;
        EXPECT_EQ(terrain.heightMap().sample({4, 2}), 100);
        EXPECT_EQ(terrain.heightMap().sample({0, 1}), 100);
        EXPECT_EQ(terrain.baseHeightMap().sample({0, 2}), 100);
        ASSERT_OK(terrain.removeModifier(id));
    };
    expectRow(makeImage({5, 2}, [](int x, int) { return std::array{9, 0, 127, 128, 255}[x]; }),
              {-0.5, 0, 0, 0.5});
    expectRow(makeImage<std::uint16_t>(
                  {5, 1}, [](int x, int) { return std::array{9, 0, 32767, 32769, 65535}[x]; }),
              {-0.5, 0, 1 / 65534.0, 0.5});
    expectRow(makeImage<float>(
                  {5, 1}, [](int x, int) { return std::array{9.f, -7.f, NAN, 0.25f, 3.f}[x]; }),
              {-7, 0, 0.25, 3});
}

TEST(Modifiers, CommuteAndLeaveNoTrace) {
    const Terrain start = sixteenBitHills({150, 131});
    Dice dice;
    std::vector<HeightModifier> modifiers;
    modifiers.reserve(12);
    for (unsigned i = 0; i < 12; ++i)
        modifiers.push_back({makeImage<float>({dice(1, 90), dice(1, 90)},
                                              [&](int x, int y) { return noise(x, y, i); }),
                             {dice(-40, 150), dice(-40, 130)},
                             static_cast<float>(std::pow(10, dice(-3, 4)))});

    Terrain forwards = start;
    Terrain backwards = start;
    for (std::size_t i = 0; i < modifiers.size(); ++i) {
        ASSERT_OK(forwards.addModifier(modifiers[i]));
        // By way of another place, scale and image.
        const ModifierId id = unwrap(backwards.addModifier(modifiers[i]));
        ASSERT_OK(backwards.setModifier(id, modifiers[modifiers.size() - 1 - i]));
    }
    EXPECT_EQ(heightsOf(forwards.heightMap()), heightsOf(backwards.heightMap()));
    EXPECT_NE(heightsOf(forwards.heightMap()), heightsOf(start.heightMap()));

    const std::vector<ModifierId> ids = forwards.modifiers();
    ASSERT_EQ(ids.size(), modifiers.size());
    for (std::size_t i = 0; i < ids.size(); ++i) {
        EXPECT_TRUE(forwards.modifier(ids[i * 5 % 12]) == modifiers[i * 5 % 12]);
        ASSERT_OK(forwards.removeModifier(ids[i * 5 % 12]));
    }
    EXPECT_EQ(heightsOf(forwards.heightMap()), heightsOf(start.heightMap()));
}

TEST(Modifiers, BelongToOneTerrain) {
    Terrain terrain = flatField({9, 9}).terrain();
    Terrain other = unwrap(Terrain::create(terrain.heightMap()));
    const HeightModifier bump{evenImage(255), {3, 3}, 2};
    const ModifierId id = unwrap(terrain.addModifier(bump));
    EXPECT_EQ(other.heightMap().bounds().high, 0);
    ASSERT_OK(other.addModifier(bump));
    EXPECT_THAT(other.removeModifier(id), FailsWith(InvalidArgument, "another"));
    EXPECT_THAT(terrain.setModifier({}, bump), FailsWith(InvalidArgument, "modifier"));

    EXPECT_THAT(terrain.setModifier(id, {bump.image, {}, NAN}),
                FailsWith(InvalidArgument, "scale"));
    EXPECT_THAT(terrain.setModifier(id, {bump.image, {}, 1e30f}),
                FailsWith(LimitExceeded, "at most"));
    EXPECT_THAT(terrain.addModifier({}), FailsWith(InvalidArgument, "image"));
    EXPECT_THAT(terrain.addModifier({evenImage(Vec3(1, 2, 3))}),
                FailsWith(InvalidArgument, "colour"));
    EXPECT_EQ(terrain.heightMap().sample({4, 4}), 1);

    ASSERT_OK(terrain.setModifier(id, {bump.image, {INT_MAX, INT_MIN}}));
    EXPECT_EQ(terrain.heightMap().bounds().high, 0);
    ASSERT_OK(terrain.removeModifier(id));
    EXPECT_THAT(terrain.removeModifier(id), FailsWith(InvalidArgument, "removed"));
    EXPECT_FALSE(terrain.modifier(id));
}

TEST(Heights, AreWrittenPastTheirDepthAndRange) {
    Terrain terrain = unwrap(Terrain::create(
        unwrap(HeightMap::create(evenImage(0, {70, 3}), {.range = HeightRange{0, 255}}))));
    const std::array<float, 6> heights{7, -50, 0.125f, 7, NAN, 900};
    ASSERT_OK(terrain.writeHeights({{-1, 1}, {3, 2}}, heights));
    std::array<float, 4> read{};
    ASSERT_OK(terrain.heightMap().read({{0, 1}, {2, 2}}, read));
    EXPECT_EQ(read, (std::array<float, 4>{-50, 0.125f, 0, 900}));
    ASSERT_OK(terrain.heightMap().read({{69, 2}, {2, 2}}, read));
    EXPECT_TRUE(read[0] == 0 && std::isnan(read[1]) && std::isnan(read[3]));

    EXPECT_THAT(terrain.writeHeights({{0, 0}, {2, 2}}, heights), FailsWith(InvalidArgument, "2x2"));
    EXPECT_THAT(setOne(terrain, {5, 1}, INFINITY), FailsWith(LimitExceeded, "finite"));
    EXPECT_OK(setOne(terrain, IVec2(INT_MAX), 1));
    EXPECT_EQ(terrain.heightMap().bounds().high, 900);
}

TEST(Heights, ThatAreMissingStayOutOfTheBounds) {
    Terrain terrain =
        Field({9, 9}, [](int x, int y) { return x == 4 && y == 4 ? NAN : 100; }).terrain();
    ASSERT_OK(setOne(terrain, {4, 4}, -32768));
    ASSERT_OK(dab(terrain, {.radius = 0.4}, tool::Raise{500}, DVec3(0)));
    EXPECT_EQ(terrain.bounds().low.y, 100);
    EXPECT_EQ(terrain.bounds().high.y, 100);
    std::vector<float> heights = heightsOf(terrain.heightMap());
    for (float& height : heights)
        height -= 100;
    ASSERT_OK(terrain.writeHeights({{0, 0}, {9, 9}}, heights));
    EXPECT_EQ(terrain.bounds().high.y, 0);
    EXPECT_FALSE(terrain.heightMap().sample({4, 4}));
}

TEST(Heights, ThatAreRaisedAndUndoneAreFollowedByNoticesCollidersBakesAndBounds) {
    Terrain terrain = flatField({129, 129}).terrain();
    History history(terrain);
    Terrain seen = terrain;
    const auto expectTipAt = [&](float height) {
        const Changes changes = changesBetween(std::exchange(seen, terrain), terrain);
        for (const IVec2 cell : {IVec2(63, 63), IVec2(64, 63), IVec2(63, 64), IVec2(64, 64)}) {
            EXPECT_TRUE(std::ranges::any_of(changes.heights, [&](const Rect& cells) {
                return cell == glm::clamp(cell, cells.corner, cells.corner + cells.size - 1);
            }));
            ColliderTile tile;
            ASSERT_OK(readColliderTile(terrain, {.side = 64}, cell / 64, tile));
            EXPECT_EQ(std::ranges::max(tile.heights), height);
        }
        const TriangleMesh baked = unwrap(bake(terrain, {.maxError = 1}))[0];
        EXPECT_EQ(std::ranges::max(baked.desc().positions, {}, [](Vec3 at) { return at.y; }).y,
                  height);
        EXPECT_EQ(terrain.bounds().high.y, height);
    };
    for (const bool byBrush : {true, false}) {
        if (byBrush)
            ASSERT_OK(dab(terrain, {.radius = 0.5}, tool::Raise{500}, DVec3(0)));
        else
            ASSERT_OK(terrain.addModifier({evenImage(255, {1, 1}), {64, 64}, 1000}));
        expectTipAt(500);
        ASSERT_TRUE(history.undo(terrain));
        expectTipAt(0);
    }
}

TEST(Heights, ThatAreDugAreHitFromAbove) {
    Terrain terrain = flatField({129, 129}).terrain();
    ASSERT_OK(terrain.writeHeights({{60, 60}, {9, 9}}, std::vector<float>(81, -50)));
    for (const DVec3 direction : {DVec3(0, -1, 0), DVec3(0.01, -1, 0.02)}) {
        const Hit hit = raycast(terrain, {{0.2, 10, 0.3}, direction});
        EXPECT_EQ(hit.position.y, -50);
        EXPECT_EQ(hit.normal, DVec3(0, 1, 0));
    }
}

TEST(Heights, CanBeReplacedUnderModifiersPaintAndHoles) {
    Terrain terrain = flatField({9, 9}).terrain();
    ASSERT_OK(terrain.addLayer({}));
    ASSERT_OK(terrain.addLayer({.mask = makeMask({2, 1}, [](int x, int) { return 255 * x; })}));
    ASSERT_OK(terrain.addModifier({evenImage(255), {8, 1}, 2}));
    unwrap(terrain.cutHoles({{0, 7}, {1, 1}}));
    ASSERT_OK(terrain.setPaintDensity(1));
    ASSERT_OK(terrain.writePaint(terrain.layerId(0), {{6, 0}, {3, 2}}, std::vector<float>(6, 1)));

    const HeightMap larger =
        unwrap(HeightMap::create(evenImage(51, {81, 17}), {.range = HeightRange{0, 50}}));
    ASSERT_OK(terrain.setHeightMap(larger));
    EXPECT_EQ(terrain.heightMap().sample({7, 1}), 10);
    EXPECT_EQ(terrain.heightMap().sample({9, 2}), 11);
    EXPECT_EQ(unwrap(terrain.dominantLayerAt({-30, 0, 0})), 0);
    EXPECT_EQ(unwrap(terrain.dominantLayerAt({30, 0, 0})), 1);
    EXPECT_EQ(unwrap(terrain.dominantLayerAt({30, 0, -7})), 0);
    forEachPlace({80, 16},
                 [&](IVec2 cell) { ASSERT_EQ(terrain.isHole(cell), cell.x < 10 && cell.y >= 14); });

    ASSERT_OK(setOne(terrain, {1, 1}, 25));
    ASSERT_OK(terrain.setHeightMap(unwrap(terrain.baseHeightMap().rescaled({2, 3}, {100, 300}))));
    EXPECT_EQ(heightAt(terrain, {-78, 0, -21}).value, 200);
    EXPECT_EQ(heightAt(terrain, {79, 0, 0}).value, 140);
    EXPECT_EQ(terrain.heightMap().sample({9, 2}), 141);
    EXPECT_EQ(terrain.bounds().high, DVec3(80, 200, 24));
    EXPECT_THAT(larger.rescaled({0, 1}, {}), FailsWith(InvalidArgument, "spacing"));
    EXPECT_THAT(larger.rescaled({1, 1}, {0, 1e300}), FailsWith(LimitExceeded, "limit"));
}

TEST(History, GroupsChangesAndForgetsTheFutureOnANewOne) {
    Terrain terrain = flatField({9, 9}).terrain();
    History history(terrain);
    ASSERT_OK(setOne(terrain, {1, 1}, 1));
    ASSERT_OK(setOne(terrain, {1, 1}, 2));
    history.record(terrain);
    history.record(terrain);
    const LayerId undone = unwrap(terrain.addLayer({}));
    EXPECT_TRUE(history.undo(terrain));
    EXPECT_EQ(terrain.layerCount(), 0);
    EXPECT_EQ(terrain.heightMap().sample({1, 1}), 2);
    EXPECT_TRUE(history.undo(terrain));
    EXPECT_FALSE(history.undo(terrain));
    EXPECT_EQ(terrain.heightMap().sample({1, 1}), 0);
    EXPECT_EQ(history.redoSteps(), 2);

    EXPECT_NE(unwrap(terrain.addLayer({})), undone);
    EXPECT_FALSE(history.redo(terrain));
    EXPECT_EQ(history.undoSteps(), 1);
}

TEST(History, MakesNoStepOfAnEditThatChangesNothing) {
    Terrain terrain = flatField({9, 9}).terrain();
    ASSERT_OK(terrain.addLayer({}));
    History history(terrain);
    for (const Tool& tool : std::array<Tool, 3>{tool::Smooth{}, tool::Erase{}, tool::CloseHoles{}})
        ASSERT_OK(dab(terrain, {}, tool, DVec3(0)));
    ASSERT_OK(dab(terrain, {}, tool::PaintColor{Vec3(0)}, DVec3(99)));
    unwrap(terrain.cutHoles({{20, 20}, {2, 2}}));
    ASSERT_OK(setOne(terrain, {1, 1}, 0));
    ASSERT_OK(terrain.setTransform({}));
    EXPECT_FALSE(history.undo(terrain));
}

TEST(History, KeepsItsPastWhenAStepIsTooLargeToRedo) {
    Terrain terrain = flatField({9, 9}).terrain();
    History history(terrain, 200000);
    ASSERT_OK(setOne(terrain, {1, 1}, 1));
    history.record(terrain);
    ASSERT_OK(terrain.setHeightMap(Field({300, 300}, hills).terrain().heightMap()));
    EXPECT_TRUE(history.undo(terrain));
    EXPECT_EQ(history.redoSteps(), 0);
    EXPECT_TRUE(history.undo(terrain));
    EXPECT_EQ(terrain.heightMap().sample({1, 1}), 0);
}

TEST(History, StaysUnderItsCap) {
    CountingMemory memory;
    Terrain terrain = sixteenBitHills({200, 200}, {.memory = &memory});
    const Image pattern = makeImage({30, 30}, [](int x, int y) { return 255 * noise(x, y); });
    const ModifierId id = unwrap(terrain.addModifier({pattern}));
    ASSERT_OK(terrain.writeHeights({{0, 0}, {200, 200}}, std::vector<float>(40000, 3)));

    constexpr std::size_t cap = 1500000;
    std::optional<History> history(std::in_place, terrain, cap);
    for (int step = 0; step < 100; ++step) {
        ASSERT_OK(setOne(terrain, IVec2(2 * step), 9));
        ASSERT_OK(terrain.setModifier(id, {pattern, IVec2(step)}));
        history->record(terrain);
    }
    for (int step = 0; step < 3; ++step)
        ASSERT_TRUE(history->undo(terrain));
    const std::size_t with = memory.bytes;
    EXPECT_LE(history->bytes(), cap);
    history.reset();
    EXPECT_LE(with - memory.bytes, cap);
    EXPECT_GT(with - memory.bytes, cap * 2 / 3);
}

TEST(Snapshots, CopyNoSamples) {
    CountingMemory memory;
    const Terrain terrain = sixteenBitHills({200, 200}, {.memory = &memory});
    const std::size_t before = memory.bytes;
    Snapshots snapshots(terrain);
    snapshots.publish(terrain);
    const Terrain snapshot = snapshots.latest();
    EXPECT_EQ(memory.bytes, before);
}

TEST(Snapshots, StayConsistentWhileOneThreadEdits) {
    // Each edit lifts the whole map to the next whole number, so a torn one would show a step.
    constexpr int edits = 150;
    Terrain terrain = flatField({140, 70}).terrain();
    Snapshots snapshots(terrain);
    std::atomic<int> faults = 0;
    const auto read = [&] {
        Selection selection;
        for (double height = 0; height < edits;) {
            const Terrain snapshot = snapshots.latest();
            const double earlier = std::exchange(height, heightAt(snapshot, {-60, 0, -30}).value);
            const Hit hit = raycast(snapshot, {{0, height + 1, 0}, {60, -1, 30}});
            const bool selects = !!snapshot.select({.camera = {Mat4(1), Mat4(1), {64, 64}}},
                                                   {0, height, 0}, selection);
            faults += int{height < earlier || hit.position.y != height || !selects};
            std::this_thread::yield();
        }
    };
    std::array readers{std::thread(read), std::thread(read), std::thread(read)};

    History history(terrain, 1000000);
    const ModifierId id = unwrap(terrain.addModifier({evenImage(0)}));
    const Image all = evenImage(255, {140, 70});
    for (int edit = 1; edit <= edits; ++edit) {
        EXPECT_OK(terrain.writeHeights({{0, 0}, {140, 70}},
                                       std::vector<float>(9800, static_cast<float>(-edit))));
        EXPECT_OK(terrain.setModifier(id, {all, {0, 0}, 4.0f * static_cast<float>(edit)}));
        history.record(terrain);
        snapshots.publish(terrain);
    }
    for (std::thread& reader : readers)
        reader.join();
    EXPECT_EQ(faults, 0);
}

} // namespace
} // namespace talus::test
