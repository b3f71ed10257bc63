#include "cli/convert.h"

#include "cli/commands.h"
#include "common/program/values.h"

#include <filesystem>

namespace talus::examples {
namespace {

enum class OutputKind { Grid, Model, Scene };

constexpr std::array<Choice<OutputKind>, 9> outputEndings{{{".png", OutputKind::Grid},
                                                           {".r16", OutputKind::Grid},
                                                           {".r32", OutputKind::Grid},
                                                           {".tif", OutputKind::Grid},
                                                           {".tiff", OutputKind::Grid},
                                                           {".exr", OutputKind::Grid},
                                                           {".obj", OutputKind::Model},
                                                           {".glb", OutputKind::Model},
                                                           {".toml", OutputKind::Scene}}};

struct ConvertOptions {
    Input input{};
    std::string output{};
    GridOptions grid{};
    ModelOptions model{};
};

OutputKind kindOfOutput(const std::string& path) {
    std::string known;
    for (const auto& [ending, kind] : outputEndings) {
        if (hasEnding(path, ending)) {
            return kind;
        }
        known.append(known.empty() ? "" : ", ").append(ending);
    }
    const std::string ending = std::filesystem::path(path).extension().string();
    throw Failure(path + ": writing " + (ending.empty() ? "a file with no ending" : ending) +
                  " is not supported; use one of " + known);
}

void checkFlags(const ConvertOptions& options, OutputKind kind) {
    const GridOptions& grid = options.grid;
    if (kind != OutputKind::Model && options.model.anyGiven()) {
        throw UsageError(
            "--max-error, --chunk-cells, --uv and the tag's flags are for .obj and .glb");
    }
    if (kind != OutputKind::Grid && grid.anyGiven()) {
        throw UsageError(
            "--terrain, --size, --map and --normal-convention are for heights and baked maps");
    }
    if (grid.map && !hasEnding(options.output, ".png")) {
        throw UsageError("--map writes a .png");
    }
    if (grid.normalConvention && grid.map != BakedMap::Normal) {
        throw UsageError("--normal-convention is for --map normal");
    }
    if (grid.size && !grid.map && std::min(grid.size->x, grid.size->y) < 2) {
        throw UsageError("--size: heights need at least 2x2 samples");
    }
}

void convert(const ConvertOptions& options, const Hooks& hooks) {
    const OutputKind kind = kindOfOutput(options.output);
    checkFlags(options, kind);
    const bool needsLayers = kind == OutputKind::Scene || options.grid.map == BakedMap::Color;
    const io::Scene scene =
        loadInput(options.input, hooks, needsLayers ? BuiltInLayers::Add : BuiltInLayers::Skip);
    switch (kind) {
    case OutputKind::Grid: writeGrid(scene, options.output, options.grid, hooks); break;
    case OutputKind::Model: writeModel(scene, options.output, options.model); break;
    case OutputKind::Scene: orThrow(io::saveScene(options.output, scene, hooks)); break;
    }
}

} // namespace

void addConvertCommand(Command& program, const Hooks& hooks) {
    const auto options = std::make_shared<ConvertOptions>();
    Command command =
        program.addCommand("convert", "Write heights, a baked map, a model or a scene");
    addInputOptions(command, options->input, Command::Need::Required);
    command.addOption(
        "OUTPUT", "FILE",
        "Heights (.png, .r16, .r32, .tif, .exr), a model (.obj, .glb) or a scene (.toml)",
        [options](const std::string& text) { options->output = readPath(text); },
        Command::Need::Required);
    addGridOptions(command, options->grid);
    addModelOptions(command, options->model);
    command.setAction([options, &hooks] { convert(*options, hooks); });
}

} // namespace talus::examples
