#include "sample/sample.h"

#include "cover.h"
#include "support/results.h"

#include <talus/query.h>
#include <talus/scatter.h>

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
    for (const char* cover : {"water", "forest", "rock", "snow"}) {
        const double meanHeight = heightSums[cover] / counts[cover];
        EXPECT_GT(meanHeight, below) << cover;
        below = meanHeight;
    }
}

void expectALevelLake(const Terrain& terrain) {
    const double level = groundAt(terrain, {-400, 0, -200}).position.y;
    for (int z = -400; z <= 0; z += 50) {
        for (int x = -800; x <= 0; x += 50) {
            EXPECT_EQ(test::coverAt(terrain, x, z), "water");
            EXPECT_NEAR(groundAt(terrain, DVec3(x, 0, z)).position.y, level, 1e-3);
        }
    }
}

void expectARoadThatACarCanClimb(const Terrain& terrain) {
    const std::vector<RoadPoint> points =
        terrain.road(terrain.roads().at(0)).value_or(Road{}).points;
    double length = 0;
    for (std::size_t index = 1; index < points.size(); ++index) {
        const DVec3 step = points[index].position - points[index - 1].position;
        length += std::hypot(step.x, step.z);
        EXPECT_LT(std::abs(step.y) / std::hypot(step.x, step.z), 0.15);
    }
    EXPECT_GT(length, 6000);
}

std::vector<FoliageInstance> instancesOf(const Terrain& terrain, std::size_t layer,
                                         const Box& area) {
    std::vector<FoliageInstance> instances;
    EXPECT_OK(scatter(terrain, terrain.foliageId(layer), area, instances));
    return instances;
}

void expectPlantsWhereTheyCanGrow(const Terrain& terrain) {
    // A strip from the middle of the lake, over the road and up a mountain.
    const Box strip{{-420, 0, -200}, {-380, 0, 1500}};
    std::map<std::string, double> meanHeights;
    for (std::size_t layer = 0; layer < terrain.foliageCount(); ++layer) {
        const std::string& name = terrain.foliage(layer).name;
        EXPECT_TRUE(instancesOf(terrain, layer, {{-800, 0, -400}, {-700, 0, -300}}).empty())
            << name << " in the lake";
        if (name != "spruces" && name != "larches")
            continue;
        const std::vector<FoliageInstance> trees = instancesOf(terrain, layer, strip);
        ASSERT_GT(trees.size(), 10U) << name;
        for (const FoliageInstance& tree : trees) {
            EXPECT_LT(tree.position.y, 900);
            meanHeights[name] += tree.position.y / static_cast<double>(trees.size());
        }
    }
    EXPECT_GT(meanHeights["larches"], meanHeights["spruces"]);
}

// One test, because each sample takes a while to make.
TEST(Sample, IsAWoodedValleyWithALakeAndARoadWithAnyNumberOfThreads) {
    constexpr int cells = 256;
    const Terrain terrain = unwrap(makeSample({}, cells));
    expectBeltsFromRiverToSnow(terrain);
    expectALevelLake(terrain);
    expectARoadThatACarCanClimb(terrain);
    expectPlantsWhereTheyCanGrow(terrain);

    const DVec3 eye = sampleViewpoint().eye;
    EXPECT_GT(eye.y, groundAt(terrain, eye).position.y + 50);

    for (const SampleView view : {SampleView::Hillside, SampleView::Shore, SampleView::Meadow,
                                  SampleView::Forest, SampleView::Cave}) {
        const DVec3 from = sampleViewpoint(view, terrain).eye;
        EXPECT_GT(from.y, groundAt(terrain, from).position.y) << static_cast<int>(view);
    }

    expectSameGround(terrain, unwrap(makeSample({.parallelFor = runOutOfOrder}, cells)));
}

TEST(Sample, RefusesASizeThatItCannotMake) {
    for (const int cells : {-256, 64, 1000, 4096})
        EXPECT_FALSE(makeSample({}, cells)) << cells;
}

} // namespace
} // namespace talus::examples
