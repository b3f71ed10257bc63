// Maps that go to a file as they are made, a row of tiles at a time.

#include "heights/height_map_data.h"
#include "stream/streamer.h"
#include "surface/mask_rows.h"
#include "world/map_loading.h"
#include "world/map_writer.h"

namespace talus {
namespace {

class Spiller {
public:
    Spiller(const Spill& spill, const Hooks& hooks)
        : spill_(spill), frames_(spill.output), writer_(frames_, hooks) {}

    Result<> addRow(const AnyMap& map, const Levels& levels, int level, int row) {
        std::vector<TileAddress> tiles;
        for (int x = 0; x < levels.tilesAt(level).x; ++x)
            tiles.push_back({level, {x, row}});
        return writer_.add(map, tiles);
    }

    /// The same map, streamed from the file.
    template <class Map>
    Result<Map> reopen(const Map& made) {
        MapRecord record = shapeOf(made);
        TALUS_TRY(writer_.finish(record));
        const auto input = std::make_shared<WorldInput>(spill_.input);
        input->size = UINT64_MAX;
        const std::shared_ptr<TileCache>& cache = cacheOf(spill_.streamer);
        const Result<AnyMap> map =
            streamMap(std::make_shared<PackedMap>(std::move(record), input, input->name, nullptr,
                                                  cache, cache->hooks()),
                      nullptr);
        TALUS_TRY(map);
        return *std::get_if<Map>(&*map);
    }

private:
    const Spill& spill_;
    FrameWriter frames_;
    MapWriter writer_;
};

/// Writes the row at each level that the row of level 0 completes, and drops what nothing will
/// read.
Result<> spillHeightRows(Spiller& spiller, HeightTree& tree, int finestRow) {
    const Levels& levels = tree.levels();
    const bool isLast = finestRow + 1 == levels.tilesAt(0).y;
    for (int level = 0; level <= tree.rootLevel(); ++level) {
        if (!isLast && (finestRow + 1) % (1 << level) != 0)
            break;
        const int row = finestRow >> level;
        if (storesHeightLevel(levels, level))
            TALUS_TRY(spiller.addRow(tree, levels, level, row));
        if (const int kept = level - (blockShift - 1); kept % blockShift == 0 && kept >= 0)
            for (int under = row << (level - kept); under <= finestRow >> kept; ++under)
                tree.dropRow(kept, under);
    }
    return {};
}

} // namespace

Result<HeightMap> spillHeights(const ImageRows& rows, const HeightMapDesc& desc, const Spill& spill,
                               const Hooks& hooks) {
    Spiller spiller(spill, hooks);
    Result<HeightMapData> data = tileHeights(rows, desc, hooks, [&](HeightTree& tree, int row) {
        return spillHeightRows(spiller, tree, row);
    });
    TALUS_TRY(data);
    const Result<HeightTree> streamed = spiller.reopen(data->heights);
    TALUS_TRY(streamed);
    data->heights = *streamed;
    return Internals::wrap<HeightMap>(std::make_shared<HeightMapData>(*std::move(data)));
}

Result<Mask> spillMask(const ImageRows& rows, std::optional<Channel> channel, const Spill& spill,
                       const Hooks& hooks) {
    Spiller spiller(spill, hooks);
    const Result<Raster> made =
        tileMask(rows, channel, hooks, [&](const Raster& raster, int level, int row) {
            return spiller.addRow(raster, raster.levels(), level, row);
        });
    TALUS_TRY(made);
    const Result<Raster> streamed = spiller.reopen(*made);
    TALUS_TRY(streamed);
    return Internals::wrap<Mask>(std::make_shared<Raster>(*streamed));
}

} // namespace talus
