#include "heights/height_differences.h"
#include "surface/paint_differences.h"
#include "terrain/terrain_state.h"

#include <talus/changes.h>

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

} // namespace

Changes changesBetween(const Terrain& before, const Terrain& after) {
    const TerrainState& was = *Internals::of(before);
    const TerrainState& is = *Internals::of(after);
    if (&was == &is)
        return {};

    Changes changes{
        .heights = changedHeights(was, is),
        .paint = changedPaint(was, is),
        .holes = changedHoles(was, is),
        .placement = was.desc.transform != is.desc.transform || was.desc.space != is.desc.space ||
                     was.map().spacing != is.map().spacing ||
                     was.map().samples() != is.map().samples(),
        .layers = !haveSameLayers(*was.surface, *is.surface),
        .lod = was.tree.settings != is.tree.settings,
    };
    for (Region* region : {&changes.heights, &changes.paint, &changes.holes})
        coalesce(*region);
    return changes;
}

} // namespace talus
