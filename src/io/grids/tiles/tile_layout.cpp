#include "io/grids/tiles/tile_layout.h"

#include "base/pixels.h"
#include "base/services.h"
#include "io/grids/size_checks.h"
#include "io/grids/tiles/seams.h"

#include <talus/io/tile_set.h>

namespace talus::io {
namespace {

struct Margins {
    Margin left{}, right{}, top{}, bottom{};
};

template <class Sample>
Result<Margins> readMargins(TileInput& tile) {
    const ImageDesc& desc = tile.info().image;
    const std::size_t width = desc.size.x, height = desc.size.y, channels = desc.channels;
    const std::size_t depth = std::min({widestOverlap, width / 2, height / 2}) + 1;
    const MissingTest<Sample> isMissing(tile.info().nodata);
    std::vector<Sample> row(width * channels);
    // Channels count as digits, which they are where colours spell metres.
    const auto numberAt = [&](std::size_t x) {
        double number = 0;
        for (const Sample sample : std::span(row).subspan(x * channels, channels)) {
            number = isMissing(sample) ? std::numeric_limits<double>::quiet_NaN()
                                       : 256 * number + sample;
        }
        return number;
    };
    const auto copyRowTo = [&](std::vector<double>& line) {
        for (std::size_t x = 0; x < width; ++x) {
            line.push_back(numberAt(x));
        }
    };

    Margins margins{Margin(depth), Margin(depth), Margin(depth), Margin(depth)};
    for (std::size_t y = 0; y < height; ++y) {
        TALUS_TRY(tile.readRow(std::as_writable_bytes(std::span(row))));
        for (std::size_t line = 0; line < depth; ++line) {
            margins.left[line].push_back(numberAt(line));
            margins.right[line].push_back(numberAt(width - 1 - line));
        }
        if (y < depth) {
            copyRowTo(margins.top[y]);
        }
        if (height - 1 - y < depth) {
            copyRowTo(margins.bottom[height - 1 - y]);
        }
    }
    return margins;
}

/// The seams between columns of tiles, and those that each order of the rows would make.
struct SeamSurvey {
    Seams columns{}, topFirst{}, bottomFirst{};

    const Seams& rowsIn(TileRows order) const {
        return order == TileRows::TopFirst ? topFirst : bottomFirst;
    }

    std::optional<TileRows> rows() const {
        if (topFirst.fit() == bottomFirst.fit()) {
            return std::nullopt;
        }
        return topFirst.fit() > bottomFirst.fit() ? TileRows::TopFirst : TileRows::BottomFirst;
    }

    /// Those that have more to say of the overlap.
    const Seams& clearest(TileRows order) const {
        const auto clarity = [](const Seams& seams) {
            return std::pair(seams.overlap().has_value(), seams.weight());
        };
        return clarity(columns) > clarity(rowsIn(order)) ? columns : rowsIn(order);
    }

