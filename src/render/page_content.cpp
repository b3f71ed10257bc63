#include "render/page_content.h"

#include "heights/gradients.h"

#include <bit>
#include <iterator>

namespace talus {
namespace {

template <class Texel>
using PageTexels = std::array<Texel, tileSamples>;

template <class Texel>
void appendSlot(PageContent& page, const PageTexels<Texel>& texels) {
    const std::span<const std::byte> bytes = std::as_bytes(std::span(texels));
    page.texels.insert(page.texels.end(), bytes.begin(), bytes.end());
}

/// A half float, for a value from -1 to 1. Those too small for a normal half become 0.
std::uint16_t toHalf(float value) {
    const auto bits = std::bit_cast<std::uint32_t>(value);
    const auto magnitude = static_cast<std::int32_t>(((bits & 0x7FFFFFFFU) + 0x1000U) >> 13U);
    const std::int32_t rebased = magnitude - ((127 - 15) << 10);
    return static_cast<std::uint16_t>(rebased < 1 << 10 ? 0U : (bits >> 16U & 0x8000U) | rebased);
}

using Rgba8 = std::array<std::uint8_t, 4>;

void setChannel(PageTexels<Rgba8>& texels, std::size_t channel, std::span<const float> values) {
    for (std::size_t i = 0; i < tileSamples; ++i)
        texels[i][channel] = quantize<std::uint8_t>(values[i]);
}

void appendWords(const WordGrid& controlMap, IVec2 tile, PageContent& page) {
    const Rect used = intersection(samplesOfTile(tile), {IVec2(0), controlMap.size()});
    PageTexels<std::uint32_t> words;
    controlMap.read(used, words.data(), tileSide);
    PageTexels<Rgba8> texels;
    forEachIn({IVec2(0), IVec2(tileSide)}, [&](IVec2 place) {
        const std::uint32_t word = words[offsetOf(glm::min(place, used.size - 1), tileSide)];
        for (unsigned byte = 0; byte < 4; ++byte)
            texels[offsetOf(place, tileSide)][byte] = static_cast<std::uint8_t>(word >> 8 * byte);
    });
    appendSlot(page, texels);
    page.endsWithWords = true;
}

} // namespace

bool pagesHaveWords(const Painted& terrain) {
    return terrain.surface.isPaintedByControlMapAlone() &&
           (terrain.roads == nullptr || !terrain.roads->paints());
}

void fillHeightPage(const HeightMapData& map, int level, IVec2 tile, PageContent& page) {
    PageTexels<float> heights;
    map.heights.read(level, samplesOfTile(tile), heights);
    appendSlot(page, heights);
}

void fillNormalPage(const HeightMapData& map, const Vec2& stretch, int level, IVec2 tile,
                    PageContent& page) {
    Scratch scratch;
    const auto [x, z] = readGradients(map, level, samplesOfTile(tile), scratch);
    PageTexels<std::array<std::uint16_t, 4>> normals;
    for (std::size_t i = 0; i < tileSamples; ++i) {
        const Vec2 rise = Vec2(x[i], z[i]) * stretch;
        const float y = 1 / std::sqrt(glm::dot(rise, rise) + 1);
        normals[i][0] = toHalf(-rise.x * y);
        normals[i][1] = toHalf(y);
        normals[i][2] = toHalf(-rise.y * y);
        normals[i][3] = 0;
    }
    appendSlot(page, normals);
}

void fillWeightPage(const Painted& terrain, const WeightPyramid& weights, int level, IVec2 tile,
                    PageContent& page) {
    const Surface& surface = terrain.surface;
    if (surface.layers.empty()) {
        page.layers.push_back({});
        return;
    }
    Scratch scratch;
    std::span<LayerWeights> present = weights.read(terrain, level, samplesOfTile(tile), scratch);

    // Layers that would round to nothing all over are left out.
    const auto isFaint = [](const LayerWeights& layer) {
        return std::ranges::none_of(layer.values, [](float value) { return value >= 0.5f / 255; });
    };
    const auto faint = std::ranges::partition(present, std::not_fn(isFaint));
    present = present.first(std::max<std::size_t>(present.size() - faint.size(), 1));

    // In the order of their ids, a page's texels stay the same when layers are moved.
    const auto idOf = [&](const LayerWeights& layer) { return surface.layers[layer.layer].id; };
    std::ranges::sort(present, {}, idOf);
    std::ranges::transform(present, std::back_inserter(page.layers), idOf);

    for (std::size_t first = 0; present.size() > 1 && first < present.size(); first += 4) {
        PageTexels<Rgba8> texels{};
        for (std::size_t i = first; i < std::min(first + 4, present.size()); ++i)
            setChannel(texels, i - first, present[i].values);
        appendSlot(page, texels);
    }
    if (level == 0 && pagesHaveWords(terrain))
        appendWords(surface.controlMap, tile, page);
}

void fillColorPage(const ColorMap& colors, int level, IVec2 tile, PageContent& page) {
    PageTexels<Rgba8> texels{};
    PageTexels<float> values;
    for (std::size_t channel = 0; channel < colors.channels.size(); ++channel) {
        colors.channels[channel].read(level, samplesOfTile(tile), values);
        setChannel(texels, channel, values);
    }
    appendSlot(page, texels);
}

void fetchWeightPage(const Painted& terrain, const WeightPyramid& weights, int level, IVec2 tile,
                     Fetcher& fetcher) {
    weights.fetch(terrain, level, samplesOfTile(tile), fetcher);
    const WordGrid& words = terrain.surface.controlMap;
    if (level == 0 && words.stored() != nullptr && pagesHaveWords(terrain))
        words.fetch(intersection(samplesOfTile(tile), {IVec2(0), words.size()}), fetcher);
}

void fetchColorPage(const ColorMap& colors, int level, IVec2 tile, Fetcher& fetcher) {
    for (const Raster& channel : colors.channels)
        channel.fetch(level, samplesOfTile(tile), fetcher);
}

} // namespace talus
