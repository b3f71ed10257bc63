#include "cli/commands.h"
#include "cli/number_lines.h"
#include "program/input.h"
#include "program/scenery.h"

namespace talus::examples {
namespace {

constexpr LineForm rayLine{6, R"(six numbers, an origin and a direction, such as "0 90 0 1 -1 0")"};

std::vector<double> numbersOf(const Hit& hit) {
    if (!hit) {
        return {};
    }
    return {hit.distance, hit.position.x, hit.position.y, hit.position.z,
            hit.normal.x, hit.normal.y,   hit.normal.z};
}

void castRays(const Input& input, const Hooks& hooks) {
    const OpenInput opened = openInput(input, hooks, {.layers = InputUse::Layers::None});
    answerLines(rayLine, [&](std::span<const double> line) {
        const Ray ray{{line[0], line[1], line[2]}, {line[3], line[4], line[5]}};
        const Hit hit = raycast(terrainsOf(opened.scene, Loading::Wait), ray);
        requireLoaded(hit.status, opened.streamer);
        return numbersOf(hit);
    });
}

} // namespace

void addRaycastCommand(Command& program, const Hooks& hooks) {
    const auto input = std::make_shared<Input>();
    Command command =
        program.addCommand("raycast", R"(For each "ox oy oz dx dy dz" line of standard input, )"
                                      R"(print "distance x y z nx ny nz" or "none")");
    addInputOptions(command, *input, Command::Need::Required);
    command.setAction([input, &hooks] { castRays(*input, hooks); });
}

} // namespace talus::examples
