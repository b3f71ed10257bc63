#include "surface/paint_export.h"

#include <cstring>

namespace talus {
namespace {

/// Images that start out black and are written texel by texel.
template <class Sample>
class Canvases {
public:
    Canvases(std::size_t count, const ImageDesc& desc, const Hooks& hooks) : desc_(desc) {
        for (std::size_t i = 0; i < count; ++i) {
            pixels_.push_back(allocateBulk(hooks, desc.totalBytes()));
            std::memset(pixels_.back().get(), 0, desc.totalBytes());
        }
    }

    void set(std::size_t image, IVec2 texel, std::size_t channel, Sample value) {
        std::byte* pixel =
            pixels_[image].get() + offsetOf(texel, desc_.size.x) * desc_.pixelBytes();
        std::memcpy(pixel + channel * sizeof value, &value, sizeof value);
    }

    std::vector<Image> images() const {
        std::vector<Image> result;
        result.reserve(pixels_.size());
        for (const std::shared_ptr<std::byte>& pixels : pixels_)
            result.push_back(*Image::wrap(desc_, {pixels.get(), desc_.totalBytes()}, pixels));
        return result;
    }

private:
    ImageDesc desc_;
    std::vector<std::shared_ptr<std::byte>> pixels_;
};

struct Share {
    std::size_t layer = 0;
    float weight = 0;
};

/// Calls visit(texel, shares) for all of `grid`, with the layers in their order.
template <class Visit>
Result<> forEachTexel(const Painted& terrain, const MapGrid& grid, const Hooks& hooks,
                      const Visit& visit) {
    std::vector<Share> shares;
    for (IVec2 corner(0); corner.y < grid.size().y; corner.y += tileCells) {
        TALUS_TRY(reportProgress(hooks, "Exporting paint",
                                 static_cast<float>(corner.y) / static_cast<float>(grid.size().y)));
        for (corner.x = 0; corner.x < grid.size().x; corner.x += tileCells) {
            const Rect rect{corner, glm::min(grid.size() - corner, tileCells)};
            Scratch scratch;
            const std::span<LayerWeights> weights = computeWeights(terrain, grid, 0, rect, scratch);
            std::ranges::sort(weights, {}, &LayerWeights::layer);
            forEachIn(rect, [&](IVec2 texel) {
                shares.clear();
                for (const LayerWeights& layer : weights)
                    shares.push_back(
                        {layer.layer, layer.values[offsetOf(texel - corner, rect.size.x)]});
                visit(texel, std::span(shares));
            });
        }
    }
    return reportProgress(hooks, "Exporting paint", 1);
}

Result<ExportedPaint> exportGrey(const Painted& terrain, bool asMasks, const Hooks& hooks) {
    const MapGrid& grid = terrain.surface.paintGrid;
    Canvases<std::uint16_t> canvases(terrain.surface.layers.size(),
                                     {grid.size(), 1, SampleType::UInt16}, hooks);
    TALUS_TRY(forEachTexel(terrain, grid, hooks, [&](IVec2 texel, std::span<Share> shares) {
        // A mask is the layer's share of itself and all that lies under it.
        float sum = 0;
        for (const auto& [layer, weight] : shares) {
            sum += weight;
            canvases.set(layer, texel, 0,
                         quantize<std::uint16_t>(asMasks && sum > 0 ? weight / sum : weight));
        }
    }));
    return ExportedPaint{canvases.images()};
}

Result<ExportedPaint> exportBlendMaps(const Painted& terrain, const Hooks& hooks) {
    const MapGrid& grid = terrain.surface.paintGrid;
    Canvases<std::uint8_t> canvases((terrain.surface.layers.size() + 1) / 3, {grid.size(), 3},
                                    hooks);
    TALUS_TRY(forEachTexel(terrain, grid, hooks, [&](IVec2 texel, std::span<Share> shares) {
        // Rounding the running sum keeps errors from adding up and showing layer 0.
        float sum = 0;
        for (const auto& [layer, weight] : shares) {
            if (layer == 0)
                continue;
            const std::uint8_t before = quantize<std::uint8_t>(sum);
            sum += weight;
            canvases.set((layer - 1) / 3, texel, (layer - 1) % 3,
                         static_cast<std::uint8_t>(quantize<std::uint8_t>(sum) - before));
        }
    }));
    return ExportedPaint{canvases.images()};
}

/// The two heaviest layers that a control word can name, and the weight that this leaves out.
std::pair<ControlWord, float> toControlWord(std::span<const Share> shares) {
    Share first;
    Share second;
    for (const Share& share : shares) {
        if (share.layer < ControlWord::layerLimit && share.weight > second.weight)
            second = share;
        if (second.weight > first.weight)
            std::swap(first, second);
    }
    const float kept = first.weight + second.weight;
    const std::uint8_t blend = kept > 0 ? quantize<std::uint8_t>(second.weight / kept) : 0;
    return {
        {static_cast<std::uint8_t>(first.layer), static_cast<std::uint8_t>(second.layer), blend},
        1 - kept};
}

Result<ExportedPaint> exportControlMap(const Painted& terrain, const BitGrid& holes,
                                       const Hooks& hooks) {
    const MapGrid grid(terrain.map.samples(), terrain.map.samples());
    Canvases<std::uint32_t> canvas(1, {grid.size(), 1, SampleType::UInt32}, hooks);
    std::size_t lossy = 0;
    float worst = 0;
    TALUS_TRY(forEachTexel(terrain, grid, hooks, [&](IVec2 texel, std::span<Share> shares) {
        auto [word, lost] = toControlWord(shares);
        word.hole = holes[texel];
        canvas.set(0, texel, 0, word.encode());
        lossy += lost > 0.5f / 255 ? 1 : 0;
        worst = std::max(worst, lost);
    }));

    ExportedPaint result{canvas.images()};
    if (lossy > 0)
        result.lost = sentence("a control word holds two of the first 32 layers, so ", lossy,
                               " of ", area(grid.size()), " samples lost up to ",
                               std::ceil(worst * 100), "% of their weight");
    if (const IVec2 size = terrain.surface.paintGrid.size();
        glm::any(glm::greaterThan(size, grid.size())))
        result.lost +=
            sentence(lossy > 0 ? "; " : "", "the paint's ", size,
                     " texels were reduced to one for each of ", grid.size(), " samples");
    return result;
}

} // namespace

Result<ExportedPaint> exportPaint(const Painted& terrain, const BitGrid& holes, PaintForm form,
                                  const Hooks& hooks) {
    if (terrain.surface.layers.empty())
        return invalid("a terrain with no layers has no paint to export");
    if (form == PaintForm::ControlMap)
        return exportControlMap(terrain, holes, hooks);
    if (form == PaintForm::BlendMaps)
        return exportBlendMaps(terrain, hooks);
    return exportGrey(terrain, form == PaintForm::Masks, hooks);
}

} // namespace talus
