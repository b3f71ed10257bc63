// libtiff decodes most blocks. But it would hold all of a plain strip, however long, and it lets
// deflated ones pass with a wrong checksum, which covers the bytes before the predictor is undone.

#include "io/grids/tiff/tiff_blocks.h"

#include <bit>

namespace talus::io {
namespace {

/// Each sample is stored as its difference from the one in the pixel before.
template <class Word>
void addUp(std::span<std::byte> row, std::size_t stride) {
    const std::span words(reinterpret_cast<Word*>(row.data()), row.size() / sizeof(Word));
    for (std::size_t band = 0; band < stride; ++band) {
        Word sum = 0;
        for (std::size_t at = band; at < words.size(); at += stride) {
            sum += words[at];
            words[at] = sum;
        }
    }
}

/// Adobe's TIFF Technical Note 3: a row has the highest byte of every float, then the next.
template <class Word>
void joinBytePlanes(std::span<const std::byte> planes, std::span<std::byte> row) {
    const std::span words(reinterpret_cast<Word*>(row.data()), row.size() / sizeof(Word));
    for (std::size_t at = 0; at < words.size(); ++at) {
        std::uint64_t word = 0;
        for (std::size_t plane = 0; plane < sizeof(Word); ++plane) {
            word = word << 8U | std::to_integer<std::uint64_t>(planes[plane * words.size() + at]);
        }
        words[at] = static_cast<Word>(word);
    }
}

/// Calls visit(zero) with the unsigned type of that many bits.
template <class Visit>
void visitWord(int bits, const Visit& visit) {
    bits == 8    ? visit(std::uint8_t{})
    : bits == 16 ? visit(std::uint16_t{})
    : bits == 32 ? visit(std::uint32_t{})
                 : visit(std::uint64_t{});
}

void swapBytes(std::span<std::byte> samples, int bits) {
    void* const data = samples.data();
    const tmsize_t count = std::ssize(samples) * 8 / bits;
    if (bits == 16) {
        TIFFSwabArrayOfShort(static_cast<std::uint16_t*>(data), count);
    } else if (bits == 24) {
        TIFFSwabArrayOfTriples(static_cast<std::uint8_t*>(data), count);
    } else if (bits == 32) {
        TIFFSwabArrayOfLong(static_cast<std::uint32_t*>(data), count);
    } else if (bits == 64) {
        TIFFSwabArrayOfLong8(static_cast<std::uint64_t*>(data), count);
    }
}

} // namespace

Result<> TiffBlocks::open() {
    TALUS_TRY(file_.openToRead(input_));
    if (layout_.isMask) {
        TALUS_TRY(file_.moveToMask());
    }
    lowBitFirst_ = file_.number<std::uint16_t>(TIFFTAG_FILLORDER, 0) == FILLORDER_LSB2MSB;
    if (layout_.compression == COMPRESSION_JPEG) {
        TIFFSetField(file_.handle(), TIFFTAG_JPEGCOLORMODE, JPEGCOLORMODE_RGB);
    }
    if (layout_.isDeflated()) {
        predictor_ = file_.number<std::uint16_t>(TIFFTAG_PREDICTOR, PREDICTOR_NONE);
        TIFFSetField(file_.handle(), TIFFTAG_PREDICTOR, PREDICTOR_NONE);
    }
    const bool hasWords = layout_.bits >= 8 && std::has_single_bit<unsigned>(layout_.bits);
    if (predictor_ > PREDICTOR_FLOATINGPOINT || (predictor_ > PREDICTOR_NONE && !hasWords)) {
        return unsupported("a TIFF with predictor ", predictor_, " and samples of ", layout_.bits,
                           " bits is not supported");
    }
    const std::uint64_t rowBytes =
        layout_.isTiled ? TIFFTileRowSize64(file_.handle()) : TIFFScanlineSize64(file_.handle());
    return file_.check(rowBytes == layout_.blockRowBytes());
}

Result<> TiffBlocks::read(std::uint32_t block, int firstRow, std::span<std::byte> rows) {
    if (layout_.isDeflated()) {
        TALUS_TRY(readDeflated(block, firstRow, rows));
    } else if (layout_.compression == COMPRESSION_NONE && !lowBitFirst_) {
        const BlockExtent extent(file_, block);
        TALUS_TRY(input_.read(extent.offset + firstRow * layout_.blockRowBytes(), rows));
    } else {
        return readByLibtiff(block, firstRow, rows);
    }
    restoreSamples(rows);
    return {};
}

int TiffBlocks::topOf(std::uint32_t block) const {
    const IVec2 blocks = layout_.blocks();
    return static_cast<int>(block / blocks.x % blocks.y) * layout_.block.y;
}

bool TiffBlocks::reachesEnd(std::uint32_t block, int firstRow,
                            std::span<const std::byte> rows) const {
    return firstRow + static_cast<int>(rows.size() / layout_.blockRowBytes()) ==
           layout_.rowsIn(topOf(block) / layout_.block.y);
}

Result<> TiffBlocks::readByLibtiff(std::uint32_t block, int firstRow, std::span<std::byte> rows) {
    TIFF* tiff = file_.handle();
    if (firstRow == 0 && reachesEnd(block, 0, rows)) {
        const auto decode = layout_.isTiled ? TIFFReadEncodedTile : TIFFReadEncodedStrip;
        return file_.check(decode(tiff, block, rows.data(), std::ssize(rows)) == std::ssize(rows));
    }
    const auto plane = static_cast<std::uint16_t>(block / layout_.blocks().y);
    int y = topOf(block) + firstRow;
    for (std::size_t at = 0; at < rows.size(); at += layout_.blockRowBytes(), ++y) {
        TALUS_TRY(file_.check(TIFFReadScanline(tiff, &rows[at], y, plane) > 0));
    }
    return {};
}

Result<> TiffBlocks::readDeflated(std::uint32_t block, int firstRow, std::span<std::byte> rows) {
    const BlockExtent extent(file_, block);
    const bool isLast = reachesEnd(block, firstRow, rows);
    // Worth trying, as libtiff is twice as fast as zlib where it was built with libdeflate.
    if (firstRow == 0 && isLast && !TIFFIsByteSwapped(file_.handle()) &&
        readByLibtiff(block, 0, rows) && endsInChecksumOf(rows, input_, extent)) {
        return {};
    }
    TALUS_TRY(file_.check(true));
    if (firstRow == 0 || !inflater_) {
        inflater_.emplace(input_, extent, lowBitFirst_);
    }
    TALUS_TRY(inflater_->read(rows));
    return isLast ? inflater_->finish() : Result<>();
}

void TiffBlocks::restoreSamples(std::span<std::byte> rows) {
    if (TIFFIsByteSwapped(file_.handle()) && predictor_ != PREDICTOR_FLOATINGPOINT) {
        swapBytes(rows, layout_.bits);
    }
    const std::size_t rowBytes = layout_.blockRowBytes();
    for (std::size_t at = 0; predictor_ > PREDICTOR_NONE && at < rows.size(); at += rowBytes) {
        const std::span<std::byte> row = rows.subspan(at, rowBytes);
        visitWord(layout_.bits, [&]<class Word>(Word) {
            if (predictor_ == PREDICTOR_HORIZONTAL) {
                addUp<Word>(row, layout_.bandsInBlock);
                return;
            }
            spareRow_.assign(row.begin(), row.end());
            addUp<std::uint8_t>(spareRow_, layout_.bandsInBlock);
            joinBytePlanes<Word>(spareRow_, row);
        });
    }
}

} // namespace talus::io
