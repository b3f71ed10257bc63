#include "program/tile_paint.h"

#include "common/failure.h"
#include "common/picture.h"

#include <talus/io/image_file.h>

#include <glm/common.hpp>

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

/// A mask tells its values only as a layer's weights, so a copy of the terrain is given it.
bool hasTransparency(Terrain bare, const Mask& alpha) {
    orThrow(bare.addLayer({}));
    const LayerId covering = orThrow(bare.addLayer({.mask = alpha}));
    constexpr int side = 256;
    std::vector<float> room(std::size_t{side} * side);
    const IVec2 size = bare.paintSize();
    for (IVec2 corner(0); corner.y < size.y; corner.y += side) {
        for (corner.x = 0; corner.x < size.x; corner.x += side) {
            const IVec2 part = glm::min(size - corner, side);
            const std::span weights(room.data(), pixelCount(part));
            orThrow(bare.readWeights(covering, {corner, part}, weights));
            if (std::ranges::any_of(weights, [](float weight) { return weight < 0.99999f; })) {
                return true;
            }
        }
    }
    return false;
}

std::vector<Layer> layersWeightedBy(const io::TileSet& set, const Terrain& bare,
                                    io::ReadOptions options) {
    const auto isWrongChannel = [](const Result<Mask>& mask) {
        return !mask && mask.error().code == ErrorCode::InvalidArgument;
    };
    // Only a grey image, however it is stored, makes a mask with no channel named.
    const Result<Mask> grey = io::loadMask(set.pattern, {}, options);
    if (!isWrongChannel(grey)) {
        return {{.name = set.name, .weight = orThrow(grey)}};
    }
    options.hooks.log = {}; // It has heard all about these files.
    std::vector<Layer> layers;
    for (const Channel channel : {Channel::Red, Channel::Green, Channel::Blue, Channel::Alpha}) {
        const Result<Mask> mask = io::loadMask(set.pattern, channel, options);
        if (channel != Channel::Alpha ||
            (!isWrongChannel(mask) && hasTransparency(bare, orThrow(mask)))) {
            layers.push_back(
                {.name = set.name + '.' + "rgba"[layers.size()], .weight = orThrow(mask)});
        }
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
            const std::vector<Layer> more = layersWeightedBy(set, terrain, options);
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
