#include "support/allocations.h"
#include "support/soup.h"

namespace talus::test {
namespace {

constexpr DVec3 down(0, -1, 0);

/// The gap to a triangle is convex along a line, so narrow down its least, then where it is
/// reached.
double firstTouch(const Facet& facet, const Ray& ray, double radius) {
    const auto gapAt = [&](double at) { return facet.gapTo(ray.origin + ray.direction * at); };
    const double size = glm::distance(facet.a, facet.b) + glm::distance(facet.a, facet.c);
    if (glm::length(glm::cross(facet.a - ray.origin, ray.direction)) > radius + size)
        return HUGE_VAL;
    if (gapAt(0) <= radius)
        return 0;
    double low = 0;
    double high = std::min(ray.maxDistance, glm::distance(facet.a, ray.origin) + size);
    while (gapAt(high) > radius) {
        const double third = (high - low) / 3;
        if (third < 1e-7)
            return HUGE_VAL;
        if (gapAt(low + third) < gapAt(high - third))
            high -= third;
        else
            low += third;
    }
    for (low = 0; high - low > 1e-9;)
        (gapAt((low + high) / 2) > radius ? low : high) = (low + high) / 2;
    return high;
}

void expectBruteForceAgrees(const Hit& hit, const Soup& soup, Ray ray, double radius) {
    bool touches = false;
    for (const Facet& facet : soup.facets) {
        if (const double distance = firstTouch(facet, ray, radius); distance < HUGE_VAL) {
            ray.maxDistance = distance;
            touches = true;
        }
    }
    ASSERT_EQ(static_cast<bool>(hit), touches);
    if (!hit)
        return;
    ASSERT_NEAR(hit.distance, ray.maxDistance, 1e-6);

    const DVec3 centre = ray.origin + ray.direction * hit.distance;
    double gap = HUGE_VAL;
    for (const Facet& facet : soup.facets)
        gap = std::min(gap, facet.gapTo(centre));
    ASSERT_THAT(hit.position + hit.normal * gap, IsNear(centre, 1e-6));
    const auto named = std::ranges::find(soup.facets, hit.face, &Facet::face);
    ASSERT_NE(named, soup.facets.end());
    ASSERT_LT(named->gapTo(hit.position), 1e-6);
}

TEST(SphereCast, MatchesBruteForceWithoutAllocating) {
    Dice dice;
    forEachSoup([&](const TerrainSet& set, const Soup& soup) {
        for (int i = 0; i < 60; ++i) {
            const double radius = i % 10 == 0 ? dice(5, 30) : dice(0.01, 2);
            const DVec3 origin = soup.anyPointNear(dice, 5 + 4 * radius);
            const Ray ray{origin, glm::normalize(soup.anyPointNear(dice, 8) - origin),
                          i % 3 == 0 ? dice(0, 20) : HUGE_VAL};
            const std::size_t allocations = allocationCount();
            const Hit hit = sphereCast(set, ray, radius);
            ASSERT_EQ(allocationCount(), allocations);
            ASSERT_NO_FATAL_FAILURE(expectBruteForceAgrees(hit, soup, ray, radius));
        }
    });
}

TEST(SphereCast, FallsThroughAHoleOnlyIfItFits) {
    Terrain terrain = flatField({21, 21}).terrain();
    unwrap(terrain.cutHoles({{7, 7}, {6, 6}}));
    EXPECT_FALSE(sphereCast(terrain, {{0, 10, 0}, down}, 2.999));
    EXPECT_NEAR(sphereCast(terrain, {{0, 10, 0}, down}, 5).distance, 6, 1e-12);
}

TEST(SphereCast, GivesTheNearestPointWhenItTouchesFromTheStart) {
    const Terrain terrain = flatField({9, 9}).terrain();
    for (const double height : {2.0, 0.5, 0.0, -0.5}) {
        const Hit hit = sphereCast(terrain, {{0.3, height, 1.6}, {1, 1, 0}}, 2);
        ASSERT_TRUE(hit);
        EXPECT_EQ(hit.distance, 0);
        EXPECT_THAT(hit.position, IsNear(DVec3(0.3, 0, 1.6), 1e-12));
        EXPECT_THAT(hit.normal, IsNear(DVec3(0, height < 0 ? -1 : 1, 0), 1e-12));
    }
}

TEST(SphereCast, NeverSlipsBetweenTrianglesHoweverSmall) {
    const Field field({12, 11}, hills);
    const Terrain terrain = field.terrain();
    for (const double radius : {0.0, 1e-300, 1e-12}) {
        forEachPlace(field.size() - 2, [&](IVec2 sample) {
            const DVec3 aim = field.vertex(sample + 1);
            const DVec3 origin(0.3, 70, 0.1);
            ASSERT_THAT(sphereCast(terrain, {origin, aim - origin}, radius).position,
                        IsNear(aim, 1e-9));
        });
    }
}

TEST(SphereCast, SaysWhichOfASetItMeetsFirst) {
    const Field field = flatField({9, 9});
    const std::array floors{field.terrain({.transform = {{0, -9, 0}}}),
                            field.terrain({.transform = {{0, -4, 0}}})};
    const std::array blocks{placedMesh({}, cube()).first};
    const TerrainSet set(floors, blocks);
    const TerrainIndex block{TerrainKind::Mesh, 0};
    const TerrainIndex upperFloor{TerrainKind::HeightMap, 1};
    EXPECT_EQ(sphereCast(set, {{0, 9, 0}, down}, 1).face.terrain, block);
    EXPECT_EQ(sphereCast(set, {{3, 9, 0}, down}, 1).face.terrain, upperFloor);
    EXPECT_EQ(sphereCast(set, {{0, -2, 0}, down}, 20).face.terrain, block);
    EXPECT_EQ(sphereCast(set, {{0, -3, 0}, down}, 20).face.terrain, upperFloor);
    EXPECT_FALSE(sphereCast(TerrainSet(std::span<const Terrain>()), {{0, 9, 0}, down}, 1));
}

TEST(SphereCast, TakesAnySizeAndDistanceOnALargeLevelMap) {
    // These would take minutes if every triangle that ties were tried.
    const Terrain terrain = flatField({2049, 2049}).terrain();
    for (int power = 0; power < 150; ++power) {
        const double radius = std::pow(10.0, power);
        const Hit oblique = sphereCast(terrain, {{-4 * radius, 4 * radius, 0}, {4, -3, 0}}, radius);
        ASSERT_NEAR(oblique.distance / radius, 5, 1e-12);
        ASSERT_TRUE(sphereCast(terrain, {{0, radius / 2, 0}, down}, radius));
        ASSERT_THAT(sphereCast(terrain, {{0.3, radius * radius + 2, 0.6}, down}, 1).position,
                    IsNear(DVec3(0.3, 0, 0.6), 1e-9));
        ASSERT_FALSE(sphereCast(terrain, {{-2000, 1.001 * radius, 0}, {1, 0, 0.3}}, radius));
    }
    EXPECT_TRUE(sphereCast(terrain, {{0, 9, 0}, down}, 1e300));
}

TEST(SphereCast, MissesWhenItMakesNoSense) {
    const Terrain terrain = flatField({9, 9}).terrain();
    for (const double radius : {-1.0, HUGE_VAL, -HUGE_VAL, double{NAN}})
        EXPECT_FALSE(sphereCast(terrain, {{0, 5, 0}, down}, radius));
    for (const Ray& ray :
         {Ray{{0, 0, 0}, {0, 0, 0}}, Ray{{0, 0, 0}, {NAN, 1, 0}}, Ray{{0, HUGE_VAL, 0}, down},
          Ray{{0, 0, 0}, down, -1}, Ray{{0, 0, 0}, down, NAN}})
        EXPECT_FALSE(sphereCast(terrain, ray, 1));
}

} // namespace
} // namespace talus::test
