#include "common/program/input.h"

#include "common/program/tile_paint.h"
#include "common/program/values.h"
#include "sample/sample.h"

#include <talus/io/model_file.h>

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
    std::error_code error;
    return std::filesystem::is_directory(std::u8string(path.begin(), path.end()), error)
               ? orThrow(io::listTileFolder(path))
               : io::TileFolder{.heights = {.pattern = path}};
}

Terrain loadHeightFile(const Input& input, const Hooks& hooks, BuiltInLayers layers) {
    const auto [heights, paint] = contentOf(input.path);
    io::ReadOptions options{.hooks = hooks, .tiles = input.tiles};
    options.tiles = orThrow(io::findTileLayout(heights.pattern, input.heightFile, options));
    const HeightMap map = orThrow(io::loadHeightMap(heights.pattern, input.heightFile, options));
    try {
        Terrain terrain = orThrow(Terrain::create(map, {}, hooks));
        if (layers == BuiltInLayers::Add) {
            paintWithTiles(terrain, paint, options);
        }
        if (layers == BuiltInLayers::Add && terrain.layerCount() == 0) {
            orThrow(addBuiltInLayers(terrain, hooks));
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

io::Scene loadMeshFile(const std::string& path, const Hooks& hooks) {
    const io::Model model = orThrow(io::loadModel(path, {}, {.hooks = hooks}));
    return {.meshTerrains = {orThrow(MeshTerrain::create(model.mesh, {.layers = model.layers}))},
            .order = {TerrainKind::Mesh}};
}

} // namespace

void addInputOptions(Command& command, Input& input, Command::Need need) {
    command.addOption(
        "INPUT", "FILE",
        need == Command::Need::Required
            ? "A scene (.toml), a height file, a folder of tiles or a mesh file"
            : "A scene (.toml), a height file, a folder of tiles or a mesh file; by default the "
              "built-in sample",
        [&](const std::string& text) { input.path = readPath(text); }, need);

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

io::Scene loadInput(const Input& input, const Hooks& hooks, BuiltInLayers layers) {
    if (input.tiles != io::TileLayout{} && !io::isTileSet(input.path)) {
        throw UsageError("--tile-overlap and --tile-rows are for a folder or a pattern of tiles; a "
                         "scene has keys for them");
    }
    const bool isMesh = io::isModelFile(input.path);
    const bool isScene = !isMesh && hasEnding(input.path, ".toml");
    if (!isScene && !isMesh && !input.isSample()) {
        return sceneOf(loadHeightFile(input, hooks, layers));
    }
    if (saysAnything(input.heightFile)) {
        throw UsageError(
            std::string("--spacing, --height-range and the like are for a bare height file") +
            (isScene ? "; a scene has keys for them" : ", and none was given"));
    }
    if (isScene) {
        return orThrow(io::loadScene(input.path, {.read = {.hooks = hooks}}));
    }
    return isMesh ? loadMeshFile(input.path, hooks) : sampleScene(hooks);
}

} // namespace talus::examples
