// How foliage follows edits, and that it is the same everywhere.

#include "support/foliage.h"

#include <talus/brush.h>
#include <talus/changes.h>
#include <talus/history.h>

#include <bit>
#include <thread>

namespace talus::test {
namespace {

using ::testing::IsEmpty;

class PlantedHills : public ::testing::Test {
protected:
    Instances all() const { return instancesOf(terrain, id); }

    /// Checks that the notice of a change holds every instance that differs, and at most `cells`,
    /// and that undoing it brings all back. It returns those that are gone or have moved.
    template <class Change>
    Instances follow(std::size_t cells, const Change& change) {
        const Terrain before = terrain;
        const Instances was = all();
        History history(terrain);
        change();
        const Instances is = all();
        EXPECT_NE(was, is);

        for (const Changes& changes :
             {changesBetween(before, terrain), changesBetween(terrain, before)}) {
            std::size_t covered = 0;
            for (const Rect& rect : changes.foliage)
                covered += static_cast<std::size_t>(rect.size.x * rect.size.y);
            EXPECT_LE(covered, cells);
            const auto isUnnoticed = [&](const DVec3& at) {
                const DVec3 grid = terrain.toGrid(at);
                return std::ranges::none_of(changes.foliage, [&](const Rect& rect) {
                    const DVec2 within = DVec2(grid.x, grid.z) - DVec2(rect.corner);
                    return within.x >= 0 && within.y >= 0 && within.x <= rect.size.x &&
                           within.y <= rect.size.y;
                });
            };
            EXPECT_THAT(those(onlyIn(was, is), isUnnoticed), IsEmpty());
            EXPECT_THAT(those(onlyIn(is, was), isUnnoticed), IsEmpty());
        }
        EXPECT_TRUE(history.undo(terrain));
        EXPECT_EQ(all(), was);
        EXPECT_TRUE(history.redo(terrain));
        EXPECT_EQ(all(), is);
        return onlyIn(was, is);
    }

