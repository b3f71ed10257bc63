#include "program/input.h"

#include "program/paths.h"
#include "program/tile_paint.h"
#include "program/values.h"
#include "sample/generated_world.h"
#include "sample/sample.h"

#include <talus/io/model_file.h>
#include <talus/io/world.h>

#include <array>
#include <filesystem>

namespace talus::examples {
namespace {

constexpr std::array<Choice<SampleType>, 4> rawTypes{{{"u8", SampleType::UInt8},
                                                      {"u16", SampleType::UInt16},
                                                      {"i16", SampleType::Int16},
                                                      {"f32", SampleType::Float32}}};

constexpr std::array<Choice<io::HeightEncoding>, 2> encodings{
    {{"terrain-rgb", io::HeightEncoding::TerrainRgb},
     {"terrarium", io::HeightEncoding::Terrarium}}};

constexpr std::array<Choice<io::TileRows>, 2> tileRowOrders{
    {{"top-first", io::TileRows::TopFirst}, {"bottom-first", io::TileRows::BottomFirst}}};

bool saysAnything(const io::HeightFileDesc& desc) {
    return desc.spacing || desc.range || desc.nodata || desc.rawSize || desc.rawType ||
           desc.bigEndian || desc.encoding || desc.fillVoids;
}

/// Anything but a folder is heights alone.
io::TileFolder contentOf(const std::string& path) {
    return isFolder(path) ? orThrow(io::listTileFolder(path))
                          : io::TileFolder{.heights = {.pattern = path}};
}

std::size_t readBudget(std::string_view text) {
    const double mebibytes = readNumbers(text, 1, 1)[0];
    if (!(mebibytes >= 0)) {
        throw UsageError("expected a number of MiB");
    }
    constexpr std::size_t most = unlimited / mebibyte / 2;
    return static_cast<std::size_t>(std::min(mebibytes, static_cast<double>(most)) * mebibyte);
}

Streamer createStreamer(std::size_t budget) {
    const Result<Streamer> streamer = Streamer::create(budget);
    if (!streamer) {
        throw Failure("--memory-budget: " + streamer.error().message);
    }
    return *streamer;
}

std::string spillFolderFor(const Input& input, const InputUse& use) {
    if (!use.spillFolder.empty() || !input.memoryBudget) {
        return use.spillFolder;
    }
    std::error_code error;
    const std::filesystem::path folder = std::filesystem::temp_directory_path(error);
    if (error) {
        throw Failure("--memory-budget needs a folder for temporary files: " + error.message());
    }
    return toText(folder);
}

Terrain loadHeightFile(const Input& input, io::ReadOptions options, InputUse::Layers layers) {
    const auto [heights, paint] = contentOf(input.path);
    options.tiles = input.tiles;
    options.tiles = orThrow(io::findTileLayout(heights.pattern, input.heightFile, options));
    const HeightMap map = orThrow(io::loadHeightMap(heights.pattern, input.heightFile, options));
    try {
        Terrain terrain = orThrow(Terrain::create(map, {}, options.hooks));
        if (layers != InputUse::Layers::None) {
            paintWithTiles(terrain, paint, options);
        }
        return terrain;
    } catch (const Failure& failure) {
        throw Failure(input.path + ": " + failure.what());
    }
}

io::Scene sceneOf(const Terrain& terrain) {
    return {.terrains = {terrain}, .order = {TerrainKind::HeightMap}};
}

io::Scene sampleScene(const Hooks& hooks) {
    io::Scene scene = sceneOf(orThrow(makeSample(hooks)));
    scene.meshTerrains = {orThrow(digCave(scene.terrains[0]))};
    scene.order.push_back(TerrainKind::Mesh);
    return scene;
}

io::Scene loadMeshFile(const std::string& path, const io::ReadOptions& options) {
    const io::Model model = orThrow(io::loadModel(path, {}, options));
    return {.meshTerrains = {orThrow(MeshTerrain::create(model.mesh, {.layers = model.layers}))},
            .order = {TerrainKind::Mesh}};
}

using InputKind = Input::Kind;

InputKind kindOf(const Input& input) {
    if (input.path.empty()) {
        return input.generated ? InputKind::Generated : InputKind::Sample;
    }
    if (io::isWorldFile(input.path)) {
        return InputKind::World;
    }
    if (io::isModelFile(input.path)) {
        return InputKind::Mesh;
    }
    return hasEnding(input.path, ".toml") ? InputKind::Scene : InputKind::Heights;
}

void checkFlags(const Input& input, InputKind kind) {
    if (input.generated && kind != InputKind::Generated) {
        throw UsageError("--generated takes the place of INPUT");
    }
    if (input.tiles != io::TileLayout{} && !io::isTileSet(input.path)) {
        throw UsageError("--tile-overlap and --tile-rows are for a folder or a pattern of tiles; a "
                         "scene has keys for them");
    }
    if (kind != InputKind::Heights && saysAnything(input.heightFile)) {
        throw UsageError(
            std::string("--spacing, --height-range and the like are for a bare height file") +
            (kind == InputKind::Scene ? "; a scene has keys for them" : ", and none was given"));
    }
}

void openWorld(const std::string& path, const io::ReadOptions& options, OpenInput& opened) {
    io::World world = orThrow(io::loadWorld(path, {.read = options}));
    opened.awaitsBuiltInLayers = world.tag.values.erase(builtInLayersKey) > 0;
    opened.scene = std::move(world.scene);
    opened.tag = std::move(world.tag);
    opened.worldId = world.id;
}

void giveBuiltInLayers(io::Scene& scene, const std::string& path, const Hooks& hooks) {
    for (Terrain& terrain : scene.terrains) {
        if (terrain.layerCount() > 0) {
            continue;
        }
        if (const Result<> added = addBuiltInLayers(terrain, hooks); !added) {
            throw Failure(path + ": " + added.error().message);
        }
    }
}

} // namespace

Input::Kind Input::kind() const {
    const Kind found = kindOf(*this);
    checkFlags(*this, found);
    return found;
}

std::string Input::name() const {
    return !path.empty() ? path : generated ? "generated world" : "sample";
}

RendererSettings Input::rendererSettings() const {
    return {.pageBudget =
                std::max(memoryBudget.value_or(unlimited), RendererSettings::smallestPageBudget)};
}

void addInputOptions(Command& command, Input& input, Command::Need need) {
    const bool isOptional = need == Command::Need::Optional;
    command.addOption(
        "INPUT", "FILE",
        std::string("A scene (.toml), a world (.talus), a height file, a folder of tiles or a mesh "
                    "file") +
            (isOptional ? "; by default the built-in sample" : ""),
        [&](const std::string& text) { input.path = readPath(text); }, need);
    if (isOptional) {
        command.addFlag("--generated", "In place of INPUT, a world of 65537 x 65537 samples",
                        [&] { input.generated = true; });
    }
    command.addOption("--memory-budget", "MIB",
                      "For streamed tiles, and as much again, but at least " +
                          std::to_string(RendererSettings::smallestPageBudget / mebibyte) +
                          ", for those on the GPU",
                      [&](const std::string& text) { input.memoryBudget = readBudget(text); });

    io::HeightFileDesc& file = input.heightFile;
    command.addOption("--spacing", "X[,Z]",
                      "Metres between a height file's samples; default its own, or 1",
                      [&](const std::string& text) {
                          const std::vector<double> spacing = readNumbers(text, 1, 2);
                          file.spacing = DVec2(spacing.front(), spacing.back());
                      });
    command.addOption("--height-range", "LOW,HIGH", "The heights of black and white, in metres",
                      [&](const std::string& text) {
                          const std::vector<double> range = readNumbers(text, 2, 2);
                          file.range = HeightRange{range[0], range[1]};
                      });
    command.addOption("--nodata", "VALUE", "The stored value that marks a missing sample",
                      [&](const std::string& text) { file.nodata = readNumbers(text, 1, 1)[0]; });
    command.addFlag("--fill-voids", "Fill missing samples in, and cut no holes there",
                    [&] { file.fillVoids = true; });
    addChoiceOption(command, "--encoding", "How a colour picture spells metres", encodings,
                    file.encoding);
    command.addOption("--raw-size", "WxH", "A RAW file's samples, unless it is square",
                      [&](const std::string& text) { file.rawSize = readSize(text); });
    addChoiceOption(command, "--raw-type", "A RAW file's kind of sample", rawTypes, file.rawType);
    command.addFlag("--big-endian", "A RAW file has the high byte first",
                    [&] { file.bigEndian = true; });
    command.addOption(
        "--tile-overlap", "N",
        "Pixels that neighbouring tiles both have; by default as their seams show",
        [&](const std::string& text) { input.tiles.overlap = readWholeNumber(text, 0); });
    addChoiceOption(command, "--tile-rows", "Where the tiles with the lowest y lie", tileRowOrders,
                    input.tiles.rows);
}

OpenInput openInput(const Input& input, const Hooks& hooks, const InputUse& use) {
    const InputKind kind = input.kind();
    const std::size_t budget = input.memoryBudget.value_or((use.singlePass ? 128 : 512) * mebibyte);
    OpenInput opened{createStreamer(budget), budget};
    io::Scene& scene = opened.scene;
    io::ReadOptions options{
        .hooks = hooks, .beforeOpening = use.beforeOpening, .streamer = opened.streamer};
    switch (kind) {
    case InputKind::Sample: scene = sampleScene(hooks); break;
    case InputKind::Generated:
        scene = sceneOf(orThrow(makeGeneratedWorld(opened.streamer, hooks)));
        break;
    case InputKind::World: openWorld(input.path, options, opened); break;
    case InputKind::Mesh: scene = loadMeshFile(input.path, options); break;
    case InputKind::Scene:
        options.spillFolder = spillFolderFor(input, use);
        scene = orThrow(io::loadScene(input.path, {.read = options}));
        break;
    case InputKind::Heights:
        options.spillFolder = spillFolderFor(input, use);
        scene = sceneOf(loadHeightFile(input, options, use.layers));
        opened.awaitsBuiltInLayers = scene.terrains[0].layerCount() == 0;
        break;
    }

    if (opened.awaitsBuiltInLayers && use.layers == InputUse::Layers::PaintedOrBuiltIn) {
        giveBuiltInLayers(scene, input.path, hooks);
        opened.awaitsBuiltInLayers = false;
    }
    return opened;
}

} // namespace talus::examples
