#include "common/program/tile_paint.h"

#include "common/failure.h"

#include <talus/io/image_file.h>

#include <algorithm>
#include <array>
#include <cctype>

namespace talus::examples {
namespace {

/// Tiles bring no materials, so layers are told apart by these.
constexpr std::array<Vec3, 8> layerTints{{{0.22f, 0.2f, 0.18f},
                                          {0.08f, 0.16f, 0.04f},
                                          {0.25f, 0.13f, 0.06f},
                                          {0.55f, 0.45f, 0.27f},
                                          {0.75f, 0.77f, 0.8f},
                                          {0.05f, 0.12f, 0.2f},
                                          {0.35f, 0.08f, 0.05f},
                                          {0.25f, 0.28f, 0.06f}}};

bool isNamedFor(const io::TileSet& set, std::initializer_list<std::string_view> words) {
    return std::ranges::any_of(words, [&](std::string_view word) {
        const auto inLowerCase = [](unsigned char letter) { return std::tolower(letter); };
        return !std::ranges::search(set.name, word, {}, inLowerCase).empty();
    });
}

bool hasTransparency(const Image& image) {
    for (int y = 0; image.desc().channels == 4 && y < image.size().y; ++y) {
        for (int x = 0; x < image.size().x; ++x) {
            if (image.pixel({x, y}).a < 1) {
                return true;
            }
        }
    }
    return false;
}

std::vector<Layer> layersWeightedBy(const Image& image, const std::string& name,
                                    const Hooks& hooks) {
    // Only a grey image, however it is stored, makes a mask with no channel named.
    const Result<Mask> grey = Mask::create(image, {}, hooks);
    if (grey || grey.error().code != ErrorCode::InvalidArgument) {
        return {{.name = name, .weight = orThrow(grey)}};
    }
    std::vector<Layer> layers;
    const int channels = hasTransparency(image) ? 4 : 3;
    layers.reserve(channels);
    for (int channel = 0; channel < channels; ++channel) {
        layers.push_back(
            {.name = name + '.' + "rgba"[channel],
             .weight = orThrow(Mask::create(image, static_cast<Channel>(channel), hooks))});
    }
    return layers;
}

} // namespace

void paintWithTiles(Terrain& terrain, std::span<const io::TileSet> sets,
                    const io::ReadOptions& options) {
    std::vector<Layer> layers{{.name = "base"}};
    bool hasColorMap = false;
    for (const io::TileSet& set : sets) {
        const auto tell = [&](const std::string& use) {
            if (options.hooks.log) {
                options.hooks.log(LogLevel::Info, set.pattern + ": " + use);
            }
        };
        const bool isWeights = isNamedFor(set, {"splat", "mask", "weight"});
        const bool isColor =
            !isWeights && isNamedFor(set, {"color", "colour", "albedo", "diffuse", "satmap"});
        if (isNamedFor(set, {"normal"})) {
            tell("left out, as normals come from the heights");
        } else if (isNamedFor(set, {"height", "elevation"}) && !isWeights) {
            tell("left out, as other tiles give the heights");
        } else if (isColor && hasColorMap) {
            tell("left out, as other tiles give the colour map");
        } else if (isColor) {
            orThrow(terrain.setColorMap(orThrow(io::loadImage(set.pattern, options))));
            hasColorMap = true;
            tell("taken as the colour map");
        } else {
            const std::vector<Layer> more = layersWeightedBy(
                orThrow(io::loadImage(set.pattern, options)), set.name, options.hooks);
            layers.insert(layers.end(), more.begin(), more.end());
            tell("taken as the weights of " +
                 (more.size() == 1 ? "a layer" : std::to_string(more.size()) + " layers"));
        }
    }
    if (layers.size() == 1 && !hasColorMap) {
        return;
    }
    for (std::size_t index = 0; index < layers.size(); ++index) {
        layers[index].material.tint = hasColorMap ? Vec3(1) : layerTints[index % layerTints.size()];
        orThrow(terrain.addLayer(layers[index]));
    }
}

} // namespace talus::examples
