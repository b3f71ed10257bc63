// The rows of foliage: listing it, and frames with a million tufts of grass in range.

#include "benchmarks/frame_race.h"
#include "benchmarks/null_backend.h"
#include "benchmarks/rows.h"
#include "common/vulkan/offscreen.h"

#include <talus/query.h>
#include <talus/scatter.h>

#include <numbers>

namespace talus::bench {
namespace {

using examples::orThrow;

constexpr float grassDensity = 4;

Image bladesOfGrass() {
    constexpr int side = 64;
    std::vector<std::array<std::uint8_t, 4>> pixels;
    for (int y = 0; y < side; ++y)
        for (int x = 0; x < side; ++x) {
            const bool isBlade = std::abs(x % 8 - 4) * side < 3 * y;
            pixels.push_back({70, 130, 40, static_cast<std::uint8_t>(isBlade ? 255 : 0)});
        }
    return orThrow(
        Image::create({IVec2(side), 4, SampleType::UInt8}, std::as_bytes(std::span(pixels))));
}

/// A million instances lie within its draw distance, seen from above.
Terrain withGrass(Terrain terrain) {
    orThrow(terrain.addFoliage(
        {.density = grassDensity,
         .scale = {0.7f, 1.3f},
         .meshes = {orThrow(foliageCards(bladesOfGrass(), 0.4f, 2))},
         .drawDistance = std::sqrt(1e6f / grassDensity / std::numbers::pi_v<float>),
         .sway = 1}));
    return terrain;
}

/// From 2 m above the ground, towards the map's centre.
examples::Viewpoint inTheGrass(const Terrain& terrain, double metresFlown = 0) {
    const DVec3 ahead = glm::normalize(DVec3(1, 0, 0.6));
    const DVec3 eye = groundAt(terrain, (metresFlown - 1200) * ahead).position + DVec3(0, 2, 0);
    return {eye, eye + ahead};
}

/// Plans frames on one thread, from the time that the first has settled.
class GrassPlanner {
public:
    explicit GrassPlanner(Terrain terrain) : terrain_(std::move(terrain)) {
        int frames = 0;
        double worst = 0;
        for (; frames == 0 || statistics().pendingUploads > 0; ++frames) {
            const double time = plan(0);
            worst = statistics().generatedFoliage > 0 && frames > 8 ? std::max(worst, time) : worst;
        }
        if (statistics().residentFoliage > 0)
            std::cerr << "  " << statistics().residentFoliage << " instances arrive in " << frames
                      << " frames, the worst after the ground's in " << worst << " ms\n";
    }

    /// Gives its milliseconds.
    double plan(double metresFlown) {
        const examples::Viewpoint viewpoint = inTheGrass(terrain_, metresFlown);
        const View view{perspectiveCamera(viewpoint, frameSize)};
        return millisecondsFor([&] {
            orThrow(planner_.upload(
                {.origin = viewpoint.eye, .terrains = {&terrain_, 1}, .views = {&view, 1}}));
        });
    }

    const FrameStatistics& statistics() const { return planner_.statistics(); }
    MemoryUse memory() const { return planner_.memory(); }

private:
    Terrain terrain_;
    NullBackend backend_;
    Planner planner_{backend_, {}, {}};
};

/// Ten seconds at 60 frames a second, against the same without foliage.
Figures planAtSpeed(Context& context, double metresPerSecond) {
    GrassPlanner grassy(withGrass(context.workload().bareTerrain()));
    GrassPlanner bare(context.workload().bareTerrain());
    std::vector<double> ours;
    std::vector<double> peers;
    std::size_t mostBytes = 0;
    std::size_t mostPending = 0;
    for (int frame = 0; frame < 600; ++frame) {
        ours.push_back(grassy.plan(metresPerSecond * frame / 60));
        peers.push_back(bare.plan(metresPerSecond * frame / 60));
        mostBytes = std::max(mostBytes, grassy.memory().foliage);
        mostPending = std::max(mostPending, grassy.statistics().pendingUploads);
    }
    std::cerr << "  the worst frame: " << std::ranges::max(ours) << " ms, against "
              << std::ranges::max(peers) << " ms; at most "
              << static_cast<double>(mostBytes) / (1 << 20) << " MiB of instances, and "
              << mostPending << " uploads pending\n";
    return {median(ours), median(peers), "ms"};
}

} // namespace

Figures foliageScatter(Context& context) {
    const Terrain terrain = withGrass(context.workload().bareTerrain());
    std::vector<FoliageInstance> instances;
    std::vector<double> rates(11);
    for (double& rate : rates) {
        instances.clear();
        const double milliseconds = millisecondsFor([&] {
            orThrow(scatter(terrain, terrain.foliageId(0), {DVec3(-250), DVec3(250)}, instances));
        });
        rate = static_cast<double>(instances.size()) / milliseconds / 1000;
    }
    return {.ours = median(rates), .unit = "M/s", .moreIsBetter = true};
}

Figures foliageStill(Context& context) {
    return planAtSpeed(context, 0);
}

Figures foliageFlying(Context& context) {
    return planAtSpeed(context, 80);
}

Figures foliageFrame(Context& context) {
    const auto sideOf = [&](const Terrain& terrain) {
        return Side(std::make_unique<examples::Offscreen>(
                        context.device(), context.device().rendererDesc(), context.hooks()),
                    terrain);
    };
    const Terrain ground = context.workload().paintedTerrain(4);
    Side grassy = sideOf(withGrass(ground));
    Side bare = sideOf(ground);
    grassy.prepare(inTheGrass(ground));
    bare.prepare(inTheGrass(ground));
    std::vector<double> ours;
    std::vector<double> peers;
    for (int round = 0; round < 3; ++round) {
        ours.push_back(grassy.timeFrame());
        peers.push_back(bare.timeFrame());
    }
    std::cerr << "  " << grassy.drawn().foliageInstances << " instances in "
              << grassy.drawn().foliageDrawCalls << " draw\n";
    return {median(ours), median(peers), "ms"};
}

} // namespace talus::bench
