#include "surface/paint_differences.h"

#include "heights/height_differences.h"
#include "road/roads.h"

#include <iterator>

namespace talus {
namespace {

bool hasRules(const Painted& terrain) {
    return std::ranges::any_of(terrain.surface.layers, &SurfaceLayer::hasRules);
}

bool differEverywhere(const Painted& before, const Painted& after) {
    const bool rulesMove = before.scale != after.scale || before.map.relief != after.map.relief;
    return before.map.samples() != after.map.samples() || before.map.spacing != after.map.spacing ||
           !before.surface.isArrangedLike(after.surface) || (rulesMove && hasRules(after));
}

/// The finest texels of `target` at which a Resampler for `level` reads one of `texels` of
/// `source`.
Rect readersOf(const MapGrid& source, const Rect& texels, int reach, const MapGrid& target,
               int level) {
    const int sourceLevel = Resampler(source, target, level, {IVec2(0), IVec2(1)}).level();
    const int filtering = sourceLevel > 0 ? 1 : 0;
    const int resampling = source == target ? 0 : 1;
    const int margin = reach + filtering + resampling;
    IVec2 first = ((texels.corner >> sourceLevel) - margin) * (1 << sourceLevel);
    IVec2 last = (shiftUp(lastOf(texels), sourceLevel) + margin) * (1 << sourceLevel);
    if (source != target) {
        first = glm::floor(target.toTexel(source.toUv(first)));
        last = glm::ceil(target.toTexel(source.toUv(last)));
    }
    return intersection(spanning(first, last), {IVec2(0), target.size()});
}

} // namespace

WeightDifferences::WeightDifferences(const Painted& before, const Painted& after)
    : grid_(after.surface.paintGrid), everywhere_(differEverywhere(before, after)) {
    if (everywhere_)
        return;
    const IVec2 samples = after.map.samples();
    everywhere_ = !addSources(before.surface, after.surface, samples);
    if (everywhere_)
        return;
    if (hasRules(after))
        add({samples, samples}, changedSamples(before.map, after.map), 1);

    for (std::size_t index = 0; index < after.surface.layers.size(); ++index) {
        const Mask& was = before.surface.layers[index].brushed;
        const Mask& is = after.surface.layers[index].brushed;
        if (was != is)
            add(grid_, changedTexels(rasterOf(was, grid_.size(), 0), rasterOf(is, grid_.size(), 0)),
                0);
    }

    const Roads none;
    const auto roadsOf = [&](const Painted& terrain) {
        return terrain.roads ? terrain.roads : &none;
    };
    Region paved = roadsOf(after)->paintDifferences(*roadsOf(before), after.map);
    for (Rect& cells : paved)
        cells.size += 1; // To the samples at their corners.
    add({samples, samples}, paved, 0);
}

bool WeightDifferences::addSources(const Surface& before, const Surface& after, IVec2 samples) {
    const auto addSource = [&](const Mask& was, const Mask& is, float absent) {
        if (was == is)
            return true;
        const IVec2 size = (is.empty() ? was : is).size();
        const Raster old = rasterOf(was, size, absent);
        const Raster now = rasterOf(is, size, absent);
        if (!now.isKinOf(old))
            return false;
        add({size, samples}, changedTexels(old, now), 0);
        return true;
    };
    for (std::size_t index = 0; index < after.layers.size(); ++index) {
        const SurfaceLayer& was = before.layers[index];
        const SurfaceLayer& is = after.layers[index];
        // A base with no weight map takes what the others leave, which no even map stands for.
        if (index == after.baseIndex() &&
            was.startingWeight().empty() != is.startingWeight().empty())
            return false;
        if (!addSource(was.startingWeight(), is.startingWeight(), 0) ||
            !addSource(was.layer->mask, is.layer->mask, is.opacityWithoutMask()))
            return false;
    }
    return true;
}

void WeightDifferences::add(const MapGrid& source, const Region& texels, int reach) {
    for (const Rect& rect : texels)
        changes_.push_back({source, rect, reach});
}

Region WeightDifferences::texelsAt(int level) const {
    if (everywhere_)
        return {{IVec2(0), grid_.size()}};
    Region region;
    region.reserve(changes_.size());
    for (const auto& [source, texels, reach] : changes_)
        region.push_back(readersOf(source, texels, reach, grid_, level));
    coalesce(region);
    return region;
}

Region changedTexels(const ColorMap& before, const ColorMap& after) {
    Region region;
    for (std::size_t channel = 0; channel < after.channels.size(); ++channel)
        std::ranges::copy(changedTexels(before.channels[channel], after.channels[channel]),
                          std::back_inserter(region));
    coalesce(region);
    return region;
}

} // namespace talus
