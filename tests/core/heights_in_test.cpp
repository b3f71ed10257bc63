#include "support/allocations.h"
#include "support/soup.h"

namespace talus::test {
namespace {

constexpr Box everywhere{DVec3(-HUGE_VAL), DVec3(HUGE_VAL)};

/// An extreme lies at a vertex, where an edge crosses a side of the area, or under its corner.
HeightSpan bruteForce(const Soup& soup, const Box& area) {
    const int up = upAxisOf(soup.setting);
    const int depth = 3 - up;
    HeightSpan span{QueryStatus::Miss, HUGE_VAL, -HUGE_VAL};
    const auto include = [&](const DVec3& point) {
        const DVec3 inside = glm::clamp(point, area.low, area.high);
        if (point.x == inside.x && point[depth] == inside[depth])
            span = {QueryStatus::Hit, std::min(span.lowest, point[up]),
                    std::max(span.highest, point[up])};
    };
    const auto includeCrossing = [&](const DVec3& from, const DVec3& to, int axis, double side) {
        const double share = (side - from[axis]) / (to[axis] - from[axis]);
        DVec3 point = from + (to - from) * share;
        point[axis] = side;
        if (share >= 0 && share <= 1)
            include(point);
    };
    const DVec3 vertical = upOf(soup.setting);
    for (const Facet& facet : soup.facets) {
        for (const auto& [from, to] :
             {std::pair(facet.a, facet.b), {facet.b, facet.c}, {facet.c, facet.a}}) {
            include(from);
            for (const int axis : {0, depth})
                for (const double side : {area.low[axis], area.high[axis]})
                    includeCrossing(from, to, axis, side);
        }
        for (const double x : {area.low.x, area.high.x}) {
            for (DVec3 corner : {area.low, area.high}) {
                corner.x = x;
                include(corner + vertical * facet.crossing(corner, vertical));
            }
        }
    }
    return span;
}

TEST(HeightsIn, MatchBruteForceWithoutAllocating) {
    Dice dice;
    forEachSoup([&](const TerrainSet& set, const Soup& soup) {
        for (int i = 0; i < 120; ++i) {
            const DVec3 centre = soup.anyPointNear(dice, 6);
            const double size = std::array{0.0, 0.5, 5.0, 60.0}[i % 4];
            const DVec3 half{dice(0, size), dice(0, size), dice(0, size)};
            const Box area{centre - half, centre + half};
            const std::size_t allocations = allocationCount();
            const HeightSpan span = heightsIn(set, area);
            ASSERT_EQ(allocationCount(), allocations);

            const HeightSpan expected = bruteForce(soup, area);
            ASSERT_EQ(span.status, expected.status);
            if (span) {
                ASSERT_NEAR(span.lowest, expected.lowest, 1e-6);
                ASSERT_NEAR(span.highest, expected.highest, 1e-6);
            }
        }
    });
}

TEST(HeightsIn, CountABorderAndARimAsGround) {
    Terrain ramp = Field({9, 9}, [](int x, int) { return x; }).terrain();
    unwrap(ramp.cutHoles({{2, 2}, {4, 4}}));
    EXPECT_EQ(heightsIn(ramp, {{4, 0, 0}, {9, 0, 1}}).lowest, 8);
    EXPECT_EQ(heightsIn(ramp, {{-2, 0, -1}, {1, 0, 1}}).highest, 2);
    EXPECT_FALSE(heightsIn(ramp, {{-1.999, 0, -1}, {1, 0, 1}}));
    EXPECT_FALSE(heightsIn(ramp, {{4.001, 0, 0}, {9, 0, 1}}));
}

TEST(HeightsIn, SpanAllOfASet) {
    const std::array floors{flatField({9, 9}).terrain({.transform = {{0, -4, 0}}})};
    const std::array blocks{placedMesh({}, cube()).first};
    const HeightSpan span = heightsIn({floors, blocks}, everywhere);
    EXPECT_EQ(span.lowest, -4);
    EXPECT_EQ(span.highest, 1);
}

TEST(HeightsIn, PassOverMostOfALargeLevelMap) {
    // This would take minutes if every triangle that ties, or every hole, were tried.
    Terrain terrain =
        flatField({2049, 2049}).terrain({.transform = {{0, 3, 0}, turned(30, {0, 1, 0})}});
    unwrap(terrain.cutHoles({{0, 0}, {2048, 1500}}));
    for (int i = 0; i < 100; ++i) {
        const HeightSpan span = heightsIn(terrain, everywhere);
        ASSERT_EQ(span.lowest, 3);
        ASSERT_EQ(span.highest, 3);
    }
}

TEST(HeightsIn, UseOnlyTheAreasHorizontalSides) {
    const Terrain terrain = flatField({9, 9}).terrain();
    EXPECT_TRUE(heightsIn(terrain, {{0, NAN, 0}, {1, NAN, 1}}));
    EXPECT_TRUE(heightsIn(terrain, {{0, 9, 0}, {1, 7, 1}}));
    EXPECT_FALSE(heightsIn(terrain, {{1, 0, 0}, {0, 0, 1}}));
    EXPECT_FALSE(heightsIn(terrain, {{0, 0, NAN}, {1, 0, 1}}));
    EXPECT_FALSE(heightsIn(terrain, {DVec3(HUGE_VAL), DVec3(HUGE_VAL)}));
}

} // namespace
} // namespace talus::test
