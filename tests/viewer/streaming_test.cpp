#include "support/results.h"
#include "viewer/view/navigator.h"
#include "viewer/view/residency.h"
#include "viewer/view/streaming.h"

#include <atomic>
#include <chrono>
#include <numeric>

namespace talus::examples {
namespace {

using test::unwrap;

/// A plateau at 50 m, of 64 x 32 tiles with cells of a metre.
class StreamedGround : public ::testing::Test {
protected:
    StreamedGround() {
        const auto read = [this](SourceTile& tile) {
            readsHere += std::this_thread::get_id() == home_ ? 1 : 0;
            std::ranges::fill(tile.values, 50.0f);
            return Result<>();
        };
        const HeightMap map = unwrap(streamHeights({{4097, 2049}, read}, DVec2(1), input.streamer));
        input.scene.terrains = {unwrap(Terrain::create(map))};
        readsHere = 0;
    }

    void loadAround(const DVec3& eye) const {
        Streaming streaming(input);
        streaming.follow(eye, 0);
        const auto deadline = std::chrono::steady_clock::now() + std::chrono::minutes(1);
        while (streaming.isBusy() && std::chrono::steady_clock::now() < deadline) {
            std::this_thread::sleep_for(std::chrono::milliseconds(1));
        }
    }

    std::atomic<int> readsHere = 0; ///< On the thread of the frames.
    OpenInput input{unwrap(Streamer::create(8 * mebibyte))};

private:
    std::thread::id home_ = std::this_thread::get_id();
};

TEST_F(StreamedGround, TheCameraIsLiftedOnceOtherThreadsHaveLoadedTheGround) {
    Navigator navigator(input.scene, {.eye = {900, 20, 300}, .target = {900, 20, 0}});
    navigator.steer({.turn = {0.1, 0}}, CameraMode::Fly);
    EXPECT_EQ(navigator.viewpoint().eye.y, 20);

    loadAround(navigator.viewpoint().eye);
    navigator.steer({}, CameraMode::Fly);
    EXPECT_EQ(navigator.viewpoint().eye.y, 50.5);
    EXPECT_EQ(readsHere, 0);
}

TEST_F(StreamedGround, StridesFollowTheHeightOverGroundThatIsNotLoaded) {
    Navigator navigator(input.scene, {.eye = {900, 1050, 300}, .target = {900, 1050, 0}});
    navigator.steer({.move = {0.1, 0, 0}}, CameraMode::Fly);
    EXPECT_NEAR(navigator.viewpoint().eye.x, 1000, 0.1);
}

TEST_F(StreamedGround, TheResidencyMapIsFinestAroundTheEye) {
    loadAround({1000, 60, -500});
    const ResidencyMap map = mapResidency(input.scene.terrains[0].heightMap(), 16);
    ASSERT_EQ(map.size, IVec2(16, 8));
    EXPECT_EQ(map.levelAt({11, 2}), 0);
    EXPECT_GE(map.levelAt({2, 6}), 5);
    EXPECT_EQ(std::accumulate(map.byLevel.begin(), map.byLevel.end(), std::size_t{0}),
              input.streamer.statistics().tiles);
}

} // namespace
} // namespace talus::examples
