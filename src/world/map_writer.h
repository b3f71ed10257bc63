#pragma once

#include "world/map_record.h"

#include <map>
#include <tuple>

namespace talus {

/// Puts one map's tiles in a file, in any order, and then their index.
class MapWriter {
public:
    MapWriter(FrameWriter& frames, const Hooks& hooks) : frames_(frames), hooks_(hooks) {}

    /// Packs them within jobs. Those that are only stored, in a file, are copied as they are. Blank
    /// ones are left out unless `keepsBlank`.
    Result<> add(const AnyMap& map, std::span<const TileAddress> tiles, bool keepsBlank = false);

    /// Writes the index, and gives the record its groups.
    Result<> finish(MapRecord& record);

private:
    FrameWriter& frames_;
    const Hooks& hooks_;
    std::map<std::tuple<int, int, int>, PerGroup<FramePlace>> groups_; ///< By sortKeyOf.
};

struct MapToWrite {
    const AnyMap& map;
    const AnyMap* base = nullptr; ///< Of the same shape. Only tiles that may differ are written.
    bool willStream = true;       ///< Otherwise only a raster needs its coarse levels.
};

/// It tells `onProgress` of each share of the map that it has done.
Result<MapRecord> writeMap(const MapToWrite& what, FrameWriter& frames, const Hooks& hooks,
                           const std::function<Result<>(float)>& onProgress);

/// About how many tiles that would be; nothing if `map` does not descend from what `base` does.
std::optional<std::size_t> countDifferences(const AnyMap& map, const AnyMap& base);

} // namespace talus
