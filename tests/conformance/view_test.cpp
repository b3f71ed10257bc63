// The host's passes and views: faces, depth alone, several views, and temporal anti-aliasing.

#include "conformance/conformance.h"
#include "support/cameras.h"
#include "support/scenes.h"

#include <glm/matrix.hpp>

namespace talus::test {
namespace {

const IVec2 size(48, 32);

using Passes = Conformance;

TEST_F(Passes, BiasDepthByTheSlope) {
    const Terrain ramp = Field({17, 17}, [](int x, int) { return 3 * x; }).terrain();
    const View view{lookDown(8, 16)};
    const Picture plain = draw(ramp, view, {.show = Show::Depth});
    const Picture biased = draw(ramp, view, {.show = Show::Depth, .slopeBias = 2});
    // A pixel is a metre wide, and the depth range is 4000 m.
    EXPECT_NEAR(biased.depthAt({8, 8}) - plain.depthAt({8, 8}), 2 * 3 / 4000.0, 1e-6);
}

TEST_F(Passes, DrawTheFacesThatTheyAskFor) {
    const Terrain terrain = flatField({99, 99}).terrain();
    for (const Faces faces : {Faces::Front, Faces::Back, Faces::Both}) {
        const auto isSeenFrom = [&](float height) {
            const View view{lookAt({0, height, 9}, Vec3(0), size)};
            return draw(terrain, view, {.show = Show::Depth, .faces = faces}).depthAt(size / 2) < 1;
        };
        EXPECT_EQ(isSeenFrom(9), faces != Faces::Back);
        EXPECT_EQ(isSeenFrom(-9), faces != Faces::Front);
    }
}

TEST_F(Passes, ForDepthAloneAgreeToTheBitWithDisplacedGround) {
    Terrain terrain = dappledHills();
    const View view{lookAt({0, 22, 0}, {6, 0, 6}, size)};
    const Picture smooth = draw(terrain, view, {.show = Show::Albedo});
    EXPECT_EQ(draw(terrain, view, {.show = Show::Depth}).depth, smooth.depth);

    Material bumpy = terrain.layer(0).material;
    bumpy.height = bumpy.color;
    bumpy.displacement = 2;
    ASSERT_OK(terrain.setLayerMaterial(0, bumpy));
    const Picture displaced = draw(terrain, view, {.show = Show::Albedo});
    EXPECT_NE(displaced.depth, smooth.depth);
    EXPECT_EQ(draw(terrain, view, {.show = Show::Depth}).depth, displaced.depth);
}

using Views = Conformance;

TEST_F(Views, OfSplitScreensEyesAndReflectionsComeFromOneUpload) {
    const Terrain terrain = dappledHills();
    const Camera left = lookAt({-40, 40, 50}, Vec3(0), size);
    Camera fromBelow = lookAt({-40, -40, 50}, Vec3(0), size);
    Camera reflected = fromBelow;
    reflected.view = glm::scale(fromBelow.view, {1, -1, 1});
    const std::array views{
        View{left}, View{lookAt({60, 30, -20}, Vec3(0), size)},
        View{.camera = lookAt({-39, 40, 51}, {1, 0, 1}, size), .lodCamera = left}, View{reflected}};
    const Shot albedo{.show = Show::Albedo};
    std::vector<Picture> alone;
    for (const View& view : std::span(views).first(3))
        alone.push_back(draw(terrain, view, albedo));
    // What a mirror shows is the mirrored world.
    alone.push_back(draw(dappledHills({.transform = {.scale = {1, -1, 1}}}), {fromBelow}, albedo));

    ASSERT_OK(renderer().settle({.terrains = {&terrain, 1}, .views = views}));
    for (std::size_t index = 0; index < views.size(); ++index) {
        Shot shot = albedo;
        shot.view = index;
        const Picture picture = unwrap(renderer().drawAgain(views[index].camera, shot));
        EXPECT_GT(meanOf(picture).r, 0.1f);
        EXPECT_LT(difference(picture, alone[index]), 1e-3) << "view " << index;
    }
}

TEST_F(Views, ShiftByTheirJitter) {
    const Terrain terrain = dappledHills();
    const Camera camera = lookAt({-40, 40, 50}, Vec3(0), size);
    const Picture still = draw(terrain, {camera}, {.show = Show::Albedo});
    const IVec2 shift(4, -2); // Even, so that derivatives come from the same pixels.
    const Picture shifted =
        draw(terrain, {.camera = camera, .jitter = 2.0f * Vec2(shift) / Vec2(size)},
             {.show = Show::Albedo});
    forEachPlace(size - glm::abs(shift), [&](IVec2 place) {
        const IVec2 pixel = place + glm::max(-shift, 0);
        ASSERT_THAT(shifted.colorAt(pixel + shift), IsNear(still.colorAt(pixel), 0.01));
    });
}

TEST_F(Views, WithAMipBiasReadMapsAsALargerPictureDoes) {
    const Terrain terrain = dappledHills();
    const auto albedo = [&](int pixels, float bias) {
        return draw(terrain, {.camera = lookDown(40, pixels), .cellPixels = 0, .mipBias = bias},
                    {.show = Show::Albedo});
    };
    const Picture large = albedo(96, 0);
    Picture middles{IVec2(32)};
    forEachPlace(middles.size,
                 [&](IVec2 at) { middles.color.push_back(large.colorAt(3 * at + 1)); });
    EXPECT_LT(difference(albedo(32, -std::log2(3.0f)), middles), 0.02);
    EXPECT_GT(difference(albedo(32, 0), middles), 0.2);
}

class Motion : public Conformance {
protected:
    Picture next(const View& view, const DVec3& origin) {
        return unwrap(renderer().render(
            {.origin = origin, .terrains = terrains, .meshTerrains = meshes, .views = {&view, 1}},
            {.show = Show::Motion}));
    }

