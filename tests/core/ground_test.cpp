#include "support/allocations.h"
#include "support/fields.h"

namespace talus::test {
namespace {

glm::dquat quaternionOf(const Rotation& rotation) {
    return {rotation.w, rotation.x, rotation.y, rotation.z};
}

TEST(Ground, FollowsARampToItsFarEdge) {
    const Terrain terrain = Field({5, 3}, [](int x, int) { return x; }).terrain();
    EXPECT_EQ(groundAt(terrain, {-1.75, 99, 0}).position, DVec3(-1.75, 0.25, 0));
    EXPECT_EQ(groundAt(terrain, {-1.5, -99, 0.3}).position, DVec3(-1.5, 0.5, 0.3));
    EXPECT_EQ(groundAt(terrain, {2, 0, 1}).position, DVec3(2, 4, 1));
    EXPECT_EQ(groundAt(terrain, {2.001, 0, 1}).status, QueryStatus::Miss);
    EXPECT_FALSE(groundAt(terrain, {NAN, 0, 0}));
    EXPECT_FALSE(groundAt(terrain, {0, 0, -HUGE_VAL}));
}

TEST(Ground, SplitsCellsFromTopLeftToBottomRight) {
    const Terrain terrain =
        Field({3, 3}, [](int x, int y) { return (x + y) % 2 == 0 ? 10 : 0; }).terrain();
    EXPECT_EQ(groundAt(terrain, {-0.5, 0, -0.5}).position.y, 10);
    EXPECT_EQ(groundAt(terrain, {0.5, 0, 0.5}).position.y, 10);
    EXPECT_EQ(groundAt(terrain, {0.5, 0, -0.5}).position.y, 0);
    EXPECT_EQ(groundAt(terrain, {-0.5, 0, 0.5}).position.y, 0);
}

TEST(Ground, MatchesThePlainSurfaceAcrossTilesWithoutAllocating) {
    const Field field({150, 131}, hills, {2, 0.5});
    const Terrain terrain = field.terrain();
    Dice dice;
    for (int i = 0; i < 3000; ++i) {
        const DVec2 at = field.extent() * DVec2(dice(-0.5, 0.5), dice(-0.5, 0.5));
        const std::size_t allocations = allocationCount();
        const Ground ground = groundAt(terrain, {at.x, 0, at.y});
        ASSERT_EQ(allocationCount(), allocations);
        ASSERT_NEAR(ground.position.y, field.heightAt(at.x, at.y), 1e-5);
        ASSERT_THAT(ground.smoothNormal, IsNear(field.smoothNormalAt(at.x, at.y), 1e-5));
        const double step = 1e-7;
        const double y = field.heightAt(at.x, at.y);
        const DVec3 normal(y - field.heightAt(at.x + step, at.y), step,
                           y - field.heightAt(at.x, at.y + step));
        ASSERT_THAT(ground.normal, IsNear(glm::normalize(normal), 1e-4));
    }
}

TEST(Ground, MatchesATransformedPlaneHoweverRemote) {
    const Field field({33, 17}, [](int x, int y) { return 0.5 * x - 0.25 * y; });
    for (const DVec3 scale : {DVec3(4, 0.5, 0.3), DVec3(-4, 0.5, 0.3), DVec3(4, -0.5, 0.3)}) {
        for (const DVec3 position : {DVec3(10, -3, 7), DVec3(1e7, 1e7, -1e7)}) {
            const Transform transform{position, turned(37, {0, 1, 0}), scale};
            const Terrain terrain = field.terrain({.transform = transform});
            const glm::dquat rotation = quaternionOf(transform.rotation);
            const DVec3 normal = rotation * glm::normalize(DVec3(-0.5, 1, 0.25) / scale);
            forEachPlace(field.size(), [&](IVec2 sample) {
                const DVec3 world = position + rotation * (scale * field.vertex(sample));
                const Ground ground = groundAt(terrain, {world.x, 0, world.z});
                ASSERT_THAT(ground.position, IsNear(world, 1e-7));
                ASSERT_THAT(ground.normal, IsNear(normal, 1e-9));
                ASSERT_THAT(ground.smoothNormal, IsNear(normal, 1e-6));
                ASSERT_THAT(glm::clamp(world, terrain.bounds().low, terrain.bounds().high),
                            IsNear(world, 1e-7));
            });
        }
    }
}

TEST(Ground, OfATransformedPlaneIsWhereRaysHitIt) {
    const Field field({33, 17}, [](int x, int y) { return 0.5 * x - 0.25 * y; });
    const DVec3 scale(4, 0.5, 0.3);
    const Transform transform{{10, -3, 7}, turned(37, {0, 1, 0}), scale};
    const Terrain terrain = field.terrain({.transform = transform});
    const glm::dquat rotation = quaternionOf(transform.rotation);
    const DVec3 normal = rotation * glm::normalize(DVec3(-0.5, 1, 0.25) / scale);
    Dice dice;
    for (int i = 0; i < 200; ++i) {
        const DVec2 grid{dice(0, 32), dice(0, 16)};
        const DVec3 local(grid.x - 16, 0.5 * grid.x - 0.25 * grid.y, grid.y - 8);
        const DVec3 world = transform.position + rotation * (scale * local);
        for (const DVec3 way : {DVec3(0, -13, 0), DVec3(3, -12, 4), DVec3(-4, 12, 3)}) {
            const Hit hit = raycast(terrain, {world - way, way});
            ASSERT_NEAR(hit.distance, 13, 1e-6);
            ASSERT_THAT(hit.position, IsNear(world, 1e-6));
            ASSERT_THAT(hit.normal, IsNear(normal, 1e-9));
        }
    }
}

TEST(Ground, FindsTheTopmostSurfaceOfATiltedTerrain) {
    const Field field({70, 41}, hills);
    Dice dice;
    int hits = 0;
    for (const double tilt : {10.0, 60.0, 90.0, 130.0, 180.0}) {
        const Transform transform{{3, 4, 5}, turned(tilt, {1, 0, 0.3}), {1.5, 2, 0.8}};
        const Terrain terrain = field.terrain({.transform = transform});
        const glm::dquat back = glm::inverse(quaternionOf(transform.rotation));
        for (int i = 0; i < 150; ++i) {
            const DVec3 above(dice(-50, 50), 500, dice(-20, 20));
            const double drop = field.castRay(back * (above - transform.position) / transform.scale,
                                              back * DVec3(0, -1, 0) / transform.scale);
            const Ground ground = groundAt(terrain, {above.x, -7, above.z});
            ASSERT_EQ(static_cast<bool>(ground), std::isfinite(drop));
            hits += ground ? 1 : 0;
            ASSERT_NEAR(ground.position.y, ground ? 500 - drop : 0, 1e-6);
        }
    }
    EXPECT_GT(hits, 300);
}

TEST(Ground, PutsTheTopLeftPixelWhereEachSpaceHasIt) {
    const Field field({3, 5}, [](int x, int y) { return 7 + x + 10 * y; });
    const DVec3 scale(2, 3, 4);
    const auto check = [&](Space space, const DVec3& corner, const DVec3& normal) {
        const Terrain terrain = field.terrain({.space = space, .transform = {.scale = scale}});
        const bool yUp = corner.y == 7;
        const Ground ground =
            groundAt(terrain, corner * scale * (yUp ? DVec3(1, 0, 1) : DVec3(1, 1, 0)));
        EXPECT_EQ(ground.position, corner * scale);
        EXPECT_THAT(ground.normal, IsNear(glm::normalize(normal / scale), 1e-12));
    };
    check(Space::RightHandedYUp, {-1, 7, -2}, {-1, 1, -10});
    check(Space::LeftHandedYUp, {-1, 7, 2}, {-1, 1, 10});
    check(Space::RightHandedZUp, {-1, 2, 7}, {-1, 10, 1});
    check(Space::LeftHandedZUp, {-1, -2, 7}, {-1, -10, 1});
}

TEST(Ground, OmitsExactlyAHoleButKeepsItsRim) {
    Terrain terrain = flatField({9, 9}).terrain();
    unwrap(terrain.cutHoles({{4, 4}, {1, 1}}));
    forEachPlace({33, 33}, [&](IVec2 quarter) {
        const DVec2 at = DVec2(quarter) / 4.0 - 4.0;
        const bool inside = at.x > 0 && at.x < 1 && at.y > 0 && at.y < 1;
        EXPECT_EQ(!groundAt(terrain, {at.x, 0, at.y}), inside) << at.x << ' ' << at.y;
    });
}

TEST(Terrain, RefusesABadTransformAndStaysAsItWas) {
    Terrain terrain = flatField({3, 3}).terrain({.transform = {.position = {0, 5, 0}}});
    for (const double scale : {0.0, double{NAN}, HUGE_VAL})
        EXPECT_THAT(terrain.setTransform({.scale = {1, scale, 1}}),
                    FailsWith(ErrorCode::InvalidArgument, "scale"));
    EXPECT_THAT(terrain.setTransform({.position = DVec3(NAN)}),
                FailsWith(ErrorCode::InvalidArgument, "position"));
    EXPECT_THAT(terrain.setTransform({.rotation = glm::dquat(0, 0, 0, 0)}),
                FailsWith(ErrorCode::InvalidArgument, "rotation"));
    EXPECT_EQ(groundAt(terrain, DVec3(0)).position.y, 5);
}

TEST(Terrain, NeverChangesItsCopies) {
    Terrain terrain = flatField({3, 3}).terrain();
    const Terrain copy = terrain;
    ASSERT_OK(terrain.setTransform({.position = {0, 5, 0}}));
    ASSERT_OK(terrain.addLayer({}));
    unwrap(terrain.cutHoles({{0, 0}, {2, 2}}));
    EXPECT_EQ(groundAt(copy, {0.5, 9, 0.5}).position, DVec3(0.5, 0, 0.5));
    EXPECT_EQ(copy.layerCount(), 0);
}

TEST(Holes, ComeFromAMaskOfAnySize) {
    const IVec2 cells(130, 70);
    const auto isHole = [](IVec2 cell) {
        return cell.x >= 70 && noise(cell.x / 2, cell.y / 2) > 0.7;
    };
    Terrain terrain = flatField(cells + 1).terrain();
    const auto check = [&](IVec2 size, int times, int over) {
        ASSERT_OK(terrain.setHoles(makeMask(
            size, [&](int x, int y) { return isHole(IVec2(x, y) * times / over) ? 127 : 128; })));
        forEachPlace(cells, [&](IVec2 cell) { ASSERT_EQ(terrain.isHole(cell), isHole(cell)); });
    };
    check(cells, 1, 1);
    check(cells + 1, 1, 1);
    check(cells / 2, 2, 1);
    check(cells * 3, 1, 3);
    ASSERT_OK(terrain.setHoles({}));
    forEachPlace(cells, [&](IVec2 cell) { ASSERT_FALSE(terrain.isHole(cell)); });
}

TEST(Holes, AreCutAndClosedLikeAPlainArray) {
    const IVec2 cells(600, 90);
    Terrain terrain =
        Field(cells + 1, [](int x, int y) { return x + y == 0 ? NAN : 0.0f; }).terrain();
    std::vector<bool> plain(54000);
    unwrap(terrain.cutHoles({IVec2(-5), IVec2(INT_MAX)}));
    unwrap(terrain.closeHoles({IVec2(0), IVec2(INT_MAX)}));
    unwrap(terrain.cutHoles({IVec2(INT_MAX), IVec2(INT_MAX)}));
    Dice dice;
    for (int step = 0; step < 60; ++step) {
        const Rect rect{{dice(-40, 620), dice(-40, 100)}, {dice(-5, 200), dice(0, 80)}};
        unwrap(step % 3 != 0 ? terrain.cutHoles(rect) : terrain.closeHoles(rect));
        forEachPlace(rect.size, [&](IVec2 within) {
            if (const IVec2 cell = rect.corner + within;
                cell == glm::clamp(cell, IVec2(0), cells - 1))
                plain[cell.y * cells.x + cell.x] = step % 3 != 0;
        });
    }
    plain[0] = true; // Its sample is missing.
    forEachPlace(cells, [&](IVec2 cell) {
        ASSERT_EQ(terrain.isHole(cell), plain[cell.y * cells.x + cell.x]);
    });
}

} // namespace
} // namespace talus::test
