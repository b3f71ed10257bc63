#include "sample/sample.h"

#include "cover.h"
#include "support/results.h"

#include <talus/query.h>

#include <gtest/gtest.h>

#include <cmath>
#include <map>
#include <thread>

namespace talus::examples {
namespace {

using test::unwrap;

/// Runs the jobs last to first, and every other one on a second thread.
void runOutOfOrder(std::size_t count, const std::function<void(std::size_t)>& job) {
    const auto runEveryOther = [&](std::size_t first) {
        for (std::size_t index = first; index < count; index += 2)
            job(count - 1 - index);
    };
    std::thread second(runEveryOther, 1);
    runEveryOther(0);
    second.join();
}

std::vector<DVec3> pointsAllOver() {
    std::vector<DVec3> points;
    for (int z = -4000; z <= 4000; z += 125)
        for (int x = -4000; x <= 4000; x += 125)
            points.emplace_back(x, 0, z);
    return points;
}

void expectSameGround(const Terrain& one, const Terrain& other) {
    std::vector<float> weights(one.layerCount());
    std::vector<float> otherWeights(other.layerCount());
    for (const DVec3& point : pointsAllOver()) {
        ASSERT_EQ(groundAt(one, point).position.y, groundAt(other, point).position.y);
        ASSERT_EQ(one.weightsAt(point, weights), QueryStatus::Hit);
        ASSERT_EQ(other.weightsAt(point, otherWeights), QueryStatus::Hit);
        ASSERT_EQ(weights, otherWeights);
    }
}

void expectBeltsFromRiverToSnow(const Terrain& terrain) {
    std::map<std::string, double> heightSums;
    std::map<std::string, int> counts;
    for (const DVec3& point : pointsAllOver()) {
        const std::string cover = test::coverAt(terrain, point.x, point.z);
        heightSums[cover] += groundAt(terrain, point).position.y;
        ++counts[cover];
    }
    double below = 0;
    for (const char* cover : {"sand", "grass", "rock", "snow"}) {
        const double meanHeight = heightSums[cover] / counts[cover];
        EXPECT_GT(meanHeight, below) << cover;
        below = meanHeight;
    }
}

void expectACaveAroundAHole(Terrain terrain) {
    const MeshTerrain cave = unwrap(digCave(terrain));
    const Box box = cave.bounds();
    int open = 0;
    for (int z = -40; z <= 40; ++z) {
        for (int x = -40; x <= 40; ++x) {
            const DVec3 point = cave.transform().position + DVec3(x, 0, z);
            if (groundAt(terrain, point))
                continue;
            ++open;
            // The collar is 15 m in radius where it meets the ground.
            EXPECT_LT(std::hypot(x, z), 13);
            EXPECT_TRUE(point.x > box.low.x && point.x < box.high.x);
        }
    }
    EXPECT_GT(open, 150);
}

// One test, because each sample takes seconds to make.
TEST(Sample, IsAMountainValleyBelowItsViewpointWithAnyNumberOfThreads) {
    const Terrain terrain = unwrap(makeSample({}));
    expectBeltsFromRiverToSnow(terrain);
    expectACaveAroundAHole(terrain);

    const DVec3 eye = sampleViewpoint().eye;
    const Ground ground = groundAt(terrain, eye);
    ASSERT_TRUE(ground);
    EXPECT_GT(eye.y, ground.position.y + 50);

    expectSameGround(terrain, unwrap(makeSample({.parallelFor = runOutOfOrder})));
}

} // namespace
} // namespace talus::examples
