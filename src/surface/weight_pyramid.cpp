#include "surface/weight_pyramid.h"

namespace talus {
namespace {

/// On a larger grid, filtering starts from a level of this size, which bounds its time and memory.
constexpr std::size_t mostFilteredTexels = std::size_t{4100} * 4100;

constexpr int levelsOnDemand = 2;

/// Filtering waits for the sources of so many tiles at once, and after all that views want.
constexpr std::size_t mostAwaitedTiles = 4;
constexpr float filteringDueIn = 10;

constexpr std::size_t tileTexels = std::size_t{tileCells} * tileCells;

/// Whether the base layer may give way anywhere, even with no brushed paint and no roads.
bool hasSources(const Surface& surface) {
    return surface.layers.size() > 1 && std::ranges::any_of(surface.layers, [](auto& entry) {
               return entry.hasRules() || !entry.layer->mask.empty() ||
                      !entry.startingWeight().empty();
           });
}

WeightDifferences brushedAndPaved(const Painted& terrain) {
    Surface bare = terrain.surface;
    for (SurfaceLayer& entry : bare.layers)
        entry.brushed = {};
    return {{bare, terrain.map, terrain.scale}, terrain};
}

} // namespace

WeightPyramid::WeightPyramid(const Painted& terrain) : levels_(terrain.surface.paintGrid.levels) {
    while (area(levels_.sizeAt(lastDirect_)) > mostFilteredTexels)
        ++lastDirect_;
    firstKept_ = lastDirect_ + levelsOnDemand;
    for (int level = firstKept_; level < levels_.count(); ++level)
        kept_.emplace_back().tiles.resize(area(tilesAt(level)));

    if (hasSources(terrain.surface))
        markStale({IVec2(0), levels_.size});
    else
        follow(brushedAndPaved(terrain));
    wasComplete_ = staleTiles() == 0;
}

Region WeightPyramid::follow(const WeightDifferences& differences) {
    Region texels = differences.texelsAt(lastDirect_);
    for (const Rect& rect : texels)
        markStale(rect);
    return texels;
}

void WeightPyramid::markStale(const Rect& finest) {
    for (int level = firstKept_; level < levels_.count(); ++level) {
        const Rect texels = reachAt(levels_, level, finest);
        Level& kept = keptAt(level);
        forEachIn(spanning(texels.corner >> tileShift, lastOf(texels) >> tileShift), [&](IVec2 at) {
            const std::size_t index = offsetOf(at, tilesAt(level).x);
            Rect& stale = kept.tiles[index].stale;
            if (isEmpty(stale))
                kept.stale.push_back(index);
            stale = enclosing(stale, intersection(texels, {at * tileCells, IVec2(tileCells)}));
        });
    }
}

std::size_t WeightPyramid::filter(const Painted& terrain, std::size_t texels, const Hooks& hooks,
                                  Wishes* wishes) {
    std::size_t done = 0;
    std::size_t count = 0;
    std::size_t awaited = 0;
    for (std::size_t left = staleTiles(); left-- > 0 && awaited < mostAwaitedTiles;) {
        std::vector<std::size_t>& stale = kept_[0].stale;
        const Rect rect = kept_[0].tiles[stale[left]].stale;
        Fetcher fetcher = wishes != nullptr ? Fetcher(*wishes, filteringDueIn) : Fetcher();
        if (wishes != nullptr)
            fetchFiner(terrain, firstKept_, rect, fetcher);
        if (fetcher.awaitsAny() || done >= texels) {
            ++awaited;
            continue;
        }
        std::swap(stale[left], stale[stale.size() - ++count]);
        done += area(rect.size << levelsOnDemand);
    }
    if (count == 0)
        return 0;

    filterTiles(terrain, firstKept_, count, hooks);
    if (staleTiles() == 0) {
        for (int level = firstKept_ + 1; level < levels_.count(); ++level)
            filterTiles(terrain, level, keptAt(level).stale.size(), hooks);
        wasComplete_ = true;
    }
    return done;
}

void WeightPyramid::filterTiles(const Painted& terrain, int level, std::size_t count,
                                const Hooks& hooks) {
    Level& kept = keptAt(level);
    const std::size_t first = kept.stale.size() - count;
    parallelFor(hooks, static_cast<int>(count), [&](int job) {
        Tile& tile = kept.tiles[kept.stale[first + static_cast<std::size_t>(job)]];
        Scratch scratch;
        tile.replaceStale(filterFiner(terrain, level, tile.stale, scratch),
                          terrain.surface.baseIndex());
    });
    kept.stale.resize(first);
}

void WeightPyramid::Tile::replaceStale(std::span<const LayerWeights> weights, std::size_t base) {
    const auto width = static_cast<std::size_t>(stale.size.x);
    const auto rowOf = [&](LayerTexels& kept, int y) {
        return &kept.values[offsetOf((stale.corner & (tileCells - 1)) + IVec2(0, y), tileCells)];
    };
    if (layers.empty())
        layers.push_back({base, std::vector(tileTexels, quantize<std::uint16_t>(1))});
    for (LayerTexels& kept : layers)
        for (int y = 0; y < stale.size.y; ++y)
            std::fill_n(rowOf(kept, y), width, std::uint16_t{0});

    for (const auto& [layer, values] : weights) {
        auto kept = std::ranges::find(layers, layer, &LayerTexels::layer);
        if (kept == layers.end())
            kept = layers.insert(kept, {layer, std::vector<std::uint16_t>(tileTexels)});
        for (int y = 0; y < stale.size.y; ++y)
            std::ranges::transform(values.subspan(offsetOf({0, y}, stale.size.x), width),
                                   rowOf(*kept, y),
                                   [](float value) { return quantize<std::uint16_t>(value); });
    }
    std::erase_if(layers, [](const LayerTexels& kept) {
        return std::ranges::all_of(kept.values, std::logical_not{});
    });
    stale = {};
}

std::span<LayerWeights> WeightPyramid::read(const Painted& terrain, int level, const Rect& rect,
                                            Scratch& scratch) const {
    if (level <= lastDirect_ || level >= firstEstimatedLevel())
        return computeWeights(terrain, terrain.surface.paintGrid, level, rect, scratch);
    return level < firstKept_ ? filterFiner(terrain, level, rect, scratch)
                              : readKept(terrain.surface, level, rect, scratch);
}

void WeightPyramid::fetch(const Painted& terrain, int level, const Rect& rect,
                          Fetcher& fetcher) const {
    if (level <= lastDirect_ || level >= firstEstimatedLevel())
        fetchWeights(terrain, terrain.surface.paintGrid, level, rect, fetcher);
    else if (level < firstKept_)
        fetchFiner(terrain, level, rect, fetcher);
}

void WeightPyramid::fetchFiner(const Painted& terrain, int level, const Rect& rect,
                               Fetcher& fetcher) const {
    fetch(terrain, level - 1, finerThan(level, rect), fetcher);
}

Rect WeightPyramid::finerThan(int level, const Rect& rect) const {
    const IVec2 last = levels_.sizeAt(level - 1) - 1;
    return spanning(glm::max(glm::min(2 * rect.corner, last) - 1, 0),
                    glm::min(2 * lastOf(rect) + 1, last));
}

std::span<LayerWeights> WeightPyramid::filterFiner(const Painted& terrain, int level,
                                                   const Rect& rect, Scratch& scratch) const {
    // A 1-2-1 filter, down and then across. Texels past the end repeat the last.
    const IVec2 last = levels_.sizeAt(level - 1) - 1;
    const Rect finer = finerThan(level, rect);
    const auto tapsOf = [&](int axis, int index) {
        const int center = std::min(2 * (rect.corner[axis] + index), last[axis]);
        return glm::ivec3(std::max(center - 1, 0), center, std::min(center + 1, last[axis])) -
               finer.corner[axis];
    };

    const std::span<LayerWeights> layers = read(terrain, level - 1, finer, scratch);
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

std::span<LayerWeights> WeightPyramid::readKept(const Surface& surface, int level, const Rect& rect,
                                                Scratch& scratch) const {
    const std::vector<Tile>& tiles = kept_[static_cast<std::size_t>(level - firstKept_)].tiles;
    const std::span<LayerWeights> layers =
        scratch.take<LayerWeights>(std::max<std::size_t>(surface.layers.size(), 1));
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
    const IVec2 last = levels_.sizeAt(level) - 1;
    const IVec2 lastTile = tilesAt(level) - 1;
    const auto readTile = [&](IVec2 tile) {
        const IVec2 corner = tile * tileCells;
        const IVec2 reach = glm::mix(IVec2(tileCells), IVec2(maxSide), glm::equal(tile, lastTile));
        const auto copy = [&](std::size_t layer, const auto& valueAt) {
            const std::span<float> values = valuesOf(layer);
            forEachIn(intersection(rect, {corner, reach}), [&](IVec2 texel) {
                values[offsetOf(texel - rect.corner, rect.size.x)] =
                    valueAt(offsetOf(glm::min(texel, last) - corner, tileCells));
            });
        };
        const std::vector<LayerTexels>& present = tiles[offsetOf(tile, lastTile.x + 1)].layers;
        if (present.empty())
            copy(surface.baseIndex(), [](std::size_t) { return 1.0f; });
        for (const LayerTexels& kept : present)
            copy(kept.layer, [&](std::size_t index) { return valueOf(kept.values[index]); });
    };
    forEachIn(spanning(rect.corner >> tileShift, glm::min(lastOf(rect) >> tileShift, lastTile)),
              readTile);
    return layers.first(count);
}

} // namespace talus
