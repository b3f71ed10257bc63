#include "support/fields.h"

#include <talus/changes.h>
#include <talus/ribbon.h>

namespace talus::test {
namespace {

using enum ErrorCode;
using testing::FloatNear;
using testing::Pointwise;

const Field rough({150, 140}, hills);

Road roadThrough(std::initializer_list<DVec3> positions, double banking = 0) {
    Road road{.width = 8, .falloff = 12};
    for (const DVec3& position : positions)
        road.points.push_back({position, banking});
    return road;
}

Road winding() {
    return roadThrough({{-90, 2, -50},
                        {-40, 6, -30},
                        {-20, 9, 20},
                        {5, 9, 30},
                        {30, 4, -10},
                        {50, 3, 0},
                        {60, 5, 45},
                        {65, 6, 90}},
                       3);
}

Terrain with(Terrain terrain, std::initializer_list<Road> roads) {
    for (const Road& road : roads)
        unwrap(terrain.addRoad(road));
    return terrain;
}

std::vector<float> heightsOf(const Terrain& terrain) {
    const IVec2 size = terrain.heightMap().samples();
    std::vector<float> heights(static_cast<std::size_t>(size.x * size.y));
    unwrap(terrain.heightMap().read({IVec2(0), size}, heights));
    return heights;
}

double heightOf(const Terrain& terrain, double x, double z) {
    return groundAt(terrain, {x, 0, z}).position.y;
}

/// The largest second difference of the samples, along rows and along columns.
double sharpestBend(const Terrain& terrain) {
    const std::vector<float> heights = heightsOf(terrain);
    const IVec2 size = terrain.heightMap().samples();
    double sharpest = 0;
    forEachPlace(size - 2, [&](IVec2 place) {
        const float* here = &heights[(place.y + 1) * size.x + place.x + 1];
        for (const int step : {1, size.x})
            sharpest = std::max(sharpest, std::abs(here[-step] - 2.0 * here[0] + here[step]));
    });
    return sharpest;
}

TEST(Road, AStraightOneFollowsItsFormulaAtAnySpacing) {
    const DVec3 from(-40, 20, -30);
    const DVec3 forward(0.8, 0.1, 0.6);
    const Road road = roadThrough({from, from + 30.0 * forward, from + 100.0 * forward});
    for (const Field& field : {rough, Field({70, 90}, hills, {2.5, 1.25})}) {
        const Terrain terrain = with(field.terrain(), {road});
        forEachPlace(field.size(), [&](IVec2 sample) {
            const DVec3 point = field.vertex(sample);
            const double along = 0.8 * (point.x - from.x) + 0.6 * (point.z - from.z);
            const DVec3 nearest = from + std::clamp(along, 0.0, 100.0) * forward;
            const double distance = std::hypot(point.x - nearest.x, point.z - nearest.z);
            const double expected =
                glm::mix(20 + 0.1 * along, point.y, glm::smoothstep(4.0, 16.0, distance));
            ASSERT_NEAR(*terrain.heightMap().sample(sample), expected, distance > 16 ? 0 : 1e-4);
            ASSERT_EQ(*terrain.baseHeightMap().sample(sample), point.y);
        });
    }
}

TEST(Road, PassesThroughItsPointsWithoutOvershooting) {
    const Road road = winding();
    Terrain terrain = rough.terrain();
    const RoadId id = unwrap(terrain.addRoad(road));
    for (std::size_t i = 1; i + 1 < road.points.size(); ++i) {
        const DVec3& point = road.points[i].position;
        EXPECT_NEAR(heightOf(terrain, point.x, point.z), point.y, 0.03) << i;
    }
    const Ribbon ribbon = unwrap(makeRibbon(terrain, id, {.columns = 2, .lift = 0}));
    for (std::size_t middle = 1; middle < ribbon.positions.size(); middle += 3)
        ASSERT_LT(ribbon.positions[middle].y, 9.03);
}

TEST(Road, LeansDownToItsRight) {
    const Terrain terrain = with(rough.terrain(), {roadThrough({{0, 5, 50}, {0, 5, -50}}, 10)});
    for (const double x : {-3.5, 0.0, 2.0})
        EXPECT_NEAR(heightOf(terrain, x, 7), 5 - x * std::tan(glm::radians(10.0)), 1e-5);
}

// Halving the spacing leaves all of a step's second difference, half of a crease's, and a quarter
// of a smooth surface's.
TEST(Road, LeavesNoStepOrCreaseInBendsHairpinsAndCrossings) {
    for (const Road& road :
         {roadThrough({{-20, 4, -20}, {0, 6, 0}, {-20, 8, 20}}, 8),
          roadThrough({{-30, 3, -7}, {5, 5, -7}, {12, 6, 0}, {5, 7, 7}, {-30, 9, 7}}),
          roadThrough({{-25, 3, 0}, {15, 4, 0}, {15, 5, 15}, {0, 6, 15}, {0, 7, -25}})}) {
        const double coarse = sharpestBend(with(flatField({81, 81}, DVec2(0.5)).terrain(), {road}));
        const double fine =
            sharpestBend(with(flatField({161, 161}, DVec2(0.25)).terrain(), {road}));
        EXPECT_LT(fine, 0.32 * coarse);
    }
}

TEST(Road, TheLegsOfAHairpinKeepTheirOwnHeights) {
    const Terrain terrain = with(rough.terrain(), {roadThrough({{-60, 0, -8},
                                                                {-30, 0, -8},
                                                                {0, 0, -8},
                                                                {30, 2, -8},
                                                                {30, 3, 8},
                                                                {0, 5, 8},
                                                                {-30, 5, 8},
                                                                {-60, 5, 8}})});
    for (const double across : {-3.0, 0.0, 3.0}) {
        EXPECT_NEAR(heightOf(terrain, -40, across - 8), 0, 0.02);
        EXPECT_NEAR(heightOf(terrain, -40, across + 8), 5, 0.02);
    }
}

TEST(Road, ALoopHasNoSeam) {
    const Terrain terrain =
        with(flatField({121, 121}).terrain(),
             {roadThrough({{40, 5, 0}, {0, 5, 40}, {-40, 5, 0}, {0, 5, -40}, {40, 5, 0}})});
    for (int x = 20; x < 60; ++x)
        EXPECT_NEAR(heightOf(terrain, x, 2), heightOf(terrain, -x, 2), 1e-5) << x;
}

TEST(Road, PaintsItsWidthAndFaintlyIfThatIsUnderATexel) {
    Terrain terrain = flatField({129, 129}).terrain();
    ASSERT_OK(terrain.setLayer(2, {}));
    const auto column = [&](std::size_t layer) {
        std::vector<float> weights(7);
        unwrap(terrain.readWeights(terrain.layerId(layer), {{64, 61}, {1, 7}}, weights));
        return weights;
    };
    Road road = roadThrough({{-50, 0, 0}, {50, 0, 0}});
    road.width = 4;
    road.layer = terrain.layerId(2);
    const RoadId wide = unwrap(terrain.addRoad(road));
    EXPECT_THAT(column(2), Pointwise(FloatNear(1e-5f), {0.0, 0.5, 1.0, 1.0, 1.0, 0.5, 0.0}));

    road.width = 0.25;
    road.layer = terrain.layerId(1);
    unwrap(terrain.addRoad(road));
    EXPECT_THAT(column(2), Pointwise(FloatNear(1e-5f), {0.0, 0.5, 1.0, 0.75, 1.0, 0.5, 0.0}));
    ASSERT_OK(terrain.removeRoad(wide));
    EXPECT_THAT(column(0), Pointwise(FloatNear(1e-5f), {1.0, 1.0, 1.0, 0.75, 1.0, 1.0, 1.0}));
}

TEST(Road, LevelsModifiersAndEarlierRoads) {
    Terrain terrain = flatField({65, 65}).terrain();
    const RoadId first = unwrap(terrain.addRoad(roadThrough({{-50, 2, 0}, {50, 2, 0}})));
    unwrap(terrain.addRoad(roadThrough({{0, 3, -50}, {0, 3, 50}})));
    unwrap(terrain.addModifier({evenImage(255, {65, 65}), {0, 0}, 20}));
    ASSERT_OK(terrain.setRoad(first, roadThrough({{-50, 1, 0}, {50, 1, 0}})));
    EXPECT_FLOAT_EQ(heightOf(terrain, 0, 0), 3);
    EXPECT_FLOAT_EQ(heightOf(terrain, 10, 0), 2);
    EXPECT_FLOAT_EQ(heightOf(terrain, 20, 0), 1);
    EXPECT_FLOAT_EQ(heightOf(terrain, 20, 10), 5.5);
    EXPECT_FLOAT_EQ(heightOf(terrain, 20, 20), 10);
}

TEST(Road, AnyChangesGiveTheBitsOfAFreshTerrain) {
    Dice dice;
    const Road other = roadThrough({{-80, 0, 60}, {80, 3, -60}});
    Road road = winding();
    Terrain terrain = rough.terrain();
    const RoadId id = unwrap(terrain.addRoad(road));
    const RoadId otherId = unwrap(terrain.addRoad(other));
    for (int round = 0; round < 8; ++round) {
        const auto place = road.points.begin() + static_cast<int>(dice(0, 5.99));
        const DVec3 moved = place->position + DVec3(dice(-15, 15), dice(-2, 2), dice(-15, 15));
        if (round % 4 == 0)
            place->position = moved;
        else if (round % 4 == 1)
            road.points.insert(place, {moved});
        else if (round % 4 == 2)
            road.points.pop_back();
        else
            road.falloff = dice(0, 10);
        ASSERT_OK(terrain.setRoad(id, road));
        // A modifier that comes and goes has a rectangle of its own levelled again.
        const IVec2 corner(dice(0, 100), dice(0, 100));
        ASSERT_OK(
            terrain.removeModifier(unwrap(terrain.addModifier({evenImage(0, {37, 29}), corner}))));
        ASSERT_TRUE(heightsOf(terrain) == heightsOf(with(rough.terrain(), {road, other}))) << round;
    }
    EXPECT_TRUE(terrain.road(id) == road);
    EXPECT_TRUE(terrain.roads() == (std::vector{id, otherId}));

    ASSERT_OK(terrain.removeRoad(id));
    EXPECT_TRUE(heightsOf(terrain) == heightsOf(with(rough.terrain(), {other})));
    ASSERT_OK(terrain.removeRoad(otherId));
    EXPECT_TRUE(heightsOf(terrain) == heightsOf(rough.terrain()));
}

TEST(Road, MovingAPointChangesOnlyItsStretch) {
    Terrain before = flatField({1025, 65}).terrain();
    Road road{.layer = unwrap(before.addLayer({}))};
    for (int x = -500; x <= 500; x += 20)
        road.points.push_back({{x, 1, 0}});
    const RoadId id = unwrap(before.addRoad(road));
    Terrain after = before;
    road.points[25].position.z = 9;
    ASSERT_OK(after.setRoad(id, road));

    const Changes changes = changesBetween(before, after);
    for (const std::vector<Rect>& rects : {changes.heights, changes.paint}) {
        EXPECT_FALSE(rects.empty());
        for (const Rect& cells : rects) {
            EXPECT_GT(cells.corner.x, 512 - 80);
            EXPECT_LT(cells.corner.x + cells.size.x, 512 + 80);
        }
    }
}

TEST(Road, KeepsItsMetresOnAnotherHeightMap) {
    const Terrain other = Field({70, 200}, hills, {3, 0.5}).terrain();
    Terrain terrain = with(rough.terrain(), {winding()});
    ASSERT_OK(terrain.setHeightMap(other.heightMap()));
    EXPECT_TRUE(heightsOf(terrain) == heightsOf(with(other, {winding()})));
}

TEST(Road, RepeatedPointsArePassedOver) {
    Road stuttering = winding();
    for (const int index : {7, 3, 3, 0})
        stuttering.points.insert(stuttering.points.begin() + index, winding().points[index]);
    EXPECT_TRUE(heightsOf(with(rough.terrain(), {stuttering})) ==
                heightsOf(with(rough.terrain(), {winding()})));
}

TEST(Road, OddOnesGiveFiniteGround) {
    const Field field({20, 20}, hills);
    for (Road road : {roadThrough({{0, 0, 0}, {9, 1, 0}, {0, 2, 0}}),
                      roadThrough({{0, -1e7, 0}, {0.001, 1e7, 0}}, 60),
                      roadThrough({{500, 0, 0}, {600, 0, 0}})})
        for (const DVec2 breadth : {DVec2(0, 0), DVec2(0, 5), DVec2(5, 0), DVec2(1e6, 1e6)}) {
            road.width = breadth.x;
            road.falloff = breadth.y;
            Terrain terrain = field.terrain();
            const Ribbon ribbon = unwrap(makeRibbon(terrain, unwrap(terrain.addRoad(road))));
            for (const float height : heightsOf(terrain))
                ASSERT_LT(std::abs(height), 1e8);
            for (const Vec3& normal : ribbon.normals)
                ASSERT_NEAR(glm::length(normal), 1, 1e-6);
        }
}

TEST(Road, ABadOneIsRefusedAndChangesNothing) {
    Terrain terrain = rough.terrain();
    const RoadId gone = unwrap(terrain.addRoad(winding()));
    ASSERT_OK(terrain.removeRoad(gone));
    const RoadId id = unwrap(terrain.addRoad(winding()));
    const std::vector<float> before = heightsOf(terrain);

    const auto expectRefused = [&](const Road& road, ErrorCode code, const char* words) {
        EXPECT_THAT(terrain.addRoad(road), FailsWith(code, words));
        EXPECT_THAT(terrain.setRoad(id, road), FailsWith(code, words));
    };
    const std::vector<RoadPoint> points = winding().points;
    expectRefused({}, InvalidArgument, "two points");
    expectRefused(roadThrough({{1, 2, 3}}), InvalidArgument, "two points");
    expectRefused(roadThrough({{1, 2, 3}, {1, 2, 3}, {1, 9, 3}}), InvalidArgument, "two points");
    expectRefused(roadThrough({{1, 2, 3}, {4, NAN, 6}}), InvalidArgument, "point 1");
    expectRefused(roadThrough({{1, 2, 3}, {4, 5, 6}}, NAN), InvalidArgument, "banking");
    expectRefused(roadThrough({{1, 2, 3}, {1e300, 5, 6}}), LimitExceeded, "point 1");
    expectRefused(roadThrough({{-1e7, 0, 0}, {1e7, 0, 0}}), LimitExceeded, "too long");
    expectRefused({points, -1}, InvalidArgument, "width");
    expectRefused({points, 8, NAN}, InvalidArgument, "falloff");
    expectRefused({points, 8, 8, LayerId{7}}, InvalidArgument, "layer");
    for (const RoadId& stale : {gone, RoadId(), unwrap(rough.terrain().addRoad(winding()))}) {
        EXPECT_THAT(terrain.setRoad(stale, winding()), FailsWith(InvalidArgument, "not on this"));
        EXPECT_THAT(terrain.removeRoad(stale), FailsWith(InvalidArgument, "not on this"));
        EXPECT_THAT(makeRibbon(terrain, stale), FailsWith(InvalidArgument, "not on this"));
        EXPECT_FALSE(terrain.road(stale));
    }
    EXPECT_EQ(terrain.roads().size(), 1);
    EXPECT_TRUE(heightsOf(terrain) == before);

    EXPECT_THAT(makeRibbon(terrain, id, {.step = NAN}), FailsWith(InvalidArgument, "step"));
    EXPECT_THAT(makeRibbon(terrain, id, {.columns = 0}), FailsWith(InvalidArgument, "column"));
    EXPECT_THAT(makeRibbon(terrain, id, {.step = 1e-9}), FailsWith(LimitExceeded, "vertices"));
}

TEST(Road, HasTheSameGroundAndARibbonOnItInEverySpace) {
    const std::pair<Space, glm::dmat3> spaces[] = {
        {Space::RightHandedYUp, {1, 0, 0, 0, 1, 0, 0, 0, 1}},
        {Space::LeftHandedYUp, {1, 0, 0, 0, 1, 0, 0, 0, -1}},
        {Space::RightHandedZUp, {1, 0, 0, 0, 0, 1, 0, -1, 0}},
        {Space::LeftHandedZUp, {1, 0, 0, 0, 0, 1, 0, 1, 0}}};
    const Road bend = roadThrough({{-30, 2, -20}, {0, 4, 10}, {30, 3, 0}}, 5);
    const DVec3 origin(1e7, -2e6, 3e6);
    for (const auto& [space, toHost] : spaces)
        for (const double mirror : {2, -2}) {
            Road road = bend;
            for (RoadPoint& point : road.points)
                point.position = toHost * point.position;
            Terrain terrain =
                rough.terrain({space, {origin, turned(30, toHost[1]), {mirror, 1.5, 1.5}}});
            const RoadId id = unwrap(terrain.addRoad(road));
            ASSERT_TRUE(heightsOf(terrain) == heightsOf(with(rough.terrain(), {bend})));

            const Ribbon ribbon = unwrap(makeRibbon(terrain, id, {.lift = 0.1, .origin = origin}));
            const std::vector<Vec3>& at = ribbon.positions;
            ASSERT_EQ(ribbon.triangles.size(), (at.size() / 5 - 1) * 8);
            for (std::size_t i = 0; i < at.size(); ++i) {
                const Ground ground = groundAt(terrain, origin + DVec3(at[i]));
                ASSERT_THAT(at[i], IsNear(ground.position - origin + 0.15 * toHost[1], 1e-4));
                if (i % 5 == 2) { // At the edges, the ground's triangles reach into the falloff.
                    ASSERT_THAT(ribbon.normals[i], IsNear(ground.normal, 0.03));
                }
            }
            for (const auto& [a, b, c] : ribbon.triangles)
                ASSERT_GT(glm::dot(glm::cross(at[b] - at[a], at[c] - at[a]), Vec3(toHost[1])), 0);
        }
}

TEST(Ribbon, CountsAcrossAndAlongAndGoesOnBeyondTheMap) {
    Terrain terrain = flatField({21, 21}).terrain();
    const RoadId id = unwrap(terrain.addRoad(roadThrough({{0, 1, 30}, {0, 7, -30}})));
    const Ribbon ribbon =
        unwrap(makeRibbon(terrain, id, {.step = 16, .columns = 1, .lift = 0, .repeatLength = 5}));
    ASSERT_EQ(ribbon.positions.size(), 10);
    forEachPlace({2, 5}, [&](IVec2 place) {
        const std::size_t i = place.y * 2 + place.x;
        const DVec3 expected(8 * place.x - 4, 1 + 1.5 * place.y, 30 - 15 * place.y);
        EXPECT_THAT(ribbon.positions[i], IsNear(expected, 1e-5));
        EXPECT_THAT(ribbon.uvs[i], IsNear(DVec2(place.x, 3 * place.y), 1e-5));
    });
}

TEST(Ribbon, ClosesAroundALoop) {
    Terrain terrain = rough.terrain();
    const RoadId id = unwrap(terrain.addRoad(
        roadThrough({{40, 1, 0}, {0, 2, 30}, {-40, 3, 0}, {0, 2, -50}, {40, 1, 0}})));
    const std::vector<Vec3> at = unwrap(makeRibbon(terrain, id)).positions;
    for (std::size_t i = 0; i < 5; ++i)
        EXPECT_THAT(at[at.size() - 5 + i], IsNear(at[i], 1e-4));
}

TEST(Ribbon, NamesAMistakeInItsRepeatLiftOrOrigin) {
    constexpr ErrorCode code = ErrorCode::InvalidArgument;
    Terrain terrain = flatField({9, 9}).terrain();
    const RoadId road = unwrap(terrain.addRoad({.points = {{{-3, 0, 0}}, {{3, 0, 0}}}}));
    EXPECT_THAT(makeRibbon(terrain, road, {.repeatLength = 0}),
                FailsWith(code, "repeat length must be above zero"));
    for (const RibbonDesc& desc : {RibbonDesc{.lift = NAN}, RibbonDesc{.origin = DVec3(INFINITY)}})
        EXPECT_THAT(makeRibbon(terrain, road, desc),
                    FailsWith(code, "lift and origin must be finite"));
}

} // namespace
} // namespace talus::test
