// TIFF and GeoTIFF. One row of strips or tiles is held at a time.

#include "base/services.h"
#include "io/grids/codecs.h"
#include "io/grids/pixel_buffer.h"
#include "io/grids/size_checks.h"
#include "io/grids/tiff/covered_heights.h"
#include "io/grids/tiff/tiff_blocks.h"
#include "io/grids/tiff/tiff_pixels.h"

#include <algorithm>
#include <deque>

namespace talus::io {
namespace {

/// What brings the stored image upright, in this order.
struct Turn {
    bool reverseColumns = false;
    bool reverseRows = false;
    bool transpose = false;
};

Turn turnOf(const TiffFile& file, const GeoTags& tags) {
    if (tags.place) {
        return {tags.place->needsColumnsReversed(), tags.place->needsRowsReversed()};
    }
    constexpr Turn byOrientation[] = {
        {false, false, false}, {true, false, false}, {true, true, false}, {false, true, false},
        {false, false, true},  {false, true, true},  {true, true, true},  {true, false, true}};
    const int orientation = file.number<std::uint16_t>(TIFFTAG_ORIENTATION, ORIENTATION_TOPLEFT);
    return byOrientation[std::clamp(orientation, 1, 8) - 1];
}

void reversePixels(std::span<std::byte> row, std::size_t pixelBytes) {
    for (std::size_t left = 0, right = row.size() - pixelBytes; left < right;
         left += pixelBytes, right -= pixelBytes) {
        std::ranges::swap_ranges(row.subspan(left, pixelBytes), row.subspan(right, pixelBytes));
    }
}

/// Bytes that are no image, with an error where there is no room for them.
Result<PixelBuffer> bufferFor(std::uint64_t bytes, const Hooks& hooks) {
    constexpr int width = 1 << 14;
    return PixelBuffer::create({{width, std::min<std::uint64_t>(bytes / width + 1, INT32_MAX)}},
                               hooks);
}

class TiffReader final : public GridReader {
public:
    Result<> open(const GridSource& source) {
        TALUS_TRY(file_.openToRead(source.file));
        const GeoTags tags = readGeoTags(file_, source);
        turn_ = turnOf(file_, tags);
        TALUS_TRY(openImage(source, tags));
        if (tags.place) {
            applyGeoreference(info, *tags.place, source);
        }
        return {};
    }

    /// Opens what marks the voids of `heights` in place of a nodata value, as its last channel: an
    /// alpha band, or a mask of its own. False if there is neither.
    Result<bool> openCoverageOf(const TiffReader& heights, const GridSource& source) {
        TALUS_TRY(file_.openToRead(source.file));
        turn_ = heights.turn_;
        if (!isGreyWithAlpha()) {
            const Result<bool> hasMask = file_.moveToMask();
            if (!hasMask || !*hasMask) {
                return hasMask;
            }
            layout_.isMask = true;
        }
        TALUS_TRY(openImage({source.file, source.path, source.options}, {}));
        return info.image.size == heights.info.image.size && info.image.channels <= 2;
    }

    bool needsTransposing() const { return turn_.transpose; }

    Result<> readRows(std::span<std::byte> rows) override {
        const std::size_t rowBytes = info.image.rowBytes();
        for (std::size_t at = 0; at < rows.size(); at += rowBytes, ++rowsRead_) {
            const std::span<std::byte> row = rows.subspan(at, rowBytes);
            TALUS_TRY(readRow(turn_.reverseRows ? layout_.size.y - 1 - rowsRead_ : rowsRead_, row));
            if (turn_.reverseColumns) {
                reversePixels(row, info.image.pixelBytes());
            }
        }
        return {};
    }

private:
    Result<> openImage(const GridSource& source, const GeoTags& tags) {
        Result<TiffLayout> layout = readTiffLayout(file_, source.file.size, source.options.limits);
        TALUS_TRY(layout);
        const Result<TiffPixels> pixels =
            TiffPixels::create(file_, *layout, tags, source.forHeights);
        TALUS_TRY(pixels);
        TALUS_TRY(checkLimits(pixels->desc(), source.options.limits));

        layout->isMask = layout_.isMask;
        layout_ = *layout;
        pixels_ = *pixels;
        info = {pixels_.desc(), pixels_.nodata(), tags.elevation};
        return prepareToDecode(source);
    }

    bool isGreyWithAlpha() const {
        std::uint16_t count = 0;
        const std::uint16_t* kinds = nullptr;
        TIFFGetField(file_.handle(), TIFFTAG_EXTRASAMPLES, &count, &kinds);
        return file_.number<std::uint16_t>(TIFFTAG_SAMPLESPERPIXEL, 1) == 2 && count == 1 &&
               kinds != nullptr && kinds[0] != EXTRASAMPLE_UNSPECIFIED;
    }

