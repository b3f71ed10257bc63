#include "surface/paint_import.h"

#include "base/internals.h"
#include "base/srgb.h"
#include "grid/raster_builder.h"

namespace talus {

Result<> checkControlImage(const ImageDesc& image) {
    if (image.channels != 1 || image.pixelBytes() != sizeof(std::uint32_t))
        return invalid("a control map has one channel of 32 bits");
    return {};
}

Image integerWords(const Image& image, const Hooks& hooks) {
    const ImageDesc desc{image.size(), 1, SampleType::UInt32};
    return image.desc() == desc ? image : *Image::create(desc, image.pixels(), hooks);
}

std::uint8_t weightIn(ControlWord word, std::size_t layer) {
    return static_cast<std::uint8_t>((word.base == layer ? 255 - word.blend : 0) +
                                     (word.overlay == layer ? word.blend : 0));
}

Result<std::uint32_t> findWeightedLayers(const Plane<std::uint32_t>& words, const Rect& pixels,
                                         std::size_t layerCount) {
    std::uint32_t found = 0;
    for (int y = 0; y < pixels.size.y; ++y)
        for (IVec2 pixel = pixels.corner + IVec2(0, y); pixel.x <= lastOf(pixels).x; ++pixel.x) {
            const ControlWord word = ControlWord::decode(words[pixel]);
            for (const std::uint8_t layer : {word.base, word.overlay}) {
                if (weightIn(word, layer) == 0)
                    continue;
                if (layer >= layerCount)
                    return invalid("the control word at column ", pixel.x, ", row ", pixel.y,
                                   " weights layer ", int{layer}, ", but the terrain has ",
                                   layerCount, " layers, counted from 0");
                found |= 1U << layer;
            }
        }
    return found;
}

Result<std::vector<Mask>> splitBlendMaps(std::span<const Image> maps, const Hooks& hooks) {
    std::vector<Mask> channels(maps.empty() ? 0 : 1);
    for (const Image& map : maps) {
        if (map.empty())
            return invalid("blend map ", channels.size() / 3, " is empty");
        for (const Channel channel : {Channel::Red, Channel::Green, Channel::Blue}) {
            Result<Mask> mask = Mask::create(map, channel, hooks);
            TALUS_TRY(mask);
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
    TALUS_TRY(checkControlImage(image.desc()));
    const Image integers = integerWords(image, hooks);
    const Plane<std::uint32_t> words = planeOf<std::uint32_t>(integers, 0);
    const Result<std::uint32_t> weighted =
        findWeightedLayers(words, {IVec2(0), words.size}, layerCount);
    TALUS_TRY(weighted);
    result.words = WordGrid(words.size);
    result.words.write(words, IVec2(0), hooks);
    for (std::size_t layer = 0; layer < ControlWord::layerLimit; ++layer) {
        if ((*weighted >> layer & 1U) == 0)
            continue;
        const auto weight = [layer](std::uint32_t bits) {
            return weightIn(ControlWord::decode(bits), layer);
        };
        Result<Raster> raster = buildRaster(words, {.task = "Tiling a control map"}, weight, hooks);
        TALUS_TRY(raster);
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
        TALUS_TRY(raster);
        result.channels[channel] = *std::move(raster);
    }
    return result;
}

IVec2 holeTexel(IVec2 cell, IVec2 cells, IVec2 mapSize) {
    return mapSize == cells + 1 ? cell : IVec2((DVec2(cell) + 0.5) * DVec2(mapSize) / DVec2(cells));
}

Rect cellsDecidedBy(const Rect& texels, IVec2 cells, IVec2 mapSize) {
    // A search, as no closed form is sure to round the way holeTexel does.
    const auto firstFrom = [&](IVec2 texel) {
        IVec2 first(0);
        for (int axis = 0; axis < 2; ++axis)
            for (int end = cells[axis]; first[axis] < end;) {
                const int middle = (first[axis] + end) / 2;
                if (holeTexel(IVec2(middle), cells, mapSize)[axis] < texel[axis])
                    first[axis] = middle + 1;
                else
                    end = middle;
            }
        return first;
    };
    return spanning(firstFrom(texels.corner), firstFrom(texels.corner + texels.size) - 1);
}

} // namespace talus
