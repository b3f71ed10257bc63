#include "cli/photograph.h"

#include "common/failure.h"
#include "program/scenery.h"
#include "sample/pixels.h"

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

Photograph takePhotograph(Studio& studio, const Subject& subject, TileFeed& tiles) {
    const Style& style = subject.style;
    const Placement placement = place(subject);
    const View view{.camera = placement.camera, .cellPixels = style.cellPixels};
    const Frame frame{.origin = placement.origin,
                      .terrains = subject.scene.terrains,
                      .meshTerrains = subject.scene.meshTerrains,
                      .views = {&view, 1},
                      .lighting = lightingFor(boundsOf(subject.scene), style.sun),
                      .quality = style.quality,
                      .farColor = style.farColor,
                      .foliageDistanceScale = style.foliageDistance};

    const bool singleSample = style.showsData();
    Exposure exposure{.show = style.show,
                      .samples = singleSample ? 1 : 4,
                      .readDepth = singleSample && subject.withDepth};
    exposure.betweenUploads = [&](const FrameStatistics& upload) { tiles.serve(upload); };
    if (style.showsShadows()) {
        exposure.shadows = CascadeDesc{view, frame.origin, style.sun.direction(),
                                       boundsWithFoliage(subject.scene)};
    }
    Picture picture = studio.expose(frame, exposure);
    tiles.finish(studio.statistics());

    const CompositorConstants look =
        compositorConstants(style.show, placement.towardsSky, subject.size, frame.lighting);
    Photograph photograph{.image = studio.develop(look),
                          .device = studio.deviceName(),
                          .drawn = studio.statistics().views.front(),
                          .selectSeconds = studio.statistics().selectSeconds,
                          .gpuSeconds = picture.gpuSeconds,
                          .gpuBytes = studio.memory().resident()};

    if (subject.withDepth) {
        if (!singleSample) {
            // None of four samples lies at the pixel's centre.
            picture = studio.exposeDepth(view.camera);
        }
        photograph.depths = toMetres(picture, subject, view.camera);
    }
    return photograph;
}

Image reduced(const Image& image, int factor) {
    if (factor == 1) {
        return image;
    }
    const auto meanAt = [&](IVec2 pixel) {
        Vec4 sum(0);
        for (int index = 0; index < factor * factor; ++index) {
            sum += image.pixel(factor * pixel + IVec2(index % factor, index / factor));
        }
        return toPixel(sum / static_cast<float>(factor * factor));
    };
    return orThrow(toImage(generate(image.size() / factor, {}, meanAt), {}));
}

} // namespace talus::examples
