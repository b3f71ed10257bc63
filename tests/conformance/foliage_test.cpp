#include "conformance/conformance.h"
#include "support/cameras.h"
#include "support/foliage.h"
#include "support/meshes.h"
#include "support/placements.h"

#include <talus/brush.h>
#include <talus/history.h>

namespace talus::test {
namespace {

using examples::Viewpoint;

/// Off its origin, with a colour for each side, so that any turn or mirroring shows.
FoliageMesh paintedCrate() {
    TriangleMeshDesc desc = cube();
    for (Vec3& position : desc.positions)
        position *= Vec3(0.9, 0.6, 0.4);
    desc.origin = {0.5, 0.6, 0.2};
    FoliageMesh crate{unwrap(TriangleMesh::create(desc))};
    for (const CubeSide& side : cubeSides)
        crate.layers.push_back({.material = {.tint = 0.4 + 0.4 * side.outwards}});
    return crate;
}

/// A level square, half a metre over its foot.
FoliageMesh lid(float width, const Vec3& tint, float from = 0) {
    TriangleMeshDesc desc = meshOf(flatField({2, 2}, DVec2(width))).desc();
    desc.origin.y = 0.5;
    return {unwrap(TriangleMesh::create(desc)), {{.material = {.tint = tint}}}, from};
}

constexpr Vec3 plantRed(1, 0, 0);
constexpr Vec3 plantBlue(0, 0, 1);

bool shows(const Vec4& pixel, const Vec3& color) {
    return glm::distance(Vec3(pixel), color) < 0.05f;
}

double countOf(const Picture& picture, const Vec3& color) {
    return static_cast<double>(
        std::ranges::count_if(picture.color, [&](const Vec4& it) { return shows(it, color); }));
}

/// Red where `isSolid`, and else clear and black.
template <class IsSolid>
Image redCutout(IVec2 size, const IsSolid& isSolid) {
    return makeImage(size,
                     [&](int x, int y) { return isSolid(x, y) ? Vec4(255, 0, 0, 255) : Vec4(0); });
}

class Plants : public Conformance {
protected:
    void plant(const FoliageLayer& layer) { id = unwrap(terrain.addFoliage(layer)); }

    /// One card of 4 x 4 m that faces Z.
    void plantCard(const Image& image, FoliageLayer layer = {}) {
        layer.density = 0;
        layer.meshes = {unwrap(foliageCards(image, 4, 1))};
        plant(layer);
        unwrap(terrain.placeInstance(id, DVec3(0)));
    }

    Picture look(const Viewpoint& viewpoint, const Shot& shot = {.show = Show::Albedo}) {
        frame.origin = viewpoint.eye;
        return draw(terrain,
                    {.camera = examples::perspectiveCamera(viewpoint, {96, 96}), .cellPixels = 0},
                    shot);
    }

    /// The map at four pixels a metre, with distances measured from its centre.
    Picture overlook() {
        View view{.camera = lookDown(32, 256), .cellPixels = 0};
        view.lodCamera = lookAt(Vec3(0), {0, 0, -1});
        return draw(terrain, view, {.show = Show::Albedo});
    }
    static IVec2 pixelOver(const DVec3& point) { return (DVec2(point.x, -point.z) + 32.0) * 4.0; }

    /// The foliage must look like mesh terrains in the places that `scatter` gives.
    void expectAsScattered(const Viewpoint& viewpoint) {
        const FoliageMesh& mesh = terrain.foliage(0).meshes[0];
        std::vector<MeshTerrain> twins;
        for (const FoliageInstance& one : instancesOf(terrain, id))
            twins.push_back(unwrap(MeshTerrain::create(
                mesh.mesh, {terrain.space(), transformOf(one, terrain.space()), mesh.layers})));

        for (const Show show : {Show::Albedo, Show::Normal}) {
            const Picture drawn = look(viewpoint, {.show = show});
            const Frame before = frame;
            frame.foliageDistanceScale = 0;
            const Picture bare = look(viewpoint, {.show = show});
            frame.meshTerrains = twins;
            const Picture expected = look(viewpoint, {.show = show});
            frame = before;

            int covered = 0;
            int wrong = 0;
            for (std::size_t i = 0; i < drawn.color.size(); ++i) {
                covered += expected.depth[i] != bare.depth[i] ? 1 : 0;
                wrong += glm::distance(drawn.color[i], expected.color[i]) > 0.005f ||
                         std::abs(drawn.depth[i] - expected.depth[i]) > 1e-3f * expected.depth[i];
            }
            ASSERT_GT(covered, 100);
            ASSERT_LE(wrong, 2 + covered / 100); // Edges may round either way.
        }
    }

