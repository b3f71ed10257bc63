#pragma once

// The formulas for the layers' weights, one point at a time, straight from the images.

#include "support/fields.h"

#include <numeric>

namespace talus::test {

struct PaintModel {
    IVec2 samples{2};
    IVec2 grid{2};
    std::size_t layers = 0;
    std::vector<Image> weights{}; ///< By layer. They may be empty, or fewer than the layers.
    std::vector<Image> blendMaps{};
    Image control{};
    std::vector<Image> masks{}; ///< Likewise.

    /// Bilinear and clamped, over valueAt(texel), for a map of `size` laid on the terrain.
    template <class ValueAt>
    double filter(IVec2 size, const DVec2& uv, const ValueAt& valueAt) const {
        const DVec2 place = size == samples ? uv * DVec2(size - 1) : uv * DVec2(size) - 0.5;
        const DVec2 f = glm::fract(place);
        const auto at = [&](int x, int y) -> double {
            return valueAt(glm::clamp(IVec2(glm::floor(place)) + IVec2(x, y), IVec2(0), size - 1));
        };
        return glm::mix(glm::mix(at(0, 0), at(1, 0), f.x), glm::mix(at(0, 1), at(1, 1), f.x), f.y);
    }

    double read(const Image& image, int channel, const DVec2& uv) const {
        return filter(image.size(), uv, [&](IVec2 texel) { return image.pixel(texel)[channel]; });
    }

    double startOf(std::size_t layer, const DVec2& uv) const {
        if (!control.empty())
            return filter(control.size(), uv, [&](IVec2 texel) {
                const auto* words = reinterpret_cast<const std::uint32_t*>(control.pixels().data());
                const std::uint32_t word = words[texel.y * control.size().x + texel.x];
                const double blend = (word / 1024 % 256) / 255.0;
                return (word % 32 == layer ? 1 - blend : 0) + (word / 32 % 32 == layer ? blend : 0);
            });
        if (layer > 0 && (layer - 1) / 3 < blendMaps.size())
            return read(blendMaps[(layer - 1) / 3], static_cast<int>((layer - 1) % 3), uv);
        return layer < weights.size() && !weights[layer].empty() ? read(weights[layer], 0, uv) : 0;
    }

    std::vector<double> atTexel(IVec2 texel) const {
        const DVec2 uv =
            grid == samples ? DVec2(texel) / DVec2(grid - 1) : (DVec2(texel) + 0.5) / DVec2(grid);
        std::vector<double> w(layers);
        for (std::size_t layer = 0; layer < layers; ++layer)
            w[layer] = startOf(layer, uv);
        const auto sum = [&] { return std::accumulate(w.begin(), w.end(), 0.0); };
        if ((control.empty() && (weights.empty() || weights[0].empty())) || sum() == 0)
            w[0] = std::max(0.0, 1 - sum());
        const double total = sum();
        for (double& weight : w)
            weight /= total;

        for (std::size_t layer = 0; layer < masks.size(); ++layer) {
            const double opacity = masks[layer].empty() ? 0 : read(masks[layer], 0, uv);
            for (double& weight : w)
                weight *= 1 - opacity;
            w[layer] += opacity;
        }
        return w;
    }

    std::vector<double> at(const DVec2& uv) const {
        std::vector<double> w(layers);
        for (std::size_t layer = 0; layer < layers; ++layer)
            w[layer] = filter(grid, uv, [&](IVec2 texel) { return atTexel(texel)[layer]; });
        return w;
    }

    static Vec3 tintOf(std::size_t layer) {
        const auto index = static_cast<int>(layer);
        return {noise(index, 1), noise(index, 2), noise(index, 3)};
    }

    /// A flat terrain with this paint, a metre between samples, and a tint for each layer.
    Terrain terrain(const TerrainDesc& desc = {}) const {
        const auto maskOf = [](const std::vector<Image>& images, std::size_t layer) {
            return layer < images.size() && !images[layer].empty()
                       ? unwrap(Mask::create(images[layer]))
                       : Mask();
        };
        Terrain result = flatField(samples).terrain(desc);
        for (std::size_t layer = 0; layer < layers; ++layer)
            unwrap(result.addLayer({.material = {.tint = tintOf(layer)},
                                    .weight = maskOf(weights, layer),
                                    .mask = maskOf(masks, layer)}));
        unwrap(result.setBlendMaps(blendMaps));
        unwrap(result.setControlMap(control));
        return result;
    }
};

/// Every source of paint, finer and coarser than the heights, over several tiles.
inline std::vector<PaintModel> everySourceOfPaint() {
    const IVec2 samples(81, 70);
    const auto patchy = [](int x, int y, unsigned seed) {
        return std::clamp(3 * noise(x / 3, y / 2, seed) - 1.5, 0.0, 1.0);
    };
    const auto grey = [&](IVec2 size, unsigned seed) {
        return makeImage(size, [&](int x, int y) { return 255 * patchy(x, y, seed); });
    };
    const auto rgba = [&](IVec2 size, unsigned seed) {
        return makeImage(size, [&](int x, int y) {
            return 255.0 * glm::dvec4(patchy(x, y, seed), patchy(x, y, seed + 1),
                                      patchy(x, y, seed + 2), 1);
        });
    };
    const Image deep =
        makeImage<std::uint16_t>({150, 140}, [&](int x, int y) { return 65535 * patchy(x, y, 5); });
    const Image floats = makeImage<float>({20, 9}, [&](int x, int y) { return patchy(x, y, 6); });
    const Image words = makeImage<std::uint32_t>(samples, [](int x, int y) {
        const auto pick = [&](unsigned seed, int count) {
            return static_cast<int>(noise(x, y, seed) * count);
        };
        return pick(1, 7) + 32 * pick(2, 7) + 1024 * pick(3, 256);
    });
    const IVec2 coarse(32, 32);
    return {
        {.samples = samples,
         .grid = {150, 140},
         .layers = 5,
         .masks = {{}, grey(samples, 1), deep, {}, floats}},
        {.samples = samples,
         .grid = samples,
         .layers = 3,
         .weights = {{}, grey(samples, 1), grey(coarse, 2)}},
        {.samples = samples,
         .grid = coarse,
         .layers = 3,
         .weights = {grey(coarse, 1), grey(coarse, 2), grey(coarse, 3)}},
        {.samples = samples,
         .grid = {100, 90},
         .layers = 12,
         .blendMaps = {rgba({100, 90}, 1), rgba(coarse, 4), rgba(samples, 7), rgba(coarse, 10)}},
        {.samples = samples, .grid = samples, .layers = 7, .control = words},
        {.samples = samples,
         .grid = samples,
         .layers = 8,
         .control = words,
         .masks = {grey(coarse, 1), {}, {}, {}, {}, {}, {}, grey(samples, 2)}},
    };
}

} // namespace talus::test
