#include "cli/commands.h"
#include "common/program/input.h"
#include "common/program/numbers.h"
#include "common/program/scenery.h"

#include <iostream>

namespace talus::examples {
namespace {

struct QueryOptions {
    Input input{};
    bool weights = false;
};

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
        constexpr std::size_t longestQuote = 60;
        const std::string_view quote = line.substr(0, std::min(line.find('\r'), longestQuote));
        throw Failure("standard input, line " + std::to_string(lineNumber) +
                      ": expected two numbers, x and z, such as \"12.5 -40\", but found \"" +
                      std::string(quote) + "\"");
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
    const std::vector<Terrain> terrains =
        loadInput(options.input, hooks, options.weights ? BuiltInLayers::Add : BuiltInLayers::Skip);
    std::string line;
    for (std::size_t lineNumber = 1; std::cout && std::getline(std::cin, line); ++lineNumber) {
        if (const std::optional<DVec2> position = readPosition(line, lineNumber)) {
            std::cout << answer(terrains, *position, options.weights) << '\n' << std::flush;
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
