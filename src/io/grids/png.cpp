// PNG by libpng, which verifies the checksums and writes 16 bits.

#include "base/services.h"
#include "io/grids/codecs.h"
#include "io/grids/height_rows.h"
#include "io/grids/pixel_buffer.h"
#include "io/grids/size_checks.h"

#include <png.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <csetjmp>

namespace talus::io {
namespace {

/// libpng's state for one file. libpng reports an error with a long jump, which ends here.
class PngSession {
public:
    enum class Direction { Read, Write };

    explicit PngSession(Direction direction) : direction_(direction) {
        const auto create =
            direction == Direction::Read ? png_create_read_struct : png_create_write_struct;
        png_ = create(PNG_LIBPNG_VER_STRING, this, onError, onWarning);
        info_ = png_create_info_struct(png_);
        if (info_) {
            png_set_user_limits(png_, PNG_UINT_31_MAX, PNG_UINT_31_MAX); // We have our own.
        }
    }
    ~PngSession() {
        if (direction_ == Direction::Read) {
            png_destroy_read_struct(&png_, &info_, nullptr);
        } else {
            png_destroy_write_struct(&png_, &info_);
        }
    }
    PngSession(const PngSession&) = delete;
    PngSession& operator=(const PngSession&) = delete;

    /// Calls steps(png, info). A jump skips destructors, so `steps` holds nothing that has one.
    template <class Steps>
    Result<> run(const Steps& steps) {
        if (!info_) {
            return Error{ErrorCode::OutOfMemory, "libpng could not be started"};
        }
        if (setjmp(png_jmpbuf(png_))) {
            return failure_;
        }
        steps(png_, info_);
        return {};
    }

    /// From within `run`: ends that with the error of step(), if it gives one.
    template <class Step>
    static void require(png_structp png, const Step& step) {
        const auto passes = [&] {
            const Result<> done = step();
            of(png).failure_ = done ? of(png).failure_ : done.error();
            return static_cast<bool>(done);
        };
        if (!passes()) {
            png_longjmp(png, 1);
        }
    }

private:
    static PngSession& of(png_structp png) {
        return *static_cast<PngSession*>(png_get_error_ptr(png));
    }

    static void onError(png_structp png, png_const_charp message) {
        of(png).failure_ =
            of(png).direction_ == Direction::Read
                ? damaged("the PNG is damaged: ", message)
                : Error{ErrorCode::OutOfMemory, sentence("the PNG cannot be made: ", message)};
        png_longjmp(png, 1);
    }
    static void onWarning(png_structp /*png*/, png_const_charp /*message*/) {}

    Direction direction_;
    png_structp png_ = nullptr;
    png_infop info_ = nullptr;
    Error failure_;
};

void useNativeByteOrder(png_structp png) {
    if constexpr (std::endian::native == std::endian::little) {
        png_set_swap(png);
    }
}

void takeBytes(png_structp png, png_bytep destination, std::size_t count) {
    PngSession::require(png, [&] {
        return static_cast<FileCursor*>(png_get_io_ptr(png))
            ->read(std::as_writable_bytes(std::span(destination, count)));
    });
}

void appendBytes(png_structp png, png_bytep source, std::size_t count) {
    PngSession::require(png, [&] {
        return static_cast<OutputFile*>(png_get_io_ptr(png))
            ->write(std::as_bytes(std::span(source, count)));
    });
}

struct PngHeader {
    ImageDesc decoded{};
    std::uint64_t storedBytes = 0; ///< What the compressed stream inflates to, at least.
};

PngHeader readHeader(png_structp png, png_infop info) {
    png_set_crc_action(png, PNG_CRC_ERROR_QUIT, PNG_CRC_ERROR_QUIT);
    // Skips gamma, profiles and text: all but what the pixels are made from.
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, nullptr, -1);
    png_read_info(png, info);

    const IVec2 size(png_get_image_width(png, info), png_get_image_height(png, info));
    const bool palette = png_get_color_type(png, info) == PNG_COLOR_TYPE_PALETTE;
    const bool transparency = png_get_valid(png, info, PNG_INFO_tRNS) != 0;
    const int channels = (palette ? 3 : png_get_channels(png, info)) + (transparency ? 1 : 0);
    const bool deep = png_get_bit_depth(png, info) == 16;
    return {{size, channels, deep ? SampleType::UInt16 : SampleType::UInt8},
            static_cast<std::uint64_t>(size.y) * png_get_rowbytes(png, info)};
}

class PngReader final : public GridReader {
public:
    explicit PngReader(const OpenFile& file) : cursor_(file) {}

    Result<> open(const GridSource& source) {
        PngHeader header;
        TALUS_TRY(session_.run([&](png_structp png, png_infop pngInfo) {
            png_set_read_fn(png, &cursor_, takeBytes);
            header = readHeader(png, pngInfo);
        }));
        info.image = header.decoded;
        TALUS_TRY(checkLimits(info.image, source.options.limits));
        if (header.storedBytes / bestDeflateRatio > source.file.size) {
            return claimsTooMuch(info.image.size, source.file.size);
        }
        return session_.run([&](png_structp png, png_infop pngInfo) {
            png_set_expand(png);
            useNativeByteOrder(png);
            passes_ = png_set_interlace_handling(png);
            png_read_update_info(png, pngInfo);
            assert(png_get_rowbytes(png, pngInfo) == info.image.rowBytes());
            png_set_benign_errors(png, 0); // Or a wrong zlib checksum would only be a warning.
        });
    }

