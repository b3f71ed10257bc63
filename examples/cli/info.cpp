#include "cli/commands.h"
#include "cli/json.h"
#include "program/input.h"
#include "program/numbers.h"

#include <array>
#include <charconv>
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
    const std::vector<std::string>& slots = terrain.mesh().desc().slotNames;
    return {slots.begin(), slots.end()};
}

/// The double with a float's own shortest digits: 0.01, and not 0.009999999776482582.
double asWritten(float value) {
    std::array<char, 32> text{};
    double result = value;
    std::from_chars(text.data(), std::to_chars(text.data(), &text.back(), value).ptr, result);
    return result;
}

Json jsonPair(DVec2 pair) {
    return Json::array(std::array<Json, 2>{pair.x, pair.y});
}

Json foliageAsJson(const Terrain& terrain) {
    std::vector<Json> layers;
    for (std::size_t index = 0; index < terrain.foliageCount(); ++index) {
        const FoliageLayer& layer = terrain.foliage(index);
        const FoliageEdits edits = orThrow(terrain.foliageEdits(terrain.foliageId(index)));
        layers.push_back(Json::object({{"name", std::string_view(layer.name)},
                                       {"density", asWritten(layer.density)},
                                       {"seed", static_cast<double>(layer.seed.value_or(0))},
                                       {"meshes", static_cast<double>(layer.meshes.size())},
                                       {"draw_distance", asWritten(drawDistanceOf(layer))},
                                       {"placed", static_cast<double>(edits.placed.size())},
                                       {"removed", static_cast<double>(edits.removed.size())}}));
    }
    return Json::array(layers);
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
         {"layer_names", Json::array(std::vector<Json>(names.begin(), names.end()))},
         {"foliage", foliageAsJson(terrain)}});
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

/// `number` goes on counting from terrain to terrain, as `talus scatter` does.
void printFoliage(const Terrain& terrain, std::size_t& number) {
    for (std::size_t index = 0; index < terrain.foliageCount(); ++index) {
        const FoliageLayer& layer = terrain.foliage(index);
        std::cout << "  foliage  " << number++ << ": "
                  << (layer.name.empty() ? "(unnamed)" : layer.name) << ", "
                  << formatNumber(asWritten(layer.density)) << " a square metre\n";
    }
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
    std::size_t foliage = 0;
    forEachTerrain(input.scene, [&]<class Kind>(const Kind& terrain) {
        std::cout << "terrain " << index++ << '\n';
        printGeometry(terrain);
        printLayers(layerNames(terrain));
        if constexpr (std::is_same_v<Kind, Terrain>) {
            printFoliage(terrain, foliage);
        }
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
    Command command =
        program.addCommand("info", "Print each terrain's size, heights, layers and foliage");
    addInputOptions(command, options->input, Command::Need::Required);
    command.addFlag("--json", "Print JSON", [options] { options->json = true; });
    command.setAction([options, &hooks] { info(*options, hooks); });
}

} // namespace talus::examples