    static FoliageLayer crates() {
        return {.density = 0.04f,
                .seed = 0,
                .scale = {0.7f, 1.6f},
                .tiltJitter = 20,
                .alignment = 0.6f,
                .offset = 0.3f,
                .meshes = {paintedCrate()},
                .drawDistance = 500};
    }

    Terrain terrain = flatField({65, 65}).terrain();
    FoliageId id{};
};

TEST_F(Plants, StandWhereTheyAreListedInEverySpaceAndPlacement) {
    std::vector<TerrainDesc> placements = everyKindOfPlacement();
    placements.push_back({.transform = {{30, -7, 11}, turned(37, {0, 1, 0}), {4, 0.5, 0.3}}});
    const Field field({33, 33}, [](int x, int y) { return 0.3 * hills(x, y); });
    for (const TerrainDesc& desc : placements) {
        terrain = field.terrain(desc);
        plant(crates());
        // Near straight down, the least change of lean turns an instance about its own axis.
        for (const FoliageInstance& one : instancesOf(terrain, id))
            if (glm::dot(DVec3(one.up), alongAxesOf(desc.space, {0, -1, 0})) > 0.95)
                unwrap(terrain.removeInstance(id, one.id));
        const DVec3 above = 30.0 * placedNormal(desc, {0.2, 1, 0.1});
        ASSERT_NO_FATAL_FAILURE(
            expectAsScattered({desc.transform.position + above, desc.transform.position}));
    }
}

TEST_F(Plants, HangFromATerrainThatIsUpsideDown) {
    ASSERT_OK(terrain.setTransform({.scale = {1, -1, 1}}));
    FoliageLayer layer = crates();
    layer.tiltJitter = 0;
    plant(layer);
    expectAsScattered({{5, -25, 9}, DVec3(0)});
}

TEST_F(Plants, FollowRaisedGroundHolesAndUndo) {
    plant(crates());
    const Viewpoint viewpoint{{14, 16, 20}, DVec3(0)};
    const Picture before = look(viewpoint);
    History history(terrain);
    ASSERT_OK(dab(terrain, {.radius = 12}, tool::Raise{5}, DVec3(0)));
    ASSERT_OK(terrain.cutHoles({{36, 36}, {6, 6}}));
    ASSERT_OK(terrain.removeInstance(id, instancesOf(terrain, id, {DVec3(-5), DVec3(4)}).at(0).id));
    unwrap(terrain.placeInstance(id, {-3, 0, 8}, 70, 2.5f));
    expectAsScattered(viewpoint);

    EXPECT_GT(difference(look(viewpoint), before), 0.1);
    ASSERT_TRUE(history.undo(terrain));
    EXPECT_EQ(difference(look(viewpoint), before), 0);
}

TEST_F(Plants, HaveOneMeshAtEachDistanceAndShrinkAwayOverTheLastQuarter) {
    // The far mesh is the wider, so it would show from under the near one.
    plant({.density = 0.08f,
           .yawJitter = 0,
           .meshes = {lid(0.5f, plantRed), lid(1, plantBlue, 12)},
           .drawDistance = 60,
           .minDistance = 10});
    frame.foliageDistanceScale = 0.5f;
    const Picture picture = overlook();
    EXPECT_EQ(renderer().statistics().views[0].foliageDrawCalls, 2);

    std::array<DVec2, 3> fading{}; // The pixels and the instances in each third of the fade.
    const Instances all = instancesOf(terrain, id, {DVec3(-31), DVec3(31)});
    for (const FoliageInstance& one : all) {
        if (instancesOf(terrain, id, {one.position - 1.4, one.position + 1.4}).size() > 1)
            continue;
        IVec2 seen(0);
        forEachPlace({7, 7}, [&](IVec2 step) {
            const Vec4 color = picture.colorAt(pixelOver(one.position) + step - 3);
            seen += IVec2(shows(color, plantRed), shows(color, plantBlue));
        });
        const double distance = glm::length(one.position);
        if (distance > 22.5 && distance < 30)
            fading.at(static_cast<std::size_t>((distance - 22.5) / 2.5)) += DVec2(seen.y, 1);
        else
            EXPECT_EQ(seen, distance < 5 || distance > 30 ? IVec2(0)
                            : distance < 12               ? IVec2(4, 0)
                                                          : IVec2(0, 16))
                << distance;
    }
    const auto shareLeft = [&](std::size_t third) {
        return fading[third].x / fading[third].y / 16;
    };
    EXPECT_GT(shareLeft(0), 0.7);
    EXPECT_NEAR(shareLeft(1), 0.45, 0.25);
    EXPECT_LT(shareLeft(2), 0.2);
}

TEST_F(Plants, AreAllDrawnFromAboveWhereverAnOrthographicCameraIs) {
    terrain = flatField({65, 65}).terrain({.transform = {.position = {0, -900, 0}}});
    plant({.density = 0.05f, .meshes = {lid(1, plantRed)}, .drawDistance = 64});
    const Picture picture = draw(terrain, {lookDown(32, 256)}, {.show = Show::Albedo});
    for (const FoliageInstance& one : instancesOf(terrain, id))
        ASSERT_TRUE(shows(picture.colorAt(pixelOver(one.position)), plantRed));
}

TEST_F(Plants, CardsKeepTheirCoverAndTheirColourFarAway) {
    // Blades a few texels wide, whose mean alpha is far below the cutoff.
    const auto isBlade = [](int x, int y) { return noise((x + y / 8) / 3, y / 40) < 0.25; };
    plantCard(redCutout({256, 256}, isBlade));
    for (const Quality quality : {Quality::High, Quality::Lowest}) {
        frame.quality = quality;
        for (const double distance : {5.0, -12.0, 25.0}) {
            const Picture picture = look({{0, 2, distance}, {0, 2, 0}});
            const double side = 96 * 2 / (distance * std::tan(glm::radians(25.0)));
            EXPECT_NEAR(countOf(picture, plantRed) / (side * side), 0.25, 0.08) << distance;
            for (const Vec4& color : picture.color)
                ASSERT_TRUE(color.a == 0 || shows(color, plantRed) || shows(color, Vec3(1)));
        }
    }
}

TEST_F(Plants, AreCutOutInEveryPassAndSoAreMeshTerrains) {
    plantCard(redCutout({64, 64}, [](int x, int) { return x < 32; }));
    const FoliageMesh card = terrain.foliage(0).meshes[0];
    const MeshTerrain twin = unwrap(MeshTerrain::create(card.mesh, {.layers = card.layers}));
    for (const bool asFoliage : {true, false}) {
        frame.foliageDistanceScale = asFoliage ? 1 : 0;
        frame.meshTerrains = {&twin, asFoliage ? 0U : 1U};
        for (const Shot& shot :
             {Shot{}, {.show = Show::Depth, .faces = Faces::Both}, {.show = Show::Motion}}) {
            const Picture picture = look({{0, 2, 6}, {0, 2, 0}}, shot);
            const Camera camera = examples::perspectiveCamera({}, picture.size);
            EXPECT_NEAR(camera.projection[3][2] / picture.depthAt({30, 40}), 6, 0.004);
            EXPECT_EQ(picture.depthAt({66, 40}), 0);
        }
    }
}

TEST_F(Plants, CastTheShadowOfTheirCutoutUnlessToldNotTo) {
    plantCard(redCutout({64, 64}, [](int x, int) { return x < 32; }));
    const examples::TopView above{{-3, 1}, {3, 7}, {DVec3(-8), DVec3(8)}};
    const View view{.camera = examples::topCamera(above, {12, 12}), .cellPixels = 0};
    const examples::Cascades cascades =
        examples::fitCascades({.view = view,
                               .origin = above.origin(),
                               .toSun = glm::normalize(DVec3(0, 1, -1)),
                               .bounds = above.bounds,
                               .mapSize = shadowMapSize});
    std::vector<View> views{view};
    views.insert(views.end(), cascades.views.begin(), cascades.views.end());
    const auto sunlight = [&] {
        const Picture picture = unwrap(renderer().renderSettled(
            {.origin = above.origin(), .terrains = {&terrain, 1}, .views = views},
            {.shader = HostShader::Sunlight, .cascades = &cascades}));
        return Vec3(picture.colorAt({3, 2}).a, picture.colorAt({8, 2}).a,
                    picture.colorAt({3, 9}).a);
    };
    EXPECT_THAT(sunlight(), IsNear(Vec3(0, 1, 1), 0.02));

    FoliageLayer layer = terrain.foliage(0);
    layer.castsShadows = false;
    ASSERT_OK(terrain.setFoliage(0, layer));
    EXPECT_THAT(sunlight(), IsNear(Vec3(1), 0.02));
}

TEST_F(Plants, LeavesAreLitFromBothSidesAndGlowAgainstTheSun) {
    plantCard(redCutout({64, 64}, [](int x, int) { return x > 0; }));
    frame.lighting = {
        .sunDirection = Vec3(0, 0.3, -1), .skyColor = Vec3(0), .groundColor = Vec3(0)};
    const auto brightnessFrom = [&](double z) {
        return look({{0, 2, z}, {0, 2, 0}}, {}).colorAt({48, 48}).r;
    };
    EXPECT_GT(brightnessFrom(-6), 0.4);
    EXPECT_GT(brightnessFrom(6), brightnessFrom(-6));
    for (const double z : {-6, 6})
        EXPECT_THAT(look({{0, 2, z}, {0, 2, 0}}, {.show = Show::Normal}).colorAt({48, 48}),
                    IsNear(Vec4(0.5, 1, 0.5, 1), 0.02));
}

TEST_F(Plants, DifferInTintAboutTheirOwnColour) {
    plant({.density = 0.05f,
           .meshes = {lid(1, Vec3(0.4f))},
           .drawDistance = 100,
           .tintJitter = 0.5f});
    const Picture picture = overlook();
    const Instances all = instancesOf(terrain, id);
    DVec3 sum(0);
    DVec3 squares(0);
    for (const FoliageInstance& one : all) {
        const DVec3 off = DVec3(picture.colorAt(pixelOver(one.position))) - 0.4;
        sum += off / static_cast<double>(all.size());
        squares += off * off / static_cast<double>(all.size());
    }
    EXPECT_THAT(sum, IsNear(DVec3(0), 0.025));
    EXPECT_THAT(glm::sqrt(squares), IsNear(DVec3(0.07), 0.04));
}

TEST_F(Plants, BendWithTheWindFromAFixedFootAndShowThatAsMotion) {
    plantCard(redCutout({64, 64}, [](int x, int) { return x >= 28 && x < 36; }), {.sway = 1});
    const Viewpoint viewpoint{{0, 2, 20}, {0, 2, 0}, 15};
    // The stem's middle in a row of the picture.
    const auto middleIn = [](const Picture& picture, int row) {
        DVec2 sum(0);
        for (int x = 0; x < 96; ++x)
            sum += shows(picture.colorAt({x, row}), plantRed) ? DVec2(x + 0.5, 1) : DVec2(0);
        return sum.x / sum.y;
    };
    EXPECT_NEAR(middleIn(look(viewpoint), 30), 48, 0.5);

    frame.wind = {{8, 0, 0}, 1e6};
    const Picture first = look(viewpoint);
    EXPECT_NEAR(middleIn(first, 83), 48, 1);
    EXPECT_GT(middleIn(first, 30), 52);

    frame.wind.seconds += 1.3;
    const View view{.camera = examples::perspectiveCamera(viewpoint, {96, 96}), .cellPixels = 0};
    frame.terrains = {&terrain, 1};
    frame.views = {&view, 1};
    const Picture second = unwrap(renderer().render(frame, {.show = Show::Albedo}));
    const double moved = middleIn(second, 30) - middleIn(first, 30);
    EXPECT_GT(std::abs(moved), 3);
    const Picture motion = unwrap(renderer().drawAgain(view.camera, {.show = Show::Motion}));
    EXPECT_NEAR(48 * motion.colorAt({middleIn(second, 30), 30}).r, moved,
                0.25 * std::abs(moved) + 1);
}

TEST_F(Plants, StayOnGroundThatIsDrawnCoarser) {
    // Every second row is a ridge, which all levels but the finest leave out.
    terrain = Field({513, 513}, [](int, int y) { return y % 2 * 3; }).terrain();
    plant({.density = 0, .meshes = {lid(2, plantRed)}, .drawDistance = 1000});
    unwrap(terrain.placeInstance(id, {0, 0, 1}));
    top = {{-8, -8}, {8, 8}, terrain.bounds()};
    frame.origin = top.origin();
    const auto heightFrom = [&](float distance) {
        const View view{.camera = examples::topCamera(top, {32, 32}),
                        .lodCamera = lookAt({distance, 0, 0}, {0, -1, 0}, {96, 96})};
        const Picture picture = draw(terrain, view, {.show = Show::Albedo});
        EXPECT_TRUE(shows(picture.colorAt({16, 18}), plantRed));
        return examples::worldHeight(top, picture.depthAt({16, 18}));
    };
    EXPECT_NEAR(heightFrom(10), 3.5, 1e-3);
    EXPECT_NEAR(heightFrom(250), 0.5, 1e-3);
}

} // namespace
} // namespace talus::test
