// Draws boulders that blend into the ground, with the host's own shaders. Start at rock.frag.

#include "common/camera.h"
#include "common/program/picture_file.h"
#include "common/program/values.h"
#include "common/thread_pool.h"
#include "rock_blend/rocks.h"
#include "sample/noise.h"
#include "sample/pixels.h"
#include "sample/sample.h"

#include <ground.frag.h>

namespace talus::examples {
namespace {

struct Options {
    IVec2 size{1280, 720};
    float blendLength = 0.52f;
    bool validate = false;
};

/// 64 metres of uneven grass, which rises away from the eye.
Terrain makeHillside(const Hooks& hooks) {
    const Field heights = generate(IVec2(257), hooks, [](IVec2 at) {
        const Vec2 metres = Vec2(at - 128) / 4.0f;
        return 0.45f * fractalNoise(metres / 6.0f, {.seed = 2}) - 0.1f * metres.y;
    });
    const HeightMap map = orThrow(
        HeightMap::create(orThrow(toImage(heights, hooks)), {.spacing = DVec2(0.25)}, hooks));
    Terrain terrain = orThrow(Terrain::create(map, {}, hooks));
    orThrow(addBuiltInLayers(terrain, hooks));
    return terrain;
}

Picture drawScene(const Device& device, const Options& options, const Hooks& hooks) {
    const Terrain terrain = makeHillside(hooks);
    const Viewpoint viewpoint{.eye = {0, 2.9, 7}, .target = {0.1, 0.3, 0}, .fov = 33};
    const View view{.camera = perspectiveCamera(viewpoint, options.size, DVec3(0))};

    Offscreen offscreen(device, device.rendererDesc(), hooks);
    Rocks rocks(device, offscreen.renderer(), options.blendLength);
    return orThrow(offscreen.renderSettled(
        {.terrains = {&terrain, 1}, .views = {&view, 1}},
        {.fragmentShader = ground_frag,
         .samples = VK_SAMPLE_COUNT_4_BIT,
         .readColor = true,
         .insidePass = [&](VkCommandBuffer commands, const vulkan::Target& target) {
             rocks.draw(commands, target, view.camera);
         }}));
}

} // namespace
} // namespace talus::examples

int main(int argc, char** argv) {
    using namespace talus::examples;

    Options options;
    CommandLine program("talus-rock-blend",
                        "Draws rocks that blend into the ground to rock_blend.png.");
    program.addOption("--size", "WxH", "Pixels; default 1280x720",
                      [&](const std::string& text) { options.size = readSize(text); });
    program.addFlag("--no-blend", "Leave all rocks as bare as the left one",
                    [&] { options.blendLength = 0; });
    program.addFlag("--validate", "Turn on Vulkan's validation, and fail on any message",
                    [&] { options.validate = true; });
    program.setAction([&] {
        ThreadPool threads;
        const talus::Hooks hooks = threads.hooks();
        withDevice({}, options.validate, [&](const Device& device) {
            savePicture(drawScene(device, options, hooks), "rock_blend.png", hooks);
        });
    });
    return program.run(argc, argv);
}
