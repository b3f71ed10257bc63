#include "edit/painting.h"

#include "grid/raster_edit.h"
#include "surface/brushed_paint.h"

namespace talus {
namespace {

/// The footprint has checked this for samples, but paint and colours may be much finer.
Result<> checkReach(const Rect& texels) {
    if (area(texels.size) > area(largestDab))
        return overLimit("a dab may cover ", largestDab, " texels, but this one covers ",
                         texels.size);
    return {};
}

/// Calls change(surface, texels, strength) on a copy of the surface, and takes that if it changed.
template <class Change>
Result<> brushSurface(const Footprint& footprint, TerrainState& terrain, const Change& change) {
    const MapGrid grid = terrain.surface->paintGrid;
    const Rect texels = footprint.rectOn(grid);
    if (isEmpty(texels))
        return {};
    TALUS_TRY(checkReach(texels));
    const ReadTexels strength = [&](const Rect& rect, Scratch& scratch) {
        return footprint.weigh(grid, rect, scratch);
    };
    if (Surface surface = *terrain.surface; change(surface, texels, strength))
        terrain.surface = std::make_shared<Surface>(std::move(surface));
    return {};
}

void moveTowards(float target, std::span<const float> strength, std::span<float> values) {
    for (std::size_t i = 0; i < values.size(); ++i)
        values[i] =
            saturate(strength[i] < 1 ? values[i] + (target - values[i]) * strength[i] : target);
}

/// Moves each of some rasters of one size towards its target.
Result<> brushRasters(const Footprint& footprint, const TerrainState& terrain,
                      std::span<Raster> rasters, std::span<const float> targets) {
    const MapGrid grid(rasters[0].size(), terrain.map().samples());
    const Rect texels = footprint.rectOn(grid);
    if (isEmpty(texels))
        return {};
    TALUS_TRY(checkReach(texels));

    const Hooks& hooks = *terrain.hooks;
    std::vector<RasterEdit> edits;
    edits.reserve(rasters.size());
    for (const Raster& raster : rasters)
        edits.emplace_back(raster, texels, hooks);
    forEachTilePart(grid.levels, 0, texels, hooks, [&](const TilePart& part) {
        Scratch scratch;
        const std::span<const float> strength = footprint.weigh(grid, part.texels, scratch);
        const std::span<float> values = scratch.take<float>(strength.size());
        for (std::size_t i = 0; i < edits.size(); ++i) {
            rasters[i].read(0, part.texels, values);
            moveTowards(targets[i], strength, values);
            edits[i].write(part, values);
        }
    });
    for (std::size_t i = 0; i < edits.size(); ++i)
        if (std::optional<Raster> changed = std::move(edits[i]).finish())
            rasters[i] = *std::move(changed);
    return {};
}

/// A bit for each of `cells`, which lie in one tile, that the brush takes.
BitTile cellsTaken(const Footprint& footprint, const MapGrid& grid, const Rect& cells) {
    Scratch scratch;
    const float* strength = footprint.weigh(grid, cells, scratch).data();
    BitTile rows{};
    forEachIn({cells.corner & (tileCells - 1), cells.size}, [&](IVec2 cell) {
        rows[static_cast<std::size_t>(cell.y)] |= std::uint64_t{*strength++ >= 0.5f} << cell.x;
    });
    return rows;
}

void brushHoles(const Footprint& footprint, bool open, TerrainState& terrain) {
    // A grid with a texel for each cell is stretched so that they lie at the cells' centres.
    const MapGrid grid(terrain.map().cells(), terrain.map().samples());
    const Rect cells = footprint.rectOn(grid);
    if (isEmpty(cells))
        return;
    const Hooks& hooks = *terrain.hooks;
    const Rect tiles = spanning(cells.corner >> tileShift, lastOf(cells) >> tileShift);
    std::vector<BitTile> taken(area(tiles.size));
    const auto takenIn = [&](IVec2 tile) -> BitTile& {
        return taken[offsetOf(tile - tiles.corner, tiles.size.x)];
    };
    forEachTileInJobs(tiles, cells, hooks, [&](IVec2 tile) {
        takenIn(tile) =
            cellsTaken(footprint, grid, intersection(cells, {tile * tileCells, IVec2(tileCells)}));
    });

    terrain.cutHoles.assignChosen(cells, takenIn, open, hooks);
    if (!open)
        terrain.controlHoles.assignChosen(cells, takenIn, false, hooks);
    terrain.uniteHoles(cells);
}

} // namespace

Result<> apply(const tool::Paint& tool, const Footprint& footprint, TerrainState& terrain) {
    const Result<std::size_t> layer = terrain.surface->indexOf(tool.layer);
    TALUS_TRY(layer);
    return brushSurface(footprint, terrain,
                        [&](Surface& surface, const Rect& texels, auto& strength) {
                            return paintLayer(surface, *layer, texels, strength, *terrain.hooks);
                        });
}

Result<> apply(const tool::Erase& tool, const Footprint& footprint, TerrainState& terrain) {
    std::optional<std::size_t> layer;
    if (tool.layer) {
        const Result<std::size_t> found = terrain.surface->indexOf(*tool.layer);
        TALUS_TRY(found);
        layer = *found;
    }
    return brushSurface(footprint, terrain,
                        [&](Surface& surface, const Rect& texels, auto& strength) {
                            return erasePaint(surface, layer, texels, strength, *terrain.hooks);
                        });
}

Result<> apply(const tool::PaintColor& tool, const Footprint& footprint, TerrainState& terrain) {
    for (const float value : {tool.color.r, tool.color.g, tool.color.b})
        if (!(value >= 0 && value <= 1))
            return invalid("a colour's red, green and blue must be from 0 to 1, but one is ",
                           value);

    ColorMap colors;
    if (terrain.colorMap)
        colors = *terrain.colorMap;
    else
        colors.channels.fill(
            Raster::blank(terrain.surface->paintGrid.size(), 1, Reduction::AverageSrgb));
    const ColorMap before = colors;
    TALUS_TRY(brushRasters(footprint, terrain, colors.channels,
                           std::array{tool.color.r, tool.color.g, tool.color.b}));
    if (colors.channels != before.channels)
        terrain.colorMap = std::make_shared<ColorMap>(std::move(colors));
    return {};
}

Result<> apply(const tool::PaintFoliage& tool, const Footprint& footprint, TerrainState& terrain) {
    TALUS_TRY(checkWithin(tool.density, 0, 1, "the density to paint"));
    return terrain.changeFoliage(tool.layer, [&](FoliageEntry& entry) -> Result<> {
        const Raster before =
            rasterOf(entry.layer->densityMap, terrain.surface->paintGrid.size(), 1);
        Raster map = before;
        TALUS_TRY(brushRasters(footprint, terrain, {&map, 1}, {&tool.density, 1}));
        if (map != before) {
            const auto layer = std::make_shared<FoliageLayer>(*entry.layer);
            layer->densityMap = Internals::wrap<Mask>(std::make_shared<Raster>(std::move(map)));
            entry.layer = layer;
        }
        return {};
    });
}

Result<> apply(const tool::CutHoles&, const Footprint& footprint, TerrainState& terrain) {
    brushHoles(footprint, true, terrain);
    return {};
}

Result<> apply(const tool::CloseHoles&, const Footprint& footprint, TerrainState& terrain) {
    brushHoles(footprint, false, terrain);
    return {};
}

} // namespace talus
