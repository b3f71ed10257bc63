#include "terrain/changes.h"

#include "heights/height_differences.h"
#include "surface/paint_differences.h"

#include <iterator>

namespace talus {
namespace {

Rect allCells(const TerrainState& terrain) {
    return {IVec2(0), terrain.map().cells()};
}

/// The cells in which filtering reads one of the texels in `region`.
Region cellsUnder(const MapGrid& grid, Region region, const TerrainState& terrain) {
    constexpr double rounding = 1e-7;
    const DVec2 across(terrain.map().cells());
    for (Rect& rect : region) {
        const DVec2 first = glm::floor(grid.toUv(rect.corner - 1) * across + rounding);
        const DVec2 end = glm::ceil(grid.toUv(lastOf(rect) + 1) * across - rounding);
        rect = intersection(spanning(first, end - 1.0), allCells(terrain));
    }
    return region;
}

Region changedHeights(const TerrainState& before, const TerrainState& after) {
    if (before.map().spacing != after.map().spacing)
        return {allCells(after)};
    Region region = changedSamples(before.map(), after.map());
    // A sample turns the normals of its neighbours, and each of those is a corner of four cells.
    for (Rect& rect : region)
        rect = intersection(spanning(rect.corner - 2, lastOf(rect) + 1), allCells(after));
    return region;
}

Region changedColors(const TerrainState& before, const TerrainState& after) {
    if (before.colorMap == after.colorMap)
        return {};
    const IVec2 size = (after.colorMap ? after : before).colorMap->channels[0].size();
    ColorMap white;
    white.channels.fill(Raster::blank(size, 1));
    const ColorMap& was = before.colorMap ? *before.colorMap : white;
    const ColorMap& is = after.colorMap ? *after.colorMap : white;
    if (was.channels[0].size() != size)
        return {allCells(after)};
    return cellsUnder({size, after.map().samples()}, changedTexels(was, is), after);
}

Region changedPaint(const TerrainState& before, const TerrainState& after) {
    const WeightDifferences weights(before.painted(), after.painted());
    if (weights.everywhere())
        return {allCells(after)};
    Region cells = cellsUnder(after.surface->paintGrid, weights.texelsAt(0), after);
    std::ranges::copy(changedColors(before, after), std::back_inserter(cells));
    return cells;
}

Region changedHoles(const TerrainState& before, const TerrainState& after) {
    if (before.map().cells() == after.map().cells())
        return changedBits(before.holes, after.holes);
    return before.holes.empty() && after.holes.empty() ? Region{} : Region{allCells(after)};
}

bool haveSameLayers(const Surface& before, const Surface& after) {
    const auto same = [](const SurfaceLayer& a, const SurfaceLayer& b) {
        return a.id == b.id && (a.layer == b.layer || *a.layer == *b.layer);
    };
    return before.heightBlend == after.heightBlend &&
           std::ranges::equal(before.layers, after.layers, same);
}

Region changedDensities(const Mask& before, const Mask& after, const TerrainState& terrain) {
    if (before == after)
        return {};
    const IVec2 size = (after.empty() ? before : after).size();
    const Raster was = rasterOf(before, size, 1);
    const Raster is = rasterOf(after, size, 1);
    if (!is.isKinOf(was))
        return {allCells(terrain)};
    return cellsUnder({size, terrain.map().samples()}, changedTexels(was, is), terrain);
}

/// `scale` takes local metres to those of the buckets.
Region changedInstances(const InstanceBuckets& before, const InstanceBuckets& after,
                        const DVec2& scale, const TerrainState& terrain) {
    const Lattice samples(terrain.map());
    Region cells;
    for (const PlacedInstance& one : after.differences(before)) {
        const FlatBox box = FlatBox{one.place / scale, one.place / scale}.grown(1e-6);
        const Rect around = samples.within(box, {IVec2(0), terrain.map().samples()});
        if (!isEmpty(around))
            cells.push_back(
                {glm::min(around.corner, terrain.map().cells() - 1), glm::max(around.size - 1, 1)});
    }
    return cells;
}

bool haveSameFoliageLayers(const Foliage& before, const Foliage& after) {
    const auto same = [](const FoliageEntry& a, const FoliageEntry& b) {
        return a.id == b.id && (a.layer == b.layer || *a.layer == *b.layer);
    };
    return std::ranges::equal(before.entries, after.entries, same);
}

} // namespace

Region changedFoliage(const TerrainState& before, const TerrainState& after, const Changes& ground,
                      FoliageId layer) {
    const FoliageEntry* was = before.foliage->find(layer);
    const FoliageEntry* is = after.foliage->find(layer);
    if (was == nullptr || is == nullptr || !growAlike(*was->layer, *is->layer) ||
        before.placement.scale != after.placement.scale ||
        before.map().samples() != after.map().samples())
        return {allCells(after)};

    Region cells = ground.heights;
    const auto add = [&](const Region& more) {
        cells.insert(cells.end(), more.begin(), more.end());
    };
    add(ground.holes);
    if (is->layer->growsOn)
        add(ground.paint);
    if (const std::optional<float> clearance = is->layer->roadClearance)
        add(after.roads.courseDifferences(before.roads, after.map(), std::max(*clearance, 0.0f)));
    add(changedDensities(was->layer->densityMap, is->layer->densityMap, after));
    add(changedInstances(was->edits.placed(), is->edits.placed(), DVec2(1), after));
    add(changedInstances(was->edits.removed(), is->edits.removed(),
                         after.placement.horizontalScale(), after));
    coalesce(cells);
    return cells;
}

Changes groundChanges(const TerrainState& before, const TerrainState& after) {
    Changes changes{
        .heights = changedHeights(before, after),
        .paint = changedPaint(before, after),
        .holes = changedHoles(before, after),
        .placement = before.desc.transform != after.desc.transform ||
                     before.desc.space != after.desc.space ||
                     before.map().spacing != after.map().spacing ||
                     before.map().samples() != after.map().samples(),
        .layers = !haveSameLayers(*before.surface, *after.surface),
        .lod = before.tree.settings != after.tree.settings,
    };
    for (Region* region : {&changes.heights, &changes.paint, &changes.holes})
        coalesce(*region);
    return changes;
}

Changes changesBetween(const Terrain& before, const Terrain& after) {
    const TerrainState& was = *Internals::of(before);
    const TerrainState& is = *Internals::of(after);
    if (&was == &is)
        return {};

    Changes changes = groundChanges(was, is);
    changes.foliageLayers = !haveSameFoliageLayers(*was.foliage, *is.foliage);
    const auto isGone = [&](const FoliageEntry& entry) {
        return changes.placement || is.foliage->find(entry.id) == nullptr;
    };
    if (std::ranges::any_of(was.foliage->entries, isGone)) {
        changes.foliage = {allCells(is)};
        return changes;
    }
    for (const FoliageEntry& entry : is.foliage->entries)
        std::ranges::copy(changedFoliage(was, is, changes, entry.id),
                          std::back_inserter(changes.foliage));
    coalesce(changes.foliage);
    return changes;
}

} // namespace talus
