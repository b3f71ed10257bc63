#include "support/allocations.h"
#include "support/placements.h"

#include <talus/bake.h>

namespace talus::test {
namespace {

constexpr DVec3 down(0, -1, 0);

DVec3 anyDirection(Dice& dice) {
    return glm::normalize(DVec3(dice(-1, 1), dice(-1, 1), dice(-1, 1)));
}

bool isSame(const Hit& a, const Hit& b) {
    return a.status == b.status && a.distance == b.distance && a.position == b.position &&
           a.normal == b.normal && a.face == b.face;
}

/// Every triangle of a placed field, and a loop over them all (Moller and Trumbore, 1997).
class AllTriangles {
public:
    template <class IsHole>
    AllTriangles(const Field& field, const TerrainDesc& desc, const IsHole& isHole) {
        forEachPlace(field.size() - 1, [&](IVec2 cell) {
            for (std::uint32_t index = 0; index < 2 && !isHole(cell); ++index) {
                const DVec3 a = field.vertex(cell);
                const DVec3 b = field.vertex(cell + (index == 0 ? IVec2(1, 0) : IVec2(0, 1)));
                const DVec3 c = field.vertex(cell + 1);
                const DVec3 normal = glm::cross(b - a, c - a);
                triangles_.push_back({placed(desc, a),
                                      placed(desc, b) - placed(desc, a),
                                      placed(desc, c) - placed(desc, a),
                                      placedNormal(desc, normal * normal.y),
                                      {.cell = cell, .index = index}});
            }
        });
    }

