#include "support/placements.h"

#include <talus/brush.h>

#include <atomic>
#include <numeric>
#include <thread>

namespace talus::test {
namespace {

constexpr float notANumber = std::numeric_limits<float>::quiet_NaN();
const Brush everywhere{.radius = 1e4, .falloff = 0};

/// Row by row, with -999 for a missing sample.
std::vector<float> heightsOf(const Terrain& terrain) {
    std::vector<float> heights;
    forEachPlace(terrain.heightMap().samples(), [&](IVec2 sample) {
        heights.push_back(terrain.heightMap().sample(sample).value_or(-999));
    });
    return heights;
}

double at(const Terrain& terrain, IVec2 sample) {
    return *terrain.heightMap().sample(sample);
}

double volumeOf(const Terrain& terrain) {
    const std::vector<float> heights = heightsOf(terrain);
    return std::accumulate(heights.begin(), heights.end(), 0.0);
}

Terrain dabbed(Terrain terrain, const Brush& brush, const Tool& tool, const DVec3& center = {}) {
    unwrap(dab(terrain, brush, tool, center));
    return terrain;
}

void expectHeights(const Terrain& terrain, const std::function<double(IVec2)>& expected,
                   double tolerance = 1e-4) {
    forEachPlace(terrain.heightMap().samples(), [&](IVec2 sample) {
        if (!testing::Test::HasFailure()) {
            EXPECT_NEAR(at(terrain, sample), expected(sample), tolerance)
                << sample.x << ", " << sample.y;
        }
    });
}

double weightAt(const Brush& brush, double distance) {
    return brush.strength *
           glm::smoothstep(0.0, brush.falloff * brush.radius, brush.radius - distance);
}

std::vector<Tool> everySculptingTool() {
    return {tool::Raise{2},
            tool::Lower{2},
            tool::Smooth{3.5},
            tool::Sharpen{},
            tool::Flatten{},
            tool::Ramp{{-9, 0, -3}, {9, 5, 4}},
            tool::Terrace{2},
            tool::Noise{.octaves = 3},
            tool::Stamp{makeImage({5, 4}, [](int x, int y) { return 255 * noise(x, y); })},
            tool::ErodeThermal{.angle = 10, .iterations = 2},
            tool::ErodeHydraulic{}};
}

TEST(Sculpting, IsInTheWorldsMetresUnderAnyUprightPlacement) {
    const Field ramp({33, 65}, [](int x, int y) { return 0.5 * x - 0.25 * y; }, {0.5, 2});
    const Brush brush{.radius = 11, .strength = 0.8f};
    for (const Space space :
         {Space::RightHandedYUp, Space::LeftHandedYUp, Space::RightHandedZUp, Space::LeftHandedZUp})
        for (const DVec3& signs : {DVec3(1), DVec3(-1, 1, 1), DVec3(1, -1, 1)}) {
            const DVec3 up = alongAxesOf(space, {0, 1, 0});
            const DVec3 scale = alongAxesOf(space, signs * DVec3(4, 0.5, 0.3));
            const TerrainDesc desc{space, {{1e7, 40, -70}, turned(37, up), scale}};
            const auto world = [&](IVec2 sample) { return placed(desc, ramp.vertex(sample)); };
            const auto level = [&](const DVec3& v) { return v - up * glm::dot(v, up); };
            const DVec3 center = world({15, 30}) + DVec3(0.3);
            const DVec3 way = alongAxesOf(space, {6, 3, 5});
            const double middle = glm::dot(center, up);

            const auto expect = [&](const Tool& tool, const std::function<double(DVec3)>& target) {
                const Terrain terrain = dabbed(ramp.terrain(desc), brush, tool, center);
                expectHeights(terrain, [&](IVec2 sample) {
                    const DVec3 point = world(sample);
                    const double rise = (target(point) - glm::dot(point, up)) *
                                        weightAt(brush, glm::length(level(point - center)));
                    return ramp[sample] + rise / glm::dot(scale, up);
                });
            };
            expect(tool::Lower{3}, [&](DVec3 point) { return glm::dot(point, up) - 3; });
            expect(tool::Flatten{12}, [](DVec3) { return 12; });
            expect(tool::Flatten{}, [&](DVec3) { return middle; });
            expect(tool::Terrace{.meters = 1.618, .tread = 1},
                   [&](DVec3 point) { return 1.618 * std::round(glm::dot(point, up) / 1.618); });
            expect(tool::Ramp{center, center + way}, [&](DVec3 point) {
                return middle + 3 * std::clamp(glm::dot(point - center, level(way)) / 61, 0.0, 1.0);
            });
        }
}

TEST(Sculpting, RaisesATiltedTerrainAlongItsOwnAxis) {
    const Field flat = flatField({17, 17});
    const Brush brush{.radius = 5};
    for (const TerrainDesc& desc : everyKindOfPlacement()) {
        const DVec3 center = placed(desc, {1, 0, -2});
        const DVec3 axis = placed(desc, {1, 1, -2}) - center;
        const double up = glm::dot(axis, alongAxesOf(desc.space, {0, 1, 0})) > 0 ? 1 : -1;
        expectHeights(dabbed(flat.terrain(desc), brush, tool::Raise{}, center), [&](IVec2 sample) {
            const double distance = glm::distance(placed(desc, flat.vertex(sample)), center);
            return up * weightAt(brush, distance) / glm::length(axis);
        });
    }
}

TEST(Sculpting, NeitherTerracesNorClampsIntegerMaps) {
    for (const Image& white : {evenImage(255, {9, 9}),
                               makeImage<std::uint16_t>({9, 9}, [](int, int) { return 65535; })}) {
        Terrain terrain = unwrap(
            Terrain::create(unwrap(HeightMap::create(white, {.range = HeightRange{-999, 1}}))));
        for (int i = 0; i < 100; ++i)
            ASSERT_OK(dab(terrain, everywhere, tool::Raise{0.001}, {}));
        expectHeights(terrain, [](IVec2) { return 1.1; });
        expectHeights(
            dabbed(terrain, everywhere, tool::Lower{2000}), [](IVec2) { return -1998.9; }, 1e-3);
    }
}

TEST(Sculpting, SeesModifiersAndLeavesThemInPlace) {
    Terrain terrain = flatField({5, 5}).terrain();
    const ModifierId mound = unwrap(terrain.addModifier({evenImage(255, {1, 1}), {2, 2}, 8}));
    terrain = dabbed(terrain, everywhere, tool::Flatten{1});
    expectHeights(terrain, [](IVec2) { return 1; });
    ASSERT_OK(terrain.removeModifier(mound));
    expectHeights(terrain, [](IVec2 sample) { return sample == IVec2(2) ? -3 : 1; });
}

TEST(Brush, TurnsItsShapeFromColumnsTowardsRows) {
    const Field flat = flatField({21, 21});
    Brush brush{.radius = 20, .falloff = 0};
    brush.shape = makeImage<float>({8, 2}, [](int x, int) { return (x + 0.5) / 8; });
    for (const double degrees : {0.0, 30.0, 90.0, 200.0, -100.0, 1e6}) {
        brush.rotation = degrees;
        const DVec3 along(std::cos(glm::radians(degrees)), 0, std::sin(glm::radians(degrees)));
        expectHeights(dabbed(flat.terrain(), brush, tool::Raise{40}),
                      [&](IVec2 sample) { return 20 + glm::dot(flat.vertex(sample), along); });
    }
}

TEST(Brush, KeepsToItsRulesByTheGroundBeforeTheDab) {
    const Field bend({21, 3}, [](int x, int) { return std::max(x - 10, 0); });
    Brush brush = everywhere;
    brush.slope = Rule{40, 50, 0};
    brush.altitude = Rule{-1, 5.5, 0};
    expectHeights(dabbed(bend.terrain(), brush, tool::Raise{7}),
                  [&](IVec2 s) { return bend[s] + (s.x > 10 && s.x <= 15 ? 7 : 0); });
}

TEST(Smoothing, IsTheSameWhereFourTilesMeetAsOnOneArray) {
    const Field rough({129, 129}, [](int x, int y) { return noise(x, y); });
    const Brush brush{.radius = 30};
    const auto expected = [&](IVec2 sample) {
        const double weight = weightAt(brush, glm::length(DVec2(sample - 64)));
        double mean = 0;
        if (weight > 0)
            forEachPlace({3, 3}, [&](IVec2 k) {
                mean += rough[sample + k - 1] * (1 + k.x % 2) * (1 + k.y % 2) / 16;
            });
        return glm::mix(rough[sample], mean, weight);
    };
    expectHeights(dabbed(rough.terrain(), brush, tool::Smooth{}), expected, 1e-6);
}

TEST(Smoothing, LeavesLevelGroundAloneAtTheBorderAndBeyond) {
    Terrain terrain = Field({17, 17}, [](int, int) { return 100; }).terrain();
    for (int i = 0; i < 200; ++i)
        ASSERT_OK(dab(terrain, {.radius = 6}, tool::Smooth{3.3}, {i < 100 ? 8 : 30, 0, 7}));
    EXPECT_THAT(heightsOf(terrain), testing::Each(100));
}

TEST(Smoothing, ReachesAsFarEachWayInTheWorld) {
    const Field spike({41, 11}, [](int x, int y) { return x == 20 && y == 5; }, {0.5, 2});
    expectHeights(dabbed(spike.terrain(), everywhere, tool::Smooth{6}), [&](IVec2 sample) {
        const DVec3 tent = glm::max(6.0 - glm::abs(spike.vertex(sample)), 0.0) / 36.0;
        return tent.x * tent.z;
    });
}

TEST(Sharpening, RaisesWavesAndNotTheGrain) {
    // A 1-2-1 filter halves a wave of four samples, and takes away one of two.
    const Field waves({21, 21}, [](int x, int y) { return (x % 2) * (2 - x % 4) + y % 2; });
    const Terrain terrain = dabbed(waves.terrain(), everywhere, tool::Sharpen{});
    EXPECT_EQ(at(terrain, {9, 10}), 1.25);
    EXPECT_EQ(at(terrain, {11, 11}), -0.25);
}

TEST(Sharpening, DoesNotRunAway) {
    Terrain terrain =
        Field({33, 33}, [](int x, int y) { return std::sin(x) * std::sin(0.7 * y); }).terrain();
    for (int i = 0; i < 100; ++i)
        ASSERT_OK(dab(terrain, {}, tool::Sharpen{}, DVec3(0)));
    EXPECT_LT(terrain.bounds().high.y, 20);
}

TEST(Noise, KeepsItsPatternWhereverTheBrushIs) {
    const Terrain flat = flatField({81, 81}).terrain();
    const tool::Noise bumps{.meters = 3, .size = 16};
    const Terrain all = dabbed(flat, everywhere, bumps);
    const Brush brush{.radius = 25};
    expectHeights(dabbed(flat, brush, bumps, {7, 0, 9}), [&](IVec2 sample) {
        return at(all, sample) * weightAt(brush, glm::length(DVec2(sample - IVec2(47, 49))));
    });
    const HeightStatistics statistics = unwrap(all.heightMap().statistics());
    EXPECT_TRUE(statistics.lowest > -3 && statistics.lowest < -0.6) << statistics.lowest;
    EXPECT_TRUE(statistics.highest < 3 && statistics.highest > 0.6) << statistics.highest;
    EXPECT_NE(heightsOf(all), heightsOf(dabbed(flat, everywhere, tool::Noise{3, 16, 4, 1})));
}

TEST(Stamp, AddsReplacesOrMovesOneWay) {
    using enum tool::Stamp::Mode;
    const Terrain ramp = Field({9, 9}, [](int x, int) { return x; }).terrain();
    const auto stamped = [&](tool::Stamp::Mode mode) {
        return dabbed(ramp, everywhere, tool::Stamp{evenImage(51), 10, mode}, {0, 3, 0});
    };
    expectHeights(stamped(Add), [](IVec2 sample) { return sample.x + 2; });
    expectHeights(stamped(Replace), [](IVec2) { return 5; });
    expectHeights(stamped(OnlyRaise), [](IVec2 sample) { return std::max(sample.x, 5); });
    expectHeights(stamped(OnlyLower), [](IVec2 sample) { return std::min(sample.x, 5); });
}

TEST(Erosion, BringsATowerToItsAngleOfRest) {
    const Field tower({21, 21}, [](int x, int y) { return x == 10 && y == 10 ? 200 : 0; });
    const Terrain heap = dabbed(tower.terrain({.transform = {.scale = {2, 0.5, 1}}}), everywhere,
                                tool::ErodeThermal{30, 400});
    EXPECT_NEAR(volumeOf(heap), 200, 0.01);
    DVec2 steepest(0);
    forEachPlace({20, 20}, [&](IVec2 sample) {
        const DVec2 next(at(heap, sample + IVec2(1, 0)), at(heap, sample + IVec2(0, 1)));
        steepest = glm::max(steepest, glm::abs(next - at(heap, sample)) * 0.5 / DVec2(2, 1));
    });
    EXPECT_THAT(steepest, IsNear(DVec2(std::tan(glm::radians(30.0))), 0.005));
}

TEST(Erosion, CarriesSoilDownTheWorldsSlopeAndLosesNone) {
    const Field ramp({41, 41}, [](int x, int y) { return x + noise(x, y); });
    for (const double up : {1, -1})
        for (const Tool& tool : std::vector<Tool>{tool::ErodeThermal{}, tool::ErodeHydraulic{},
                                                  tool::ErodeHydraulic{.width = 9}}) {
            const Terrain before = ramp.terrain({.transform = {.scale = {1, up, 1}}});
            const Terrain after = dabbed(before, {.radius = 18}, tool, {0, 0, 9});
            double energy = 0;
            forEachPlace(ramp.size(), [&](IVec2 sample) {
                energy += (at(after, sample) - ramp[sample]) * ramp[sample];
                if (glm::length(DVec2(sample - IVec2(20, 29))) >= 18) {
                    EXPECT_EQ(at(after, sample), ramp[sample]);
                }
            });
            EXPECT_LT(energy, -100);
            EXPECT_NEAR(volumeOf(after), volumeOf(before), 0.01);
        }
}

TEST(Sculpting, KeepsMissingSamplesOutOfSmoothingAndErosion) {
    const Field hole({9, 9}, [](int x, int y) { return x == 4 && y == 4 ? notANumber : 100; });
    // This lifts the stand-in alone.
    const Terrain terrain = dabbed(hole.terrain(), {.radius = 0.5}, tool::Raise{50});
    for (const Tool& tool : std::vector<Tool>{tool::Smooth{}, tool::Sharpen{}, tool::ErodeThermal{},
                                              tool::ErodeHydraulic{4}})
        EXPECT_EQ(heightsOf(dabbed(terrain, everywhere, tool)), heightsOf(hole.terrain()));
}

TEST(Sculpting, GivesTheSameBitsWithAnyThreadsAndVectors) {
    int wakings = 0;
    const Hooks fourThreads{.parallelFor = [&](std::size_t count, const auto& job) {
        ++wakings;
        std::atomic<std::size_t> next = 0;
        std::vector<std::thread> threads(4);
        for (std::thread& thread : threads)
            thread = std::thread([&] {
                for (std::size_t i = next++; i < count; i = next++)
                    job(count - 1 - i);
            });
        for (std::thread& thread : threads)
            thread.join();
    }};
    const Field field({271, 263}, [](int x, int y) { return x == y ? notANumber : hills(x, y); });
    Terrain plain = field.terrain({}, {.vectorCode = false});
    Terrain quick = field.terrain({}, fourThreads);
    for (const Tool& tool : everySculptingTool())
        for (const double radius : {20, 140}) {
            wakings = 0;
            for (Terrain* terrain : {&plain, &quick})
                ASSERT_OK(dab(*terrain, {radius, radius < 99 ? 1 : 0.4f}, tool, {1.3, 2, -0.6}));
            EXPECT_EQ(wakings > 0, radius > 99) << tool.index();
        }
    EXPECT_EQ(heightsOf(plain), heightsOf(quick));
}

TEST(Sculpting, DoesNothingOutsideOrWithoutSize) {
    const Terrain start = Field({9, 9}, hills).terrain();
    for (const Tool& tool : everySculptingTool()) {
        for (const Terrain& same :
             {dabbed(start, {.radius = 0}, tool),
              dabbed(start, {.radius = 1e-320}, tool, {0.5, 0, 0}),
              dabbed(start, {.strength = 0}, tool), dabbed(start, {}, tool, {13, 0, 13}),
              dabbed(start, {}, tool, {-1e12, 0, 1e12})})
            EXPECT_EQ(heightsOf(same), heightsOf(start)) << tool.index();
        EXPECT_NE(heightsOf(dabbed(start, {.radius = 1e12}, tool)), heightsOf(start))
            << tool.index();
    }
}

TEST(Sculpting, RefusesNonsenseAndChangesNothing) {
    const Terrain start = Field({9, 9}, hills).terrain({.transform = {.scale = {1, 0.1, 1}}});
    Terrain terrain = start;
    constexpr float bad = notANumber;
    for (const Brush& brush : std::vector<Brush>{{-1},
                                                 {bad},
                                                 {1e300},
                                                 {5, bad},
                                                 {5, 2},
                                                 {5, 1, bad},
                                                 {.rotation = bad},
                                                 {.slope = Rule{bad, 1}},
                                                 {.altitude = Rule{2, 1}}})
        EXPECT_FALSE(dab(terrain, brush, tool::Raise{}, {}));
    for (const Tool& tool : std::vector<Tool>{
             tool::Raise{bad}, tool::Raise{1e12}, tool::Lower{bad}, tool::Smooth{bad},
             tool::Sharpen{-1}, tool::Flatten{bad}, tool::Ramp{}, tool::Ramp{DVec3(bad)},
             tool::Terrace{0}, tool::Terrace{1, bad}, tool::Noise{bad}, tool::Noise{1, 0},
             tool::Noise{1, 1, 99}, tool::Stamp{}, tool::Stamp{evenImage(1), bad},
             tool::ErodeThermal{bad}, tool::ErodeThermal{30, -1}, tool::ErodeHydraulic{bad}})
        EXPECT_FALSE(dab(terrain, {}, tool, {})) << tool.index();
    EXPECT_THAT(dab(terrain, {}, tool::Raise{}, {0, bad, 0}),
                FailsWith(ErrorCode::InvalidArgument, "centre"));
    EXPECT_FALSE(Stroke({}, tool::Raise{}, 0).moveTo(terrain, {}));
    EXPECT_EQ(heightsOf(terrain), heightsOf(start));
}

TEST(Stroke, DabsAtEvenDistancesRoundCornersAndAtItsEnd) {
    Terrain stroked = flatField({33, 33}).terrain();
    Terrain expected = stroked;
    const Brush brush{.radius = 4};
    Stroke stroke(brush, tool::Raise{}, 1);
    for (const DVec3& point : {DVec3(0), DVec3(0), DVec3(6, 50, 0), DVec3(6, 0, 6)}) {
        ASSERT_OK(stroke.moveTo(stroked, point));
        EXPECT_FALSE(stroke.moveTo(stroked, DVec3(notANumber)));
    }
    for (const DVec3& center : {DVec3(0), DVec3(4, 0, 0), DVec3(6, 0, 2), DVec3(6, 0, 6)})
        expected = dabbed(expected, brush, tool::Raise{}, center);
    EXPECT_EQ(heightsOf(stroked), heightsOf(expected));
}

TEST(Stroke, GivesTheSameBitsHoweverItsPointsAreSpaced) {
    const DVec3 far(1e7, 0, -1e7);
    const Terrain start =
        Field({33, 33}, hills).terrain({.transform = {far, turned(37, {0, 1, 0})}});
    const std::array<DVec3, 3> path{DVec3(-30.1, 1, -9.7), {7.3, 4, 2.9}, {-2.2, -3, 11.1}};
    for (const Tool& tool : everySculptingTool()) {
        const auto strokedIn = [&](int pieces) {
            Terrain terrain = start;
            Stroke stroke({5.3, 0.5f}, tool, 0.4);
            for (std::size_t leg = 0; leg < 2; ++leg)
                for (int i = 0; i <= pieces; ++i) {
                    const double share = std::pow(static_cast<double>(i) / pieces, 2);
                    unwrap(stroke.moveTo(terrain, far + glm::mix(path[leg], path[leg + 1], share)));
                }
            return heightsOf(terrain);
        };
        EXPECT_EQ(strokedIn(1), strokedIn(97)) << tool.index();
    }
}

TEST(Stroke, SurvivesHugeJumpsAndTinyBrushes) {
    Terrain terrain = flatField({9, 9}).terrain();
    Stroke jump({.radius = 0.5}, tool::Raise{}, 2);
    Stroke speck({.radius = 1e-30}, tool::Raise{});
    for (const double x : {-1e11, 1e11}) {
        ASSERT_OK(jump.moveTo(terrain, {x, 0, 0}));
        ASSERT_OK(speck.moveTo(terrain, {x, 0, 0.5}));
    }
    expectHeights(terrain, [](IVec2 sample) { return sample.y == 4; });

    Terrain strip = flatField({5000, 2}).terrain();
    Stroke endless({.radius = 0.01}, tool::Raise{});
    ASSERT_OK(endless.moveTo(strip, {-3000, 0, 0.5}));
    EXPECT_THAT(endless.moveTo(strip, {3000, 0, 0.5}), FailsWith(ErrorCode::LimitExceeded, "dabs"));
    EXPECT_EQ(volumeOf(strip), 0);
}

} // namespace
} // namespace talus::test
