#include "world/map_loading.h"

#include "cache/tile_cache.h"
#include "world/tile_coding.h"

namespace talus {
namespace {

/// A group's tiles, row by row. Null where the file has none.
struct LoadedGroup {
    int level = 0;
    Rect tiles{};
    std::vector<HeldTile> held{};
    std::size_t bytes = 0;

    const HeldTile& at(IVec2 tile) const {
        return held[offsetOf(tile - tiles.corner, tiles.size.x)];
    }
};

Result<LoadedGroup> loadGroup(const PackedMap& packed, const TileAddress& group,
                              const Hooks& hooks) {
    const int level = group.level;
    const Rect tiles = intersection({group.position * groupSide, IVec2(groupSide)},
                                    {IVec2(0), packed.record().tilesAt(level)});
    std::vector<IVec2> present;
    FirstError failure;
    forEachIn(tiles, [&](IVec2 tile) {
        const Result<FramePlace> place =
            failure.result ? packed.locate({level, tile}) : FramePlace{};
        if (!place)
            failure.note(packed.atPlace({level, tile}, place.error()));
        else if (place->size > 0)
            present.push_back(tile);
    });
    TALUS_TRY(failure.result);

    std::vector<Result<MadeTile>> made(present.size(), MadeTile{});
    parallelFor(hooks, static_cast<int>(present.size()), [&](int job) {
        const auto i = static_cast<std::size_t>(job);
        made[i] = packed.make({level, present[i]});
    });
    LoadedGroup loaded{level, tiles, std::vector<HeldTile>(area(tiles.size))};
    for (std::size_t i = 0; i < present.size(); ++i) {
        TALUS_TRY(made[i]);
        loaded.bytes += made[i]->bytes;
        loaded.held[offsetOf(present[i] - tiles.corner, tiles.size.x)] = made[i]->tile;
    }
    return loaded;
}

void putTiles(const LoadedGroup& group, HeightTree& tree, const Hooks& hooks) {
    std::vector<SharedTile> tiles;
    for (const HeldTile& held : group.held) {
        // A level tile like the last is shared, so a sea takes next to no memory.
        const TileRef tile = TileRef::in(held);
        const TileRef last = tiles.empty() ? TileRef() : tiles.back().tile;
        const bool repeats = tile && last && tile->all.low == last->all.high &&
                             tile->all.high == last->all.low && !tile.holds<float>() &&
                             !last.holds<float>();
        tiles.push_back(repeats ? tiles.back() : SharedTile{tile, held});
    }
    tree.replace(group.tiles, tiles, hooks);
}

void putTiles(const LoadedGroup& group, Raster& raster, const Hooks& /*hooks*/) {
    raster.update(group.level, group.tiles, [&](IVec2 tile, const auto& old) {
        return group.at(tile) ? std::static_pointer_cast<const RasterTile>(group.at(tile)) : old;
    });
}

void putTiles(const LoadedGroup& group, WordGrid& words, const Hooks& /*hooks*/) {
    forEachIn(group.tiles, [&](IVec2 tile) {
        if (group.at(tile))
            words.setTile(tile, std::static_pointer_cast<const WordTile>(group.at(tile)));
    });
}

void putTiles(const LoadedGroup& group, BitGrid& bits, const Hooks& hooks) {
    constexpr int side = bitPageTiles * tileCells;
    forEachIn(group.tiles, [&](IVec2 at) {
        if (const auto* tiles = static_cast<const BitPage*>(group.at(at).get()))
            bits.edit(intersection({at * side, IVec2(side)}, {IVec2(0), bits.size()}), hooks,
                      [&](IVec2 tile, BitTile& rows) {
                          const BitGrid::Shared& given = (*tiles)[indexInBitPage(tile)];
                          rows = given ? *given : clearBitTile;
                      });
    });
}

AnyMap unfilledMap(const MapRecord& record) {
    switch (record.kind) {
    case MapKind::Heights: return HeightTree(record.size, record.encoding);
    case MapKind::Raster:
        return Raster::unfilled(record.size, std::bit_cast<float>(record.blank), record.reduction);
    case MapKind::Words: return WordGrid(record.size, record.blank);
    case MapKind::Bits: return BitGrid(record.size);
    case MapKind::BitLevels: break;
    }
    return BitGrid(record.size, BitLevels::All);
}

} // namespace

Result<AnyMap> loadMap(const PackedMap& packed, const AnyMap* base, Allowance& allowance,
                       const Hooks& hooks) {
    const MapRecord& record = packed.record();
    const bool isHeights = record.kind == MapKind::Heights;
    AnyMap map = base != nullptr ? *base : unfilledMap(record);
    // A save game numbers a world's maps, so there must be as many however it was opened.
    if (auto* tree = std::get_if<HeightTree>(&map); tree != nullptr && base != nullptr)
        tree->becomeDistinct(hooks);
    const LoadWatch watch;
    std::size_t tiles = 0;
    for (std::size_t done = 0; done < record.groups.size(); ++done) {
        const TileAddress& address = record.groups[done].address;
        if (address.level > 0 && !record.keepsCoarseLevels())
            break;
        TALUS_TRY(
            reportProgress(hooks, "Reading a world",
                           static_cast<float>(done) / static_cast<float>(record.groups.size())));
        const Result<LoadedGroup> group = loadGroup(packed, address, hooks);
        TALUS_TRY(group);
        TALUS_TRY(allowance.spend(group->bytes));
        tiles +=
            group->held.size() - static_cast<std::size_t>(std::ranges::count(group->held, nullptr));
        std::visit([&](auto& any) { putTiles(*group, any, hooks); }, map);
    }
    TALUS_TRY(std::visit([&](const auto& any) { return watch.check(any); }, map));
    if (isHeights && base == nullptr && tiles != area(record.tilesAt(0)))
        return damaged("a map of heights lacks some of its tiles");
    return map;
}

Result<AnyMap> streamMap(const std::shared_ptr<const PackedMap>& packed, const AnyMap* base) {
    const MapRecord& record = packed->record();
    const auto widened = [](auto map) { return map ? Result(AnyMap(*map)) : map.error(); };
    if (record.kind == MapKind::Heights)
        return widened(HeightTree::over(packed, record.encoding, std::get_if<HeightTree>(base)));
    if (record.groups.empty() && base == nullptr)
        return unfilledMap(record);
    if (record.kind == MapKind::Raster)
        return widened(Raster::over(packed, std::bit_cast<float>(record.blank), record.reduction));
    if (record.kind == MapKind::Words)
        return AnyMap(WordGrid(record.size, record.blank, packed));
    if (record.kind == MapKind::Bits)
        return AnyMap(BitGrid(record.size, BitLevels::Finest, packed));
    // The coarsest normals need this one.
    if (const TileAddress coarsest{packed->levels().count() - 1}; !packed->isBlank(coarsest))
        TALUS_TRY(packed->cache()->pin({packed.get(), coarsest}));
    return AnyMap(BitGrid(record.size, BitLevels::All, packed));
}

} // namespace talus
