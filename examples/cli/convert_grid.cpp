// One height map as a file of heights, or as a baked map.

#include "cli/convert.h"
#include "program/numbers.h"
#include "program/paths.h"
#include "program/values.h"

#include <talus/io/image_file.h>

#include <iostream>

namespace talus::examples {
namespace {

constexpr std::array<Choice<BakedMap>, 3> bakedMaps{
    {{"normal", BakedMap::Normal}, {"slope", BakedMap::Slope}, {"color", BakedMap::Color}}};

constexpr std::array<Choice<NormalConvention>, 2> normalConventions{
    {{"opengl", NormalConvention::OpenGL}, {"directx", NormalConvention::DirectX}}};

IVec2 readGridSize(const std::string& text) {
    const bool hasBoth = text.find_first_of("xX") != std::string::npos;
    const IVec2 size = hasBoth ? readSize(text) : IVec2(readWholeNumber(text, 1));
    if (std::max(size.x, size.y) > maxSide) {
        throw UsageError("expected at most " + std::to_string(maxSide) + " a side");
    }
    return size;
}

/// `number` counts terrains of both kinds, as `talus info` does.
const Terrain& chooseTerrain(const io::Scene& scene, std::optional<std::size_t> number) {
    if (scene.terrains.empty()) {
        throw Failure("the input has only meshes, and this output needs a height map");
    }
    std::string numbers;
    auto terrain = scene.terrains.begin();
    for (std::size_t index = 0; index < scene.order.size(); ++index) {
        if (scene.order[index] != TerrainKind::HeightMap) {
            continue;
        }
        if (number ? *number == index : scene.terrains.size() == 1) {
            return *terrain;
        }
        ++terrain;
        numbers += (numbers.empty() ? "" : ", ") + std::to_string(index);
    }
    const std::string trouble = number ? "has no height map as terrain " + std::to_string(*number)
                                       : "has several height maps";
    throw Failure("the input " + trouble + "; choose with --terrain from " + numbers);
}

void writeHeights(const Terrain& terrain, const std::string& path, std::optional<IVec2> size,
                  const Hooks& hooks) {
    const HeightMap& whole = terrain.heightMap();
    const HeightMap map =
        size && *size != whole.samples() ? orThrow(whole.resampled(*size, hooks)) : whole;
    const HeightRange range = orThrow(io::saveHeightMap(path, map, hooks));
    if (hasEnding(path, ".png") || hasEnding(path, ".r16")) {
        std::cout << formatNumbers(std::array{range.low, range.high}, " ") << '\n';
    }
}

} // namespace

void addGridOptions(Command& command, GridOptions& options) {
    command.addOption("--terrain", "N", "Which of a scene's terrains to write, counted from 0",
                      [&](const std::string& text) { options.terrain = readWholeNumber(text, 0); });
    command.addOption("--size", "WxH|N",
                      "Samples or pixels; by default as many as the height map's",
                      [&](const std::string& text) { options.size = readGridSize(text); });
    addChoiceOption(command, "--map", "Bake this as a .png, in place of the heights", bakedMaps,
                    options.map);
    addChoiceOption(command, "--normal-convention", "Which way a normal map's green points",
                    normalConventions, options.normalConvention);
}

void writeGrid(const io::Scene& scene, const std::string& path, const GridOptions& options,
               const Hooks& hooks) {
    const Terrain& terrain = chooseTerrain(scene, options.terrain);
    if (!options.map) {
        writeHeights(terrain, path, options.size, hooks);
        return;
    }
    const BakeMapDesc desc{*options.map, options.size,
                           options.normalConvention.value_or(NormalConvention::OpenGL)};
    orThrow(io::savePng(path, orThrow(bakeMap(terrain, desc))));
}

} // namespace talus::examples
