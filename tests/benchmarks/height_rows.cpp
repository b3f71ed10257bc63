// The rows that ask for heights.

#include "benchmarks/race.h"
#include "benchmarks/rows.h"

#include <talus/query.h>

#include <random>

namespace talus::bench {
namespace {

/// Squares of `side` x `side` points half a metre apart, each anywhere on the map.
std::vector<DVec3> patchesOf(int side, const Elevation& elevation) {
    constexpr double step = 0.5;
    std::mt19937_64 random;
    std::uniform_real_distribution anywhere(-elevation.width() / 2,
                                            elevation.width() / 2 - side * step);
    std::vector<DVec3> points;
    while (points.size() < questionCount) {
        const DVec3 corner{anywhere(random), 0, anywhere(random)};
        for (int row = 0; row < side; ++row)
            for (int column = 0; column < side; ++column)
                points.push_back(corner + step * DVec3(column, 0, row));
    }
    points.resize(questionCount);
    return points;
}

double valueOf(const Height& height) {
    return height ? height.value : missed;
}

void askEach(const TerrainSet& ground, std::span<const DVec3> points, std::span<double> answers) {
    std::ranges::transform(points, answers.begin(),
                           [&](const DVec3& point) { return valueOf(heightAt(ground, point)); });
}

void askBatches(const TerrainSet& ground, std::span<const DVec3> points,
                std::span<double> answers) {
    std::array<Height, batchSize> heights;
    for (std::size_t first = 0; first < points.size(); first += batchSize) {
        const std::span batch(heights.data(), std::min(batchSize, points.size() - first));
        heightAt(ground, points.subspan(first, batch.size()), batch);
        std::ranges::transform(batch, &answers[first], valueOf);
    }
}

Figures compareWithOgre(Context& context, int patchSide, decltype(askEach)* ask) {
    // Ogre splits every second row of cells the other way, so the surfaces are only close.
    constexpr double tolerance = 0.25;
    const Workload& workload = context.workload();
    const std::vector<DVec3> points = patchesOf(patchSide, workload.elevation());
    const HeightPeer* ogre = context.ogre();
    return run({[&](std::span<double> answers) { ask(workload.bareTerrain(), points, answers); },
                ogre ? ogre->pass(points) : nullptr, tolerance});
}

} // namespace

Figures heightRandom(Context& context) {
    return compareWithOgre(context, 1, askEach);
}

Figures heightBatch(Context& context) {
    constexpr int patchSide = 32;
    static_assert(patchSide * patchSide == batchSize);
    return compareWithOgre(context, patchSide, askBatches);
}

} // namespace talus::bench
