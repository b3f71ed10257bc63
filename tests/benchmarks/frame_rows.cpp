// The rows that draw.

#include "benchmarks/rows.h"
#include "common/failure.h"
#include "common/vulkan/offscreen.h"
#include "support/allocations.h"

#include <glm/geometric.hpp>

#include <iostream>

namespace talus::bench {
namespace {

using examples::orThrow;

/// One side of a comparison, with a renderer of its own.
class Side {
public:
    Side(Context& context, Terrain terrain, const Frame& frame = {},
         float cellPixels = View().cellPixels)
        : offscreen_(context.device(), context.device().rendererDesc(), context.hooks()),
          terrain_(std::move(terrain)),
          view_{.cellPixels = cellPixels},
          frame_(frame) {
        frame_.terrains = {&terrain_, 1};
        frame_.views = {&view_, 1};
    }

    /// Uploads all that the view needs, and compiles the pipeline.
    examples::Picture prepare(const examples::Viewpoint& viewpoint) {
        view_.camera = perspectiveCamera(viewpoint, frameSize);
        frame_.origin = viewpoint.eye;
        examples::Picture picture = orThrow(offscreen_.renderSettled(frame_, {.readColor = true}));
        if (!std::exchange(compiled_, true))
            timeFrame();
        return picture;
    }

    /// From the upload to the end of drawing.
    double timeFrame() {
        return millisecondsFor([&] { orThrow(offscreen_.render(frame_)); });
    }

    std::uint64_t triangles() const { return offscreen_.statistics().views[0].triangles; }

private:
    examples::Offscreen offscreen_;
    Terrain terrain_;
    View view_;
    Frame frame_;
    bool compiled_ = false;
};

/// Compares blocks, as coarser geometry moves small features by a few pixels.
void requireSamePicture(const examples::Picture& a, const examples::Picture& b) {
    constexpr int block = 40;
    double difference = 0;
    double light = 0;
    for (IVec2 corner(0); corner.y < frameSize.y; corner.y += block) {
        for (corner.x = 0; corner.x < frameSize.x; corner.x += block) {
            Vec3 sumA(0);
            Vec3 sumB(0);
            for (int i = 0; i < block * block; ++i) {
                sumA += Vec3(a.colorAt(corner + IVec2(i % block, i / block)));
                sumB += Vec3(b.colorAt(corner + IVec2(i % block, i / block)));
            }
            difference += glm::distance(sumA, sumB);
            light += glm::length(sumB);
        }
    }
    std::cerr << "  the pictures differ by " << 100 * difference / light << "%\n";
    if (!(difference < 0.05 * light))
        throw examples::Failure("the two sides draw different pictures");
}

/// Times both sides in turns from each viewpoint, and gives the worse ratio.
Figures compare(Context& context, Side& ours, Side& peer, int rounds) {
    std::optional<Figures> worst;
    for (const examples::Viewpoint& viewpoint : context.workload().viewpoints()) {
        requireSamePicture(ours.prepare(viewpoint), peer.prepare(viewpoint));
        std::vector<double> ourTimes;
        std::vector<double> peerTimes;
        for (int round = 0; round < rounds; ++round) {
            ourTimes.push_back(ours.timeFrame());
            peerTimes.push_back(peer.timeFrame());
        }
        const Figures figures{median(ourTimes), median(peerTimes), "ms"};
        std::cerr << "  " << figures.ours << " ms for " << ours.triangles()
                  << " triangles, against " << *figures.peer << " ms for " << peer.triangles()
                  << '\n';
        if (!worst || figures.ratio() < worst->ratio())
            worst = figures;
    }
    return *worst;
}

Figures compareWithFullMesh(Context& context, const Terrain& terrain) {
    Side ours(context, terrain);
    Side fullMesh(context, terrain, {}, 0);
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
    Side many(context, context.workload().paintedTerrain(32), {.farColor = false});
    Side few(context, context.workload().paintedTerrain(4), {.farColor = false});
    return compare(context, many, few, 11);
}

Figures frameLowestTier(Context& context) {
    const Terrain terrain = context.workload().paintedTerrain(4);
    Side lowest(context, terrain, {.quality = Quality::Lowest});
    Side standard(context, terrain);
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
