#include "world/map_writer.h"

#include "world/packed_map.h"
#include "world/tile_coding.h"

namespace talus {
namespace {

/// The file's map that has a tile as it is now, if there is one.
const PackedMap* packedOf(const StoredMap* stored, bool isOnlyStored) {
    return stored != nullptr && isOnlyStored ? stored->packed() : nullptr;
}

const PackedMap* fileHolding(const HeightTree& tree, const TileAddress& tile) {
    return packedOf(tree.stored(), tree.stored() != nullptr && tree.ownsNoneOf(tile));
}
const PackedMap* fileHolding(const Raster& raster, const TileAddress& tile) {
    return packedOf(raster.stored(), raster.isOnlyStored(tile));
}
const PackedMap* fileHolding(const WordGrid& words, const TileAddress& tile) {
    return packedOf(words.stored(), words.isOnlyStored(tile.position));
}
const PackedMap* fileHolding(const BitGrid& bits, const TileAddress& page) {
    return packedOf(bits.stored(),
                    page.level > 0 || !bits.tree().anyIn(bits.tilesOfPage(page.position)));
}

bool isBlankTile(const HeightTree& /*tree*/, const TileAddress& /*tile*/) {
    return false;
}
bool isBlankTile(const Raster& raster, const TileAddress& tile) {
    const Interval bounds = raster.tile(tile.level, tile.position)->bounds;
    return bounds.low == raster.blankValue() && bounds.high == raster.blankValue();
}
bool isBlankTile(const WordGrid& words, const TileAddress& tile) {
    return !words.tile(tile.position);
}
bool isBlankTile(const BitGrid& bits, const TileAddress& tile) {
    // The last sample of a coarse level may start a page of its own, past the finest level's end.
    const int shift = tile.level + tileShift + bitPageShift;
    return !bits.anyNear(spanning(glm::min(tile.position << shift, bits.size() - 1),
                                  glm::min(((tile.position + 1) << shift) - 1, bits.size() - 1)));
}

struct TileFrame {
    Bytes bytes{};     ///< Empty for a tile that is left out.
    Result<> damage{}; ///< That it had already. It does not keep the rest from being saved.
};

Result<TileFrame> copyFrame(const PackedMap& file, const TileAddress& tile) {
    Result<Bytes> frame = file.frameOf(tile);
    const Result<> sound = frame ? file.checkFrame(*frame) : frame.error();
    if (sound)
        return TileFrame{*std::move(frame)};
    const Error error = file.atPlace(tile, sound.error());
    if (error.code != ErrorCode::DamagedData)
        return error;
    return TileFrame{frame ? *std::move(frame) : Bytes(1), error};
}

template <class Map>
Result<TileFrame> frameFor(const Map& map, const TileAddress& tile, bool keepsBlank,
                           const FrameWriter& frames) {
    if (const PackedMap* file = fileHolding(map, tile))
        if (Result<TileFrame> copy = copyFrame(*file, tile);
            !copy || !copy->bytes.empty() || !keepsBlank)
            return copy;
    if (!keepsBlank && isBlankTile(map, tile))
        return TileFrame{};
    Bytes frame = packTile(map, tile, frames);
    if (frame.empty())
        return FrameWriter::compressionFailure();
    return TileFrame{std::move(frame)};
}

template <class Visit>
void forEachDifferingTile(const HeightTree& tree, const HeightTree& base, const Visit& visit) {
    tree.forEachDifference(base, [&](int level, IVec2 position) {
        for (int up = 0; up < blockShift; ++up)
            if (storesHeightLevel(tree.levels(), level + up))
                visit(TileAddress{level + up, position >> up});
    });
}
template <class Visit>
void forEachDifferingTile(const Raster& raster, const Raster& base, const Visit& visit) {
    raster.forEachDifference(base, [&](int level, IVec2 tile) { visit(TileAddress{level, tile}); });
}
template <class Visit>
void forEachDifferingTile(const WordGrid& words, const WordGrid& base, const Visit& visit) {
    words.tree().forEachDifference(base.tree(), [&](IVec2 tile) { visit(TileAddress{0, tile}); });
}
template <class Visit>
void forEachDifferingTile(const BitGrid& bits, const BitGrid& base, const Visit& visit) {
    bits.tree().forEachDifference(base.tree(),
                                  [&](IVec2 tile) { visit(TileAddress{0, tile >> bitPageShift}); });
}

/// Group by group, so that tiles that are wanted together lie together.
template <class Visit>
Result<> forEachGroup(const MapRecord& shape, const Visit& visit) {
    std::vector<TileAddress> tiles;
    for (int level = 0; level < MapRecord::levelLimit; ++level) {
        const Rect all{IVec2(0), shape.tilesAt(level)};
        for (IVec2 corner(0); corner.y < all.size.y; corner.y += groupSide)
            for (corner.x = 0; corner.x < all.size.x; corner.x += groupSide) {
                tiles.clear();
                forEachIn(intersection(all, {corner, IVec2(groupSide)}),
                          [&](IVec2 tile) { tiles.push_back({level, tile}); });
                TALUS_TRY(visit(tiles));
            }
    }
    return {};
}

/// For trees that were streamed from a map of a file and from its base. No others descend alike
/// without being kin.
Result<> addStoredDifferences(const HeightTree& tree, const HeightTree& base,
                              std::vector<TileAddress>& differing) {
    const PackedMap* ours = tree.stored()->packed();
    const PackedMap* theirs = base.stored()->packed();
    return forEachGroup(shapeOf(tree), [&](std::span<const TileAddress> tiles) -> Result<> {
        for (const TileAddress& tile : tiles) {
            const Result<const PackedMap*> holder = ours->holderOf(tile);
            const Result<const PackedMap*> baseHolder = theirs->holderOf(tile);
            if (!holder || !baseHolder || *holder != *baseHolder)
                differing.push_back(tile);
        }
        return {};
    });
}

Result<std::vector<TileAddress>> findDifferingTiles(const AnyMap& map, const AnyMap& base) {
    std::vector<TileAddress> tiles;
    std::visit(
        [&]<class Map>(const Map& ours) {
            forEachDifferingTile(ours, *std::get_if<Map>(&base),
                                 [&](const TileAddress& tile) { tiles.push_back(tile); });
        },
        map);
    const auto* tree = std::get_if<HeightTree>(&map);
    if (const auto* baseTree = std::get_if<HeightTree>(&base); tree && !tree->isKinOf(*baseTree))
        TALUS_TRY(addStoredDifferences(*tree, *baseTree, tiles));

    std::ranges::sort(tiles, {}, [](const TileAddress& tile) {
        return std::pair(sortKeyOf(groupOf(tile)), sortKeyOf(tile));
    });
    tiles.resize(tiles.size() - std::ranges::unique(tiles).size());
    return tiles;
}

} // namespace

Result<> MapWriter::add(const AnyMap& map, std::span<const TileAddress> tiles, bool keepsBlank) {
    const LoadWatch watch;
    std::vector<Result<TileFrame>> made(tiles.size(), TileFrame{});
    TALUS_TRY(std::visit(
        [&](const auto& any) {
            parallelFor(hooks_, static_cast<int>(tiles.size()), [&](int job) {
                const auto i = static_cast<std::size_t>(job);
                made[i] = frameFor(any, tiles[i], keepsBlank, frames_);
            });
            return watch.check(any);
        },
        map));

    for (std::size_t i = 0; i < tiles.size(); ++i) {
        TALUS_TRY(made[i]);
        const auto& [bytes, damage] = *made[i];
        if (!damage)
            warn(hooks_, damage.error().message, "; it stays damaged in what is saved");
        if (bytes.empty())
            continue;
        const Result<FramePlace> place = frames_.append(bytes);
        TALUS_TRY(place);
        groups_[sortKeyOf(groupOf(tiles[i]))][indexInGroup(tiles[i].position)] = *place;
    }
    return {};
}

Result<> MapWriter::finish(MapRecord& record) {
    for (const auto& [key, places] : groups_) {
        const auto [content, start] = packPage(places);
        const Result<FramePlace> page = frames_.append(frames_.compress(content));
        TALUS_TRY(page);
        const auto [level, y, x] = key;
        record.groups.push_back({{level, {x, y}}, start, *page});
    }
    return {};
}

Result<MapRecord> writeMap(const MapToWrite& what, FrameWriter& frames, const Hooks& hooks,
                           const std::function<Result<>(float)>& onProgress) {
    const AnyMap& map = what.map;
    const AnyMap* base = what.base;
    MapRecord record = shapeOf(map);
    MapWriter writer(frames, hooks);
    std::size_t total = 0;
    std::size_t done = 0;
    const auto add = [&](std::span<const TileAddress> tiles) -> Result<> {
        TALUS_TRY(onProgress(static_cast<float>(done) / static_cast<float>(total)));
        done += tiles.size();
        if (!record.keepsCoarseLevels() && !what.willStream)
            tiles = {tiles.begin(), std::ranges::find_if(tiles, &TileAddress::level)};
        return writer.add(map, tiles, base != nullptr);
    };

    if (base == nullptr) {
        for (int level = 0; level < MapRecord::levelLimit; ++level)
            total += area(record.tilesAt(level));
        TALUS_TRY(forEachGroup(record, add));
    } else {
        const Result<std::vector<TileAddress>> tiles = findDifferingTiles(map, *base);
        TALUS_TRY(tiles);
        for (total = tiles->size(); done < total;)
            TALUS_TRY(add(
                std::span(*tiles).subspan(done, std::min(total - done, area(IVec2(groupSide))))));
    }
    TALUS_TRY(writer.finish(record));
    return record;
}

std::optional<std::size_t> countDifferences(const AnyMap& map, const AnyMap& base) {
    if (!haveOneShape(shapeOf(map), shapeOf(base)))
        return std::nullopt;
    return std::visit(
        [&]<class Map>(const Map& ours) -> std::optional<std::size_t> {
            const Map& theirs = *std::get_if<Map>(&base);
            if constexpr (std::is_same_v<Map, HeightTree>) {
                if (!ours.descendsLike(theirs))
                    return std::nullopt;
                if (!ours.isKinOf(theirs))
                    return area(ours.levels().tilesAt(0));
            } else if constexpr (std::is_same_v<Map, Raster>) {
                if (!ours.isKinOf(theirs))
                    return std::nullopt;
            } else {
                if (ours.stored() != theirs.stored())
                    return std::nullopt;
            }
            std::size_t count = 0;
            forEachDifferingTile(ours, theirs, [&](const TileAddress&) { ++count; });
            return count;
        },
        map);
}

} // namespace talus
