#include "cli/commands.h"
#include "common/program/input.h"
#include "common/program/numbers.h"
#include "common/program/scenery.h"

#include <algorithm>
#include <iostream>

namespace talus::examples {
namespace {

struct QueryOptions {
    Input input{};
    bool weights = false;
};

/// The line's start, with a question mark for each character that would not show.
std::string excerptOf(std::string_view line) {
    constexpr std::size_t longest = 60;
    std::string excerpt(line.substr(0, std::min(line.find_last_not_of('\r') + 1, longest)));
    std::ranges::replace_if(
        excerpt, [](unsigned char code) { return code < ' ' && code != '\t'; }, '?');
    return excerpt;
}

/// Nothing for a blank line.
std::optional<DVec2> readPosition(std::string_view line, std::size_t lineNumber) {
    constexpr std::string_view byteOrderMark = "\xEF\xBB\xBF";
    if (line.starts_with(byteOrderMark)) {
        line.remove_prefix(byteOrderMark.size());
    }
    const auto numbers = parseNumbers(line, " \t\r,;");
    if (numbers && numbers->empty()) {
        return std::nullopt;
    }
    if (!numbers || numbers->size() != 2) {
        throw Failure("standard input, line " + std::to_string(lineNumber) +
                      ": expected two numbers, x and z, such as \"12.5 -40\", but found \"" +
                      excerptOf(line) + "\"");
    }
    return DVec2(numbers->front(), numbers->back());
}

std::string answer(std::span<const Terrain> terrains, DVec2 position, bool withWeights) {
    const std::optional<Surface> surface = topmostSurface(terrains, position);
    if (!surface) {
        return "none";
    }
    const Ground& ground = surface->ground;
    std::vector<double> numbers{ground.position.y, ground.normal.x, ground.normal.y,
                                ground.normal.z};
    if (withWeights) {
        std::vector<float> weights(surface->terrain->layerCount());
        surface->terrain->weightsAt({position.x, 0, position.y}, weights);
        numbers.insert(numbers.end(), weights.begin(), weights.end());
    }
    return formatNumbers(numbers, " ");
}

void query(const QueryOptions& options, const Hooks& hooks) {
    const io::Scene scene =
        loadInput(options.input, hooks, options.weights ? BuiltInLayers::Add : BuiltInLayers::Skip);
    if (!scene.meshTerrains.empty()) {
        throw Failure(options.input.path + ": query does not support meshes, only height maps");
    }
    std::string line;
    for (std::size_t lineNumber = 1; std::cout && std::getline(std::cin, line); ++lineNumber) {
        if (const std::optional<DVec2> position = readPosition(line, lineNumber)) {
            std::cout << answer(scene.terrains, *position, options.weights) << '\n' << std::flush;
        }
    }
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
