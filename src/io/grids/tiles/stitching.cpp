#include "io/grids/tiles/stitching.h"

#include "io/grids/size_checks.h"
#include "io/grids/tiles/tile_layout.h"

#include <algorithm>

namespace talus::io {
namespace {

/// Where tiles overlap, the pixels are those of the left one and of the upper one.
class StitchedTiles final : public GridReader {
public:
    StitchedTiles(const GridSource& set, const RawLayout& raw) : tiles_(set, raw) {}

    Result<> open(const GridSource& set) {
        TALUS_TRY(tiles_.start());
        const Result<TileLayout> layout = completeLayout(tiles_, set);
        TALUS_TRY(layout);
        overlap_ = layout->overlap.value_or(0);
        isBottomFirst_ = layout->rows == TileRows::BottomFirst;

        info = tiles_.info();
        const DVec2 size =
            DVec2(tiles_.count()) * DVec2(info.image.size - overlap_) + DVec2(overlap_);
        if (std::max(size.x, size.y) > maxSide) {
            return overLimit(describe(tiles_.count()), " tiles of ", describe(info.image.size),
                             " pixels are more than the limit of ", maxSide, " a side");
        }
        tileRow_.resize(info.image.rowBytes());
        info.image.size = IVec2(size);
        return checkLimits(info.image, set.options.limits);
    }

    Result<> readRows(std::span<std::byte> rows) override {
        for (; !rows.empty(); rows = rows.subspan(info.image.rowBytes())) {
            if (rowsLeft_ == 0) {
                TALUS_TRY(openNextTiles(rows));
            }
            TALUS_TRY(readRow(rows));
        }
        return {};
    }

private:
    /// `scratch` has room for a row.
    Result<> openNextTiles(std::span<std::byte> scratch) {
        const IVec2 count = tiles_.count();
        const int y = isBottomFirst_ ? count.y - 1 - nextTiles_ : nextTiles_;
        open_.clear();
        for (int x = 0; x < count.x; ++x) {
            Result<std::unique_ptr<TileInput>> tile = tiles_.open({x, y});
            TALUS_TRY(tile);
            open_.push_back(*std::move(tile));
        }
        rowsLeft_ = tiles_.info().image.size.y;
        for (int row = 0; nextTiles_ > 0 && row < overlap_; ++row) {
            TALUS_TRY(readRow(scratch));
        }
        ++nextTiles_;
        return {};
    }

    Result<> readRow(std::span<std::byte> row) {
        auto end = row.begin();
        for (const std::unique_ptr<TileInput>& tile : open_) {
            TALUS_TRY(tile->readRow(tileRow_));
            const std::size_t skipped = end == row.begin() ? 0 : overlap_ * info.image.pixelBytes();
            end = std::ranges::copy(std::span(tileRow_).subspan(skipped), end).out;
        }
        --rowsLeft_;
        return {};
    }

    TileOpener tiles_;
    int overlap_ = 0;
    bool isBottomFirst_ = false;

    int nextTiles_ = 0; ///< A row of tiles, counted from the top.
    std::vector<std::unique_ptr<TileInput>> open_;
    int rowsLeft_ = 0; ///< In those.
    std::vector<std::byte> tileRow_;
};

} // namespace

OpenedGrid openTiles(const GridSource& set, const RawLayout& raw) {
    auto reader = std::make_unique<StitchedTiles>(set, raw);
    TALUS_TRY(reader->open(set));
    return {std::move(reader)};
}

} // namespace talus::io
