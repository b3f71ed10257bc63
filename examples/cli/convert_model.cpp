// All terrains as one model file.

#include "cli/convert.h"
#include "common/program/values.h"

#include <talus/io/mesh_export.h>

namespace talus::examples {
namespace {

constexpr std::array<Choice<BakedUvs>, 2> uvModes{
    {{"cell", BakedUvs::PerCell}, {"terrain", BakedUvs::PerTerrain}}};

double readMaxError(const std::string& text) {
    const double metres = readLengths(text, 1)[0];
    if (metres < 0) {
        throw UsageError("expected 0 or more metres");
    }
    return metres;
}

void addTagOptions(Command& command, std::optional<Tag>& given) {
    const auto tag = [&given]() -> Tag& { return given ? *given : given.emplace(); };
    command.addOption("--name", "TEXT", "The tag's name",
                      [tag](const std::string& text) { tag().name = text; });
    command.addOption("--author", "TEXT", "The tag's author",
                      [tag](const std::string& text) { tag().author = text; });
    command.addOption("--tag-version", "TEXT", "The tag's version",
                      [tag](const std::string& text) { tag().version = text; });
    command.addOption(
        "--tag", "KEY=VALUE", "A value of your own for the tag",
        [tag](const std::string& text) {
            const std::size_t equals = text.find('=');
            if (equals == 0 || equals == std::string::npos) {
                throw UsageError("expected KEY=VALUE");
            }
            tag().values[text.substr(0, equals)] = text.substr(equals + 1);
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

} // namespace

void addModelOptions(Command& command, ModelOptions& options) {
    command.addOption("--max-error", "METRES",
                      "How far above or below a sample the mesh may lie; default 0",
                      [&](const std::string& text) { options.maxError = readMaxError(text); });
    command.addOption(
        "--chunk-cells", "N", "Split each height map into objects of N x N cells",
        [&](const std::string& text) { options.chunkCells = readWholeNumber(text, 1); });
    addChoiceOption(command, "--uv", "What one repeat of a texture covers", uvModes, options.uvs);
    addTagOptions(command, options.tag);
}

void writeModel(const io::Scene& scene, const std::string& path, const ModelOptions& options) {
    const BakeDesc desc{options.maxError.value_or(0), options.chunkCells.value_or(0),
                        options.uvs.value_or(BakedUvs::PerCell)};
    std::vector<MeshTerrain> placed;
    for (const Terrain& terrain : scene.terrains) {
        for (const TriangleMesh& chunk : orThrow(bake(terrain, desc))) {
            placed.push_back(
                orThrow(MeshTerrain::create(chunk, {terrain.space(), terrain.transform()})));
        }
    }
    placed.insert(placed.end(), scene.meshTerrains.begin(), scene.meshTerrains.end());

    // A file that is one mesh in another form keeps that mesh's tag.
    const Tag earlier = placed.size() == 1 ? placed[0].mesh().desc().tag : Tag{};
    orThrow(io::saveModel(path, placed, completed(options.tag.value_or(Tag{}), earlier)));
}

} // namespace talus::examples
