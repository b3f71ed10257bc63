#include "conformance/conformance.h"
#include "conformance/gaps.h"

#include <set>

namespace talus::test {
namespace {

using examples::perspectiveCamera;
using examples::Viewpoint;

using Geometry = Conformance;
const Shot plain{.show = Show::Normal};

TEST_F(Geometry, AtTheFinestLevelIsWhatRaysHit) {
    for (const IVec2 size : {IVec2(2, 2), IVec2(100, 37), IVec2(512, 512), IVec2(1025, 1025)}) {
        const Field field(size,
                          [](int x, int y) { return hills(x + 3, y + 11) + 2 * (x % 2) * (y % 2); },
                          {4, 5});
        const DVec2 extent = field.extent();
        const Viewpoint viewpoint{{-0.2 * extent.x, 6 + 0.7 * extent.y, 0.45 * extent.y},
                                  {0, field.heightAt(0, 0), 0}};
        const Camera camera = perspectiveCamera(viewpoint, {640, 480});
        frame.origin = viewpoint.eye;
        const Picture picture = draw(field.terrain(), {.camera = camera, .cellPixels = 0}, plain);

        int hits = 0;
        const int step = size.x > 200 ? 53 : 11;
        forEachPlace(picture.size / step, [&](IVec2 index) {
            const IVec2 pixel = index * step + 7;
            const double cast =
                field.castRay(viewpoint.eye, examples::rayThrough(viewpoint, picture.size, pixel));
            const double drawn = examples::distanceFromEye(camera, pixel, picture.depthAt(pixel));
            ASSERT_EQ(std::isfinite(drawn), std::isfinite(cast)) << pixel.x << ' ' << pixel.y;
            hits += std::isfinite(cast) ? 1 : 0;
            EXPECT_TRUE(drawn == cast || std::abs(drawn - cast) < 5e-5 * cast)
                << drawn << ' ' << cast;
        });
        EXPECT_GT(hits, 40) << size.x;
    }
}

TEST_F(Geometry, SplitsCellsAsQueriesDoAlsoWhenSubdivided) {
    const Field field({3, 3}, [](int x, int y) { return (x + y) % 2 == 0 ? 10 : 0; });
    for (const int levels : {0, 4}) {
        const Picture picture =
            drawFromAbove(field.terrain({.lod = {.resolution = 4, .levels = levels}}), {-1, -1},
                          {1, 1}, {34, 34}, plain);
        forEachPixel([&](IVec2 pixel, double x, double z) {
            ASSERT_NEAR(worldHeight(top, picture.depthAt(pixel)), field.heightAt(x, z), 5e-3);
        });
    }
}

TEST_F(Geometry, ShowsNoBackgroundThroughAWallAndSpikes) {
    Dice dice;
    for (const IVec2 size : {IVec2(513, 513), IVec2(431, 300)}) {
        const Field field(size, wallAndSpikes);
        const Terrain terrain = field.terrain({.lod = {.resolution = size.x == 513 ? 8 : 12}});
        for (int i = 0; i < 40; ++i) {
            const DVec2 at = field.extent() * DVec2(dice(-0.5, 0.5), dice(-0.5, 0.5));
            const double above = i % 2 == 0 ? dice(2, 60) : dice(2, 1100);
            const Viewpoint viewpoint{{at.x, field.heightAt(at.x, at.y) + above, at.y},
                                      {dice(-90, 150), 0, dice(-100, 100)}};
            frame.origin = viewpoint.eye;
            View view{.camera = perspectiveCamera(viewpoint, {200, 150}), .cellPixels = 1e6f};
            Picture picture = draw(terrain, view, plain);

            // Lavapipe culls before it snaps vertices, and so now and then drops a sliver that is
            // a 256th of a pixel wide. A crack is still there a fiftieth of a pixel further on.
            view.camera.projection[2] += Vec4(0.04f / 200, 0.025f / 150, 0, 0);
            const Picture nudged = draw(terrain, view, plain);
            std::ranges::transform(picture.color, nudged.color, picture.color.begin(), std::plus{});
            ASSERT_EQ(countGaps(field, viewpoint, picture), 0) << i;
        }
    }
}

TEST_F(Geometry, HasNoCracksWhileTilesAreMissing) {
    const Field field({513, 400}, [](int x, int y) { return 40 * noise(x, y); });
    const Terrain terrain = field.terrain({.lod = {.resolution = 8}});
    const Viewpoint viewpoint{{-60, 70, 30}, {0, 0, 0}};
    const View view{.camera = perspectiveCamera(viewpoint, {200, 150}), .cellPixels = 2};
    const Frame starved{
        .origin = viewpoint.eye, .terrains = {&terrain, 1}, .views = {&view, 1}, .uploadBudget = 0};
    for (int i = 0; i < 30; ++i) {
        const Picture picture = unwrap(renderer().render(starved, {.show = Show::Normal}));
        ASSERT_GT(renderer().statistics().pendingUploads, 0);
        ASSERT_EQ(countGaps(field, viewpoint, picture), 0) << i;
    }
}

TEST_F(Geometry, NeverJumpsAsTheCameraCreeps) {
    // Neighbouring levels differ by metres here, so a pop would be as large.
    const Terrain terrain = Field({120, 129}, [](int x, int y) {
                                return 4 * noise(x, y);
                            }).terrain({.lod = {.resolution = 8}});
    top = {{-59, -64}, {59, 64}, terrain.bounds()};
    frame.origin = top.origin();
    Picture before;
    std::set<std::uint64_t> triangleCounts;
    for (int step = 0; step < 300; ++step) {
        const DVec3 eye = DVec3(20, 22, -10) + DVec3(0.04, -0.04, 0.02) * static_cast<double>(step);
        const View view{.camera = topCamera(top, {96, 96}),
                        .lodCamera = perspectiveCamera({eye, DVec3(0)}, {96, 96}, frame.origin)};
        Picture now = draw(terrain, view, plain);
        triangleCounts.insert(renderer().statistics().views[0].triangles);
        // A steep sliver may slide across a pixel's centre, but a pop moves dozens of pixels.
        int moved = 0;
        for (std::size_t i = 0; i < before.depth.size(); ++i)
            moved +=
                std::abs(worldHeight(top, now.depth[i]) - worldHeight(top, before.depth[i])) > 0.25
                    ? 1
                    : 0;
        ASSERT_LE(moved, 1) << step;
        before = std::move(now);
    }
    EXPECT_GT(triangleCounts.size(), 5);
}

TEST_F(Geometry, LeavesOutExactlyTheHolesAtEveryLevel) {
    const auto isCut = [](int x, int y) {
        return noise(x, y) > 0.9 || (x >= 128 && x < 192 && y < 64);
    };
    Terrain terrain = Field({257, 130}, [](int x, int y) {
                          return x == 9 && y == 100 ? NAN : hills(x, y);
                      }).terrain({.lod = {.resolution = 4}});
    ASSERT_OK(terrain.setHoles(
        makeMask({256, 129}, [&](int x, int y) { return isCut(x, y) ? 0 : 255; })));
    top = {{-128, -64.5}, {128, 64.5}, terrain.bounds()};
    frame.origin = top.origin();
    for (const float cellPixels : {0.0f, 8.0f, 1000.0f}) {
        const bool closed = cellPixels > 100;
        if (closed)
            unwrap(terrain.closeHoles({{100, 0}, {64, 70}}));
        const Picture picture =
            draw(terrain, {.camera = topCamera(top, {256, 129}), .cellPixels = cellPixels}, plain);
        forEachPlace(picture.size, [&](IVec2 cell) {
            const bool isVoid = cell.x / 2 == 4 && (cell.y == 99 || cell.y == 100);
            const bool isClosed = closed && cell.x >= 100 && cell.x < 164 && cell.y < 70;
            ASSERT_EQ(picture.colorAt(cell).a == 0, isVoid || (isCut(cell.x, cell.y) && !isClosed));
        });
    }
}

TEST_F(Geometry, KeepsLevelNormalsAroundAMissingSample) {
    for (const float missing : {NAN, INFINITY, -32768.0f, 32767.0f}) {
        const Image image = makeImage<float>(
            {5, 5}, [&](int x, int y) { return x == 2 && y == 2 ? missing : 100; });
        const HeightMapDesc desc{.nodata = std::isfinite(missing) ? std::optional(missing)
                                                                  : std::nullopt};
        const Terrain terrain = unwrap(Terrain::create(unwrap(HeightMap::create(image, desc))));
        const Picture picture = drawFromAbove(terrain, {-2, -2}, {2, 2}, {32, 32}, plain);
        forEachPixel([&](IVec2 pixel, double x, double z) {
            const bool isHole = std::abs(x) < 1 && std::abs(z) < 1;
            ASSERT_THAT(picture.colorAt(pixel),
                        IsNear(isHole ? Vec4(0) : Vec4(0.5, 1, 0.5, 1), 2e-3))
                << missing;
        });
    }
}

TEST_F(Geometry, HasCentralDifferenceNormalsAcrossTilesAtAnyLevelOfDetail) {
    const Field field({150, 131}, hills, {1, 0.75});
    const Terrain terrain = field.terrain({.lod = {.resolution = 4}});
    const Picture fine =
        drawFromAbove(terrain, -field.extent() / 2.0, field.extent() / 2.0, {211, 177}, plain);
    forEachPixel([&](IVec2 pixel, double x, double z) {
        ASSERT_THAT(Vec3(fine.colorAt(pixel)) * 2.0f - 1.0f,
                    IsNear(field.smoothNormalAt(x, z), 4e-3));
    });
    EXPECT_LT(
        difference(fine,
                   draw(terrain, {.camera = topCamera(top, fine.size), .cellPixels = 50}, plain)),
        4e-3);
}

TEST_F(Geometry, FacesOutwardsUnderAnyTransform) {
    const Field field({40, 33}, hills);
    for (const DVec3 scale : {DVec3(4, 0.5, 0.9), DVec3(-1, 1, 2), DVec3(-1, 2, -1)}) {
        const Terrain terrain =
            field.terrain({.transform = {{5, 6, 7}, turned(37, {0.1, 1, 0}), scale}});
        const Picture picture = drawFromAbove(terrain, {0, 2}, {10, 12}, {40, 40}, plain);
        forEachPixel([&](IVec2 pixel, double x, double z) {
            const Ground ground = groundAt(terrain, {x, 0, z});
            ASSERT_NEAR(worldHeight(top, picture.depthAt(pixel)), ground.position.y, 5e-3);
            ASSERT_THAT(Vec3(picture.colorAt(pixel)) * 2.0f - 1.0f,
                        IsNear(ground.smoothNormal, 4e-3));
        });
    }
}

TEST_F(Geometry, HasTheSameNormalsWhetherHeightsOrScaleMakeTheRelief) {
    const auto gentle = [](int x, int y) { return x + 20 * noise(x, y); };
    const Field meters({9, 9}, gentle, {30, 30});
    const Field unit({9, 9}, [&](int x, int y) { return gentle(x, y) / 4096; }, {30, 30});
    const Terrain terrain = unit.terrain({.transform = {.scale = {1, 4096, 1}}});
    const Picture picture = drawFromAbove(terrain, {-120, -120}, {120, 120}, {50, 50}, plain);
    forEachPixel([&](IVec2 pixel, double x, double z) {
        ASSERT_THAT(Vec3(picture.colorAt(pixel)) * 2.0f - 1.0f,
                    IsNear(meters.smoothNormalAt(x, z), 4e-3));
        ASSERT_THAT(groundAt(terrain, {x, 0, z}).smoothNormal,
                    IsNear(meters.smoothNormalAt(x, z), 1e-5));
    });
}

TEST_F(Geometry, HasFiniteNormalsOnTheVeryEdgeOfAPage) {
    // Filtering there touches texels that no page has, with a weight of 0.
    const Terrain terrain = flatField({65, 65}).terrain();
    top = {{31.999, 31.999}, {32, 32}, terrain.bounds()};
    const View view{examples::topCamera(top, {4, 4})};
    const Picture picture = unwrap(freshRenderer()->render(
        {.origin = top.origin(), .terrains = {&terrain, 1}, .views = {&view, 1}},
        {.show = Show::Normal}));
    EXPECT_THAT(picture.colorAt({1, 1}), IsNear(Vec4(0.5, 1, 0.5, 1), 1e-4));
}

TEST_F(Geometry, IsDisplacedAlongTheNormalNearbyOnly) {
    // A slope of 3 in 4, so a metre along the normal is 1.25 m up.
    const Field field({257, 9}, [](int, int y) { return 0.75 * y; });
    Terrain terrain = field.terrain({.lod = {.resolution = 8, .levels = 8}});
    const Image bumps = makeImage({2, 1}, [](int x, int) { return x == 0 ? 255 : 51; });
    ASSERT_OK(terrain.addLayer(
        {.material = {.height = bumps, .displacement = 0.5f},
         .tiling = {.scale = DVec2(0.25), .triplanar = false, .filter = Filter::Nearest}}));
    top = {{-128, -0.5}, {128, 0.5}, terrain.bounds()};
    frame.origin = top.origin();
    const View view{.camera = topCamera(top, {1024, 1}),
                    .lodCamera = perspectiveCamera({{0, 4, 0}, {1, 0, 0}}, {64, 64}, frame.origin)};
    const auto liftAt = [&](const Picture& picture, int x) {
        return worldHeight(top, picture.depthAt({4 * (x + 128), 0})) - 3;
    };
    const Picture picture = draw(terrain, view, plain);
    EXPECT_NEAR(liftAt(picture, 1), 1.25 * 0.5, 0.01);
    EXPECT_NEAR(liftAt(picture, -1), 1.25 * 0.5 * -0.6, 0.01);
    EXPECT_NEAR(liftAt(picture, 41), 0, 0.005);
    EXPECT_EQ(groundAt(terrain, {1, 0, 0}).position.y, 3);
    EXPECT_EQ(terrain.bounds().high.y, 6.5);

    frame.quality = Quality::Medium;
    EXPECT_NEAR(liftAt(draw(terrain, view, plain), 1), 0, 0.005);
}

TEST_F(Geometry, HasNoCracksWhenDisplaced) {
    const Field field({129, 129}, [](int x, int y) { return 14 + hills(x, y); });
    Terrain terrain = field.terrain({.lod = {.resolution = 8, .levels = 8}});
    const Image rough = makeImage({32, 32}, [](int x, int y) { return 255 * noise(x, y); });
    ASSERT_OK(terrain.setLayer(1, {.material = {.height = rough, .displacement = 0.3f},
                                   .tiling = {.scale = DVec2(0.1)},
                                   .mask = unwrap(Mask::create(rough))}));
    for (int i = 0; i < 6; ++i) {
        const Viewpoint viewpoint{{i * 3 - 8, field.heightAt(i * 3 - 8, 5) + 3 + i, 5},
                                  {0, 0, -20}};
        frame.origin = viewpoint.eye;
        EXPECT_EQ(
            countGaps(field, viewpoint,
                      draw(terrain, {.camera = perspectiveCamera(viewpoint, {200, 150})}, plain)),
            0);
    }
}

} // namespace
} // namespace talus::test