    Result<> prepareToDecode(const GridSource& source) {
        for (int plane = 0; plane < pixels_.planes(); ++plane) {
            TALUS_TRY(planes_.emplace_back(source.file, layout_).open());
        }
        // A long strip is taken row by row, unless it is compressed and must be read backwards.
        constexpr std::size_t longStrip = 1U << 20U;
        const bool byRow = !layout_.isTiled &&
                           layout_.block.y * layout_.blockRowBytes() > longStrip &&
                           canDecodeByRow();
        rowsAtOnce_ = byRow ? 1 : layout_.rowsIn(0);
        Result<PixelBuffer> buffer =
            bufferFor(planes_.size() * layout_.blocks().x * rowsAtOnce_ * layout_.blockRowBytes(),
                      source.options.hooks);
        TALUS_TRY(buffer);
        buffer_ = std::make_unique<PixelBuffer>(*std::move(buffer));
        return {};
    }

    bool canDecodeByRow() const {
        if (turn_.reverseRows) {
            return layout_.compression == COMPRESSION_NONE;
        }
        return layout_.compression != COMPRESSION_WEBP && layout_.compression != COMPRESSION_JBIG;
    }

    Result<> readRow(int y, std::span<std::byte> row) {
        const bool isHeld = std::exchange(held_, y / rowsAtOnce_) == y / rowsAtOnce_;
        const int top = held_ * rowsAtOnce_;
        const std::size_t rowBytes = layout_.blockRowBytes();
        const std::size_t bytes = std::min(rowsAtOnce_, layout_.size.y - top) * rowBytes;
        const std::size_t pieceBytes = layout_.block.x * info.image.pixelBytes();
        const IVec2 blocks = layout_.blocks();

        for (int plane = 0; plane < std::ssize(planes_); ++plane) {
            for (int column = 0; column < blocks.x; ++column) {
                const std::uint32_t block =
                    (static_cast<std::uint32_t>(plane) * blocks.y + y / layout_.block.y) *
                        blocks.x +
                    column;
                const bool isLeftOut = BlockExtent(file_, block).isLeftOut();
                const std::span<std::byte> decoded =
                    buffer_->bytes().subspan((plane * blocks.x + column) * bytes, bytes);
                if (!isHeld && !isLeftOut) {
                    TALUS_TRY(planes_[plane].read(block, top % layout_.block.y, decoded));
                }
                const std::span<std::byte> rest = row.subspan(column * pieceBytes);
                pixels_.convert(isLeftOut ? nullptr : &decoded[(y - top) * rowBytes], plane,
                                rest.first(std::min(pieceBytes, rest.size())));
            }
        }
        return {};
    }

    TiffFile file_;
    TiffLayout layout_;
    TiffPixels pixels_;
    Turn turn_;
    std::deque<TiffBlocks> planes_; ///< Each keeps its place in a long strip.
    std::unique_ptr<PixelBuffer> buffer_;
    int rowsAtOnce_ = 1;
    int held_ = -1; ///< Which group of that many rows is in the buffer.
    int rowsRead_ = 0;
};

OpenedGrid readTransposed(GridReader& reader, const Hooks& hooks) {
    const ImageDesc& stored = reader.info.image;
    const ImageDesc upright{{stored.size.y, stored.size.x}, stored.channels, stored.type};
    Result<PixelBuffer> buffer = PixelBuffer::create(upright, hooks);
    TALUS_TRY(buffer);
    const std::size_t pixelBytes = stored.pixelBytes();
    std::vector<std::byte> row(stored.rowBytes());
    for (int y = 0; y < stored.size.y; ++y) {
        TALUS_TRY(reportProgress(hooks, "Turning a TIFF upright",
                                 static_cast<float>(y) / static_cast<float>(stored.size.y)));
        TALUS_TRY(reader.readRows(row));
        for (int x = 0; x < stored.size.x; ++x) {
            std::ranges::copy(std::span(row).subspan(x * pixelBytes, pixelBytes),
                              &buffer->bytes()[x * upright.rowBytes() + y * pixelBytes]);
        }
    }
    const Result<Image> image = buffer->toImage();
    TALUS_TRY(image);
    std::unique_ptr<GridReader> turned = readerOf(*image);
    turned->info = reader.info;
    turned->info.image = upright;
    return turned;
}

} // namespace

OpenedGrid openTiff(const GridSource& source) {
    auto reader = std::make_unique<TiffReader>();
    TALUS_TRY(reader->open(source));
    if (reader->needsTransposing()) {
        return readTransposed(*reader, source.options.hooks);
    }
    if (source.forHeights && reader->info.elevation && reader->info.image.channels == 1) {
        auto coverage = std::make_unique<TiffReader>();
        const Result<bool> isCovered = coverage->openCoverageOf(*reader, source);
        TALUS_TRY(isCovered);
        if (*isCovered) {
            return coveredHeights(std::move(reader), std::move(coverage));
        }
    }
    return {std::move(reader)};
}

} // namespace talus::io