    /// The direction is a unit vector.
    Hit cast(const Ray& ray) const {
        Hit nearest{.distance = ray.maxDistance};
        for (const auto& [corner, first, second, normal, face] : triangles_) {
            const DVec3 across = glm::cross(ray.direction, second);
            const double volume = glm::dot(first, across);
            const double u = glm::dot(ray.origin - corner, across) / volume;
            if (u < 0 || u > 1)
                continue;
            const DVec3 other = glm::cross(ray.origin - corner, first);
            const double v = glm::dot(ray.direction, other) / volume;
            const double t = glm::dot(second, other) / volume;
            if (v >= 0 && u + v <= 1 && t >= 0 && t <= nearest.distance)
                nearest = {QueryStatus::Hit, t, ray.origin + t * ray.direction, normal, face};
        }
        return nearest;
    }

private:
    struct Triangle {
        DVec3 corner, first, second, normal;
        FaceId face;
    };
    std::vector<Triangle> triangles_;
};

TEST(Rays, AgreeWithALoopOverAllTrianglesInEveryPlacement) {
    Dice dice;
    int hits = 0;
    int misses = 0;
    unsigned round = 0;
    for (const TerrainDesc& desc : everyKindOfPlacement()) {
        const std::array<IVec2, 6> sizes{{{2, 2}, {67, 31}, {3, 130}, {530, 4}, {9, 66}, {65, 9}}};
        const Field field(sizes[++round % sizes.size()], hills, {dice(0.5, 2), dice(0.5, 2)});
        const auto isHole = [&](IVec2 cell) {
            return round % 4 != 0 && cell.x > 0 && noise(cell.x / 2, cell.y, round) > 0.8;
        };
        Terrain terrain = field.terrain(desc, {.vectorCode = round % 5 != 0});
        forEachPlace(field.size() - 1, [&](IVec2 cell) {
            if (isHole(cell))
                unwrap(terrain.cutHoles({cell, IVec2(1)}));
        });
        const AllTriangles triangles(field, desc, isHole);

        const auto anywhere = [&](double spread) {
            const DVec2 half = field.extent() / 2.0 * spread;
            return placed(desc,
                          {dice(-half.x, half.x), dice(-6, 6) * spread, dice(-half.y, half.y)});
        };
        for (int i = 0; i < 120; ++i) {
            const DVec3 origin = anywhere(i % 3 == 0 ? 30 : 1.5);
            const Ray ray{origin, glm::normalize(anywhere(0.9) - origin),
                          i % 4 == 0 ? dice(0, 60) : HUGE_VAL};
            const Hit expected = triangles.cast(ray);
            const Hit hit =
                raycast(terrain, {origin, ray.direction * dice(0.01, 100), ray.maxDistance});
            ASSERT_EQ(hit.status, expected.status);
            ASSERT_EQ(raycastAny(terrain, ray), expected.status);
            ++(hit ? hits : misses);
            if (!hit)
                continue;
            ASSERT_NEAR(hit.distance, expected.distance, 1e-5);
            ASSERT_THAT(hit.position, IsNear(expected.position, 1e-5));
            ASSERT_THAT(hit.normal, IsNear(expected.normal, 1e-9));
            ASSERT_TRUE(hit.face == expected.face);
        }
    }
    EXPECT_GT(hits, 1000);
    EXPECT_GT(misses, 1000);
}

TEST(Rays, HitEveryVertexEdgeAndCenterFromStraightAbove) {
    const Field field({131, 67}, hills, {0.3, 1.7});
    const Terrain terrain = field.terrain();
    forEachPlace(2 * field.size() - 1, [&](IVec2 halves) {
        const DVec2 at = DVec2(halves) / 2.0 * field.spacing - field.extent() / 2.0;
        const double height = field.heightAtGrid(DVec2(halves) / 2.0);
        ASSERT_NEAR(heightAt(terrain, {at.x, 0, at.y}).value, height, 1e-9);
        // The last two are not quite vertical, and so take the general way.
        for (const double sideways : {0.0, -0.0, 1e-18, -1e-300}) {
            const Hit hit = raycast(terrain, {{at.x, 100, at.y}, {sideways, -1, -sideways}});
            ASSERT_TRUE(hit);
            ASSERT_NEAR(hit.distance, 100 - height, 1e-6);
        }
    });
}

TEST(Rays, NeverSlipThroughSeams) {
    // Aimed at vertices and edges, on the borders of blocks, tiles and branches.
    const Field field({1030, 140}, [](int x, int y) { return 4000 + 30 * hills(x, y); });
    for (const bool vectorCode : {true, false}) {
        const Terrain terrain = field.terrain({}, {.vectorCode = vectorCode});
        Dice dice;
        for (int i = 0; i < 30000; ++i) {
            const int stride = std::array{1, 8, 64, 512}[i % 4];
            const IVec2 sample = IVec2(dice(0, 1029), dice(0, 139)) / stride * stride;
            const IVec2 edge = std::array<IVec2, 3>{{{1, 0}, {0, 1}, {1, 1}}}[i % 3];
            const DVec3 target = glm::mix(field.vertex(sample), field.vertex(sample + edge),
                                          i % 5 < 2 ? 0 : dice(0, 1));
            DVec3 direction = i % 7 == 0 ? DVec3(edge.x, dice(-9, 9), edge.y) : anyDirection(dice);
            direction = glm::normalize(direction);
            const double distance = dice(0.001, 2) * (i % 11 == 0 ? 3000 : 1);
            const Ray ray{target - distance * direction, direction, distance + 1e-6};
            ASSERT_TRUE(raycast(terrain, ray)) << i;
            ASSERT_EQ(raycastAny(terrain, ray), QueryStatus::Hit) << i;
        }
    }
}

TEST(Rays, CannotGrazeTheirWayThroughASeam) {
    const Terrain terrain = Field({200, 200}, [](int x, int y) { return x / 2.0 - y; }).terrain();
    Dice dice;
    for (int i = 0; i < 5000; ++i) {
        const auto onPlane = [&](double x, double z) { return terrain.toWorld({x, x / 2 - z, z}); };
        const DVec3 target = onPlane(std::round(dice(60, 70)), dice(60, 70));
        const DVec3 way =
            onPlane(dice(20, 110), dice(20, 110)) - target + down * std::pow(10, dice(-11, -3));
        ASSERT_TRUE(raycast(terrain, Ray::between(target - way, target + way))) << i;
    }
}

TEST(Rays, FollowTheCellsDiagonal) {
    const Terrain terrain =
        Field({3, 3}, [](int x, int y) { return (x + y) % 2 == 0 ? 10 : 0; }).terrain();
    for (const DVec3 center :
         {DVec3(-0.5, 10, -0.5), DVec3(0.5, 10, 0.5), DVec3(0.5, 0, -0.5), DVec3(-0.5, 0, 0.5)})
        for (const DVec3 way : {DVec3(0, -20, 0), DVec3(0.1, -20, 0.2)})
            EXPECT_THAT(raycast(terrain, {center - way, way}).position, IsNear(center, 1e-6));
}

TEST(Rays, HitGroundThatIsAllZero) {
    const Terrain terrain = flatField({600, 600}).terrain();
    EXPECT_EQ(raycast(terrain, {{3, 7, 4}, down}).distance, 7);
    const Hit slanted = raycast(terrain, {{-400, 3, 0}, {400, -3, 0}});
    EXPECT_THAT(slanted.position, IsNear(DVec3(0), 1e-9));
    EXPECT_EQ(slanted.normal, DVec3(0, 1, 0));
    // One that lies in the ground meets it at the border, and one just over it never does.
    EXPECT_NEAR(raycast(terrain, {{-400, 0, 0}, {1, 0, 0}}).distance, 100.5, 1e-6);
    EXPECT_FALSE(raycast(terrain, {{-400, 1e-9, 0}, {1, 0, 0}}));
}

TEST(Rays, MayStartUnderOnOrFarFromTheGround) {
    const Terrain terrain = Field({99, 99}, [](int x, int) { return x - 49; }).terrain();
    const DVec3 normal = glm::normalize(DVec3(-1, 1, 0));
    for (const DVec3 direction : {DVec3(0, 1, 0), DVec3(-1, 0, 0)}) {
        const Hit fromBelow = raycast(terrain, {{5, 2, 0.3}, direction});
        EXPECT_NEAR(fromBelow.distance, 3, 1e-9);
        EXPECT_THAT(fromBelow.normal, IsNear(normal, 1e-12));
        EXPECT_FALSE(raycast(terrain, {{5, 2, 0.3}, -direction}));
        EXPECT_FALSE(raycast(terrain, {{5, 2, 0.3}, direction, 2.999}));
        for (const double sign : {1.0, -1.0}) {
            const Hit fromOn = raycast(terrain, {{5.3, 5.3, 0.3}, sign * direction});
            EXPECT_TRUE(fromOn);
            EXPECT_NEAR(fromOn.distance, 0, 1e-12);
        }
    }
    EXPECT_THAT(raycast(terrain, {{-1e9, 1e9 + 2, 0}, {1, -1, 0}}).position,
                IsNear(DVec3(1, 1, 0), 1e-5));
}

TEST(Rays, HitTheGroundThatTheyStartOrEndOn) {
    const MeshTerrain mesh =
        unwrap(MeshTerrain::create(unwrap(bake(Field({33, 33}, hills).terrain()))[0]));
    const Terrain level = flatField({33, 33}).terrain();
    const Terrain tilted =
        flatField({33, 33}).terrain({.transform = {.rotation = turned(17, {1, 0, 0})}});
    Dice dice;
    for (const TerrainSet& ground : {TerrainSet(level), TerrainSet(tilted), TerrainSet(mesh)}) {
        for (int i = 0; i < 500; ++i) {
            const DVec3 on = groundAt(ground, {dice(-12, 12), 0, dice(-12, 12)}).position;
            const DVec3 away = on + anyDirection(dice) * std::pow(10, dice(0, 4.5));
            ASSERT_TRUE(raycast(ground, Ray::between(away, on))) << i;
            ASSERT_TRUE(raycast(ground, Ray::between(on, away))) << i;
        }
    }
}

TEST(Rays, SeeThroughACaveUnderTheGround) {
    const Terrain terrain = Field({600, 600}, hills).terrain();
    EXPECT_EQ(raycastAny(terrain, Ray::between({-250, -11.5, 0}, {250, -11.5, 9})),
              QueryStatus::Miss);
    EXPECT_EQ(raycastAny(terrain, Ray::between({-250, 12, 0}, {250, -99, 9})), QueryStatus::Hit);

    Terrain open = flatField({600, 600}).terrain();
    unwrap(open.cutHoles({{299, 299}, {1, 1}}));
    EXPECT_EQ(raycastAny(open, Ray::between({-200, 50, 0}, {200, -50, 0})), QueryStatus::Miss);
}

TEST(Rays, PassThroughExactlyAHoleButNotItsRim) {
    Terrain terrain = flatField({9, 9}).terrain();
    unwrap(terrain.cutHoles({{4, 4}, {1, 1}}));
    forEachPlace({33, 33}, [&](IVec2 quarter) {
        const DVec3 at(quarter.x / 4.0 - 4, 0, quarter.y / 4.0 - 4);
        const bool inside = at.x > 0 && at.x < 1 && at.z > 0 && at.z < 1;
        for (const DVec3 way : {down, DVec3(3, -1, -2), DVec3(0, 1, 5)})
            EXPECT_EQ(!raycast(terrain, {at - way, way}), inside) << at.x << ' ' << at.z;
    });
}

TEST(Rays, FindTheNearerRimOnEitherSideOfAGridLine) {
    // Two ridges. The nearer is left on only one side of the line that the ray follows.
    const Field field({200, 129}, [](int x, int) { return x == 20 || x == 150 ? 10 : 0; });
    for (const int row : {63, 64}) {
        Terrain terrain = field.terrain();
        unwrap(terrain.cutHoles({{0, row}, {100, 1}}));
        EXPECT_NEAR(raycast(terrain, {terrain.toWorld({0, 5, 64}), {1, 0, 0}}).distance, 19.5,
                    1e-6);
    }
}

TEST(Rays, MissWhenTheyMakeNoSense) {
    const Terrain terrain = Field({70, 70}, hills).terrain();
    const DVec3 above(0, 50, 0);
    std::vector<Ray> rays{{above, DVec3(0)},          {above, {NAN, -1, 0}},
                          {{0, HUGE_VAL, 0}, down},   {{NAN, 50, 0}, down},
                          {above, down, NAN},         {above, down, -1},
                          {above, {0, -HUGE_VAL, 0}}, {DVec3(1e308), {1, -1, 1}}};
    std::vector<Hit> hits(rays.size(), Hit{QueryStatus::Hit});
    raycast(terrain, rays, hits);
    for (std::size_t i = 0; i < rays.size(); ++i) {
        EXPECT_FALSE(hits[i] || raycast(terrain, rays[i])) << i;
        EXPECT_EQ(raycastAny(terrain, rays[i]), QueryStatus::Miss) << i;
    }
    raycast(terrain, std::span<const Ray>(), {});
    EXPECT_FALSE(raycast(std::span<const Terrain>(), {above, down}));

    // From so far that rounding is wider than the map, any answer will do, but it must be sane.
    Dice dice;
    for (int exponent = 10; exponent < 308; ++exponent) {
        const DVec3 direction = anyDirection(dice);
        const Ray ray{-direction * std::pow(10, exponent), direction};
        ASSERT_EQ(raycastAny(terrain, ray), raycast(terrain, ray).status);
        ASSERT_LT(glm::length(raycast(terrain, ray).position), 100);
    }
}

template <class Sample>
void expectOneAnswerFromEveryPath(double scale) {
    const Image image =
        makeImage<Sample>({613, 205}, [&](int x, int y) { return (hills(x, y) + 12) * scale; });
    const HeightMap map = unwrap(HeightMap::create(image, {.spacing = {0.7, 1.3}}));
    const TerrainDesc desc{Space::LeftHandedZUp, {{5, 6, -20}, turned(37, {0, 0, 1}), {1, -2, 1}}};
    Terrain vector = unwrap(Terrain::create(map, desc));
    Terrain portable = unwrap(Terrain::create(map, desc, {.vectorCode = false}));
    unwrap(vector.cutHoles({{300, 100}, {9, 9}}));
    unwrap(portable.cutHoles({{300, 100}, {9, 9}}));

    Dice dice;
    std::vector<Ray> rays;
    std::vector<DVec3> points;
    for (int patch = 0; patch < 300; ++patch) {
        const DVec3 corner = vector.toWorld({dice(-9, 620), dice(0, 60), dice(-9, 210)});
        forEachPlace({13, 3}, [&](IVec2 step) {
            points.push_back(corner + DVec3(step, 0) * 0.9);
            rays.push_back(
                {points.back(), step.x == 0 ? DVec3(0, 0, -1) : anyDirection(dice), dice(0, 300)});
        });
    }
    points[20].x = NAN;
    std::vector<Hit> hits(rays.size());
    std::vector<QueryStatus> statuses(rays.size());
    std::vector<Height> heights(rays.size());
    std::vector<Ground> grounds(rays.size());
    for (const Terrain& terrain : {vector, portable}) {
        const std::size_t allocations = allocationCount();
        raycast(terrain, rays, hits);
        raycastAny(terrain, rays, statuses);
        heightAt(terrain, points, heights);
        groundAt(terrain, points, grounds);
        for (std::size_t i = 0; i < rays.size(); ++i) {
            ASSERT_TRUE(isSame(hits[i], raycast(portable, rays[i]))) << i;
            ASSERT_EQ(statuses[i], hits[i].status) << i;
            const Height height = heightAt(portable, points[i]);
            ASSERT_TRUE(heights[i].status == height.status && heights[i].value == height.value)
                << i;
            ASSERT_TRUE(grounds[i].status == height.status &&
                        grounds[i].position.z == height.value);
        }
        EXPECT_EQ(allocationCount(), allocations);
        EXPECT_GT(std::ranges::count(statuses, QueryStatus::Hit), 2000);
    }
}

TEST(Queries, GiveTheSameBitsInBatchesAndInVectorCodeAndAllocateNothing) {
    expectOneAnswerFromEveryPath<std::uint8_t>(10);
    expectOneAnswerFromEveryPath<std::uint16_t>(2700);
    expectOneAnswerFromEveryPath<std::int16_t>(2);
    expectOneAnswerFromEveryPath<float>(2);
}

TEST(Queries, SayWhichOfASetAnswered) {
    const auto floorAt = [](double x, double y) {
        return flatField({11, 11}).terrain({.transform = {.position = {x, y, 0}}});
    };
    const std::vector<Terrain> floors{floorAt(0, 1), floorAt(8, 3), floorAt(16, 2)};
    const TriangleMesh roof =
        unwrap(TriangleMesh::create({.positions = {{0, 9, 0}, {0, 9, 2}, {2, 9, 0}},
                                     .faces = {{.vertices = {0, 1, 2}, .slot = 1}},
                                     .normalCount = 1,
                                     .tangentCount = 1,
                                     .slotNames = {"a", "b"}}));
    const std::vector<MeshTerrain> roofs{unwrap(MeshTerrain::create(roof))};
    const TerrainSet set(floors, roofs);

    const std::vector<std::tuple<double, double, TerrainIndex>> tops{
        {-4, 1, {TerrainKind::HeightMap, 0}},
        {0.5, 9, {TerrainKind::Mesh, 0}},
        {4, 3, {TerrainKind::HeightMap, 1}},
        {12, 3, {TerrainKind::HeightMap, 1}},
        {14, 2, {TerrainKind::HeightMap, 2}}};
    for (const auto& [x, height, terrain] : tops) {
        const DVec3 top(x, height, 0.5);
        EXPECT_EQ(heightAt(set, top).value, height);
        EXPECT_TRUE(groundAt(set, top).face.terrain == terrain);
        const std::vector<DVec3> points(300, top);
        std::vector<Height> heights(points.size());
        heightAt(set, points, heights);
        EXPECT_EQ(heights.back().value, height);

        const std::array rays{Ray{top - DVec3(0.1, -20, 0), {0.1, -20, 0}}};
        std::array<Hit, 1> hits;
        raycast(set, rays, hits);
        EXPECT_THAT(hits[0].position, IsNear(top, 1e-9));
        EXPECT_TRUE(hits[0].face.terrain == terrain);
        EXPECT_EQ(hits[0].face.slot, terrain.kind == TerrainKind::Mesh ? 1 : 0);
        EXPECT_TRUE(isSame(hits[0], raycast(set, rays[0])));
        EXPECT_EQ(raycastAny(set, rays[0]), QueryStatus::Hit);
    }
    EXPECT_EQ(raycast(set, {{4, -5, 0}, -down}).distance, 6);
    EXPECT_FALSE(heightAt(set, {22, 0, 0}) || groundAt(set, {NAN, 0, 0}));
}

TEST(Queries, TellTheSlopeAndTheLayerThatWasHit) {
    Terrain terrain = Field({65, 9}, [](int x, int) { return std::max(x - 32, 0); }).terrain();
    ASSERT_OK(terrain.addLayer({}));
    ASSERT_OK(terrain.addLayer({.slope = Rule{30, 90}}));
    EXPECT_EQ(groundAt(terrain, {-9, 0, 0}).slope, 0);
    EXPECT_NEAR(groundAt(terrain, {9, 0, 0}).slope, 45, 1e-12);
    EXPECT_EQ(unwrap(terrain.dominantLayerOf(raycast(terrain, {{0, 9, 0}, {1, 0, 0}}))), 1);
    EXPECT_EQ(unwrap(terrain.dominantLayerOf(raycast(terrain, {{0, 9, 0}, {-1, -1, 0}}))), 0);
    EXPECT_EQ(terrain.dominantLayerOf({}).status, QueryStatus::Miss);
    EXPECT_EQ(flatField({2, 2}).terrain().dominantLayerAt(DVec3(0)).status, QueryStatus::Miss);
}

} // namespace
} // namespace talus::test
