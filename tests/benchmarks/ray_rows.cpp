// The rows that cast rays.

#include "benchmarks/ray_race.h"
#include "benchmarks/rows.h"
#include "common/failure.h"
#include "peers/ray_sets.h"

#include <talus/bake.h>

#include <iostream>

namespace talus::bench {
namespace {

using examples::orThrow;

/// `ground` and `peer` are both made of `elevation`.
Figures compare(const Elevation& elevation, const TerrainSet& ground, const RayPeer* peer,
                test::RaySet* makeRays, RayQuery query = RayQuery::Nearest) {
    const std::vector<Ray> rays = makeRays(ground, elevation.width(), questionCount);
    return run(rayRace(elevation, ground, rays, query, peer ? peer->pass(rays, query) : nullptr));
}

Figures compareOnWorkload(Context& context, test::RaySet* makeRays, RayQuery query) {
    const Workload& workload = context.workload();
    return compare(workload.elevation(), workload.bareTerrain(), context.embree(), makeRays, query);
}

Figures compareOnPugetSound(Context& context, test::RaySet* makeRays) {
    const Elevation puget = test::pugetSound();
    return compare(puget, puget.terrain(context.hooks()), embreeGrid(puget).get(), makeRays);
}

/// Keeps one in `step` columns and rows.
Elevation thinned(const Elevation& fine, int step) {
    Elevation coarse{{}, (fine.side - 1) / step + 1, fine.spacing * step, fine.relief};
    for (int row = 0; row < fine.side; row += step)
        for (int column = 0; column < fine.side; column += step)
            coarse.samples.push_back(fine.samples[row * fine.side + column]);
    return coarse;
}

} // namespace

Figures rayPicking(Context& context) {
    return compareOnWorkload(context, test::pickingRays, RayQuery::Nearest);
}

Figures raySight(Context& context) {
    return compareOnWorkload(context, test::sightRays, RayQuery::Nearest);
}

Figures rayBatch(Context& context) {
    return compareOnWorkload(context, test::pickingRays, RayQuery::NearestInBatches);
}

Figures rayOccluded(Context& context) {
    return compareOnWorkload(context, test::sightRays, RayQuery::Any);
}

Figures rayVertical(Context& context) {
    const Elevation& elevation = context.workload().elevation();
    const Terrain& terrain = context.workload().bareTerrain();
    const std::vector<Ray> rays = test::verticalRays(terrain, elevation.width(), questionCount);
    return run(rayRace(elevation, terrain, rays, RayQuery::Nearest, bulletRays(elevation, rays)));
}

Figures rayPickingPuget(Context& context) {
    return compareOnPugetSound(context, test::pickingRays);
}

Figures raySightPuget(Context& context) {
    return compareOnPugetSound(context, test::sightRays);
}

Figures rayMesh(Context& context) {
    const Elevation elevation = thinned(context.workload().elevation(), 4);
    const TriangleMesh mesh =
        orThrow(bake(elevation.terrain(context.hooks()), {.maxError = 1})).front();
    std::cerr << "  " << mesh.desc().faces.size() << " triangles\n";
    return compare(elevation, orThrow(MeshTerrain::create(mesh)), embreeTriangles(mesh).get(),
                   test::pickingRays);
}

} // namespace talus::bench
