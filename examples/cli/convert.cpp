#include "cli/commands.h"
#include "common/program/input.h"
#include "common/program/values.h"

#include <talus/bake.h>
#include <talus/io/mesh_export.h>

#include <cmath>

namespace talus::examples {
namespace {

constexpr std::array<Choice<BakedUvs>, 2> uvModes{
    {{"cell", BakedUvs::PerCell}, {"terrain", BakedUvs::PerTerrain}}};

struct ConvertOptions {
    Input input{};
    std::string output{};
    BakeDesc bake{};
    Tag tag{};
};

double readMaxError(const std::string& text) {
    const double metres = readLengths(text, 1)[0];
    if (metres < 0) {
        throw UsageError("expected 0 or more metres");
    }
    return metres;
}

int readChunkCells(const std::string& text) {
    const double cells = readNumbers(text, 1, 1)[0];
    if (!(cells >= 1 && cells <= std::numeric_limits<int>::max() && cells == std::floor(cells))) {
        throw UsageError("expected a whole number above zero");
    }
    return static_cast<int>(cells);
}

void addTagOptions(Command& command, Tag& tag) {
    command.addOption("--name", "TEXT", "The tag's name",
                      [&](const std::string& text) { tag.name = text; });
    command.addOption("--author", "TEXT", "The tag's author",
                      [&](const std::string& text) { tag.author = text; });
    command.addOption("--tag-version", "TEXT", "The tag's version",
                      [&](const std::string& text) { tag.version = text; });
    command.addOption(
        "--tag", "KEY=VALUE", "A value of your own for the tag",
        [&](const std::string& text) {
            const std::size_t equals = text.find('=');
            if (equals == 0 || equals == std::string::npos) {
                throw UsageError("expected KEY=VALUE");
            }
            tag.values[text.substr(0, equals)] = text.substr(equals + 1);
        },
        Command::Need::Repeatable);
}

/// `given`, and for what that leaves empty, `earlier`.
Tag completed(Tag given, const Tag& earlier) {
    for (const auto field : {&Tag::name, &Tag::author, &Tag::version}) {
        if ((given.*field).empty()) {
            given.*field = earlier.*field;
        }
    }
    given.values.insert(earlier.values.begin(), earlier.values.end());
    return given;
}

void convert(const ConvertOptions& options, const Hooks& hooks) {
    orThrow(io::checkModelEnding(options.output));
    const io::Scene scene = loadInput(options.input, hooks, BuiltInLayers::Skip);

    std::vector<MeshTerrain> placed;
    for (const Terrain& terrain : scene.terrains) {
        for (const TriangleMesh& chunk : orThrow(bake(terrain, options.bake))) {
            placed.push_back(
                orThrow(MeshTerrain::create(chunk, {terrain.space(), terrain.transform()})));
        }
    }
    placed.insert(placed.end(), scene.meshTerrains.begin(), scene.meshTerrains.end());

    // A file that is one mesh in another form keeps that mesh's tag.
    const Tag earlier = placed.size() == 1 ? placed[0].mesh().desc().tag : Tag{};
    orThrow(io::saveModel(options.output, placed, completed(options.tag, earlier)));
}

} // namespace

void addConvertCommand(Command& program, const Hooks& hooks) {
    const auto options = std::make_shared<ConvertOptions>();
    Command command = program.addCommand("convert", "Write all terrains as one model file");
    addInputOptions(command, options->input, Command::Need::Required);
    command.addOption(
        "OUTPUT", "FILE", "An .obj or a .glb file",
        [options](const std::string& text) { options->output = readPath(text); },
        Command::Need::Required);
    command.addOption(
        "--max-error", "METRES", "How far above or below a sample the mesh may lie; default 0",
        [options](const std::string& text) { options->bake.maxError = readMaxError(text); });
    command.addOption(
        "--chunk-cells", "N", "Split each height map into objects of N x N cells",
        [options](const std::string& text) { options->bake.chunkCells = readChunkCells(text); });
    addChoiceOption(command, "--uv", "What one repeat of a texture covers", uvModes,
                    options->bake.uvs);
    addTagOptions(command, options->tag);
    command.setAction([options, &hooks] { convert(*options, hooks); });
}

} // namespace talus::examples