    int passes() const { return passes_; }

    /// An interlaced file goes over all rows once in each pass.
    Result<> readRows(std::span<std::byte> rows) override {
        return session_.run([&](png_structp png, png_infop /*pngInfo*/) {
            for (std::size_t at = 0; at < rows.size(); at += info.image.rowBytes(), ++rowsRead_) {
                png_read_row(png, reinterpret_cast<png_bytep>(&rows[at]), nullptr);
            }
            if (rowsRead_ == passes_ * info.image.size.y) {
                png_set_benign_errors(png, 1);
                png_read_end(png, nullptr);
            }
        });
    }

private:
    FileCursor cursor_;
    PngSession session_{PngSession::Direction::Read};
    int passes_ = 1;
    int rowsRead_ = 0;
};

/// Keeps one channel of the pixels that a pass has, which must be grey.
Result<> readGreyPass(PngReader& reader, int pass, std::span<std::byte> greys) {
    const ImageDesc& stored = reader.info.image;
    const std::size_t width = stored.size.x, pixelBytes = stored.pixelBytes();
    const std::size_t sampleBytes = pixelBytes / stored.channels;
    const std::size_t first = PNG_PASS_START_COL(pass), step = PNG_PASS_COL_OFFSET(pass);
    std::vector<std::byte> row(stored.rowBytes());
    for (int y = 0; y < stored.size.y; ++y) {
        TALUS_TRY(reader.readRows(row));
        for (std::size_t x = first; x < width && PNG_ROW_IN_INTERLACE_PASS(y, pass); x += step) {
            const std::byte* red = &row[x * pixelBytes];
            // Red and green against green and blue.
            if (stored.channels >= 3 &&
                !std::equal(red, red + 2 * sampleBytes, red + sampleBytes)) {
                return notGrey();
            }
            std::copy_n(red, sampleBytes, &greys[(y * width + x) * sampleBytes]);
        }
    }
    return {};
}

/// No row is complete before the last pass, so the image is held whole: for heights, in one
/// channel.
OpenedGrid readInterlaced(PngReader& reader, const GridSource& source) {
    const Hooks& hooks = source.options.hooks;
    ImageDesc held = reader.info.image;
    held.channels = source.forHeights ? 1 : held.channels;
    Result<PixelBuffer> buffer = PixelBuffer::create(held, hooks);
    TALUS_TRY(buffer);
    for (int pass = 0; pass < reader.passes(); ++pass) {
        // Each pass has as many pixels as all before it.
        TALUS_TRY(reportProgress(hooks, "Reading an interlaced PNG",
                                 std::ldexp(1.0f, pass - reader.passes())));
        TALUS_TRY(held == reader.info.image ? reader.readRows(buffer->bytes())
                                            : readGreyPass(reader, pass, buffer->bytes()));
    }
    const Result<Image> image = buffer->toImage();
    return image ? OpenedGrid(readerOf(*image)) : image.error();
}

} // namespace

OpenedGrid openPng(const GridSource& source) {
    auto reader = std::make_unique<PngReader>(source.file);
    TALUS_TRY(reader->open(source));
    if (reader->passes() > 1) {
        return readInterlaced(*reader, source);
    }
    return {std::move(reader)};
}

Result<> writePng(OutputFile& file, const ImageRows& rows) {
    const ImageDesc& desc = rows.desc;
    if (desc.type != SampleType::UInt8 && desc.type != SampleType::UInt16) {
        return invalid("a PNG holds only unsigned samples of 8 or 16 bits");
    }
    constexpr int colorTypes[] = {PNG_COLOR_TYPE_GRAY, PNG_COLOR_TYPE_GRAY_ALPHA,
                                  PNG_COLOR_TYPE_RGB, PNG_COLOR_TYPE_RGB_ALPHA};
    std::vector<std::byte> row(desc.rowBytes());
    return PngSession(PngSession::Direction::Write).run([&](png_structp png, png_infop info) {
        png_set_write_fn(png, &file, appendBytes, [](png_structp) {});
        png_set_IHDR(png, info, desc.size.x, desc.size.y, desc.type == SampleType::UInt16 ? 16 : 8,
                     colorTypes[desc.channels - 1], PNG_INTERLACE_NONE,
                     PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
        png_write_info(png, info);
        useNativeByteOrder(png);
        for (int y = 0; y < desc.size.y; ++y) {
            PngSession::require(png, [&] { return rows.read(row); });
            png_write_row(png, reinterpret_cast<png_const_bytep>(row.data()));
        }
        png_write_end(png, nullptr);
    });
}

} // namespace talus::io
