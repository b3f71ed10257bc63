// The rows that build, select and plan frames, with no graphics device.

#include "benchmarks/null_backend.h"
#include "benchmarks/ray_race.h"
#include "benchmarks/rows.h"
#include "common/failure.h"
#include "support/counting_memory.h"

#include <talus/brush.h>
#include <talus/query.h>

#include <iostream>

namespace talus::bench {
namespace {

using examples::orThrow;

struct Flight {
    double meanKibibytes = 0;
    std::vector<double> milliseconds;
};

/// Ten seconds at 80 m/s and 60 frames a second, 30 m above the ground, on one thread.
Flight fly(const Workload& workload) {
    const Terrain terrain = workload.paintedTerrain(4);
    NullBackend backend;
    Planner planner(backend, {}, {});
    examples::Viewpoint viewpoint = workload.viewpoints()[0];
    const auto upload = [&](std::size_t budget) {
        const View view{perspectiveCamera(viewpoint, frameSize)};
        orThrow(planner.upload({.origin = viewpoint.eye,
                                .terrains = {&terrain, 1},
                                .views = {&view, 1},
                                .uploadBudget = budget}));
    };
    upload(unlimited);

    constexpr int frames = 600;
    Flight flight;
    for (int frame = 0; frame < frames; ++frame) {
        viewpoint.eye += basisOf(viewpoint).forward * (80.0 / 60);
        viewpoint.target.y = viewpoint.eye.y = groundAt(terrain, viewpoint.eye).position.y + 30;
        flight.milliseconds.push_back(millisecondsFor([&] { upload(Frame().uploadBudget); }));
        flight.meanKibibytes +=
            static_cast<double>(planner.statistics().uploadedBytes) / 1024 / frames;
    }
    return flight;
}

} // namespace

Figures build(Context& context) {
    const Elevation& elevation = context.workload().elevation();
    constexpr int rounds = 5;
    std::vector<double> ourTimes;
    std::vector<double> peerTimes;
    for (int round = 0; round < rounds; ++round) {
        // Kept until the clocks have stopped, so that freeing them is not timed.
        std::optional<Terrain> terrain;
        std::unique_ptr<RayPeer> embree;
        ourTimes.push_back(millisecondsFor([&] { terrain = elevation.terrain(); }));
        peerTimes.push_back(
            millisecondsFor([&] { embree = embreeGrid(elevation, GridLayout::Compact); }));
        if (!embree)
            peerTimes.clear();
        else if (round == 0)
            requireSameGround(elevation, *terrain, *embree);
    }
    return {.ours = median(ourTimes),
            .peer = peerTimes.empty() ? std::nullopt : std::optional(median(peerTimes)),
            .unit = "ms"};
}

Figures memory(Context& context) {
    const auto mebibytes = [](std::size_t bytes) { return static_cast<double>(bytes) / (1 << 20); };
    const Elevation& elevation = context.workload().elevation();
    test::CountingMemory counted;
    const Terrain terrain = elevation.terrain({.memory = &counted});
    Figures figures{.ours = mebibytes(counted.bytes), .unit = "MiB"};
    if (const auto embree = embreeGrid(elevation, GridLayout::Compact)) {
        requireSameGround(elevation, terrain, *embree);
        figures.peer = mebibytes(embree->bytes());
    }
    return figures;
}

Figures selection(Context& context) {
    const Terrain& terrain = context.workload().bareTerrain();
    Selection selected;
    double worst = 0;
    for (const examples::Viewpoint& viewpoint : context.workload().viewpoints()) {
        View view{perspectiveCamera(viewpoint, frameSize)};
        const auto run = [&] { orThrow(terrain.select(view, viewpoint.eye, selected)); };
        for (run(); selected.triangles < 300'000; run())
            view.cellPixels *= 0.98f;
        std::vector<double> times(1001);
        std::ranges::generate(times, [&] { return millisecondsFor(run); });
        std::cerr << "  " << selected.triangles << " triangles: " << median(times) << " ms\n";
        worst = std::max(worst, median(times));
    }
    return {.ours = worst, .unit = "ms"};
}

Figures flyingUploads(Context& context) {
    return {.ours = fly(context.workload()).meanKibibytes, .unit = "KiB/frame"};
}

Figures brushingCpu(Context& context) {
    Terrain terrain = context.workload().withRules(context.workload().bareTerrain());
    NullBackend backend;
    Planner planner(backend, {}, {});
    DVec3 point(0, heightAt(terrain, DVec3(0)).value, 0);
    const examples::Viewpoint viewpoint{point + DVec3(0, 300, 300), point};
    const View view{perspectiveCamera(viewpoint, frameSize)};
    const auto upload = [&] {
        orThrow(planner.upload({.origin = viewpoint.eye,
                                .terrains = {&terrain, 1},
                                .views = {&view, 1},
                                .uploadBudget = unlimited}));
    };
    upload();

    // A dab in every frame is a hand that crosses the window in a second.
    const Brush brush{.radius = 32};
    std::vector<double> added;
    for (const Tool& tool :
         std::array<Tool, 3>{tool::Raise{}, tool::Smooth{}, tool::Paint{terrain.layerId(1)}}) {
        std::vector<double> times;
        for (int frame = 0; frame < 120; ++frame) {
            point = {150 * std::cos(frame / 19.0), 0, 150 * std::sin(frame / 19.0)};
            const double brushed = millisecondsFor([&] {
                orThrow(dab(terrain, brush, tool, point));
                upload();
            });
            times.push_back(brushed - millisecondsFor(upload));
        }
        std::cerr << "  " << median(times) << " ms, at worst " << std::ranges::max(times) << '\n';
        added.push_back(median(times));
    }
    return {.ours = std::ranges::max(added), .unit = "ms"};
}

Figures flyingCpu(Context& context) {
    const std::vector<double> times = fly(context.workload()).milliseconds;
    std::cerr << "  the worst frame: " << std::ranges::max(times) << " ms\n";
    return {.ours = median(times), .unit = "ms"};
}

} // namespace talus::bench
