#include "surface/paint_import.h"

#include "base/internals.h"
#include "base/srgb.h"
#include "grid/raster_builder.h"

#include <talus/paint.h>

namespace talus {
namespace {

std::uint8_t weightIn(ControlWord word, std::size_t layer) {
    return static_cast<std::uint8_t>((word.base == layer ? 255 - word.blend : 0) +
                                     (word.overlay == layer ? word.blend : 0));
}

/// A bit for each layer that has weight somewhere.
Result<std::uint32_t> findWeightedLayers(const Plane<std::uint32_t>& words,
                                         std::size_t layerCount) {
    std::uint32_t found = 0;
    for (std::size_t i = 0; i < area(words.size); ++i) {
        const ControlWord word = ControlWord::decode(words.samples[i]);
        for (const std::uint8_t layer : {word.base, word.overlay}) {
            if (weightIn(word, layer) == 0)
                continue;
            if (const auto width = static_cast<std::size_t>(words.size.x); layer >= layerCount)
                return invalid("the control word at column ", i % width, ", row ", i / width,
                               " weights layer ", int{layer}, ", but the terrain has ", layerCount,
                               " layers, counted from 0");
            found |= 1U << layer;
        }
    }
    return found;
}

} // namespace

Result<std::vector<Mask>> splitBlendMaps(std::span<const Image> maps, const Hooks& hooks) {
    std::vector<Mask> channels(maps.empty() ? 0 : 1);
    for (const Image& map : maps) {
        if (map.empty())
            return invalid("blend map ", channels.size() / 3, " is empty");
        for (const Channel channel : {Channel::Red, Channel::Green, Channel::Blue}) {
            Result<Mask> mask = Mask::create(map, channel, hooks);
            if (!mask)
                return mask.error();
            channels.push_back(*std::move(mask));
        }
    }
    return channels;
}

Result<ControlPaint> splitControlMap(const Image& image, std::size_t layerCount, IVec2 cells,
                                     const Hooks& hooks) {
    ControlPaint result{.paints = std::vector<Mask>(layerCount), .holes = BitGrid(cells)};
    if (image.empty())
        return result;
    const ImageDesc desc{image.size(), 1, SampleType::UInt32};
    if (image.desc().channels != 1 || image.desc().pixelBytes() != desc.pixelBytes())
        return invalid("a control map has one channel of 32 bits");
    result.words = image.desc() == desc ? image : *Image::create(desc, image.pixels(), hooks);

    const Plane<std::uint32_t> words = planeOf<std::uint32_t>(result.words, 0);
    const Result<std::uint32_t> weighted = findWeightedLayers(words, layerCount);
    if (!weighted)
        return weighted.error();
    for (std::size_t layer = 0; layer < ControlWord::layerLimit; ++layer) {
        if ((*weighted >> layer & 1U) == 0)
            continue;
        const auto weight = [layer](std::uint32_t bits) {
            return weightIn(ControlWord::decode(bits), layer);
        };
        Result<Raster> raster = buildRaster(words, {.task = "Tiling a control map"}, weight, hooks);
        if (!raster)
            return raster.error();
        result.paints[layer] = Internals::wrap<Mask>(std::make_shared<Raster>(*std::move(raster)));
    }
    const auto isHole = [&](IVec2 cell) {
        return ControlWord::decode(words[holeTexel(cell, cells, words.size)]).hole;
    };
    result.holes.assign({IVec2(0), cells}, isHole, hooks);
    return result;
}

Result<ColorMap> tileColorMap(const Image& image, const Hooks& hooks) {
    const RasterDesc desc{.reduction = Reduction::AverageSrgb, .task = "Tiling a colour map"};
    const auto tile = [&]<class Sample>(const Plane<Sample>& plane) {
        const auto toSrgb = [](Sample sample) {
            return std::is_integral_v<Sample> ? quantize<std::uint8_t>(valueOf(sample))
                                              : linearToSrgb(valueOf(sample));
        };
        return buildRaster(plane, desc, toSrgb, hooks);
    };
    ColorMap result;
    for (std::size_t channel = 0; channel < result.channels.size(); ++channel) {
        Result<Raster> raster =
            visitPlane(image, channelIndex(image, static_cast<Channel>(channel)), tile);
        if (!raster)
            return raster.error();
        result.channels[channel] = *std::move(raster);
    }
    return result;
}

IVec2 holeTexel(IVec2 cell, IVec2 cells, IVec2 mapSize) {
    return mapSize == cells + 1 ? cell : IVec2((DVec2(cell) + 0.5) * DVec2(mapSize) / DVec2(cells));
}

} // namespace talus
