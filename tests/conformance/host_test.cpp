// The ways in which hosts differ: spaces, origins, histories, limits and frames in flight.

#include "conformance/conformance.h"
#include "support/cameras.h"
#include "support/scenes.h"

namespace talus::test {
namespace {

using ::testing::Each;

const Vec3 eye(-40, 30, 50);
const IVec2 size(96, 64);

/// The share of the pixels that differ by more than rounding explains.
double shareDiffering(const Picture& a, const Picture& b) {
    int differing = 0;
    int drawn = 0;
    forEachPlace(a.size, [&](IVec2 pixel) {
        const Vec4 other = b.colorAt(pixel);
        differing += glm::distance(a.colorAt(pixel), other) < 0.01f ? 0 : 1;
        drawn += other.a > 0 ? 1 : 0;
    });
    EXPECT_GT(drawn, a.size.x * a.size.y / 2);
    return static_cast<double>(differing) / drawn;
}

using Hosts = Conformance;

TEST_F(Hosts, GetOnePictureInAnySpace) {
    const Camera camera = lookAt(eye, Vec3(0), size);
    const Picture expected = draw(landscape(), {camera});
    const auto check = [&](Space space, const Vec3& hostEye, const Vec3& up, bool leftHanded) {
        Camera host = camera;
        host.view =
            leftHanded ? glm::lookAtLH(hostEye, Vec3(0), up) : glm::lookAtRH(hostEye, Vec3(0), up);
        if (leftHanded)
            host.projection = glm::perspectiveLH_ZO(glm::radians(50.0f), 1.5f, 0.5f, 20000.0f);
        EXPECT_LT(shareDiffering(expected, draw(landscape({.space = space}), {host})), 0.002);
    };
    check(Space::LeftHandedYUp, {eye.x, eye.y, -eye.z}, {0, 1, 0}, true);
    check(Space::RightHandedZUp, {eye.x, -eye.z, eye.y}, {0, 0, 1}, false);
    check(Space::LeftHandedZUp, {eye.x, eye.z, eye.y}, {0, 0, 1}, true);
}

TEST_F(Hosts, GetOnePictureTenThousandKilometresOutAndWithAnyOrigin) {
    const Picture expected = draw(landscape(), {lookAt(eye, Vec3(0), size)});
    const DVec3 remote(1e7, -1e7, 1e7);
    frame.lighting.hazeBase = remote.y;
    for (const Vec3& shift : {eye, Vec3(700, -90, -333)}) {
        frame.origin = remote + DVec3(shift);
        const Picture picture = draw(landscape({.transform = {.position = remote}}),
                                     {lookAt(eye - shift, -shift, size)});
        EXPECT_LT(shareDiffering(expected, picture), 0.002);
    }
}

TEST_F(Hosts, GetASettledPictureThatIgnoresHistoryAndOtherViews) {
    const View far{lookAt({-300, 260, 100}, Vec3(0), size)};
    const Picture fresh = draw(landscape(), far);

    const Terrain terrain = landscape();
    const std::array views{View{.camera = lookDown(150, 400), .cellPixels = 0}, far};
    const Frame both{.terrains = {&terrain, 1}, .views = views, .uploadBudget = 100000};
    EXPECT_EQ(difference(fresh, unwrap(renderer().renderSettled(both, {.view = 1}))), 0);
    EXPECT_EQ(difference(fresh, draw(terrain, far)), 0);
}

TEST_F(Hosts, KeepThePictureWhenTheDeviceCannotHoldMoreMaps) {
    Terrain terrain = landscape();
    const View view{lookAt(eye, Vec3(0), size)};
    const Picture before = draw(terrain, view);
    for (unsigned layer = 0; layer < 257; ++layer)
        ASSERT_OK(terrain.setLayerColor(layer, speckled(10 + layer)));
    EXPECT_THAT(renderer().render({.terrains = {&terrain, 1}, .views = {&view, 1}}),
                FailsWith(ErrorCode::LimitExceeded, "limit of 256 array layers"));
    EXPECT_EQ(difference(before, unwrap(renderer().drawAgain(view.camera))), 0);
}

TEST_F(Hosts, MayChangeTerrainsWithFramesInFlight) {
    const auto host = freshRenderer();
    const View view{.camera = examples::perspectiveCamera({eye, DVec3(0)}, size, DVec3(0)),
                    .cellPixels = 1};
    std::vector<Terrain> terrains{landscape()};
    for (unsigned number = 0; number < 24; ++number) {
        // More pages and maps keep coming, so that textures are replaced while in use.
        ASSERT_OK(terrains[0].setLayer(
            2 + number % 8, {.material = {.color = speckled(number)},
                             .mask = unwrap(Mask::create(speckled(number), Channel::Red))}));
        terrains.resize(number < 20 ? terrains.size() : 1, terrains[0]);
        if (number < 20)
            terrains.push_back(landscape({.transform = {.position = {0, -50.0 - number, 0}}}));

        ASSERT_OK(
            host->upload({.terrains = terrains, .views = {&view, 1}, .uploadBudget = unlimited}));
        ASSERT_OK(host->draw(view.camera, {}));
    }
    const Picture last = host->picture();
    EXPECT_EQ(difference(last, draw(terrains[0], view)), 0);
}

TEST_F(Hosts, MayListNoTerrainOrLookAway) {
    const View away{lookAt({0, 100, 0}, {1, 200, 0}, size)};
    EXPECT_THAT(unwrap(freshRenderer()->render({.views = {&away, 1}})).color, Each(Vec4(0)));
    EXPECT_THAT(draw(landscape(), away).color, Each(Vec4(0)));
    EXPECT_EQ(renderer().statistics().views[0].drawCalls, 0);
}

} // namespace
} // namespace talus::test
