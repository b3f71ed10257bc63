#include "cli/commands.h"
#include "cli/number_lines.h"
#include "common/tile_warnings.h"
#include "program/input.h"
#include "program/scenery.h"

namespace talus::examples {
namespace {

struct QueryOptions {
    Input input{};
    bool weights = false;
};

constexpr LineForm pointLine{2, R"(two numbers, x and z, such as "12.5 -40")"};

/// Of the layers of the terrain that `ground` belongs to.
std::vector<float> weightsOf(const OpenInput& input, const Ground& ground) {
    const io::Scene& scene = input.scene;
    const auto [kind, index] = ground.face.terrain;
    if (kind == TerrainKind::Mesh) {
        std::vector<float> weights(scene.meshTerrains[index].layers().size());
        weights[ground.face.slot] = 1;
        return weights;
    }
    std::vector<float> weights(scene.terrains[index].layerCount());
    requireLoaded(scene.terrains[index].weightsAt(ground.position, weights, Loading::Wait),
                  input.streamer);
    return weights;
}

std::vector<double> answer(const OpenInput& input, const DVec3& point, bool withWeights) {
    const Ground ground = groundAt(terrainsOf(input.scene, Loading::Wait), point);
    requireLoaded(ground.status, input.streamer);
    if (!ground) {
        return {};
    }
    std::vector<double> numbers{ground.position.y, ground.normal.x, ground.normal.y,
                                ground.normal.z};
    if (withWeights) {
        const std::vector<float> weights = weightsOf(input, ground);
        numbers.insert(numbers.end(), weights.begin(), weights.end());
    }
    return numbers;
}

void query(const QueryOptions& options, const Hooks& hooks) {
    using enum InputUse::Layers;
    const OpenInput input =
        openInput(options.input, hooks, {.layers = options.weights ? PaintedOrBuiltIn : None});
    // The built-in layers look all over the map. What they could not read is no line's fault.
    TileWarnings().update(input.streamer);
    input.streamer.forgetFailures();

    answerLines(pointLine, [&](std::span<const double> line) {
        return answer(input, {line[0], 0, line[1]}, options.weights);
    });
}

} // namespace

void addQueryCommand(Command& program, const Hooks& hooks) {
    const auto options = std::make_shared<QueryOptions>();
    Command command = program.addCommand(
        "query", R"(For each "x z" line of standard input, print "y nx ny nz" or "none")");
    addInputOptions(command, options->input, Command::Need::Required);
    command.addFlag("--weights", "Append each layer's weight",
                    [options] { options->weights = true; });
    command.setAction([options, &hooks] { query(*options, hooks); });
}

} // namespace talus::examples
