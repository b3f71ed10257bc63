#include "cli/commands.h"
#include "cli/json.h"
#include "common/program/input.h"
#include "common/program/numbers.h"

#include <array>
#include <iostream>

namespace talus::examples {
namespace {

struct InfoOptions {
    Input input{};
    bool json = false;
};

/// A layer may have no name.
std::vector<std::string_view> layerNames(const Terrain& terrain) {
    std::vector<std::string_view> names;
    names.reserve(terrain.layerCount());
    for (std::size_t index = 0; index < terrain.layerCount(); ++index) {
        names.emplace_back(terrain.layer(index).name);
    }
    return names;
}

Json jsonPair(DVec2 pair) {
    return Json::array(std::array<Json, 2>{pair.x, pair.y});
}

Json toJson(const Terrain& terrain) {
    const HeightMap& map = terrain.heightMap();
    const HeightStatistics heights = map.statistics();
    const std::vector<std::string_view> names = layerNames(terrain);
    return Json::object(
        {{"samples", jsonPair(map.samples())},
         {"spacing", jsonPair(map.spacing())},
         {"min", heights.lowest},
         {"max", heights.highest},
         {"mean", heights.mean},
         {"missing", static_cast<double>(heights.missing)},
         {"layers", static_cast<double>(names.size())},
         {"layer_names", Json::array(std::vector<Json>(names.begin(), names.end()))}});
}

void printJson(std::span<const Terrain> terrains) {
    std::vector<Json> entries;
    for (const Terrain& terrain : terrains) {
        entries.push_back(toJson(terrain));
    }
    std::cout << Json::object({{"terrains", Json::array(entries)}}).text() << '\n';
}

std::string textPair(DVec2 pair) {
    return formatNumber(pair.x) + " x " + formatNumber(pair.y);
}

void printText(std::size_t index, const Terrain& terrain) {
    const HeightMap& map = terrain.heightMap();
    const HeightStatistics heights = map.statistics();
    std::cout << "terrain " << index << '\n'
              << "  samples  " << textPair(map.samples()) << '\n'
              << "  spacing  " << textPair(map.spacing()) << " m\n"
              << "  size     " << textPair(DVec2(map.samples() - 1) * map.spacing()) << " m\n"
              << "  min      " << formatNumber(heights.lowest) << " m\n"
              << "  max      " << formatNumber(heights.highest) << " m\n"
              << "  mean     " << formatNumber(heights.mean) << " m\n"
              << "  missing  " << heights.missing << '\n'
              << "  layers   " << terrain.layerCount();
    const char* separator = ": ";
    for (const std::string_view name : layerNames(terrain)) {
        std::cout << std::exchange(separator, ", ") << (name.empty() ? "(unnamed)" : name);
    }
    std::cout << '\n';
}

void info(const InfoOptions& options, const Hooks& hooks) {
    const std::vector<Terrain> terrains = loadInput(options.input, hooks);
    if (options.json) {
        printJson(terrains);
        return;
    }
    for (std::size_t index = 0; index < terrains.size(); ++index) {
        printText(index, terrains[index]);
    }
}

} // namespace

void addInfoCommand(Command& program, const Hooks& hooks) {
    const auto options = std::make_shared<InfoOptions>();
    Command command = program.addCommand("info", "Print each terrain's size, heights and layers");
    addInputOptions(command, options->input, Command::Need::Required);
    command.addFlag("--json", "Print JSON", [options] { options->json = true; });
    command.setAction([options, &hooks] { info(*options, hooks); });
}

} // namespace talus::examples
