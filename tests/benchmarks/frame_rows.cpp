// The rows that draw.

#include "benchmarks/frame_race.h"
#include "benchmarks/rows.h"
#include "common/failure.h"
#include "common/vulkan/offscreen.h"
#include "support/allocations.h"

#include <iostream>

namespace talus::bench {
namespace {

using examples::orThrow;

std::unique_ptr<examples::Offscreen> onVulkan(Context& context) {
    return std::make_unique<examples::Offscreen>(context.device(), context.device().rendererDesc(),
                                                 context.hooks());
}

Figures compareWithFullMesh(Context& context, const Terrain& terrain) {
    Side ours(onVulkan(context), terrain);
    Side fullMesh(onVulkan(context), terrain, {}, 0);
    return compare(context, ours, fullMesh, 5);
}

/// Records frames of the painted map in which nothing changes, and draws them very small.
class SteadyFrames {
public:
    struct Cost {
        std::size_t allocations = 0;
        double drawMilliseconds = 0;
    };

    explicit SteadyFrames(Context& context)
        : device_(context.device()),
          terrain_(context.workload().paintedTerrain(4)),
          viewpoint_(context.workload().viewpoints()[0]),
          renderer_(orThrow(vulkan::Renderer::create(device_.rendererDesc(), context.hooks()))),
          target_(device_, {}),
          canvas_(device_, target_, {16, 9}),
          pass_(orThrow(renderer_.createPass({.target = target_.target()}))) {
        for (int warmUp = 0; warmUp < 4; ++warmUp)
            next();
    }

    Cost next() {
        const View view{perspectiveCamera(viewpoint_, frameSize)};
        Cost cost;
        runCommands(device_, [&](VkCommandBuffer commands) {
            const std::size_t before = test::allocationCount();
            orThrow(renderer_.upload(commands, {.number = ++number_,
                                                .origin = viewpoint_.eye,
                                                .terrains = {&terrain_, 1},
                                                .views = {&view, 1},
                                                .uploadBudget = unlimited}));
            target_.begin(commands, canvas_.framebuffer(), canvas_.size());
            cost.drawMilliseconds =
                millisecondsFor([&] { orThrow(renderer_.draw(commands, pass_)); });
            target_.end(commands);
            cost.allocations = test::allocationCount() - before;
        });
        return cost;
    }

    std::size_t uploadedBytes() const { return renderer_.statistics().uploadedBytes; }

private:
    const examples::Device& device_;
    Terrain terrain_;
    examples::Viewpoint viewpoint_;
    vulkan::Renderer renderer_;
    examples::RenderPass target_;
    examples::Canvas canvas_;
    vulkan::Pass pass_;
    std::uint64_t number_ = 0;
};

} // namespace

Figures frameFullMesh(Context& context) {
    return compareWithFullMesh(context, context.workload().bareTerrain());
}

Figures frameFullMeshPainted(Context& context) {
    return compareWithFullMesh(context, context.workload().paintedTerrain(4));
}

Figures frameLayers(Context& context) {
    Side many(onVulkan(context), context.workload().paintedTerrain(32), {.farColor = false});
    Side few(onVulkan(context), context.workload().paintedTerrain(4), {.farColor = false});
    return compare(context, many, few, 11);
}

Figures frameLowestTier(Context& context) {
    const Terrain terrain = context.workload().paintedTerrain(4);
    Side lowest(onVulkan(context), terrain, {.quality = Quality::Lowest});
    Side standard(onVulkan(context), terrain);
    return compare(context, lowest, standard, 5);
}

Figures frameAllocations(Context& context) {
    SteadyFrames frames(context);
    constexpr int count = 10;
    std::size_t allocations = 0;
    for (int frame = 0; frame < count; ++frame)
        allocations += frames.next().allocations;
    std::cerr << "  a steady frame uploads " << frames.uploadedBytes() << " bytes\n";
    return {.ours = static_cast<double>(allocations) / count, .unit = "allocations/frame"};
}

Figures recordPass(Context& context) {
    SteadyFrames frames(context);
    std::vector<double> times(31);
    for (double& time : times)
        time = 1000 * frames.next().drawMilliseconds;
    return {.ours = median(times), .unit = "us"};
}

} // namespace talus::bench
