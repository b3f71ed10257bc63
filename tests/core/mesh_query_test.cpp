#include "support/allocations.h"
#include "support/soup.h"

#include <thread>

namespace talus::test {
namespace {

/// The first facet on a line from the distance `from` on, and the distance to it.
std::pair<const Facet*, double> firstOn(const Soup& soup, const Ray& ray, double from = 0) {
    std::pair<const Facet*, double> first{nullptr, ray.maxDistance};
    for (const Facet& facet : soup.facets)
        if (const double at = facet.crossing(ray.origin, ray.direction);
            at >= from && at <= first.second)
            first = {&facet, at};
    return first;
}

/// A closed, lumpy ring whose middle line is a circle of radius 10.
TriangleMeshDesc ring() {
    constexpr IVec2 size(41, 13);
    TriangleMeshDesc desc{.normalCount = 1, .tangentCount = 1};
    forEachPlace(size, [&](IVec2 at) {
        const DVec2 angle = DVec2(at) / DVec2(size) * glm::radians(360.0);
        const double thickness = 3 + 0.2 * noise(at.x, at.y);
        const double out = 10 + thickness * std::cos(angle.y);
        desc.positions.emplace_back(out * std::cos(angle.x), thickness * std::sin(angle.y),
                                    out * std::sin(angle.x));
        const auto vertex = [&](int x, int y) {
            return static_cast<std::uint32_t>((at.y + y) % size.y * size.x + (at.x + x) % size.x);
        };
        desc.faces.push_back({{vertex(0, 0), vertex(0, 1), vertex(1, 1)}});
        desc.faces.push_back({{vertex(0, 0), vertex(1, 1), vertex(1, 0)}});
    });
    return desc;
}

MeshTerrain terrainOf(const TriangleMeshDesc& desc) {
    return placedMesh({}, desc).first;
}

TEST(MeshRays, MatchBruteForceWithoutAllocating) {
    Dice dice;
    for (const TerrainDesc& setting : settings) {
        for (const std::uint32_t faces : {1U, 5U, 777U}) {
            const auto [terrain, soup] = placedMesh(setting, shards(faces));
            for (int i = 0; i < 400; ++i) {
                const Ray ray{soup.anyPointNear(dice, 5), anyDirection(dice),
                              i % 2 == 0 ? HUGE_VAL : dice(0, 10)};
                const std::size_t allocations = allocationCount();
                const Hit hit = raycast(terrain, ray);
                const QueryStatus any = raycastAny(terrain, ray);
                ASSERT_EQ(allocationCount(), allocations);

                const auto [facet, distance] = firstOn(soup, ray);
                ASSERT_EQ(static_cast<bool>(hit), facet != nullptr);
                ASSERT_EQ(any, hit.status);
                if (!hit)
                    continue;
                ASSERT_EQ(hit.face, facet->face);
                ASSERT_NEAR(hit.distance, distance, 1e-6);
                ASSERT_THAT(hit.position, IsNear(ray.origin + ray.direction * distance, 1e-6));
                ASSERT_THAT(hit.normal, IsNear(facet->normal, 1e-9));
            }
        }
    }
}

TEST(MeshRays, NeverSlipThroughTheEdgesOrVerticesOfAClosedMesh) {
    Dice dice;
    for (const TerrainDesc& setting : settings) {
        const auto [terrain, soup] = placedMesh(setting, ring());
        for (const Facet& facet : soup.facets) {
            const double angle = dice(0, 7);
            const DVec3 inside = placed(setting, DVec3(std::cos(angle), 0, std::sin(angle)) * 10.0);
            for (const DVec3& aim : {facet.a, glm::mix(facet.a, facet.b, dice(0, 1)),
                                     glm::mix(facet.a, facet.c, 0.5)}) {
                const Hit hit = raycast(terrain, {inside, aim - inside});
                ASSERT_TRUE(hit);
                ASSERT_LE(hit.distance, glm::distance(inside, aim) + 1e-5);
            }
        }
    }
}

TEST(MeshRays, HitAtOnceWhenTheyStartOnAFace) {
    Dice dice;
    for (const TerrainDesc& setting : settings) {
        const auto [terrain, soup] = placedMesh(setting, ring());
        for (int i = 0; i < 300; ++i) {
            const Facet& facet = soup.anyFacet(dice);
            const DVec3 middle = facet.a + (facet.b - facet.a) / 3.0 + (facet.c - facet.a) / 3.0;
            for (const Ray& ray : {Ray{middle, anyDirection(dice)}, Ray{middle, facet.b - facet.a},
                                   Ray{facet.c, anyDirection(dice), 0}}) {
                const Hit hit = raycast(terrain, ray);
                ASSERT_TRUE(hit);
                ASSERT_EQ(hit.distance, 0);
            }
            ASSERT_FALSE(raycast(terrain, {middle + facet.normal * 1e-6, facet.normal, 0.01}));
        }
    }
}

TEST(MeshRays, ComeFromAnyDistanceWithADirectionOfAnyLength) {
    const MeshTerrain terrain = terrainOf(cube());
    for (const double height : {5.0, 1e9, 1e300}) {
        for (const double length : {1e-300, 1.0, 1e300}) {
            const Hit hit = raycast(terrain, {{0.25, height, 0.5}, {0, -length, 0}});
            EXPECT_EQ(hit.position, DVec3(0.25, 1, 0.5));
            EXPECT_EQ(hit.normal, DVec3(0, 1, 0));
            EXPECT_DOUBLE_EQ(hit.distance, height - 1);
        }
    }
    const DVec3 aim(0.3, 1, -0.2);
    const DVec3 far(3e8, 9e8, -4e8);
    EXPECT_THAT(raycast(terrain, {far, aim - far}).position, IsNear(aim, 1e-6));
}

TEST(MeshRays, ReachExactlyAsFarAsTheyMay) {
    const MeshTerrain terrain = terrainOf(cube());
    EXPECT_TRUE(raycast(terrain, {{0.1, 5, 0.7}, {0, -1, 0}, 4}));
    EXPECT_FALSE(raycast(terrain, {{0.1, 5, 0.7}, {0, -1, 0}, 4 - 1e-9}));
}

TEST(MeshRays, MissWhenTheyMakeNoSense) {
    const MeshTerrain terrain = terrainOf(cube());
    for (const Ray& ray :
         {Ray{{0, 0, 0}, {0, 0, 0}}, Ray{{0, 0, 0}, {NAN, 1, 0}}, Ray{{0, 0, 0}, {0, HUGE_VAL, 0}},
          Ray{{0, HUGE_VAL, 0}, {0, -1, 0}}, Ray{{NAN, 0, 0}, {0, 1, 0}},
          Ray{{0, 1, 0}, {0, 1, 0}, -1}, Ray{{0, 0, 0}, {0, 1, 0}, NAN}}) {
        EXPECT_FALSE(raycast(terrain, ray));
        EXPECT_EQ(raycastAny(terrain, ray), QueryStatus::Miss);
    }
    EXPECT_FALSE(groundAt(terrain, {NAN, 0, 0}));
}

TEST(MeshRays, PassThroughDegenerateFaces) {
    const MeshTerrain terrain = terrainOf({.positions = {{0, 0, 0}, {1, 0, 0}, {2, 0, 0}},
                                           .faces = {{{0, 1, 2}}, {{0, 0, 1}}, {{1, 1, 1}}},
                                           .normalCount = 1,
                                           .tangentCount = 1});
    EXPECT_FALSE(raycast(terrain, {{1, 1, 0}, {0, -1, 0}}));
    EXPECT_FALSE(raycast(terrain, {{1, 0, 0}, {1, 0, 0}}));
    EXPECT_FALSE(groundAt(terrain, {1, 0, 0}));
    EXPECT_FALSE(sphereCast(terrain, {{1, 3, 0}, {0, -1, 0}}, 1));
    EXPECT_FALSE(heightsIn(terrain, {DVec3(-9), DVec3(9)}));
}

TEST(MeshRays, CopeWithFacesThatDefyDividing) {
    // Many copies of one face, under a stack of ever smaller ones.
    TriangleMeshDesc desc{.normalCount = 1, .tangentCount = 1};
    for (std::uint32_t i = 0; i < 5000; ++i) {
        const float size = std::ldexp(1.0f, -static_cast<int>(std::min(i, 140U)));
        desc.positions.insert(desc.positions.end(),
                              {{-size, size, -size}, {0, size, size}, {size, size, -size}});
        desc.faces.push_back({{3 * i, 3 * i + 1, 3 * i + 2}});
    }
    const MeshTerrain terrain = terrainOf(desc);
    EXPECT_EQ(raycast(terrain, {{0, 0.2, 0}, {0, -1, 0}}).face.index, 3U);
    EXPECT_NEAR(raycast(terrain, {{0, -1, 0}, {0, 1, 0}}).distance, 1, 1e-12);
}

TEST(MeshRays, WorkOnTerrainsThatThreadsMakeOfOneMeshAtOnce) {
    const Field field({60, 60}, hills);
    const TriangleMesh mesh = meshOf(field);
    std::array<double, 4> heights{};
    std::vector<std::thread> threads;
    threads.reserve(heights.size());
    for (double& height : heights)
        threads.emplace_back(
            [&] { height = groundAt(unwrap(MeshTerrain::create(mesh)), {3, 0, 4}).position.y; });
    for (std::thread& thread : threads)
        thread.join();
    EXPECT_THAT(heights, ::testing::Each(::testing::DoubleNear(field.heightAt(3, 4), 1e-9)));
}

TEST(MeshGround, IsTheTopmostFaceOnTheHostsVertical) {
    Dice dice;
    for (const TerrainDesc& setting : settings) {
        const auto [terrain, soup] = placedMesh(setting, shards(777));
        const DVec3 up = upOf(setting);
        for (int i = 0; i < 400; ++i) {
            DVec3 point = soup.anyPointNear(dice, 5);
            const std::size_t allocations = allocationCount();
            const Ground ground = groundAt(terrain, point);
            ASSERT_EQ(allocationCount(), allocations);

            const auto [facet, depth] = firstOn(soup, {point, -up}, -HUGE_VAL);
            ASSERT_EQ(static_cast<bool>(ground), facet != nullptr);
            if (!ground)
                continue;
            ASSERT_EQ(ground.face, facet->face);
            ASSERT_THAT(ground.position, IsNear(point - up * depth, 1e-6));
            ASSERT_THAT(ground.normal, IsNear(facet->normal, 1e-9));
            ASSERT_NEAR(std::cos(glm::radians(ground.slope)), std::abs(glm::dot(facet->normal, up)),
                        1e-9);
            point[upAxisOf(setting)] = heightAt(terrain, point).value;
            ASSERT_EQ(ground.position, point);
        }
    }
}

TEST(MeshGround, IncludesBordersAndVertices) {
    Dice dice;
    for (const TerrainDesc& setting : settings) {
        const auto [terrain, soup] = placedMesh(setting, shards(40));
        for (const Facet& facet : soup.facets) {
            for (const DVec3& point : {facet.a, facet.b, glm::mix(facet.b, facet.c, dice(0, 1))}) {
                const Height height = heightAt(terrain, point);
                ASSERT_TRUE(height);
                ASSERT_GE(height.value, point[upAxisOf(setting)] - 1e-6);
            }
        }
    }
    const MeshTerrain block = terrainOf(cube());
    EXPECT_EQ(groundAt(block, {1, 0, 0.3}).position, DVec3(1, 1, 0.3));
    EXPECT_EQ(groundAt(block, {-1, 0, -1}).position, DVec3(-1, 1, -1));
    EXPECT_EQ(groundAt(block, {1, 0, 0.3}).slope, 0);
    EXPECT_EQ(groundAt(block, {-1, 0, -1}).slope, 0);
    EXPECT_FALSE(groundAt(block, {1 + 1e-9, 0, 0}));
}

TEST(MeshGround, InterpolatesTheCornersNormals) {
    const TriangleMesh mesh = meshOf(Field({9, 7}, hills));
    const TerrainDesc& setting = settings[2];
    const auto [terrain, soup] = placedMesh(setting, mesh.desc());
    for (const Facet& facet : soup.facets) {
        const auto normal = [&](std::size_t corner) {
            const Face& face = mesh.desc().faces[facet.face.index];
            return placedNormal(setting, mesh.normals()[face.normals[corner]]);
        };
        EXPECT_THAT(
            groundAt(terrain, 0.2 * facet.a + 0.3 * facet.b + 0.5 * facet.c).smoothNormal,
            IsNear(glm::normalize(0.2 * normal(0) + 0.3 * normal(1) + 0.5 * normal(2)), 1e-9));
    }
}

} // namespace
} // namespace talus::test
