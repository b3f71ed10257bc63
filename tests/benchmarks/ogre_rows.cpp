// The rows that draw against Ogre Terrain. Talus uses OpenGL here, so both have the same driver.

#include "benchmarks/frame_peer.h"
#include "benchmarks/frame_race.h"
#include "benchmarks/rows.h"
#include "common/opengl/context.h"
#include "common/opengl/offscreen.h"

#include <glm/geometric.hpp>

namespace talus::bench {
namespace {

using examples::orThrow;

/// A light that Ogre's shader has too. Ours does the same work under any.
Lighting sharedLighting() {
    return {.sunDirection = glm::normalize(Vec3(-1, 1, -1)),
            .sunColor = Vec3(1.6f),
            .skyColor = Vec3(0.3f),
            .groundColor = Vec3(0.3f),
            .hazeDensity = 0};
}

Terrain withPlainTiling(Terrain terrain) {
    for (std::size_t index = 0; index < terrain.layerCount(); ++index) {
        Layer layer = terrain.layer(index);
        layer.tiling.triplanar = layer.tiling.distanceTiling = false;
        orThrow(terrain.setLayer(index, layer));
    }
    return terrain;
}

/// The largest whole `cellPixels` that keeps the height error within Ogre's, in both views.
float coarsestCells(Context& context, const examples::gl::Context& gl) {
    const Terrain& terrain = context.workload().bareTerrain();
    examples::gl::Offscreen offscreen(gl, gl.rendererDesc(), context.hooks());
    for (int cellPixels = 32; cellPixels > 0; --cellPixels) {
        const auto isFineEnough = [&](const examples::Viewpoint& viewpoint) {
            const View view{.camera = perspectiveCamera(viewpoint, frameSize),
                            .cellPixels = static_cast<float>(cellPixels),
                            .depthOnly = true};
            const Frame frame{
                .origin = viewpoint.eye, .terrains = {&terrain, 1}, .views = {&view, 1}};
            const GroundPicture picture{
                orThrow(offscreen.renderSettled(frame, {.show = Show::Depth, .readDepth = true})),
                viewpoint};
            return heightError(picture, terrain) <= pixelError;
        };
        if (std::ranges::all_of(context.workload().viewpoints(), isFineEnough))
            return static_cast<float>(cellPixels);
    }
    throw examples::Failure("no size of cells keeps the height error within Ogre's");
}

void describe(std::string_view side, double milliseconds, const ViewStatistics& drawn,
              double error) {
    std::cerr << "  " << side << ": " << milliseconds << " ms for " << drawn.triangles
              << " triangles in " << drawn.drawCalls << " batches, with a height error of " << error
              << " pixels\n";
}

Figures compareFrames(Context& context, const std::string& row, Features features) {
    constexpr int rounds = 11;
    const bool defaults = features == Features::Defaults;
    const Workload& workload = context.workload();
    const Terrain painted = workload.paintedTerrain(4);

    const examples::gl::Context gl;
    opengl::RendererDesc desc = gl.rendererDesc();
    if (!defaults)
        desc.anisotropy = 1;
    const float cellPixels = defaults ? View().cellPixels : coarsestCells(context, gl);
    std::cerr << "  OpenGL is on " << gl.deviceName() << ", and cellPixels is " << cellPixels
              << '\n';
    Side ours(std::make_unique<examples::gl::Offscreen>(gl, desc, context.hooks()),
              defaults ? painted : withPlainTiling(painted),
              {.lighting = sharedLighting(), .farColor = defaults}, cellPixels);

    context.dropOgre();
    const std::unique_ptr<FramePeer> ogre =
        ogreFrames({workload.elevation(), painted, sharedLighting(), features}, gl);

    std::vector<Figures> views;
    for (const examples::Viewpoint& viewpoint : workload.viewpoints()) {
        const std::string name = row + "_view" + std::to_string(views.size() + 1);
        const auto keep = [&](const char* ending, GroundPicture picture) {
            if (!context.pictureFolder.empty())
                savePicture(context.pictureFolder / (name + ending), picture);
            return picture;
        };
        const GroundPicture ourPicture = keep("_talus.png", {ours.prepare(viewpoint), viewpoint});
        const GroundPicture ogrePicture =
            ogre ? keep("_ogre.png", ogre->prepare(viewpoint)) : GroundPicture();
        if (ogre) {
            requireSameGround(ourPicture, ogrePicture);
            requireSamePicture(ourPicture, ogrePicture, Likeness::Shading);
        }

        std::vector<double> ourTimes;
        std::vector<double> ogreTimes;
        for (int round = 0; round < rounds; ++round) {
            ourTimes.push_back(ours.timeFrame());
            if (ogre)
                ogreTimes.push_back(ogre->timeFrame());
        }
        Figures& figures = views.emplace_back(Figures{.ours = median(ourTimes), .unit = "ms"});
        describe("Talus", figures.ours, ours.drawn(), heightError(ourPicture, painted));
        if (ogre) {
            figures.peer = median(ogreTimes);
            describe("Ogre", *figures.peer, ogre->drawn(), heightError(ogrePicture, painted));
        }
    }
    return ogre ? std::ranges::min(views, {}, &Figures::ratio)
                : std::ranges::max(views, {}, &Figures::ours);
}

} // namespace

Figures frameOgre(Context& context) {
    return compareFrames(context, "frame_ogre", Features::Shared);
}

Figures frameOgreDefaults(Context& context) {
    return compareFrames(context, "frame_ogre_defaults", Features::Defaults);
}

} // namespace talus::bench
