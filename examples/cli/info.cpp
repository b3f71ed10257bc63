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

std::vector<std::string_view> layerNames(const MeshTerrain& terrain) {
    const std::vector<std::string>& slots = terrain.mesh().desc().slots;
    return {slots.begin(), slots.end()};
}

Json jsonPair(DVec2 pair) {
    return Json::array(std::array<Json, 2>{pair.x, pair.y});
}

Json toJson(const Terrain& terrain) {
    const HeightMap& map = terrain.heightMap();
    const HeightStatistics heights = orThrow(map.statistics());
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

Json toJson(const MeshTerrain& terrain) {
    const TriangleMeshDesc& mesh = terrain.mesh().desc();
    const std::vector<std::string_view> names = layerNames(terrain);
    return Json::object(
        {{"vertices", static_cast<double>(mesh.positions.size())},
         {"faces", static_cast<double>(mesh.faces.size())},
         {"layers", static_cast<double>(names.size())},
         {"layer_names", Json::array(std::vector<Json>(names.begin(), names.end()))}});
}

std::string textPair(DVec2 pair) {
    return formatNumber(pair.x) + " x " + formatNumber(pair.y);
}

void printGeometry(const Terrain& terrain) {
    const HeightMap& map = terrain.heightMap();
    const HeightStatistics heights = orThrow(map.statistics());
    std::cout << "  samples  " << textPair(map.samples()) << '\n'
              << "  spacing  " << textPair(map.spacing()) << " m\n"
              << "  size     " << textPair(DVec2(map.samples() - 1) * map.spacing()) << " m\n"
              << "  min      " << formatNumber(heights.lowest) << " m\n"
              << "  max      " << formatNumber(heights.highest) << " m\n"
              << "  mean     " << formatNumber(heights.mean) << " m\n"
              << "  missing  " << heights.missing << '\n';
}

void printGeometry(const MeshTerrain& terrain) {
    const TriangleMeshDesc& mesh = terrain.mesh().desc();
    std::cout << "  vertices " << mesh.positions.size() << '\n'
              << "  faces    " << mesh.faces.size() << '\n';
}

void printLayers(std::span<const std::string_view> names) {
    std::cout << "  layers   " << names.size();
    const char* separator = ": ";
    for (const std::string_view name : names) {
        std::cout << std::exchange(separator, ", ") << (name.empty() ? "(unnamed)" : name);
    }
    std::cout << '\n';
}

/// Visits the terrains of both kinds, in the scene's order.
template <class Visit>
void forEachTerrain(const io::Scene& scene, const Visit& visit) {
    auto heightMap = scene.terrains.begin();
    auto mesh = scene.meshTerrains.begin();
    for (const TerrainKind kind : scene.order) {
        if (kind == TerrainKind::Mesh) {
            visit(*mesh++);
        } else {
            visit(*heightMap++);
        }
    }
}

Json toJson(const Tag& tag) {
    std::vector<Json::Member> values;
    values.reserve(tag.values.size());
    for (const auto& [key, value] : tag.values) {
        values.emplace_back(key, std::string_view(value));
    }
    return Json::object({{"name", std::string_view(tag.name)},
                         {"author", std::string_view(tag.author)},
                         {"version", std::string_view(tag.version)},
                         {"values", Json::object(values)}});
}

void printJson(const OpenInput& input) {
    std::vector<Json> entries;
    forEachTerrain(input.scene, [&](const auto& terrain) { entries.push_back(toJson(terrain)); });
    std::vector<Json::Member> members{{"terrains", Json::array(entries)}};
    if (input.tag != Tag{}) {
        members.emplace_back("tag", toJson(input.tag));
    }
    std::cout << Json::object(members).text() << '\n';
}

void printTag(const Tag& tag) {
    const auto print = [](const char* label, const std::string& text) {
        if (!text.empty()) {
            std::cout << label << text << '\n';
        }
    };
    std::cout << "tag\n";
    print("  name     ", tag.name);
    print("  author   ", tag.author);
    print("  version  ", tag.version);
    for (const auto& [key, value] : tag.values) {
        std::cout << "  value    " << key << '=' << value << '\n';
    }
}

void printText(const OpenInput& input) {
    std::size_t index = 0;
    forEachTerrain(input.scene, [&](const auto& terrain) {
        std::cout << "terrain " << index++ << '\n';
        printGeometry(terrain);
        printLayers(layerNames(terrain));
    });
    if (input.tag != Tag{}) {
        printTag(input.tag);
    }
}

void info(const InfoOptions& options, const Hooks& hooks) {
    const OpenInput input = openInput(options.input, hooks, {.singlePass = true});
    if (options.json) {
        printJson(input);
    } else {
        printText(input);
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
