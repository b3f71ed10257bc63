#include "world/tile_coding.h"

#include "grid/raster_tiles.h"
#include "heights/height_map_data.h"
#include "world/sample_coding.h"

namespace talus {

void fields(auto& archive, Slab& slab) {
    archive(slab.riseX, slab.riseZ, slab.low, slab.high);
}

namespace {

enum class BitFill { Clear, Full, Mixed };

SampleLayout layoutOf(IVec2 size, const TileAddress& address) {
    return {Levels{size}.usedOfTile(address.level, address.position), tileSide};
}

SampleLayout wordLayoutOf(IVec2 size, IVec2 tile) {
    return {glm::min(size - tile * tileCells, tileCells), tileCells};
}

/// False unless the encoding gives each height back to the bit.
template <class Sample>
bool encodeExactly(const TileSamples<float>& heights, const Encoding& encoding,
                   TileSamples<Sample>& samples) {
    constexpr double largest = std::numeric_limits<Sample>::max();
    const double perMeter = encoding.span != 0 ? largest / encoding.span : 0;
    for (std::size_t i = 0; i < tileSamples; ++i) {
        const double steps = (heights[i] - encoding.low) * perMeter + 0.5;
        samples[i] = static_cast<Sample>(steps > 0 ? std::min(steps, largest) : 0);
        if (std::bit_cast<std::uint32_t>(encoding.decode(samples[i])) !=
            std::bit_cast<std::uint32_t>(heights[i]))
            return false;
    }
    return true;
}

TileBounds unpackBounds(ByteReader& reader, const Rect& blocks) {
    // A slab's terms reach far past the heights that it holds, but not this far.
    const auto areSane = [](std::initializer_list<float> values) {
        return std::ranges::all_of(values,
                                   [](float it) { return std::abs(it) <= 1e6 * longestLength; });
    };
    TileBounds bounds{};
    forEachIn(blocks, [&](IVec2 block) {
        Slab slab;
        Interval& level = bounds.blocks[blockIndex(block)];
        reader(slab, level.low, level.high);
        reader.check(
            areSane({slab.riseX, slab.riseZ, slab.low, slab.high, level.low, level.high}) &&
                level.low <= level.high,
            "its bounds make no sense");
        bounds.slabs[static_cast<std::size_t>(block.y)].set(block.x, slab);
    });
    return bounds;
}

Result<MadeTile> unpackHeights(const MapRecord& map, const TileAddress& address, ByteReader& reader,
                               const Hooks& hooks) {
    const Rect blocks = hasBranches(address.level) ? blocksOnMap({map.size}, address) : Rect{};
    const TileBounds bounds = unpackBounds(reader, blocks);
    return visitPackedType<float>(reader, [&]<class Sample>(Sample) -> Result<MadeTile> {
        TileSamples<Sample> samples;
        TALUS_TRY(unpackSamples(reader, samples.data(), layoutOf(map.size, address)));
        TileSamples<float> heights;
        for (std::size_t i = 0; i < tileSamples; ++i)
            heights[i] = map.encoding.decode(samples[i]);
        if (!areHeights(heights))
            return damaged("its heights are out of range");
        return hasBranches(address.level)
                   ? makeStoredBranch(heights, bounds, blocks, hooks)
                   : makeStoredTile(samples, address.level, map.encoding, hooks);
    });
}

Result<MadeTile> unpackRaster(const MapRecord& map, const TileAddress& address, ByteReader& reader,
                              const Hooks& hooks) {
    return visitPackedType<float>(reader, [&]<class Sample>(Sample) -> Result<MadeTile> {
        const SampleLayout layout = layoutOf(map.size, address);
        TileSamples<Sample> samples;
        TALUS_TRY(unpackSamples(reader, samples.data(), layout));
        // Rounding may leave brushed paint a hair above 1.
        if constexpr (std::is_floating_point_v<Sample>)
            if (std::ranges::any_of(samples,
                                    [](float it) { return std::signbit(it) || !(it < 1.01f); }))
                return damaged("its values are not from 0 to 1");
        const std::shared_ptr<const RasterTile> tile = makeRasterTile(samples, layout.size, hooks);
        return MadeTile{tile, tile->bytes()};
    });
}

Result<MadeTile> unpackWords(const MapRecord& map, IVec2 position, ByteReader& reader,
                             const Hooks& hooks) {
    std::uint8_t bytes = 0;
    reader(bytes);
    reader.check(bytes == sizeof(std::uint32_t), "its samples are not words");
    const std::shared_ptr<WordTile> tile = makeBulk<WordTile>(hooks);
    TALUS_TRY(unpackSamples(reader, tile->data(), wordLayoutOf(map.size, position)));
    return MadeTile{tile, sizeof(WordTile)};
}

Result<MadeTile> unpackBits(const MapRecord& map, const TileAddress& address, ByteReader& reader,
                            const Hooks& hooks) {
    const IVec2 size = Levels{map.size}.sizeAt(address.level);
    const std::shared_ptr<BitPage> page = makeBulk<BitPage>(hooks);
    std::size_t bytes = sizeof(BitPage);
    forEachIn({address.position * bitPageTiles, IVec2(bitPageTiles)}, [&](IVec2 at) {
        BitFill fill = BitFill::Clear;
        reader.choice(fill, BitFill::Mixed);
        if (fill == BitFill::Clear)
            return;
        BitTile rows = fullBitTile;
        if (fill == BitFill::Mixed)
            reader(rows);
        const IVec2 used = glm::clamp(size - at * tileCells, 0, tileCells);
        const std::uint64_t columns = used.x > 0 ? ~std::uint64_t{0} >> (tileCells - used.x) : 0;
        for (int y = 0; y < tileCells; ++y)
            rows[static_cast<std::size_t>(y)] &= y < used.y ? columns : 0;
        (*page)[indexInBitPage(at)] = BitGrid::shared(rows, hooks);
        bytes += rows != fullBitTile ? (largestBitPage - sizeof(BitPage)) / page->size() : 0;
    });
    TALUS_TRY(reader.finish());
    return MadeTile{page, bytes};
}

BitTile bitTileOf(const BitGrid& bits, int level, IVec2 position) {
    const Rect part = intersection({position * tileCells, IVec2(tileCells)},
                                   {IVec2(0), Levels{bits.size()}.sizeAt(level)});
    if (isEmpty(part))
        return clearBitTile;
    if (level == 0) {
        const BitGrid::Shared rows = bits.tile(position);
        return rows ? *rows : clearBitTile;
    }
    BitTile rows{};
    std::array<bool, std::size_t{tileCells} * tileCells> each;
    if (bits.read(level, part, std::span(each).first(area(part.size))))
        forEachIn({IVec2(0), part.size}, [&](IVec2 at) {
            rows[static_cast<std::size_t>(at.y)] |= std::uint64_t{each[offsetOf(at, part.size.x)]}
                                                    << at.x;
        });
    return rows;
}

} // namespace

Bytes packTile(const HeightTree& tree, const TileAddress& address, const FrameWriter& frames) {
    const SampleLayout layout = layoutOf(tree.size(), address);
    ByteWriter start;
    if (address.level % blockShift == 0) {
        const SharedTile found = tree.need(address.level, address.position);
        const TileRef tile = found.tile;
        if (!tile)
            return frames.compress({});
        if (address.level == 0)
            return tile.visitSamples(
                [&](const auto* samples) { return packSamples({}, samples, layout, frames); });
        forEachIn(blocksOnMap(tree.levels(), address), [&](IVec2 block) {
            const Interval level = tile->blocks[blockIndex(block)];
            start(tile->slabs[static_cast<std::size_t>(block.y)][block.x], level.low, level.high);
        });
    }

    // A coarse level is read in metres, but where nothing was edited those are whole steps still.
    TileSamples<float> heights;
    tree.read(address.level, samplesOfTile(address.position), heights);
    if (TileSamples<std::uint8_t> narrow; encodeExactly(heights, tree.encoding(), narrow))
        return packSamples(std::move(start), narrow.data(), layout, frames);
    if (TileSamples<std::uint16_t> wide; encodeExactly(heights, tree.encoding(), wide))
        return packSamples(std::move(start), wide.data(), layout, frames);
    return packSamples(std::move(start), heights.data(), layout, frames);
}

Bytes packTile(const Raster& raster, const TileAddress& address, const FrameWriter& frames) {
    return std::visit(
        [&](const auto& samples) {
            const SampleLayout layout =
                samples.size() == 1 ? SampleLayout{IVec2(1), 1} : layoutOf(raster.size(), address);
            return packSamples({}, samples.data(), layout, frames);
        },
        raster.tile(address.level, address.position)->samples);
}

Bytes packTile(const WordGrid& words, const TileAddress& address, const FrameWriter& frames) {
    const SampleLayout layout = wordLayoutOf(words.size(), address.position);
    WordTile tile;
    words.read({address.position * tileCells, layout.size}, tile.data(), layout.stride);
    return packSamples({}, tile.data(), layout, frames);
}

Bytes packTile(const BitGrid& bits, const TileAddress& address, const FrameWriter& frames) {
    ByteWriter content;
    forEachIn({address.position * bitPageTiles, IVec2(bitPageTiles)}, [&](IVec2 at) {
        const BitTile rows = bitTileOf(bits, address.level, at);
        const BitFill fill = rows == clearBitTile  ? BitFill::Clear
                             : rows == fullBitTile ? BitFill::Full
                                                   : BitFill::Mixed;
        content.choice(fill, BitFill::Mixed);
        if (fill == BitFill::Mixed)
            content(rows);
    });
    return frames.compress(content.bytes);
}

Result<MadeTile> unpackTile(const MapRecord& map, const TileAddress& address,
                            std::span<const std::byte> content, const Hooks& hooks) {
    ByteReader reader(content);
    switch (map.kind) {
    case MapKind::Heights: return unpackHeights(map, address, reader, hooks);
    case MapKind::Raster: return unpackRaster(map, address, reader, hooks);
    case MapKind::Words: return unpackWords(map, address.position, reader, hooks);
    case MapKind::Bits:
    case MapKind::BitLevels: break;
    }
    return unpackBits(map, address, reader, hooks);
}

MadeTile blankTile(const MapRecord& map, const Hooks& hooks) {
    if (map.holdsBits())
        return {makeBulk<BitPage>(hooks), sizeof(BitPage)};
    if (map.kind == MapKind::Words) {
        const std::shared_ptr<WordTile> tile = makeBulk<WordTile>(hooks);
        tile->fill(map.blank);
        return {tile, sizeof(WordTile)};
    }
    const auto value = std::bit_cast<float>(map.blank);
    const std::shared_ptr<RasterTile> tile = makeBulk<RasterTile>(
        hooks, RasterTile{std::pmr::vector<float>(1, value, bulkMemory(hooks)), {value, value}});
    return {tile, tile->bytes()};
}

} // namespace talus
