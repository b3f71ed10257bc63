#include "support/results.h"
#include "viewer/view/pace.h"
#include "viewer/view/state.h"

#include <glm/geometric.hpp>

#include <numbers>

namespace talus::examples {
namespace {

using test::unwrap;

constexpr double quarterTurn = std::numbers::pi / 2;

/// Flat ground at height 0, two kilometres wide, seen from 100 m above and 100 m to the south.
class Navigation : public ::testing::Test {
protected:
    static Terrain flatGround() {
        const std::array<float, 4> zeros{};
        const Image image = unwrap(Image::create({.size = {2, 2}, .type = SampleType::Float32},
                                                 std::as_bytes(std::span(zeros))));
        return unwrap(Terrain::create(unwrap(HeightMap::create(image, {.spacing = DVec2(2000)}))));
    }

    double eyesDistanceFrom(const DVec3& point) const {
        return glm::distance(state.navigator.viewpoint().eye, point);
    }

    io::Scene scene{.terrains = {flatGround()}};
    ViewerState state{scene, {.eye = {0, 100, 100}, .target = {0, 99, 99}}};
};

TEST_F(Navigation, OrbitCirclesTheGroundInTheMiddleOfThePicture) {
    state.navigator.steer({.turn = {quarterTurn, 0}}, CameraMode::Orbit);
    EXPECT_LT(eyesDistanceFrom({-100, 100, 0}), 1e-9);
}

TEST_F(Navigation, AMeshIsGroundToOrbitAndToMeasureStridesFrom) {
    const TriangleMesh roof = unwrap(TriangleMesh::create({
        .positions = {{-500, 60, 500}, {500, 60, 500}, {0, 60, -500}},
        .faces = {{.vertices = {0, 1, 2}}},
        .normalCount = 1,
        .tangentCount = 1,
    }));
    const io::Scene roofed{scene.terrains, {unwrap(MeshTerrain::create(roof))}};
    Navigator navigator(roofed, state.navigator.viewpoint());
    EXPECT_LT(glm::distance(navigator.viewpoint().target, DVec3(0, 60, 60)), 1e-9);
    navigator.steer({.move = {1, 0, 0}}, CameraMode::Fly);
    EXPECT_LT(glm::distance(navigator.viewpoint().eye, DVec3(40, 100, 100)), 1e-9);
}

TEST_F(Navigation, FlyTurnsOnTheSpotAndMovesWhereItLooks) {
    state.navigator.steer({.turn = {quarterTurn, quarterTurn / 2}}, CameraMode::Fly);
    EXPECT_LT(eyesDistanceFrom({0, 100, 100}), 1e-9);
    state.navigator.steer({.move = {0, 0, 1}}, CameraMode::Fly);
    EXPECT_LT(eyesDistanceFrom({100, 100, 100}), 1e-9);
}

TEST_F(Navigation, TheEyeStaysAboveTheGround) {
    state.navigator.steer({.move = {0, -5, 0}}, CameraMode::Fly);
    EXPECT_GT(state.navigator.viewpoint().eye.y, 0);
    EXPECT_LT(state.navigator.viewpoint().eye.y, 2);
}

TEST_F(Navigation, WalkLandsWhereItLookedAndKeepsAPersonsHeightAndPace) {
    state.navigator.steer({}, CameraMode::Walk);
    EXPECT_LT(eyesDistanceFrom({0, 1.7, 0}), 1e-9);
    state.navigator.steer({.turn = {0, 1}, .move = {0, 1, 2}}, CameraMode::Walk);
    EXPECT_LT(eyesDistanceFrom({0, 1.7, -8}), 1e-9);

    Transform lifted;
    lifted.position.y = 30;
    unwrap(scene.terrains[0].setTransform(lifted));
    state.navigator.steer({}, CameraMode::Walk);
    EXPECT_LT(eyesDistanceFrom({0, 31.7, -8}), 1e-9);
}

TEST(Paces, GiveASlowDeviceLessWhileThingsMoveAndAllAfterAPause) {
    Pace pace(false);
    Effort effort;
    for (int frame = 0; frame < 20; ++frame) {
        effort = pace.next({.hasChanged = true}).value();
        pace.measure(effort, 0.8 / (effort.pixelWidth * effort.pixelWidth));
    }
    EXPECT_EQ(effort.pixelWidth, 3);
    EXPECT_EQ(pace.next({.idleSeconds = 0.1}), std::nullopt);
    EXPECT_EQ(pace.next({.idleSeconds = 1}), Effort{});
    EXPECT_EQ(pace.next({.idleSeconds = 2}), std::nullopt);

    for (int frame = 0; frame < 100; ++frame) {
        effort = pace.next({.hasChanged = true}).value();
        pace.measure(effort, 0.001);
    }
    EXPECT_EQ(effort, Effort{});
}

TEST_F(Navigation, AFrozenCameraStaysInPlaceWhileTheOriginMoves) {
    state.toggleFrozen();
    state.navigator.steer({.move = {1, 0, 0}}, CameraMode::Fly);
    const View view =
        Sight{.viewpoint = state.navigator.viewpoint(), .frozen = state.frozen}.view({640, 480});
    const Vec4 frozenEyeFromOrigin(-100, 0, 0, 1);
    EXPECT_LT(glm::length(Vec3(view.cullingCamera.value().view * frozenEyeFromOrigin)), 1e-4);
    EXPECT_LT(glm::length(Vec3(view.lodCamera.value().view * frozenEyeFromOrigin)), 1e-4);
}

} // namespace
} // namespace talus::examples
