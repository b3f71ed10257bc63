// Where foliage grows.

#include "support/foliage.h"
#include "support/placements.h"
#include "support/streamed.h"

#include <complex>
#include <numbers>

namespace talus::test {
namespace {

using ::testing::IsEmpty;

double countOf(const Instances& instances) {
    return static_cast<double>(instances.size());
}

Instances grownOn(Terrain terrain, const FoliageLayer& layer, const Box& area = everywhere) {
    const FoliageId id = unwrap(terrain.addFoliage(layer));
    return instancesOf(terrain, id, area);
}

Terrain plain(double width) {
    return flatField({129, 129}, DVec2(width / 128)).terrain();
}

TEST(Foliage, CountsAreDensityTimesArea) {
    for (const float density : {1e-7f, 3e-6f, 0.0007f, 0.01f, 0.25f, 0.3f, 1.0f, 7.0f, 1000.0f}) {
        constexpr double expected = 4000;
        const Instances all = grownOn(plain(std::sqrt(expected / density)), listedFoliage(density));
        EXPECT_NEAR(countOf(all), expected, 0.03 * expected) << density;
    }
    EXPECT_THAT(grownOn(plain(100), listedFoliage(0)), IsEmpty());
}

TEST(Foliage, IsSpreadMoreEvenlyThanChanceAndShowsNoGrid) {
    for (const float density : {1.0f, 0.7f, 0.5f, 0.3f}) {
        const Instances all = grownOn(plain(std::sqrt(1200 / density)), listedFoliage(density));
        const double spacing = 1 / std::sqrt(density);
        double gaps = 0;
        int crowded = 0;
        for (const FoliageInstance& one : all) {
            double nearest = HUGE_VAL;
            for (const FoliageInstance& other : all)
                if (other.id != one.id)
                    nearest = std::min(nearest, std::hypot(one.position.x - other.position.x,
                                                           one.position.z - other.position.z));
            gaps += nearest / spacing;
            crowded += nearest < 0.25 * spacing ? 1 : 0;
        }
        // By chance alone the mean gap is 0.5, and 18% are so crowded (Clark and Evans).
        EXPECT_GT(gaps / countOf(all), 0.63) << density;
        EXPECT_LT(crowded / countOf(all), 0.03) << density;

        // A grid of any of these widths would give a wave of amplitude near 1.
        for (const double width : {0.25, 0.5, 1.0, 2.0, 4.0})
            for (const DVec3 way : {DVec3(1, 0, 0), DVec3(0, 0, 1), DVec3(1, 0, 1)}) {
                std::complex<double> wave = 0;
                for (const FoliageInstance& one : all)
                    wave +=
                        std::polar(1.0, 2 * std::numbers::pi * glm::dot(one.position, way) / width);
                EXPECT_LT(std::abs(wave) / countOf(all), 0.12) << density << ' ' << width;
            }
    }
}

TEST(Foliage, LessDensityRemovesInstancesAndMovesNone) {
    const Terrain terrain = Field({65, 65}, hills).terrain();
    FoliageLayer layer = listedFoliage(4.5f);
    layer.scale = {0.5f, 2};
    layer.tiltJitter = 10;
    Instances denser = grownOn(terrain, layer);
    for (const float density : {4.0f, 3.9f, 1.0f, 0.2f, 0.004f}) {
        layer.density = density;
        const Instances sparser = grownOn(terrain, layer);
        EXPECT_THAT(onlyIn(sparser, denser), IsEmpty()) << density;
        EXPECT_LT(sparser.size(), denser.size());
        denser = sparser;
    }
    EXPECT_FALSE(denser.empty());
}

TEST(Foliage, EachLayerGetsASeedOfItsOwn) {
    Terrain terrain = plain(30);
    const Instances first = instancesOf(terrain, unwrap(terrain.addFoliage(listedFoliage(1))));
    const Instances second = instancesOf(terrain, unwrap(terrain.addFoliage(listedFoliage(1))));
    EXPECT_EQ(onlyIn(first, second), first);
    EXPECT_EQ(instancesOf(terrain, unwrap(terrain.addFoliage(FoliageLayer(terrain.foliage(1))))),
              second);

    Terrain other = plain(30);
    for (const std::uint32_t taken : {1U, *terrain.foliage(2).seed + 1})
        unwrap(other.addFoliage({.seed = taken, .drawn = false}));
    unwrap(other.addFoliage(listedFoliage(1)));
    EXPECT_THAT(*other.foliage(2).seed,
                ::testing::Not(::testing::AnyOf(2U, *other.foliage(1).seed)));
}

/// It has all that can thin foliage out.
Terrain crowdedScene(const TerrainDesc& desc) {
    Terrain terrain = Field({150, 140}, hills, {0.5, 0.75}).terrain(desc);
    unwrap(terrain.addLayer({}));
    const LayerId bed = unwrap(terrain.addLayer(
        {.mask = makeMask({90, 200}, [](int x, int y) { return 255 * noise(x / 3, y / 3); }),
         .slope = Rule{0, 60}}));
    unwrap(terrain.cutHoles({{60, 60}, {9, 7}}));
    unwrap(terrain.addRoad({.points = {{alongAxesOf(desc.space, {-30, 0, -20})},
                                       {alongAxesOf(desc.space, {30, 2, 25})}},
                            .width = 3}));
    FoliageLayer layer = listedFoliage(1.5f);
    layer.densityMap = makeMask({70, 300}, [](int x, int y) { return y < 150 ? 40 : 3 * x; });
    layer.growsOn = bed;
    unwrap(terrain.addFoliage(layer));
    return terrain;
}

TEST(Foliage, NeighbouringAreasHoldExactlyThoseOfTheirUnion) {
    std::vector<TerrainDesc> placements{{}, {.transform = {{5, 6, 7}, turned(37, {0, 1, 0})}}};
    for (std::size_t i = 0; i < 32; i += 9)
        placements.push_back(everyKindOfPlacement()[i]);
    for (const TerrainDesc& desc : placements) {
        const Terrain terrain = crowdedScene(desc);
        const Instances all = instancesOf(terrain, terrain.foliageId(0));
        ASSERT_GT(all.size(), 200U);

        // The borders run right through instances.
        const int across = alongAxesOf(desc.space, {0, 1, 0}).y != 0 ? 2 : 1;
        const DVec3 cross = all[all.size() / 2].position;
        Instances united;
        forEachPlace({2, 2}, [&](IVec2 side) {
            Box part = everywhere;
            (side.x == 0 ? part.high : part.low).x = cross.x;
            (side.y == 0 ? part.high : part.low)[across] = cross[across];
            const Instances some = instancesOf(terrain, terrain.foliageId(0), part);
            EXPECT_EQ(some, those(all, [&](const DVec3& at) {
                          return (at.x < cross.x) == (side.x == 0) &&
                                 (at[across] < cross[across]) == (side.y == 0);
                      }));
            united.insert(united.end(), some.begin(), some.end());
        });
        EXPECT_EQ(united.size(), all.size());

        const Box small{cross - 1.5, cross + 1.5};
        EXPECT_EQ(instancesOf(terrain, terrain.foliageId(0), small),
                  those(all, [&](const DVec3& at) {
                      return at.x >= small.low.x && at.x < small.high.x &&
                             at[across] >= small.low[across] && at[across] < small.high[across];
                  }));
    }
}

TEST(Foliage, FollowsItsDensityMapAndTheLayerThatItGrowsOn) {
    Terrain terrain = plain(128);
    unwrap(terrain.addLayer({}));
    FoliageLayer layer = listedFoliage(4);
    layer.densityMap = makeMask<float>({129, 129}, [](int x, int) { return x / 128.0; });
    layer.growsOn = unwrap(terrain.addLayer({.mask = makeMask<float>({64, 64}, [](int, int y) {
                                                 return y < 16 ? 0 : y < 32 ? 0.5 : 1;
                                             })}));
    const FoliageId id = unwrap(terrain.addFoliage(layer));
    const auto countIn = [&](double x0, double z0, double x1, double z1) {
        return countOf(instancesOf(terrain, id, {{x0, 0, z0}, {x1, 0, z1}}));
    };
    EXPECT_EQ(countIn(-64, -64, 64, -33), 0);
    EXPECT_NEAR(countIn(-64, -31, 64, -1) / (4 * 128 * 30), 0.25, 0.25 * 0.03);
    EXPECT_NEAR(countIn(-64, 1, 0, 64) / (4 * 64 * 63), 0.25, 0.25 * 0.03);
    EXPECT_NEAR(countIn(0, 1, 64, 64) / (4 * 64 * 63), 0.75, 0.75 * 0.03);

    ASSERT_OK(terrain.removeLayer(1));
    EXPECT_THAT(instancesOf(terrain, id), IsEmpty());
}

TEST(Foliage, SparseAndDenseLayersReadTheirMapsAlike) {
    Terrain terrain = crowdedScene({});
    const Instances dense = instancesOf(terrain, terrain.foliageId(0));
    FoliageLayer layer = terrain.foliage(0);
    layer.density = 0.012f;
    const Instances sparse = grownOn(terrain, layer);
    EXPECT_GT(sparse.size(), 3U);
    EXPECT_THAT(onlyIn(sparse, dense), IsEmpty());
}

TEST(Foliage, KeepsToItsSlopesAndAltitudes) {
    const Terrain terrain = Field({129, 129}, hills).terrain({.transform = {.scale = {1, 2, 1}}});
    FoliageLayer layer = listedFoliage(0.5f);
    const Instances all = grownOn(terrain, layer);
    layer.slope = {20, 50};
    layer.altitude = {-4, 9};
    const Instances expected = those(all, [&](const DVec3& at) {
        const double slope = glm::degrees(std::acos(groundAt(terrain, at).normal.y));
        return slope >= 20 && slope <= 50 && at.y >= -4 && at.y <= 9;
    });
    EXPECT_GT(expected.size(), 500U);
    EXPECT_LT(expected.size(), all.size() / 2);
    EXPECT_EQ(grownOn(terrain, layer), expected);
}

TEST(Foliage, BothEndsOfASlopeRangeAreIncluded) {
    const Terrain ramp = Field({33, 33}, [](int x, int) { return x; }).terrain();
    FoliageLayer layer = listedFoliage(1);
    const Instances all = grownOn(ramp, layer);
    layer.slope = {45, 45};
    EXPECT_EQ(grownOn(ramp, layer), all);
}

TEST(Foliage, ASmallAreaOfALargeTiltedMapCostsLittle) {
    Terrain terrain = Field(
                          {129, 129}, [](int x, int y) { return 30 * hills(x, y); }, DVec2(100))
                          .terrain({.transform = {.rotation = turned(30, {1, 0, 1})}});
    const FoliageId id = unwrap(terrain.addFoliage(listedFoliage(1)));
    const Box area{{500, 0, -900}, {530, 0, -870}};
    EXPECT_LT(expectedInstances(terrain, id, area), 1e5);
    const Instances all = instancesOf(terrain, id, area);
    // A level square metre has so much of the map over it, seen along the map's own up.
    const DVec3 normal = groundAt(terrain, {515, 0, -885}).normal;
    const double stretch =
        glm::dot(normal, rotated(terrain.transform().rotation, {0, 1, 0})) / normal.y;
    EXPECT_NEAR(countOf(all), 900 * stretch, 50);
}

TEST(Foliage, StandsOnTheTriangles) {
    const Field field({100, 70}, hills, {2, 0.7});
    FoliageLayer layer = listedFoliage(0.3f);
    layer.scale = {1, 3};
    layer.offset = -0.25f;
    for (const FoliageInstance& one : grownOn(field.terrain(), layer))
        ASSERT_NEAR(one.position.y + 0.25 * one.scale,
                    field.heightAt(one.position.x, one.position.z), 1e-9);
}

TEST(Foliage, MatchesAScaledAndTurnedRampInEverySpace) {
    const Field ramp({33, 65}, [](int x, int y) { return 0.5 * x - 0.25 * y; });
    for (const Space space : everySpace) {
        const DVec3 up = alongAxesOf(space, {0, 1, 0});
        const TerrainDesc desc{space,
                               {{100, 20, -50},
                                turned(isLeftHanded(space) ? -37 : 37, up),
                                glm::abs(alongAxesOf(space, {4, 0.5, 0.3}))}};
        FoliageLayer layer = listedFoliage(1);
        layer.alignment = 1;
        layer.yawJitter = 0;
        const Instances all = grownOn(ramp.terrain(desc), layer);
        EXPECT_NEAR(countOf(all), 32 * 4 * 64 * 0.3, 0.03 * 32 * 4 * 64 * 0.3);
        const DVec3 normal = placedNormal(desc, {-0.5, 1, 0.25});
        const DVec3 corner = placed(desc, ramp.vertex({0, 0}));
        for (const FoliageInstance& one : all) {
            ASSERT_NEAR(glm::dot(one.position - corner, normal), 0, 1e-9);
            ASSERT_THAT(one.up, IsNear(normal, 1e-6));
            ASSERT_NEAR(one.yaw, 37, 1e-4);
        }
    }
}

TEST(Foliage, ATransformTurnsAndThenLeansTheMesh) {
    for (const Space space : everySpace) {
        const auto along = [&](double x, double y, double z) {
            return alongAxesOf(space, {x, y, z});
        };
        const Transform transform = transformOf(
            {.position = {1, 2, 3}, .up = along(0.6, 0.8, 0), .yaw = 90, .scale = 2}, space);
        const auto moved = [&](const DVec3& point) {
            return transformed(transform, point) - DVec3(1, 2, 3);
        };
        EXPECT_THAT(moved(along(0, 1, 0)), IsNear(along(1.2, 1.6, 0), 1e-6));
        EXPECT_THAT(moved(along(1, 0, 0)), IsNear(along(0, 0, -2), 1e-6));
        EXPECT_THAT(rotated(transformOf({.up = along(0, -1, 0)}, space).rotation, along(0, 1, 0)),
                    IsNear(along(0, -1, 0), 1e-6));
    }
}

TEST(Foliage, JitterFillsItsRanges) {
    FoliageLayer layer = listedFoliage(1);
    layer.scale = {0.8f, 1.2f};
    layer.yawJitter = 90;
    layer.tiltJitter = 20;
    const DVec3 upright(0, 1, 0);
    const Instances all = grownOn(Field({65, 65}, [](int x, int) { return x; }).terrain(), layer);
    const auto spanOf = [&](const auto& valueOf) {
        DVec2 span(HUGE_VAL, -HUGE_VAL);
        for (const FoliageInstance& one : all)
            span = {std::min<double>(span.x, valueOf(one)), std::max<double>(span.y, valueOf(one))};
        return span;
    };
    EXPECT_THAT(spanOf([](auto& one) { return one.scale; }), IsNear(DVec2(0.8, 1.2), 0.002));
    EXPECT_THAT(spanOf([](auto& one) { return std::remainder(one.yaw, 360); }),
                IsNear(DVec2(-45, 45), 0.3));
    EXPECT_THAT(spanOf([&](auto& one) {
                    return glm::degrees(std::acos(std::min(glm::dot(DVec3(one.up), upright), 1.0)));
                }),
                IsNear(DVec2(0, 20), 1));
}

TEST(Foliage, OmitsExactlyAHolesCell) {
    Terrain terrain = flatField({9, 9}).terrain();
    const FoliageId id = unwrap(terrain.addFoliage(listedFoliage(100)));
    const Instances whole = instancesOf(terrain, id);
    ASSERT_OK(terrain.cutHoles({{5, 2}, {1, 1}}));
    const Instances rest = instancesOf(terrain, id);
    EXPECT_EQ(rest, those(whole, [](const DVec3& at) {
                  return std::floor(at.x) != 1 || std::floor(at.z) != -2;
              }));
    EXPECT_NEAR(countOf(whole) - countOf(rest), 100, 15);
}

TEST(Foliage, KeepsItsClearanceFromRoads) {
    Terrain terrain = plain(128);
    FoliageLayer layer = listedFoliage(1);
    const Instances whole = grownOn(terrain, layer);
    ASSERT_OK(
        terrain.addRoad({.points = {{{-30, 0, 10}}, {{30, 0, 10}}}, .width = 6, .falloff = 1}));
    for (const float clearance : {-1.0f, 0.0f, 20.0f}) {
        layer.roadClearance = clearance;
        EXPECT_EQ(grownOn(terrain, layer), those(whole, [&](const DVec3& at) {
                      return std::hypot(std::max(std::abs(at.x) - 30, 0.0), at.z - 10) >=
                             3 + clearance;
                  }));
    }
    layer.roadClearance.reset();
    EXPECT_EQ(grownOn(terrain, layer), whole);
}

TEST(Foliage, GrowsOnAStreamedMapOnceItsTilesAreThere) {
    FieldSource source{Field({700, 600}, hills)};
    const Streamer streamer = unwrap(Streamer::create(64 * mebibyte));
    Terrain terrain = source.terrain(streamer);
    const FoliageId id = unwrap(terrain.addFoliage(listedFoliage(0.1f)));
    const Box area{{-100, 0, -50}, {20, 0, 90}};

    Instances instances(1);
    EXPECT_EQ(unwrap(scatter(terrain, id, area, instances)), QueryStatus::NotLoaded);
    EXPECT_EQ(instances.size(), 1U);
    const int before = source.reads;
    EXPECT_EQ(instancesOf(terrain, id, area),
              grownOn(source.field.terrain(), listedFoliage(0.1f), area));
    EXPECT_LE(source.reads - before, 12);
    EXPECT_EQ(unwrap(scatter(terrain, id, area, instances)), QueryStatus::Hit);
    EXPECT_EQ(unwrap(scatter(terrain, id, {{900, 0, 0}, {990, 0, 9}}, instances)),
              QueryStatus::Miss);
}

TEST(Foliage, RefusesWhatMakesNoSense) {
    const FoliageMesh cards = unwrap(foliageCards(evenImage(255)));
    const TriangleMesh point = unwrap(TriangleMesh::create({{Vec3(1)}, {Face()}, 1, 1}));
    const auto adding = [&](const auto& change) {
        FoliageLayer layer{.meshes = {cards}};
        change(layer);
        return plain(10000).addFoliage(layer);
    };
    constexpr ErrorCode invalid = ErrorCode::InvalidArgument;
    EXPECT_OK(adding([](auto&) {}));
    EXPECT_OK(adding([](auto& layer) { layer.density = 1000; }));
    EXPECT_THAT(adding([](auto& layer) { layer.density = -1; }), FailsWith(invalid, "density"));
    EXPECT_THAT(adding([](auto& layer) { layer.density = NAN; }), FailsWith(invalid, "density"));
    EXPECT_THAT(adding([](auto& layer) { layer.density = 1e9f; }),
                FailsWith(ErrorCode::LimitExceeded, "1000"));
    EXPECT_THAT(adding([](auto& layer) { layer.slope = {30, 10}; }), FailsWith(invalid, "slope"));
    EXPECT_THAT(adding([](auto& layer) { layer.altitude = {NAN, 1}; }),
                FailsWith(invalid, "altitude"));
    EXPECT_THAT(adding([](auto& layer) { layer.scale = {2, 1}; }), FailsWith(invalid, "scale"));
    EXPECT_THAT(adding([](auto& layer) { layer.scale = {0, 1}; }), FailsWith(invalid, "scale"));
    EXPECT_THAT(adding([](auto& layer) { layer.meshes.clear(); }), FailsWith(invalid, "no mesh"));
    EXPECT_THAT(adding([&](auto& layer) { layer.meshes.push_back(cards); }),
                FailsWith(invalid, "rise"));
    EXPECT_THAT(adding([&](auto& layer) { layer.meshes = {{point}}; }),
                FailsWith(invalid, "empty"));
    EXPECT_THAT(adding([](auto& layer) { layer.growsOn = LayerId{4}; }),
                FailsWith(invalid, "layer"));
    EXPECT_THAT(adding([](auto& layer) { layer.placementVersion = 2; }),
                FailsWith(ErrorCode::Unsupported, "version 2"));
    EXPECT_THAT(adding([](auto& layer) {
                    layer.drawDistance = 5.0f;
                    layer.minDistance = 6;
                }),
                FailsWith(invalid, "minimum distance"));
    EXPECT_THAT(adding([](auto& layer) {
                    layer.density = 100;
                    layer.drawDistance = 1000.0f;
                }),
                FailsWith(ErrorCode::LimitExceeded, "within its draw distance"));

    Terrain terrain = plain(10000);
    const FoliageId id = unwrap(terrain.addFoliage(listedFoliage(1)));
    Instances none;
    EXPECT_THAT(scatter(terrain, id, everywhere, none),
                FailsWith(ErrorCode::LimitExceeded, "33554432"));
    EXPECT_THAT(scatter(terrain, id, {DVec3(1), DVec3(0)}, none),
                FailsWith(invalid, "low to high"));
    EXPECT_THAT(scatter(terrain, id, {DVec3(NAN), DVec3(0)}, none),
                FailsWith(invalid, "low to high"));
    EXPECT_THAT(scatter(terrain, FoliageId{9}, {}, none), FailsWith(invalid, "no foliage layer"));
}

TEST(Foliage, NamesAMistakeInALayerItsCardsOrItsInstances) {
    constexpr ErrorCode code = ErrorCode::InvalidArgument;
    for (const float height : {0.0f, NAN})
        EXPECT_THAT(foliageCards(evenImage(9), height), FailsWith(code, "must be above 0"));

    Terrain terrain = flatField({9, 9}).terrain();
    EXPECT_THAT(terrain.addFoliage({.slope = {95, 120}, .drawn = false}),
                FailsWith(code, "95 to 120, is outside 0 to 90 degrees"));
    EXPECT_THAT(terrain.addFoliage({.meshes = std::vector(9, unwrap(foliageCards(evenImage(9))))}),
                FailsWith(ErrorCode::LimitExceeded, "may have 8 meshes, but this one has 9"));

    const FoliageId id = unwrap(terrain.addFoliage(listedFoliage(1)));
    EXPECT_THAT(terrain.setFoliage(1, listedFoliage(1)), FailsWith(code, "no foliage layer 1"));
    EXPECT_THAT(terrain.removeFoliage(1), FailsWith(code, "no foliage layer 1"));
    EXPECT_THAT(terrain.placeInstance(id, DVec3(0), NAN), FailsWith(code, "yaw must be finite"));
    EXPECT_THAT(terrain.setFoliageEdits(id, {.placed = {{.place = {2e7, 0}}}}),
                FailsWith(code, "within 16000 km"));
}

TEST(Foliage, RefusesOneLayerPastTheLimit) {
    Terrain terrain = flatField({2, 2}).terrain();
    const FoliageLayer layer{.seed = 1, .drawn = false};
    for (std::size_t count = 0; count < Terrain::foliageLimit; ++count)
        unwrap(terrain.addFoliage(layer));
    EXPECT_THAT(terrain.addFoliage(layer),
                FailsWith(ErrorCode::LimitExceeded, "at most 4096 foliage layers"));
}

} // namespace
} // namespace talus::test
