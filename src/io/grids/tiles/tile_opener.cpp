#include "io/grids/tiles/tile_opener.h"

#include "io/grids/size_checks.h"

#include <algorithm>
#include <cmath>
#include <tuple>

namespace talus::io {
namespace {

std::string describeTile(const ImageDesc& tile) {
    const char* kind = tile.type == SampleType::Float32 ? "float"
                       : tile.type == SampleType::Int16 ? "signed"
                                                        : "unsigned";
    return sentence(describe(tile.size), " pixels of ", tile.channels, " ", kind, " ",
                    8 * tile.pixelBytes() / tile.channels,
                    tile.channels == 1 ? "-bit channel" : "-bit channels");
}

/// What, besides its type, decides the height that a stored value stands for.
auto meaningOfSamples(const GridInfo& info) {
    const ElevationScale elevation = info.elevation.value_or(ElevationScale{});
    const bool hasNodata = info.nodata && !std::isnan(*info.nodata);
    return std::tuple(info.elevation.has_value(), elevation.scale, elevation.offset, hasNodata,
                      hasNodata ? *info.nodata : 0);
}

} // namespace

Result<> TileInput::readRow(std::span<std::byte> row) {
    const Result<> read = input_.reader().readRows(row);
    return read ? read : inFile(name(), read.error());
}

TileOpener::TileOpener(const GridSource& set, const RawLayout& raw)
    : set_(set), raw_(raw), options_(set.options) {
    if (set.options.hooks.log) {
        options_.hooks.log = [this](LogLevel level, std::string_view message) {
            hasLogged_ = true;
            set_.options.hooks.log(level, message);
        };
    }
}

Result<> TileOpener::start() {
    Result<TileFiles> files = findTileFiles(set_.path, options_, set_.forHeights);
    TALUS_TRY(files);
    files_ = *std::move(files);
    TileInput first(files_.pathOf({0, 0}), options_, set_.forHeights);
    TALUS_TRY(first.open(raw_));
    info_ = first.info();
    firstName_ = first.name();
    if (std::min(info_.image.size.x, info_.image.size.y) < 2) {
        return invalid("a tile needs at least 2 x 2 pixels, and ", firstName_, " has ",
                       describe(info_.image.size));
    }
    return {};
}

Result<std::unique_ptr<TileInput>> TileOpener::open(IVec2 tile) {
    if (hasLogged_) { // What is odd about one tile is odd about hundreds.
        options_.hooks.log = nullptr;
    }
    auto input = std::make_unique<TileInput>(files_.pathOf(tile), options_, set_.forHeights);
    TALUS_TRY(input->open(raw_));
    TALUS_TRY(checkIsLikeFirst(*input));
    return input;
}

Result<> TileOpener::checkIsLikeFirst(TileInput& tile) const {
    if (tile.info().image != info_.image) {
        return invalid("the tiles differ: ", tile.name(), " has ", describeTile(tile.info().image),
                       ", but ", firstName_, " has ", describeTile(info_.image));
    }
    if (meaningOfSamples(tile.info()) != meaningOfSamples(info_)) {
        return invalid("the tiles differ: ", tile.name(),
                       " has another unit, scale, offset or nodata value than ", firstName_);
    }
    return {};
}

} // namespace talus::io
