#include "surface/weights.h"

#include "heights/gradients.h"
#include "road/roads.h"
#include "surface/brushed_paint.h"
#include "surface/rules.h"

namespace talus {
namespace {

bool isZero(std::span<const float> values) {
    return std::ranges::all_of(values, [](float value) { return value == 0; });
}

class WeightSolver {
public:
    WeightSolver(const Painted& terrain, const MapGrid& grid, int level, const Rect& rect,
                 Scratch& scratch)
        : terrain_(terrain),
          layers_(terrain.surface.layers),
          grid_(grid),
          level_(level),
          rect_(rect),
          scratch_(scratch),
          rules_(terrain.map, terrain.scale, grid, level, rect, scratch),
          uncovered_(filled(1)),
          results_(scratch.take<LayerWeights>(layers_.size() + 1)) {}

    /// Goes from the top down, so that each source is touched once and hidden ones not at all.
    std::span<LayerWeights> solve() {
        coverByBrushes();
        if (terrain_.roads != nullptr && !covered_)
            coverByRoads();
        for (std::size_t index = layers_.size(); index-- > 0 && !covered_;)
            cover(index, opacityOf(layers_[index]));
        if (!covered_)
            shareOutStart();
        return results_.first(count_);
    }

private:
    void coverByBrushes() {
        for (std::size_t index = 0; index < layers_.size(); ++index) {
            const std::span<float> paint = read(layers_[index].brushed);
            if (isZero(paint))
                continue;
            for (std::size_t i = 0; i < paint.size(); ++i)
                uncovered_[i] -= paint[i];
            results_[count_++] = {index, paint};
        }
        if (count_ == 0)
            return;
        for (float& share : uncovered_)
            share = share < negligibleShare ? 0 : share;
        covered_ = isZero(uncovered_);
    }

    void coverByRoads() {
        const auto paint = [&](LayerId id, std::span<float> opacity) {
            if (const auto found = std::ranges::find(layers_, id, &SurfaceLayer::id);
                found != layers_.end())
                cover(static_cast<std::size_t>(found - layers_.begin()), opacity);
        };
        terrain_.roads->forEachPaint(terrain_.map, grid_, level_, rect_, scratch_, paint);
    }

    /// Gives a layer this much of what is uncovered. It uses `opacity` up.
    void cover(std::size_t layer, std::span<float> opacity) {
        if (isZero(opacity))
            return;
        for (std::size_t i = 0; i < opacity.size(); ++i) {
            opacity[i] *= uncovered_[i];
            uncovered_[i] -= opacity[i];
        }
        add(layer, opacity);
        covered_ = isZero(uncovered_);
    }

    std::span<float> filled(float value) {
        const std::span<float> values = scratch_.take<float>(area(rect_.size));
        std::ranges::fill(values, value);
        return values;
    }

    Resampler resamplerFor(IVec2 size) const {
        return {MapGrid(size, terrain_.map.samples()), grid_, level_, rect_};
    }

    /// Empty if it is zero all over.
    std::span<float> read(const Mask& mask) {
        if (mask.empty())
            return {};
        const Raster& raster = *Internals::of(mask);
        const Resampler resampler = resamplerFor(raster.size());
        if (raster.boundsOfRead(resampler.level(), resampler.rect()).high == 0)
            return {};
        return resampler.read(raster, scratch_);
    }

    /// Empty for a layer that is passed over.
    std::span<float> opacityOf(const SurfaceLayer& entry) {
        const Layer& layer = *entry.layer;
        const std::span<float> opacity =
            layer.mask.empty() && entry.hasRules() ? filled(1) : read(layer.mask);
        if (layer.altitude && !opacity.empty())
            rules_.limitByAltitude(*layer.altitude, opacity);
        if (layer.slope && !isZero(opacity))
            rules_.limitBySlope(*layer.slope, opacity);
        return opacity;
    }

    /// Divides what no mask has covered by the starting weights.
    void shareOutStart() {
        const std::span<std::span<float>> starts =
            scratch_.take<std::span<float>>(std::max<std::size_t>(layers_.size(), 1));
        const std::span<float> total = filled(0);
        for (std::size_t index = 0; index < starts.size(); ++index) {
            starts[index] = layers_.empty() ? std::span<float>() // The stand-in for no layers.
                                            : read(layers_[index].startingWeight());
            for (std::size_t i = 0; i < starts[index].size(); ++i)
                total[i] += starts[index][i];
        }

        const std::size_t base = terrain_.surface.baseIndex();
        const bool takesTheRest = layers_.empty() || layers_[base].startingWeight().empty();
        if (starts[base].empty())
            starts[base] = filled(0);
        for (std::size_t i = 0; i < total.size(); ++i) {
            const float extra = takesTheRest || total[i] == 0 ? std::max(1 - total[i], 0.0f) : 0;
            starts[base][i] += extra;
            total[i] += extra;
        }

        for (std::size_t index = 0; index < starts.size(); ++index) {
            const std::span<float> start = starts[index];
            for (std::size_t i = 0; i < start.size(); ++i)
                start[i] = start[i] / total[i] * uncovered_[i];
            if (!start.empty())
                add(index, start);
        }
    }

    void add(std::size_t layer, std::span<float> values) {
        const std::span<LayerWeights> known = results_.first(count_);
        const auto found = std::ranges::find(known, layer, &LayerWeights::layer);
        if (found == known.end())
            results_[count_++] = {layer, values};
        else
            std::ranges::transform(found->values, values, found->values.begin(), std::plus{});
    }

    const Painted& terrain_;
    const std::vector<SurfaceLayer>& layers_;
    const MapGrid& grid_;
    int level_;
    Rect rect_;
    Scratch& scratch_;
    GroundRules rules_;
    std::span<float> uncovered_; ///< The share that the layers so far have left.
    bool covered_ = false;       ///< Whether that is 0 all over.
    std::span<LayerWeights> results_;
    std::size_t count_ = 0;
};

} // namespace

std::span<LayerWeights> computeWeights(const Painted& terrain, const MapGrid& grid, int level,
                                       const Rect& rect, Scratch& scratch) {
    return WeightSolver(terrain, grid, level, rect, scratch).solve();
}

void fetchWeights(const Painted& terrain, const MapGrid& grid, int level, const Rect& rect,
                  Fetcher& fetcher) {
    const IVec2 samples = terrain.map.samples();
    terrain.surface.forEachRaster([&](const Raster& raster) {
        if (raster.stored() == nullptr)
            return;
        const Resampler resampler({raster.size(), samples}, grid, level, rect);
        raster.fetch(resampler.level(), resampler.rect(), fetcher);
    });
    if (terrain.map.heights.stored() != nullptr &&
        std::ranges::any_of(terrain.surface.layers, &SurfaceLayer::hasRules)) {
        const Resampler resampler({samples, samples}, grid, level, rect);
        fetchGradients(terrain.map, resampler.level(), resampler.rect(), fetcher);
    }
}

} // namespace talus