    /// Each pixel's point is found from its depth. wayBack(point) is where that was before.
    static void expectMotion(const Picture& picture, const View& view, const Camera& before,
                             const std::function<DVec3(const DVec3&)>& wayBack) {
        const glm::dmat4 toWorld =
            glm::inverse(glm::dmat4(view.camera.projection) * glm::dmat4(view.camera.view));
        double longest = 0;
        forEachPlace(picture.size, [&](IVec2 pixel) {
            if (picture.depthAt(pixel) == 1)
                return;
            const DVec2 now = (DVec2(pixel) + 0.5) / DVec2(size) * 2.0 - 1.0 - DVec2(view.jitter);
            const glm::dvec4 point = toWorld * glm::dvec4(now, picture.depthAt(pixel), 1);
            const glm::dvec4 then = glm::dmat4(before.projection * before.view) *
                                    glm::dvec4(wayBack(DVec3(point) / point.w), 1);
            const DVec2 expected = now - DVec2(then) / then.w;
            longest = std::max(longest, glm::length(expected));
            ASSERT_THAT(DVec2(picture.colorAt(pixel)), IsNear(expected, 2e-4));
        });
        EXPECT_GT(longest, 0.02);
    }

    std::vector<Terrain> terrains{dappledHills()};
    std::vector<MeshTerrain> meshes{block({.position = {0, 25, 0}, .scale = DVec3(8)})};
    const Camera camera = lookAt({-40, 40, 50}, Vec3(0), size);
};

TEST_F(Motion, IsZeroWhileOnlyTheGroundMorphsAndThePictureJitters) {
    const Picture first = next({.camera = camera, .cellPixels = 1}, DVec3(0));
    View morphed{
        .camera = camera, .lodCamera = lookAt({-70, 40, 90}, Vec3(0), size), .cellPixels = 1};
    EXPECT_NE(next(morphed, DVec3(0)).depth, first.depth);
    morphed.lodCamera.reset();
    morphed.jitter = {0.01, -0.02};
    for (const Vec4& motion : next(morphed, DVec3(0)).color)
        ASSERT_THAT(Vec2(motion), IsNear(Vec2(0), 1e-6));
}

TEST_F(Motion, FollowsTheCameraAcrossAChangeOfOrigin) {
    next({.camera = camera, .cellPixels = 1, .jitter = {0.02, 0}}, DVec3(0));
    const Vec3 origin(-36, 41, 45);
    const View view{.camera = lookAt(Vec3(0), Vec3(2, 0, 1) - origin, size),
                    .cellPixels = 1,
                    .jitter = {-0.01, 0.02}};
    expectMotion(next(view, origin), view, camera,
                 [&](const DVec3& point) { return point + DVec3(origin); });
}

TEST_F(Motion, StaysWithEachCopyOfATerrainWhenTheirOrderChanges) {
    meshes.clear();
    terrains.push_back(terrains[0]);
    ASSERT_OK(terrains[1].setTransform({.position = {5000, 0, 0}}));
    next({camera}, DVec3(0));
    std::swap(terrains[0], terrains[1]);
    const DVec3 step(2, -1, 3);
    ASSERT_OK(terrains[0].setTransform({.position = {5001, 0, 0}}));
    ASSERT_OK(terrains[1].setTransform({.position = step}));
    expectMotion(next({camera}, DVec3(0)), {camera}, camera,
                 [&](const DVec3& point) { return point - step; });
}

TEST_F(Motion, IsOffTheScreenAndSmallForGroundThatWasBehindTheCamera) {
    next({lookAt({-140, 40, 150}, {-300, 40, 300}, size)}, DVec3(0));
    const Vec2 motion = next({camera}, DVec3(0)).colorAt(size / 2);
    EXPECT_EQ(std::max(std::abs(motion.x), std::abs(motion.y)), 4);
}

TEST_F(Motion, FollowsTerrainsOfBothKindsThatMove) {
    next({camera}, DVec3(0));
    const DVec3 step(2, -1, 3);
    const Rotation turn = turned(5, {0, 1, 0});
    ASSERT_OK(terrains[0].setTransform({.position = step, .rotation = turn}));
    ASSERT_OK(meshes[0].setTransform({step + DVec3(0, 25, 0), turn, DVec3(8)}));
    const glm::dmat3 back(glm::rotate(glm::dmat4(1), glm::radians(-5.0), DVec3(0, 1, 0)));
    expectMotion(next({camera}, DVec3(0)), {camera}, camera,
                 [&](const DVec3& point) { return back * (point - step); });
    for (const Vec4& motion : next({camera}, DVec3(0)).color)
        ASSERT_THAT(Vec2(motion), IsNear(Vec2(0), 1e-6));
}

} // namespace
} // namespace talus::test