    Terrain terrain = Field({129, 129}, hills).terrain({.transform = {.scale = {1.5, 1, 0.75}}});
    FoliageId id = unwrap(terrain.addFoliage(listedFoliage(0.3f)));
};

TEST_F(PlantedHills, InstancesRiseWithTheGroundAndOthersStay) {
    const Instances was = all();
    const Instances moved =
        follow(900, [&] { unwrap(dab(terrain, {}, tool::Raise{5}, {20, 0, 10})); });
    EXPECT_THAT(those(moved, [](const DVec3& at) { return std::hypot(at.x - 20, at.z - 10) > 12; }),
                IsEmpty());
    const Instances is = all();
    ASSERT_EQ(is.size(), was.size());
    for (std::size_t i = 0; i < is.size(); ++i) {
        ASSERT_EQ(is[i].position.x, was[i].position.x);
        ASSERT_NEAR(is[i].position.y, heightAt(terrain, is[i].position).value, 1e-9);
    }
}

TEST_F(PlantedHills, NoticesCoverHolesRoadsPaintAndSettings) {
    follow(100, [&] { unwrap(terrain.cutHoles({{30, 40}, {10, 10}})); });

    FoliageLayer layer = terrain.foliage(0);
    unwrap(terrain.addLayer({}));
    layer.growsOn = terrain.layerId(0);
    layer.roadClearance = 15.0f;
    layer.scale = {1, 2};
    const LayerId rock = unwrap(terrain.addLayer({}));
    const Terrain before = terrain;
    follow(std::size_t{128} * 128, [&] { unwrap(terrain.setFoliage(0, layer)); });
    EXPECT_TRUE(changesBetween(before, terrain).foliageLayers);

    follow(900, [&] { unwrap(dab(terrain, {}, tool::Paint{rock}, {-40, 0, 30})); });
    follow(3000, [&] {
        unwrap(
            terrain.addRoad({.points = {{{20, 0, -9}}, {{30, 0, -5}}}, .width = 2, .falloff = 0}));
    });
}

TEST_F(PlantedHills, ABrushClearsAndReplants) {
    const Instances was = all();
    const Brush hard{.radius = 20, .falloff = 0};
    const Instances gone =
        follow(2500, [&] { unwrap(dab(terrain, hard, tool::PaintFoliage{id, 0}, DVec3(0))); });
    EXPECT_THAT(those(all(), [](const DVec3& at) { return std::hypot(at.x, at.z) < 18; }),
                IsEmpty());
    EXPECT_THAT(those(gone, [](const DVec3& at) { return std::hypot(at.x, at.z) > 22; }),
                IsEmpty());
    ASSERT_OK(dab(terrain, hard, tool::PaintFoliage{id, 1}, DVec3(0)));
    EXPECT_EQ(all(), was);

    const Terrain full = terrain;
    ASSERT_OK(dab(terrain, hard, tool::PaintFoliage{id, 1}, DVec3(0)));
    EXPECT_TRUE(changesBetween(full, terrain).empty());
    EXPECT_THAT(dab(terrain, hard, tool::PaintFoliage{id, 2}, DVec3(0)),
                FailsWith(ErrorCode::InvalidArgument, "density"));
    EXPECT_THAT(dab(terrain, hard, tool::PaintFoliage{FoliageId{5}}, DVec3(0)),
                FailsWith(ErrorCode::InvalidArgument, "no foliage layer"));
}

TEST_F(PlantedHills, AFelledTreeStaysDown) {
    const Instances was = all();
    for (std::size_t index = 0; index < was.size(); index += 1900)
        EXPECT_EQ(follow(4, [&] { unwrap(terrain.removeInstance(id, was[index].id)); }),
                  Instances{was[index]});
    const Instances felled = onlyIn(was, all());

    FoliageLayer layer = terrain.foliage(0);
    layer.density = 2;
    ASSERT_OK(terrain.setFoliage(0, layer));
    EXPECT_EQ(onlyIn(was, all()), felled);

    layer.seed = 99;
    ASSERT_OK(terrain.setFoliage(0, layer));
    EXPECT_THAT(unwrap(terrain.foliageEdits(id)).removed, IsEmpty());
    EXPECT_THAT(terrain.removeInstance(id, InstanceId{}),
                FailsWith(ErrorCode::InvalidArgument, "no instance"));
}

TEST_F(PlantedHills, APlacedInstanceStandsWhereItWasPut) {
    ASSERT_OK(terrain.setTransform({{9, 0, 0}, turned(-120, {0, 1, 0}), {1.5, 1, 0.75}}));
    const Instances was = all();
    InstanceId placed{};
    follow(4, [&] { placed = unwrap(terrain.placeInstance(id, {12.5, 999, -7}, 30, 2.5f)); });
    const Instances added = onlyIn(all(), was);
    ASSERT_EQ(added.size(), 1U);
    EXPECT_EQ(added[0].id, placed);
    EXPECT_THAT(added[0].position,
                IsNear(DVec3(12.5, heightAt(terrain, {12.5, 0, -7}).value, -7), 1e-9));
    EXPECT_NEAR(added[0].yaw, 30, 1e-4);
    EXPECT_EQ(added[0].scale, 2.5f);

    follow(4, [&] { unwrap(terrain.removeInstance(id, placed)); });
    EXPECT_EQ(all(), was);
    EXPECT_NE(unwrap(terrain.placeInstance(id, {12.5, 0, -7})), placed);
    EXPECT_THAT(terrain.removeInstance(id, placed),
                FailsWith(ErrorCode::InvalidArgument, "no instance"));
    EXPECT_THAT(terrain.placeInstance(id, {1000, 0, 0}),
                FailsWith(ErrorCode::InvalidArgument, "within the map"));
    EXPECT_THAT(terrain.placeInstance(id, DVec3(0), 0, -1),
                FailsWith(ErrorCode::InvalidArgument, "scale"));
}

TEST_F(PlantedHills, IdsThatAreUndoneAreNotGivenOutAgain) {
    History history(terrain);
    const FoliageId layer = unwrap(terrain.addFoliage(listedFoliage(0)));
    const InstanceId instance = unwrap(terrain.placeInstance(id, DVec3(1)));
    ASSERT_TRUE(history.undo(terrain));
    EXPECT_NE(unwrap(terrain.addFoliage(listedFoliage(0))), layer);
    EXPECT_NE(unwrap(terrain.placeInstance(id, DVec3(2))), instance);
}

TEST_F(PlantedHills, EditsCanBeTakenOutAndPutBack) {
    Terrain other = terrain;
    const Instances was = all();
    for (int i = 0; i < 40; ++i) {
        ASSERT_OK(terrain.removeInstance(id, was[static_cast<std::size_t>(i) * 50].id));
        ASSERT_OK(terrain.placeInstance(id, {4.0 * i - 80, 0, 40 - 2.0 * i}));
    }
    FoliageEdits edits = unwrap(terrain.foliageEdits(id));
    EXPECT_EQ(edits.removed.size(), 40U);
    std::ranges::reverse(edits.placed);
    ASSERT_OK(other.setFoliageEdits(id, edits));
    EXPECT_EQ(instancesOf(other, id), all());
    EXPECT_EQ(unwrap(other.placeInstance(id, DVec3(0))),
              unwrap(terrain.placeInstance(id, DVec3(0))));

    edits.placed.push_back(edits.placed[0]);
    EXPECT_THAT(other.setFoliageEdits(id, edits),
                FailsWith(ErrorCode::InvalidArgument, "two placed"));
    edits.placed.back().place.x += 50;
    EXPECT_THAT(other.setFoliageEdits(id, edits), FailsWith(ErrorCode::InvalidArgument, "new id"));
}

TEST_F(PlantedHills, ThreadsGetTheSameInstances) {
    std::array<Instances, 3> found;
    std::vector<std::thread> threads;
    threads.reserve(found.size());
    for (Instances& instances : found)
        threads.emplace_back([&] { instances = all(); });
    for (std::thread& thread : threads)
        thread.join();
    EXPECT_THAT(found, ::testing::Each(all()));
}

TEST_F(PlantedHills, ThePortableCodeGivesTheSameInstances) {
    Terrain portable =
        Field({129, 129}, hills).terrain({.transform = terrain.transform()}, {.vectorCode = false});
    EXPECT_EQ(instancesOf(portable, unwrap(portable.addFoliage(terrain.foliage(0)))), all());
}

// Saved worlds hold only the layer, so these bits must never change.
TEST(FoliagePlacement, Version1IsPinned) {
    const Field field({200, 150}, [](int x, int y) { return (x * y % 23) / 16.0 + x / 8.0; },
                      {1.5, 2});
    Rotation turn;
    turn.y = 0.25;
    Terrain terrain = field.terrain({.transform = {{1e6, 5, -3}, turn, {1, 2, 0.5}}});
    unwrap(terrain.addLayer({}));
    unwrap(terrain.addRoad({.points = {{{-90, 5, 0}}, {{0, 9, 40}}, {{80, 20, 0}}}}));
    unwrap(terrain.cutHoles({{20, 20}, {30, 5}}));
    const FoliageLayer layer{
        .density = 0.8f,
        .densityMap = makeMask({50, 40}, [](int x, int y) { return 5 * x + y % 7; }),
        .growsOn = unwrap(
            terrain.addLayer({.mask = makeMask({200, 150}, [](int, int y) { return 100 + y; })})),
        .slope = {5, 50},
        .altitude = {4, 48},
        .seed = 7,
        .scale = {0.5f, 1.5f},
        .tiltJitter = 12,
        .alignment = 0.5f,
        .offset = -0.1f,
        .drawn = false};
    const Instances all = instancesOf(terrain, unwrap(terrain.addFoliage(layer)));

    std::uint64_t hash = 0;
    for (const FoliageInstance& one : all) {
        hash += static_cast<std::uint64_t>(one.id);
        for (const double value :
             {one.position.x, one.position.y, one.position.z, double{one.up.x}, double{one.up.y},
              double{one.up.z}, double{one.yaw}, double{one.scale}})
            hash = std::rotl(hash ^ std::bit_cast<std::uint64_t>(value), 23) * 0x9E3779B97F4A7C15U;
    }
    EXPECT_EQ(all.size(), 5046U);
    EXPECT_EQ(hash, 10698298654324827811U);
}

} // namespace
} // namespace talus::test
