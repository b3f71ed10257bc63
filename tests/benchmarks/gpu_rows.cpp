// The rows for measuring a graphics device: its own timestamps around the pass, and no peer.

#include "benchmarks/rows.h"
#include "common/failure.h"
#include "common/vulkan/offscreen.h"
#include "sample/sample.h"

#include <iostream>

namespace talus::bench {
namespace {

using examples::orThrow;

constexpr IVec2 fullHd(1920, 1080);

/// The slowest view's median.
Figures timeOnDevice(Context& context, const Terrain& terrain,
                     std::span<const examples::Viewpoint> viewpoints, float foliageDistance) {
    const examples::Device& device = context.device();
    examples::Offscreen offscreen(device, device.rendererDesc(), context.hooks());
    double worst = 0;
    for (const examples::Viewpoint& viewpoint : viewpoints) {
        const View view{perspectiveCamera(viewpoint, fullHd)};
        const Frame frame{.origin = viewpoint.eye,
                          .terrains = {&terrain, 1},
                          .views = {&view, 1},
                          .foliageDistanceScale = foliageDistance};
        orThrow(offscreen.renderSettled(frame));
        // Hardware takes some hundred frames to raise its clock.
        std::vector<double> times(device.isSoftware() ? 3 : 601);
        for (double& time : times)
            time = 1000 * orThrow(offscreen.render(frame)).gpuSeconds;
        const ViewStatistics& drawn = offscreen.statistics().views[0];
        std::cerr << "  " << median(times) << " ms for " << drawn.triangles << " triangles and "
                  << drawn.foliageInstances << " instances\n";
        worst = std::max(worst, median(times));
    }
    if (!(worst > 0))
        throw examples::Failure("the device has no timestamps");
    return {.ours = worst, .unit = "ms"};
}

Figures timeSample(Context& context, float foliageDistance) {
    using enum examples::SampleView;
    const Terrain sample = orThrow(examples::makeSample(context.hooks()));
    std::vector<examples::Viewpoint> viewpoints;
    for (const examples::SampleView view : {Hillside, Air, Meadow}) {
        const auto [eye, target] = sampleViewpoint(view, sample);
        viewpoints.push_back({eye, target});
    }
    return timeOnDevice(context, sample, viewpoints, foliageDistance);
}

} // namespace

Figures gpuSample(Context& context) {
    return timeSample(context, 0);
}

Figures gpuSampleFoliage(Context& context) {
    return timeSample(context, 1);
}

Figures gpuPainted(Context& context) {
    const Workload& workload = context.workload();
    return timeOnDevice(context, workload.paintedTerrain(4), workload.viewpoints(), 0);
}

} // namespace talus::bench