    /// Whether further tiles are not worth reading, for what `layout` leaves open.
    bool settles(const TileLayout& layout, bool hasRows) const {
        const auto isFirm = [](const Seams& seams) {
            constexpr std::size_t enoughPixels = 256;
            return seams.overlap() && seams.weight() >= enoughPixels;
        };
        if (hasRows && !layout.rows) {
            return rows() && isFirm(rowsIn(*rows()));
        }
        return isFirm(clearest(layout.rows.value_or(TileRows::TopFirst)));
    }
};

Result<SeamSurvey> surveySeams(TileOpener& tiles, const TileLayout& given, const Hooks& hooks) {
    constexpr std::string_view task = "Comparing the borders of tiles";
    const IVec2 count = tiles.count();
    SeamSurvey seams;
    std::vector<Margins> latest(count.x); // In each column.
    for (std::size_t index = 0; index < area(count) && !seams.settles(given, count.y > 1);
         ++index) {
        TALUS_TRY(reportProgress(hooks, task,
                                 static_cast<float>(index) / static_cast<float>(area(count))));
        const IVec2 place(index % latest.size(), index / latest.size());
        const Result<std::unique_ptr<TileInput>> tile = tiles.open(place);
        TALUS_TRY(tile);
        Result<Margins> margins = visitSampleType(tiles.info().image.type, [&](auto zero) {
            return readMargins<decltype(zero)>(**tile);
        });
        TALUS_TRY(margins);
        if (place.x > 0) {
            seams.columns.add(latest[place.x - 1].right, margins->left);
        }
        if (place.y > 0) {
            seams.topFirst.add(latest[place.x].bottom, margins->top);
            seams.bottomFirst.add(latest[place.x].top, margins->bottom);
        }
        latest[place.x] = *std::move(margins);
    }
    TALUS_TRY(reportProgress(hooks, task, 1));
    return seams;
}

std::string overlapInWords(int overlap) {
    return overlap > 1 ? sentence("neighbours overlap by ", overlap, " pixels")
                       : sentence("neighbours share ", overlap == 1 ? "their" : "no", " borders");
}

std::string rowsInWords(TileRows rows) {
    return sentence("the lowest y is at the ", rows == TileRows::TopFirst ? "top" : "bottom");
}

} // namespace

Result<TileLayout> completeLayout(TileOpener& tiles, const GridSource& set) {
    const IVec2 count = tiles.count(), size = tiles.info().image.size;
    TileLayout layout = set.options.tiles;
    if (std::exchange(layout.tileSize, size).value_or(size) != size) {
        layout.overlap.reset();
    }
    if (const int overlap = layout.overlap.value_or(0);
        overlap < 0 || overlap >= std::min(size.x, size.y)) {
        return invalid("tiles of ", describe(size), " pixels cannot overlap by ", overlap);
    }
    const bool needsRows = !layout.rows && count.y > 1;
    const bool needsOverlap = !layout.overlap && count != IVec2(1);
    if (!needsRows && !needsOverlap) {
        return layout;
    }
    const Result<SeamSurvey> seams = surveySeams(tiles, layout, set.options.hooks);
    TALUS_TRY(seams);

    std::string found;
    const auto tell = [&](bool isClear, const std::string& fact, const char* setting) {
        if (isClear) {
            found += (found.empty() ? "; their seams show that " : ", and that ") + fact;
        } else {
            set.log(LogLevel::Warning, sentence("the tiles' seams do not show whether ", fact,
                                                ", as is assumed; if not, give ", setting));
        }
    };
    if (needsRows) {
        layout.rows = seams->rows().value_or(TileRows::TopFirst);
        tell(seams->rows().has_value(), rowsInWords(*layout.rows), "tile_rows (--tile-rows)");
    }
    if (needsOverlap) {
        const std::optional<int> overlap =
            seams->clearest(layout.rows.value_or(TileRows::TopFirst)).overlap();
        layout.overlap =
            overlap.value_or(size.x % 2); // 513 or 1009 is so many cells, and one more.
        tell(overlap.has_value(), overlapInWords(*layout.overlap), "tile_overlap (--tile-overlap)");
    }
    set.log(LogLevel::Info, sentence(describe(count), " tiles of ", describe(size), " pixels from ",
                                     tiles.firstName(), " on", found));
    return layout;
}

Result<TileLayout> findTileLayout(std::string_view heights, const HeightFileDesc& desc,
                                  const ReadOptions& options) {
    if (!isTileSet(heights, options)) {
        return options.tiles;
    }
    // What is odd about the tiles themselves is for their loading to say.
    ReadOptions quiet = options;
    quiet.hooks.log = nullptr;
    const GridInput logged(heights, options, !desc.encoding),
        silent(heights, quiet, !desc.encoding);
    TileOpener tiles(silent.source(), {desc.rawSize, desc.rawType, desc.bigEndian});
    const Result<> started = tiles.start();
    return inFile(heights, started ? completeLayout(tiles, logged.source()) : started.error());
}

} // namespace talus::io
