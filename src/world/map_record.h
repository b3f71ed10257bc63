#pragma once

#include "grid/bit_grid.h"
#include "grid/raster.h"
#include "grid/word_grid.h"
#include "heights/stored_heights.h"
#include "world/container.h"

#include <tuple>

namespace talus {

using AnyMap = std::variant<HeightTree, Raster, WordGrid, BitGrid>;

/// In the order of AnyMap, and then a BitGrid with BitLevels::All.
enum class MapKind { Heights, Raster, Words, Bits, BitLevels };

/// Tiles are indexed in groups of 8 x 8. What a file calls a tile of bits is a BitPage.
inline constexpr int groupShift = 3;
inline constexpr int groupSide = 1 << groupShift;

template <class T>
using PerGroup = std::array<T, std::size_t{groupSide} * groupSide>;

inline std::size_t indexInGroup(IVec2 tile) {
    return offsetOf(tile & (groupSide - 1), groupSide);
}

/// Orders a file's tiles and groups.
inline auto sortKeyOf(const TileAddress& address) {
    return std::tuple(address.level, address.position.y, address.position.x);
}

inline TileAddress groupOf(const TileAddress& tile) {
    return {tile.level, tile.position >> groupShift};
}

/// A group that has at least one tile. Its page counts from `start`, so it stays the same when what
/// comes before it grows.
struct GroupRecord {
    TileAddress address{};
    std::uint64_t start = 0;
    FramePlace page{};
};

/// What a file says of one map, short of its tiles.
struct MapRecord {
    MapKind kind = MapKind::Heights;
    IVec2 size{0};
    Encoding encoding{};     ///< For heights.
    std::uint32_t blank = 0; ///< For words, and as the bits of a float for a raster.
    Reduction reduction = Reduction::Average;

    /// The number of the map whose tiles stand where this has none; 0 if blank ones do.
    std::uint32_t base = 0;
    std::vector<GroupRecord> groups{};

    /// None for a level that it does not have.
    IVec2 tilesAt(int level) const {
        const Levels levels{size};
        if (level < 0)
            return IVec2(0);
        switch (kind) {
        case MapKind::Heights:
            return storesHeightLevel(levels, level) ? levels.tilesAt(level) : IVec2(0);
        case MapKind::Raster: return level < levels.count() ? levels.tilesAt(level) : IVec2(0);
        case MapKind::Words: return level == 0 ? shiftUp(size, tileShift) : IVec2(0);
        case MapKind::Bits:
        case MapKind::BitLevels: break;
        }
        return level < (kind == MapKind::Bits ? 1 : levels.count())
                   ? shiftUp(levels.sizeAt(level), tileShift + bitPageShift)
                   : IVec2(0);
    }

    bool holdsBits() const { return kind >= MapKind::Bits; }
    /// Otherwise they are worked out from level 0, and only streaming needs them in a file.
    bool keepsCoarseLevels() const { return kind == MapKind::Raster; }

    /// No level from this one up has tiles.
    static constexpr int levelLimit = blockShift * mostTreeLevels;
};

void fields(auto& archive, GroupRecord& group) {
    archive(group.address.level, group.address.position, group.start, group.page);
}

void fields(auto& archive, MapRecord& map) {
    archive.choice(map.kind, MapKind::BitLevels);
    archive(map.size, map.encoding.low, map.encoding.span, map.blank);
    archive.choice(map.reduction, Reduction::AverageSrgb);
    archive(map.base, map.groups);
}

/// With no groups and no base.
MapRecord shapeOf(const AnyMap& map);
bool haveOneShape(const MapRecord& a, const MapRecord& b);

Result<> checkMapRecord(const MapRecord& map);

} // namespace talus
