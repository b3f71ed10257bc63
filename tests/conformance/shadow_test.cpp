#include "conformance/conformance.h"
#include "support/meshes.h"

#include <set>

namespace talus::test {
namespace {

using examples::CascadeDesc;
using examples::Cascades;
using examples::fitCascades;
using examples::Viewpoint;

constexpr IVec2 shadowPicture{96, 64};

/// A direction that climbs by `rise` in each metre, at an angle from +X towards +Z.
DVec3 heading(double degrees, double rise) {
    const double angle = glm::radians(degrees);
    return glm::normalize(DVec3(std::cos(angle), rise, std::sin(angle)));
}

CascadeDesc seenFrom(const Viewpoint& viewpoint, const Box& bounds, const DVec3& toSun) {
    return {.view = {.camera = examples::perspectiveCamera(viewpoint, shadowPicture)},
            .origin = viewpoint.eye,
            .toSun = toSun,
            .bounds = bounds,
            .mapSize = shadowMapSize};
}

CascadeDesc seenFromAbove(const examples::TopView& top, const Box& bounds, const DVec3& toSun) {
    return {.view = {.camera = examples::topCamera(top, shadowPicture), .cellPixels = 0},
            .origin = top.origin(),
            .toSun = toSun,
            .bounds = bounds,
            .mapSize = shadowMapSize};
}

/// From x = -512 to 512: a ramp that climbs by 1 in 50, with ridges at -128 and at 256.
Field rampAndRidges() {
    return {{257, 257},
            [](int column, int) {
                const double x = 4.0 * column - 512;
                return x / 50 +
                       std::max({0.0, 20 - std::abs(x + 128) / 2, 20 - std::abs(x - 256) / 2});
            },
            DVec2(4)};
}

struct LitPoint {
    DVec3 place;
    float sunlight;
};

class Shadows : public Conformance {
protected:
    /// What each pixel shows.
    static std::vector<LitPoint> light(const TerrainSet& scene, const CascadeDesc& desc) {
        const Cascades cascades = fitCascades(desc);
        std::vector<View> views{desc.view};
        views.insert(views.end(), cascades.views.begin(), cascades.views.end());
        const Shot shot{.shader = HostShader::Sunlight, .cascades = &cascades};
        const Picture picture = unwrap(renderer().renderSettled({.origin = desc.origin,
                                                                 .terrains = scene.terrains,
                                                                 .meshTerrains = scene.meshTerrains,
                                                                 .views = views},
                                                                shot));

        std::vector<LitPoint> points;
        for (std::size_t i = 0; i < picture.color.size(); ++i)
            if (picture.depth[i] > 0)
                points.push_back({desc.origin + DVec3(picture.color[i]), picture.color[i].a});
        return points;
    }
};

/// Expects full light or none wherever `isShaded` has an answer, and `least` points of each.
void expectShade(const std::vector<LitPoint>& points, int least,
                 const std::function<std::optional<bool>(const DVec3&)>& isShaded) {
    std::array<int, 2> counts{};
    for (const auto& [place, sunlight] : points) {
        if (const std::optional<bool> shaded = isShaded(place)) {
            ASSERT_NEAR(sunlight, *shaded ? 0 : 1, 0.02)
                << place.x << ", " << place.y << ", " << place.z;
            ++counts.at(*shaded ? 1 : 0);
        }
    }
    EXPECT_THAT(counts, ::testing::Each(::testing::Ge(least)));
}

TEST_F(Shadows, RidgesBehindTheCameraAndFarAheadBothCast) {
    const Terrain terrain = rampAndRidges().terrain({.transform = {.position = {1e7, 0, 0}}});
    // The sun's rays close in on the ramp by 1 in 10, so a shadow is 200 m long.
    const auto expectShadowOf = [&](double ridge, double side, const Viewpoint& viewpoint,
                                    double blur) {
        CascadeDesc desc = seenFrom(viewpoint, terrain.bounds(), {side, 0.1 + side / 50, 0});
        desc.view.cellPixels = 2;
        expectShade(light(terrain, desc), 50, [&](const DVec3& place) -> std::optional<bool> {
            const double beyond = side * (1e7 + ridge - place.x);
            if (beyond < 10 || beyond > 330 || std::abs(beyond - 200) < blur ||
                std::abs(place.z) > 490)
                return {};
            return beyond < 200;
        });
    };
    expectShadowOf(-128, -1, {{1e7 + 30, 8, 0}, {1e7 + 100, 0, 0}}, 12);
    expectShadowOf(256, 1, {{1e7 - 100, 60, 0}, {1e7 + 100, 0, 0}, 30}, 25);
}

TEST_F(Shadows, LightPassesThroughExactlyTheOneHoleCell) {
    std::array terrains{flatField({9, 9}).terrain({.transform = {.position = {0, 2, 0}}}),
                        flatField({9, 9}).terrain()};
    unwrap(terrains[0].cutHoles({{5, 2}, {1, 1}}));
    const examples::TopView underTheRoof{{-3, -3}, {3, 3}, {DVec3(0), DVec3(0)}};
    const DVec3 toSun(0.25, 1, -0.125);
    expectShade(light({terrains}, seenFromAbove(underTheRoof, {{-4, 0, -4}, {4, 2, 4}}, toSun)),
                100, [&](const DVec3& place) -> std::optional<bool> {
                    const DVec3 fromHole = glm::abs(place + 2.0 * toSun - DVec3(1.5, 2, -1.5));
                    const double outside = std::max(fromHole.x, fromHole.z) - 0.5;
                    return std::abs(outside) < 0.05 ? std::nullopt : std::optional(outside > 0);
                });
}

TEST_F(Shadows, OpenSlopesHaveNoAcne) {
    // No slope is steeper than 1 in 11, and the lowest sun climbs by 1 in 10.
    const Field swell(
        {129, 129}, [](int x, int y) { return 0.9 * std::sin(x * 0.2) * std::cos(y * 0.15); },
        DVec2(2));
    const Terrain terrain = swell.terrain();
    for (const DVec3& toSun :
         {heading(10, 0.1), heading(135, 0.1), heading(250, 1), DVec3(0, 1, 0)}) {
        for (const DVec3& eye : {DVec3(-100, 2.5, 30), DVec3(-200, 150, 100)}) {
            const std::vector<LitPoint> points =
                light(terrain, seenFrom({eye, DVec3(0)}, terrain.bounds(), toSun));
            EXPECT_GT(points.size(), 1000U);
            EXPECT_GT(std::ranges::min(points, {}, &LitPoint::sunlight).sunlight, 0.98)
                << toSun.x << " from " << eye.x;
        }
    }
}

TEST_F(Shadows, AMeshCastsFromItsFootAndWithEitherSide) {
    const Terrain floor = flatField({17, 17}).terrain();
    // A lone wall, from (0, 0, -2) to (0, 4, 2).
    const MeshTerrain wall = unwrap(MeshTerrain::create(
        meshOf(flatField({2, 2}, DVec2(4))), {.transform = {{0, 2, 0}, turned(90, {0, 0, 1})}}));
    const Box bounds{{-8, 0, -8}, {8, 4, 8}};
    for (const double side : {1, -1}) {
        const CascadeDesc desc = seenFromAbove({{-6, -4}, {6, 4}, bounds}, bounds, {side, 1, 0});
        expectShade(light({{&floor, 1}, {&wall, 1}}, desc), 500,
                    [&](const DVec3& place) -> std::optional<bool> {
                        const double outside =
                            std::max(std::abs(place.x + 2 * side), std::abs(place.z)) - 2;
                        return std::abs(outside) < 0.15 ? std::nullopt : std::optional(outside < 0);
                    });
    }
}

TEST_F(Shadows, FadeOutByTheirDistance) {
    const Terrain terrain = rampAndRidges().terrain();
    // Level, so that a point's depth is its distance along -Z, and in the first ridge's shadow.
    CascadeDesc desc = seenFrom({{-60, 8, 0}, {-60, 8, -1}, 20}, terrain.bounds(), {-1, 0.08, 0});
    desc.distance = 100;
    const std::vector<LitPoint> points = light(terrain, desc);
    expectShade(points, 50, [&](const DVec3& place) -> std::optional<bool> {
        return place.z < -75 && place.z > -100 ? std::nullopt : std::optional(place.z > -100);
    });
    int fading = 0;
    for (const LitPoint& point : points)
        fading += point.sunlight > 0.2 && point.sunlight < 0.8 ? 1 : 0;
    EXPECT_GT(fading, 50);
}

TEST(Cascades, DrawTheMainViewsLevels) {
    const Terrain terrain = rampAndRidges().terrain({.lod = {.resolution = 8}});
    CascadeDesc desc = seenFrom({{30, 3, 0}, {100, 0, 0}}, terrain.bounds(), heading(180, 0.1));
    desc.view.cellPixels = 5;
    Selection seen;
    ASSERT_OK(terrain.select(desc.view, desc.origin, seen));

    int shared = 0;
    std::set<int> levels;
    for (const View& view : fitCascades(desc).views) {
        Selection cast;
        ASSERT_OK(terrain.select(view, desc.origin, cast));
        for (const Patch& patch : cast.whole) {
            for (const Patch& other : seen.whole) {
                const IVec2 low = glm::max(patch.corner, other.corner);
                const IVec2 high =
                    glm::min(patch.corner + (8 << patch.level), other.corner + (8 << other.level));
                if (low.x < high.x && low.y < high.y) {
                    ASSERT_EQ(patch.level, other.level);
                    levels.insert(patch.level);
                    ++shared;
                }
            }
        }
    }
    EXPECT_GE(shared, std::ssize(seen.whole));
    EXPECT_GE(levels.size(), 3U);
}

TEST(Cascades, SlideByWholeTexelsAsAWalkerMovesAndTurns) {
    const DVec3 middle(1e7, 0, -3e6);
    const Box bounds{middle - DVec3(25e3, 0, 25e3), middle + DVec3(25e3, 3000, 25e3)};
    Dice dice;
    std::vector<DVec2> first;
    for (int step = 0; step < 20; ++step) {
        const DVec3 eye = middle + DVec3(dice(-9, 9), dice(1, 3), dice(-9, 9));
        const DVec3 ahead = heading(dice(0, 360), dice(-0.3, 0.3));
        const examples::ShadowBlock block =
            fitCascades(seenFrom({eye, eye + ahead}, bounds, heading(40, 0.3))).block;
        ASSERT_EQ(block.count, examples::maxCascades);
        EXPECT_LT(block.cascades.front().texel.x, 0.1) << "fine enough for the ground underfoot";
        EXPECT_GT(block.cascades.back().fadeStart, 36e3) << "past the farthest corner";
        for (std::size_t i = 0; i < block.cascades.size(); ++i) {
            const DVec2 texel(glm::dmat4(block.cascades[i].toAtlas) * glm::dvec4(middle - eye, 1));
            if (step == 0)
                first.push_back(texel);
            ASSERT_THAT(texel - first[i], IsNear(glm::round(texel - first[i]), 0.01));
        }
    }
}

TEST(Cascades, AreNoneWhereNothingIsSeen) {
    const Box bounds{DVec3(-10), DVec3(10)};
    EXPECT_EQ(fitCascades(seenFrom({{0, 0, 30}, {0, 0, 40}}, bounds, {0, 1, 0})).block.count, 0);
    EXPECT_EQ(
        fitCascades(seenFromAbove({{500, 500}, {510, 510}, bounds}, bounds, {0, 1, 0})).block.count,
        0);
}

} // namespace
} // namespace talus::test
