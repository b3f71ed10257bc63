#include "surface/weight_pyramid.h"

namespace talus {
namespace {

/// On a larger grid, filtering starts from a level of this size, which bounds its time and memory.
constexpr std::size_t mostFilteredTexels = std::size_t{4100} * 4100;

bool hasPaint(const Surface& surface) {
    return surface.layers.size() > 1 && std::ranges::any_of(surface.layers, [](auto& entry) {
               return entry.hasRules() || !entry.layer->mask.empty() ||
                      !entry.startingWeight().empty();
           });
}

} // namespace

WeightPyramid::WeightPyramid(const Painted& terrain)
    : terrain_(terrain),
      levels_(terrain.surface.paintGrid.levels),
      lastDirect_(hasPaint(terrain.surface) ? 0 : levels_.count()) {
    while (area(levels_.sizeAt(lastDirect_)) > mostFilteredTexels)
        ++lastDirect_;
    firstKept_ = lastDirect_ + 2;
    for (int level = firstKept_; level < levels_.count(); ++level)
        kept_.emplace_back(area(tilesAt(level)));
}

void WeightPyramid::build(std::size_t steps, const Hooks& hooks) {
    assert(steps > 0 && steps <= stepsLeft());
    buildTiles(firstKept_, stepsDone_, steps, hooks);
    stepsDone_ += steps;
    for (int level = firstKept_ + 1; stepsLeft() == 0 && level < levels_.count(); ++level)
        buildTiles(level, 0, area(tilesAt(level)), hooks);
}

void WeightPyramid::buildTiles(int level, std::size_t first, std::size_t count,
                               const Hooks& hooks) {
    parallelFor(hooks, static_cast<int>(count), [&](int job) {
        const int index = static_cast<int>(first) + job;
        const int across = tilesAt(level).x;
        const Rect rect{IVec2(index % across, index / across) * tileCells, IVec2(tileCells)};
        Tile& tile =
            kept_[static_cast<std::size_t>(level - firstKept_)][static_cast<std::size_t>(index)];
        Scratch scratch;
        for (const auto& [layer, values] : filterFiner(level, rect, scratch)) {
            std::vector<std::uint16_t> texels(values.size());
            std::ranges::transform(values, texels.begin(),
                                   [](float value) { return quantize<std::uint16_t>(value); });
            if (std::ranges::max(texels) > 0)
                tile.push_back({layer, std::move(texels)});
        }
    });
}

std::span<LayerWeights> WeightPyramid::read(int level, const Rect& rect, Scratch& scratch) const {
    if (level <= lastDirect_ || level >= firstUnbuiltLevel())
        return computeWeights(terrain_, terrain_.surface.paintGrid, level, rect, scratch);
    return level < firstKept_ ? filterFiner(level, rect, scratch) : readKept(level, rect, scratch);
}

std::span<LayerWeights> WeightPyramid::filterFiner(int level, const Rect& rect,
                                                   Scratch& scratch) const {
    // A 1-2-1 filter, down and then across. Texels past the end repeat the last.
    const IVec2 last = levels_.sizeAt(level - 1) - 1;
    const Rect finer = spanning(glm::max(glm::min(2 * rect.corner, last) - 1, 0),
                                glm::min(2 * lastOf(rect) + 1, last));
    const auto tapsOf = [&](int axis, int index) {
        const int center = std::min(2 * (rect.corner[axis] + index), last[axis]);
        return glm::ivec3(std::max(center - 1, 0), center, std::min(center + 1, last[axis])) -
               finer.corner[axis];
    };

    const std::span<LayerWeights> layers = read(level - 1, finer, scratch);
    float* row = scratch.take<float>(static_cast<std::size_t>(finer.size.x)).data();
    for (LayerWeights& layer : layers) {
        const std::span<float> filtered = scratch.take<float>(area(rect.size));
        for (int y = 0; y < rect.size.y; ++y) {
            const glm::ivec3 rows = tapsOf(1, y) * finer.size.x;
            const float* values = layer.values.data();
            for (int x = 0; x < finer.size.x; ++x)
                row[x] = values[rows[0] + x] + 2 * values[rows[1] + x] + values[rows[2] + x];
            for (int x = 0; x < rect.size.x; ++x) {
                const glm::ivec3 taps = tapsOf(0, x);
                filtered[offsetOf({x, y}, rect.size.x)] =
                    (row[taps[0]] + 2 * row[taps[1]] + row[taps[2]]) / 16;
            }
        }
        layer.values = filtered;
    }
    return layers;
}

std::span<LayerWeights> WeightPyramid::readKept(int level, const Rect& rect,
                                                Scratch& scratch) const {
    const std::vector<Tile>& tiles = kept_[static_cast<std::size_t>(level - firstKept_)];
    const std::span<LayerWeights> layers =
        scratch.take<LayerWeights>(terrain_.surface.layers.size());
    std::size_t count = 0;
    const auto valuesOf = [&](std::size_t layer) {
        const auto found = std::ranges::find(layers.first(count), layer, &LayerWeights::layer);
        if (found == layers.first(count).end()) {
            layers[count++] = {layer, scratch.take<float>(area(rect.size))};
            std::ranges::fill(found->values, 0.0f);
        }
        return found->values;
    };

    // The last tiles also serve all that lies past them.
    const IVec2 lastTile = tilesAt(level) - 1;
    forEachIn(
        spanning(rect.corner >> tileShift, glm::min(lastOf(rect) >> tileShift, lastTile)),
        [&](IVec2 tile) {
            const IVec2 corner = tile * tileCells;
            const IVec2 reach =
                glm::mix(IVec2(tileCells), IVec2(maxSide), glm::equal(tile, lastTile));
            for (const LayerTexels& kept : tiles[offsetOf(tile, lastTile.x + 1)]) {
                const std::span<float> values = valuesOf(kept.layer);
                forEachIn(intersection(rect, {corner, reach}), [&](IVec2 texel) {
                    values[offsetOf(texel - rect.corner, rect.size.x)] = valueOf(
                        kept.values[offsetOf(glm::min(texel - corner, tileCells - 1), tileCells)]);
                });
            }
        });
    return layers.first(count);
}

} // namespace talus
