#include "benchmarks/ray_race.h"

#include "peers/ray_sets.h"

namespace talus::bench {
namespace {

double distanceOf(const Hit& hit) {
    return hit ? hit.distance : missed;
}

void castEach(const TerrainSet& ground, std::span<const Ray> rays, std::span<double> answers) {
    std::ranges::transform(rays, answers.begin(),
                           [&](const Ray& ray) { return distanceOf(raycast(ground, ray)); });
}

void castBatches(const TerrainSet& ground, std::span<const Ray> rays, std::span<double> answers) {
    std::array<Hit, batchSize> hits;
    for (std::size_t first = 0; first < rays.size(); first += batchSize) {
        const std::span batch(hits.data(), std::min(batchSize, rays.size() - first));
        raycast(ground, rays.subspan(first, batch.size()), batch);
        std::ranges::transform(batch, &answers[first], distanceOf);
    }
}

void castAny(const TerrainSet& ground, std::span<const Ray> rays, std::span<double> answers) {
    std::ranges::transform(rays, answers.begin(), [&](const Ray& ray) {
        return raycastAny(ground, ray) == QueryStatus::Hit ? 0 : missed;
    });
}

} // namespace

Race rayRace(const Elevation& elevation, const TerrainSet& ground, std::span<const Ray> rays,
             RayQuery query, Pass peer) {
    const auto cast = query == RayQuery::Nearest ? castEach
                      : query == RayQuery::Any   ? castAny
                                                 : castBatches;
    return {.ours = [=](std::span<double> answers) { cast(ground, rays, answers); },
            .peer = std::move(peer),
            // What floats can be off by along a flat ray: 4 cm on the workload.
            .tolerance = 1e-5 * elevation.width()};
}

void requireSameGround(const Elevation& elevation, const TerrainSet& ground, const RayPeer& peer) {
    const std::vector<Ray> rays = test::pickingRays(ground, elevation.width(), questionCount);
    constexpr RayQuery query = RayQuery::Nearest;
    requireSameAnswers(rayRace(elevation, ground, rays, query, peer.pass(rays, query)));
}

} // namespace talus::bench
