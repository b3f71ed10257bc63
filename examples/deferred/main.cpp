// A small deferred engine, in which a meteorite strikes a hilltop. Start at Engine::drawFrame.

#include "common/thread_pool.h"
#include "deferred/engine.h"
#include "program/picture_file.h"
#include "program/values.h"

#include <talus/query.h>

#include <cmath>
#include <cstdio>

namespace talus::examples {
namespace {

struct Options {
    EngineDesc engine{};
    int frames = 20;
    bool mountains = true;
    bool validate = false;
    std::string output = "deferred.png";
};

int readFrames(const std::string& text) {
    const double frames = readNumbers(text, 1, 1).front();
    if (!(frames >= 1 && frames <= 1e6 && frames == std::floor(frames)))
        throw UsageError("expected a whole number from 1 to 1000000");
    return static_cast<int>(frames);
}

/// The camera glides sideways, and ends in the same place after any number of frames.
Viewpoint viewpointWith(int framesLeft) {
    const DVec3 back(-3 * std::sin(0.02 * framesLeft), 0, 0);
    return {lastViewpoint.eye + back, lastViewpoint.target + 0.8 * back, lastViewpoint.fov};
}

/// Drops rays from the middle of the impact outwards.
void printGround(const World& world, int frame) {
    std::printf("Frame %d: rays land at", frame);
    for (const double radii : {0.0, 0.5, 2.0}) {
        const DVec3 above(impact.center.x + radii * impact.radius, 10, impact.center.y);
        std::printf(" %.4f", raycast(world.hilltop(), {above, {0, -1, 0}}).position.y);
    }
    std::printf(" m, at 0, 0.5 and 2 radii from the impact.\n");
}

void printMemory(const MemoryUse& memory) {
    std::printf("Talus's memory, in MiB:\n");
    for (const auto& [name, bytes] : {std::pair{"heights", memory.heights},
                                      {"normals", memory.normals},
                                      {"weights", memory.weights},
                                      {"colours", memory.colors},
                                      {"layer maps", memory.layerMaps},
                                      {"geometry", memory.geometry},
                                      {"foliage", memory.foliage},
                                      {"tables", memory.tables},
                                      {"transfers", memory.transfers},
                                      {"allocated", memory.allocated}})
        std::printf("  %-10s %6.1f\n", name, static_cast<double>(bytes) / (1 << 20));
}

void play(const Device& device, const Options& options, const Hooks& hooks) {
    World world = makeWorld(options.mountains, hooks);
    Engine engine(device, world, viewpointWith(options.frames - 1), options.engine, hooks);

    printGround(world, 0);
    engine.explode(impact);
    for (int frame = 1; frame <= options.frames; ++frame)
        if (engine.drawFrame(viewpointWith(options.frames - frame)))
            printGround(world, frame);

    printMemory(engine.memory());
    savePicture(engine.picture(), options.output, hooks);
}

} // namespace
} // namespace talus::examples

int main(int argc, char** argv) {
    using namespace talus::examples;

    Options options;
    CommandLine program("talus-deferred", "Runs a small deferred engine with no window.");
    program.addOption("-o,--output", "FILE", "The last frame, as a PNG; default deferred.png",
                      [&](const std::string& text) { options.output = readPath(text); });
    program.addOption("--size", "WxH", "Pixels; default 1280x720",
                      [&](const std::string& text) { options.engine.size = readSize(text); });
    program.addOption("--frames", "N", "How many to draw; default 20",
                      [&](const std::string& text) { options.frames = readFrames(text); });
    program.addFlag("--no-blend", "Leave the boulders' feet bare",
                    [&] { options.engine.blendLength = 0; });
    program.addFlag("--no-mountains", "Draw only the hilltop, which is quicker",
                    [&] { options.mountains = false; });
    program.addFlag("--validate", "Turn on Vulkan's validation, and fail on any message",
                    [&] { options.validate = true; });
    program.setAction([&] {
        ThreadPool threads;
        withDevice({.dynamicRendering = true}, options.validate,
                   [&](const Device& device) { play(device, options, threads.hooks()); });
    });
    return program.run(argc, argv);
}
