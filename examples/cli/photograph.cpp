#include "cli/photograph.h"

#include "common/program/compositor.h"
#include "common/program/scenery.h"
#include "common/program/sunlit.h"
#include "common/vulkan/offscreen.h"

namespace talus::examples {
namespace {

/// A subject's view as a frame and the sky need it.
struct Placement {
    Camera camera;
    DVec3 origin;
    Viewpoint towardsSky;
};

Placement place(const Subject& subject) {
    if (const auto* top = std::get_if<TopView>(&subject.view)) {
        return {topCamera(*top, subject.size), top->origin(), {.target = {0, -1, 0}}};
    }
    const auto& viewpoint = std::get<Viewpoint>(subject.view);
    return {perspectiveCamera(viewpoint, subject.size), viewpoint.eye, viewpoint};
}

Image develop(const Device& device, const GpuImage& scene, Show show, const Viewpoint& viewpoint,
              const Lighting& lighting) {
    const RenderPass pass(
        device, {.colorFormat = VK_FORMAT_R8G8B8A8_UNORM, .depthFormat = VK_FORMAT_UNDEFINED});
    const Canvas canvas(device, pass, scene.desc().size);
    Compositor compositor(device, pass.target());
    compositor.setScene(scene);
    runCommands(device, [&](VkCommandBuffer commands) {
        pass.begin(commands, canvas.framebuffer(), canvas.size());
        compositor.draw(commands, show, viewpoint, lighting);
        pass.end(commands);
    });
    const ImageDesc desc{.size = canvas.size(), .channels = 4};
    const HostBuffer pixels = canvas.color().download(pass.desc().finalLayout, desc.pixelBytes());
    return orThrow(Image::create(desc, pixels.content()));
}

std::vector<float> toMetres(const Picture& picture, const Subject& subject, const Camera& camera) {
    const auto* top = std::get_if<TopView>(&subject.view);
    std::vector<float> metres;
    metres.reserve(picture.depth.size());
    for (IVec2 pixel(0); pixel.y < picture.size.y; ++pixel.y) {
        for (pixel.x = 0; pixel.x < picture.size.x; ++pixel.x) {
            const float depth = picture.depthAt(pixel);
            metres.push_back(static_cast<float>(top ? worldHeight(*top, depth)
                                                    : distanceFromEye(camera, pixel, depth)));
        }
    }
    return metres;
}

} // namespace

Photograph takePhotograph(const Device& device, const Subject& subject, const Hooks& hooks) {
    const Style& style = subject.style;
    const Placement placement = place(subject);
    const View view{.camera = placement.camera, .cellPixels = style.cellPixels};
    const Box bounds = boundsOf(subject.scene);
    Frame frame{.origin = placement.origin,
                .terrains = subject.scene.terrains,
                .meshTerrains = subject.scene.meshTerrains,
                .views = {&view, 1},
                .lighting = lightingFor(bounds, style.sun),
                .quality = style.quality,
                .farColor = style.farColor};

    Offscreen offscreen(device, device.rendererDesc(), hooks);
    const bool singleSample = style.showsData();
    Shot shot{.show = style.show,
              .samples = singleSample ? VK_SAMPLE_COUNT_1_BIT : VK_SAMPLE_COUNT_4_BIT,
              .readDepth = singleSample && subject.withDepth};
    std::optional<Sunlit> sunlit;
    if (style.showsShadows()) {
        sunlit.emplace(device, offscreen.renderer(), offscreen.target(shot));
        frame.views = sunlit->fit({view, frame.origin, style.sun.direction(), bounds});
        shot.pass = sunlit->pass();
        shot.beforePass = [&](VkCommandBuffer commands) { sunlit->drawShadows(commands); };
        shot.beforeTerrain = [&](VkCommandBuffer commands) { sunlit->bind(commands); };
    }
    Picture picture = orThrow(offscreen.renderSettled(frame, shot));

    const FrameStatistics& statistics = offscreen.statistics();
    Photograph photograph{.image = develop(device, offscreen.color(), style.show,
                                           placement.towardsSky, frame.lighting),
                          .device = device.properties().deviceName,
                          .drawn = statistics.views.front(),
                          .selectSeconds = statistics.selectSeconds,
                          .gpuSeconds = picture.gpuSeconds,
                          .gpuBytes = offscreen.renderer().memory().resident()};

    if (subject.withDepth) {
        if (!singleSample) {
            // None of four samples lies at the pixel's centre.
            picture =
                orThrow(offscreen.drawAgain(view.camera, {.show = Show::Depth, .readDepth = true}));
        }
        photograph.depths = toMetres(picture, subject, view.camera);
    }
    return photograph;
}

} // namespace talus::examples
