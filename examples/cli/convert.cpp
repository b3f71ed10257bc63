#include "cli/convert.h"

#include "cli/commands.h"
#include "program/paths.h"
#include "program/values.h"

namespace talus::examples {
namespace {

enum class OutputKind { Grid, Model, Scene, World };

constexpr std::array<Choice<OutputKind>, 10> outputEndings{{{".png", OutputKind::Grid},
                                                            {".r16", OutputKind::Grid},
                                                            {".r32", OutputKind::Grid},
                                                            {".tif", OutputKind::Grid},
                                                            {".tiff", OutputKind::Grid},
                                                            {".exr", OutputKind::Grid},
                                                            {".obj", OutputKind::Model},
                                                            {".glb", OutputKind::Model},
                                                            {".toml", OutputKind::Scene},
                                                            {".talus", OutputKind::World}}};

struct ConvertOptions {
    Input input{};
    std::string output{};
    GridOptions grid{};
    ModelOptions model{};
    std::optional<Tag> tag{};
    bool compress = false;
};

OutputKind kindOfOutput(const std::string& path) {
    std::string known;
    for (const auto& [ending, kind] : outputEndings) {
        if (hasEnding(path, ending)) {
            return kind;
        }
        known.append(known.empty() ? "" : ", ").append(ending);
    }
    const std::string ending = toText(toPath(path).extension());
    throw Failure(path + ": writing " + (ending.empty() ? "a file with no ending" : ending) +
                  " is not supported; use one of " + known);
}

void checkFlags(const ConvertOptions& options, OutputKind kind) {
    const GridOptions& grid = options.grid;
    if (kind != OutputKind::Model && options.model.anyGiven()) {
        throw UsageError("--max-error, --chunk-cells and --uv are for .obj and .glb");
    }
    if (kind != OutputKind::Model && kind != OutputKind::World && options.tag) {
        throw UsageError("the tag's flags are for .obj, .glb and .talus");
    }
    if (kind != OutputKind::World && options.compress) {
        throw UsageError("--compress is for .talus");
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

InputUse useFor(const ConvertOptions& options, OutputKind kind) {
    using enum InputUse::Layers;
    if (kind == OutputKind::World) {
        // Beside the output there is room for as much, which a temporary folder may not have.
        return {.layers = options.compress ? PaintedOrBuiltIn : Painted,
                .singlePass = true,
                .spillFolder = folderFor(options.output)};
    }
    const bool needsLayers = kind == OutputKind::Scene || options.grid.map == BakedMap::Color;
    return {.layers = needsLayers ? PaintedOrBuiltIn : None, .singlePass = true};
}

void convert(const ConvertOptions& options, const Hooks& hooks) {
    const std::string& path = options.output;
    const OutputKind kind = kindOfOutput(path);
    checkFlags(options, kind);
    const OpenInput input = openInput(options.input, hooks, useFor(options, kind));
    const Tag tag = tagFor(options.tag, input);
    switch (kind) {
    case OutputKind::Grid: writeGrid(input.scene, path, options.grid, hooks); break;
    case OutputKind::Model: writeModel(input.scene, path, options.model, tag); break;
    case OutputKind::Scene: orThrow(io::saveScene(path, input.scene, hooks)); break;
    case OutputKind::World:
        writeWorld(input, path, {options.compress, tag, isSameFile(path, options.input.path)},
                   hooks);
        break;
    }
}

} // namespace

void addConvertCommand(Command& program, const Hooks& hooks) {
    const auto options = std::make_shared<ConvertOptions>();
    Command command =
        program.addCommand("convert", "Write heights, a baked map, a model, a scene or a world");
    addInputOptions(command, options->input, Command::Need::Required);
    command.addOption(
        "OUTPUT", "FILE",
        "Heights (.png, .r16, .r32, .tif, .exr), a model (.obj, .glb), a scene (.toml) or a world "
        "(.talus)",
        [options](const std::string& text) { options->output = readPath(text); },
        Command::Need::Required);
    addGridOptions(command, options->grid);
    addModelOptions(command, options->model);
    addTagOptions(command, options->tag);
    command.addFlag("--compress", "Store a world's layer maps block-compressed, ready for the GPU",
                    [options] { options->compress = true; });
    command.setAction([options, &hooks] { convert(*options, hooks); });
}

} // namespace talus::examples
