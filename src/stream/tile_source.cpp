// Stored maps whose tiles come from the host.

#include "grid/raster_tiles.h"
#include "heights/height_map_data.h"
#include "heights/stored_heights.h"
#include "stream/streamer.h"

namespace talus {
namespace {

static_assert(SourceTile::side == tileSide);

Result<> checkSource(const TileSource& source, int shortestSide) {
    if (!source.read)
        return invalid("the tile source has no function to read it");
    if (std::min(source.size.x, source.size.y) < shortestSide)
        return invalid("the tile source needs at least ", IVec2(shortestSide),
                       " samples, but it has ", source.size);
    return checkImageDesc({source.size});
}

class SourcedMap : public StoredMap {
public:
    SourcedMap(const TileSource& source, std::string name, const Streamer& streamer)
        : StoredMap(source.size, std::move(name), cacheOf(streamer)), source_(source) {}

protected:
    /// Gives the margin.
    Result<float> fill(const TileAddress& address, TileSamples<float>& values) const {
        values.fill(0);
        SourceTile tile{address.level, address.position, source_.size, values};
        TALUS_TRY(source_.read(tile));
        return tile.margin;
    }

private:
    TileSource source_;
};

/// Holds all that lies within `margin` of the triangles of a branch's samples.
TileBounds boundsAround(const TileSamples<float>& heights, float margin, IVec2 evenBlocks) {
    TileBounds bounds;
    const Rect blocks{IVec2(0), IVec2(blocksPerSide)};
    measureBlocks(heights.data(), blocks, bounds);
    forEachIn(blocks, [&](IVec2 block) {
        Interval& level = bounds.blocks[blockIndex(block)];
        level = {level.low - margin, level.high + margin};
        SlabRow& row = bounds.slabs[static_cast<std::size_t>(block.y)];
        const Slab slab = row[block.x];
        // The map's last cells are narrower than a tilted slab takes them for.
        row.set(block.x, contains(evenBlocks, block)
                             ? Slab{slab.riseX, slab.riseZ, slab.low - margin, slab.high + margin}
                             : Slab{0, 0, level.low, level.high});
    });
    return bounds;
}

class SourcedHeights final : public SourcedMap {
public:
    using SourcedMap::SourcedMap;

private:
    Result<MadeTile> read(const TileAddress& address) const override {
        TileSamples<float> heights;
        const Result<float> margin = fill(address, heights);
        TALUS_TRY(margin);
        if (!areHeights(heights) || !(*margin >= 0 && *margin <= longestLength))
            return invalid("heights and margins must be finite, and within ", longestLength, " m");
        if (!hasBranches(address.level))
            return makeStoredTile(heights, address.level, {}, cache()->hooks());
        const IVec2 evenBlocks = ((levels().size - 1) >> (address.level + blockShift)) -
                                 address.position * blocksPerSide;
        return makeStoredBranch(heights, boundsAround(heights, *margin, evenBlocks),
                                blocksOnMap(levels(), address), cache()->hooks());
    }
};

class SourcedMask final : public SourcedMap {
public:
    using SourcedMap::SourcedMap;

private:
    Result<MadeTile> read(const TileAddress& address) const override {
        TileSamples<float> values;
        TALUS_TRY(fill(address, values));
        std::ranges::transform(values, values.begin(), saturate);
        const std::shared_ptr<const RasterTile> tile = makeRasterTile(
            values, levels().usedOfTile(address.level, address.position), cache()->hooks());
        return MadeTile{tile, tile->bytes()};
    }
};

} // namespace

Result<HeightMap> streamHeights(const TileSource& source, const DVec2& spacing,
                                const Streamer& streamer) {
    TALUS_TRY(checkSource(source, 2));
    TALUS_TRY(checkSpacing(spacing));
    const Result<HeightTree> tree = HeightTree::over(
        std::make_shared<SourcedHeights>(source, "the tile source's heights", streamer), {});
    TALUS_TRY(tree);
    return Internals::wrap<HeightMap>(std::make_shared<HeightMapData>(
        HeightMapData{.heights = *tree,
                      .spacing = spacing,
                      .relief = tree->bounds().high - tree->bounds().low,
                      .missing = BitGrid(source.size),
                      .voids = BitGrid(source.size - 1)}));
}

Result<Mask> streamMask(const TileSource& source, const Streamer& streamer) {
    TALUS_TRY(checkSource(source, 1));
    Result<Raster> raster =
        Raster::over(std::make_shared<SourcedMask>(source, "the tile source's mask", streamer), 0,
                     Reduction::Average);
    TALUS_TRY(raster);
    return Internals::wrap<Mask>(std::make_shared<Raster>(*std::move(raster)));
}

} // namespace talus
