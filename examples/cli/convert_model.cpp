// All terrains as one model file.

#include "cli/convert.h"
#include "program/as_meshes.h"
#include "program/values.h"

#include <talus/io/model_file.h>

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

} // namespace

void addModelOptions(Command& command, ModelOptions& options) {
    command.addOption("--max-error", "METRES",
                      "How far above or below a sample the mesh may lie; default 0",
                      [&](const std::string& text) { options.maxError = readMaxError(text); });
    command.addOption(
        "--chunk-cells", "N", "Split each height map into objects of N x N cells",
        [&](const std::string& text) { options.chunkCells = readWholeNumber(text, 1); });
    addChoiceOption(command, "--uv", "What one repeat of a texture covers", uvModes, options.uvs);
}

void writeModel(const io::Scene& scene, const std::string& path, const ModelOptions& options,
                const Tag& tag) {
    const BakeDesc desc{options.maxError.value_or(0), options.chunkCells.value_or(0),
                        options.uvs.value_or(BakedUvs::PerCell)};
    orThrow(io::saveModel(path, asMeshes(scene, desc), tag));
}

} // namespace talus::examples
