// PNG by libpng, which verifies the checksums and writes 16 bits.

#include "codecs.h"
#include "pixel_buffer.h"

#include <png.h>

#include <bit>
#include <csetjmp>
#include <cstring>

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
            return direction_ == Direction::Read
                       ? Error{ErrorCode::DamagedData, "the PNG is damaged: " + cause_}
                       : Error{ErrorCode::OutOfMemory, "the PNG cannot be made: " + cause_};
        }
        steps(png_, info_);
        return {};
    }

private:
    static void onError(png_structp png, png_const_charp message) {
        static_cast<PngSession*>(png_get_error_ptr(png))->cause_ = message;
        png_longjmp(png, 1);
    }
    static void onWarning(png_structp /*png*/, png_const_charp /*message*/) {}

    Direction direction_;
    png_structp png_ = nullptr;
    png_infop info_ = nullptr;
    std::string cause_;
};

void useNativeByteOrder(png_structp png) {
    if constexpr (std::endian::native == std::endian::little) {
        png_set_swap(png);
    }
}

void takeBytes(png_structp png, png_bytep destination, std::size_t count) {
    auto& unread = *static_cast<std::span<const std::byte>*>(png_get_io_ptr(png));
    if (count > unread.size()) {
        png_error(png, "the file is cut short");
    }
    std::memcpy(destination, unread.data(), count);
    unread = unread.subspan(count);
}

void appendBytes(png_structp png, png_bytep source, std::size_t count) {
    auto& file = *static_cast<std::vector<std::byte>*>(png_get_io_ptr(png));
    const std::span bytes = std::as_bytes(std::span(source, count));
    file.insert(file.end(), bytes.begin(), bytes.end());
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

/// False if the host cancelled.
bool readPixels(png_structp png, png_infop info, std::span<std::byte> pixels, const Hooks& hooks) {
    png_set_expand(png);
    useNativeByteOrder(png);
    const std::size_t passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    const std::size_t rowBytes = png_get_rowbytes(png, info);
    const std::size_t rows = png_get_image_height(png, info);
    assert(rows * rowBytes == pixels.size());

    constexpr std::size_t rowsPerReport = 256;
    png_set_benign_errors(png, 0); // Or a wrong zlib checksum would only be a warning.
    for (std::size_t step = 0; step < passes * rows; ++step) {
        if (step % rowsPerReport == 0 && hooks.progress &&
            !hooks.progress("Reading a PNG", static_cast<float>(step) / (passes * rows))) {
            return false;
        }
        png_read_row(png, reinterpret_cast<png_bytep>(&pixels[step % rows * rowBytes]), nullptr);
    }
    png_set_benign_errors(png, 1);
    png_read_end(png, nullptr);
    return !hooks.progress || hooks.progress("Reading a PNG", 1);
}

void writePixels(png_structp png, png_infop info, const Image& image) {
    constexpr int colorTypes[] = {PNG_COLOR_TYPE_GRAY, PNG_COLOR_TYPE_GRAY_ALPHA,
                                  PNG_COLOR_TYPE_RGB, PNG_COLOR_TYPE_RGB_ALPHA};
    const ImageDesc& desc = image.desc();
    png_set_IHDR(png, info, desc.size.x, desc.size.y, desc.type == SampleType::UInt16 ? 16 : 8,
                 colorTypes[desc.channels - 1], PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT,
                 PNG_FILTER_TYPE_DEFAULT);
    png_write_info(png, info);
    useNativeByteOrder(png);

    const std::span<const std::byte> pixels = image.pixels();
    const std::size_t rowBytes = desc.size.x * desc.pixelBytes();
    for (std::size_t offset = 0; offset < pixels.size(); offset += rowBytes) {
        png_write_row(png, reinterpret_cast<png_const_bytep>(&pixels[offset]));
    }
    png_write_end(png, nullptr);
}

} // namespace

Result<Image> decodePng(std::span<const std::byte> file, const ReadOptions& options) {
    PngSession session(PngSession::Direction::Read);
    std::span<const std::byte> unread = file;
    PngHeader header;
    const Result<> opened = session.run([&](png_structp png, png_infop info) {
        png_set_read_fn(png, &unread, takeBytes);
        header = readHeader(png, info);
    });
    if (!opened) {
        return opened.error();
    }

    if (const Result<> checked = checkLimits(header.decoded, options.limits); !checked) {
        return checked.error();
    }
    constexpr std::uint64_t bestDeflateRatio = 1032;
    if (header.storedBytes > bestDeflateRatio * file.size()) {
        return claimsTooMuch(header.decoded.size, file.size());
    }
    Result<PixelBuffer> buffer = PixelBuffer::create(header.decoded, options.hooks);
    if (!buffer) {
        return buffer.error();
    }

    bool finished = false;
    const Result<> read = session.run([&](png_structp png, png_infop info) {
        finished = readPixels(png, info, buffer->bytes(), options.hooks);
    });
    if (!read) {
        return read.error();
    }
    if (!finished) {
        return Error{ErrorCode::Cancelled, "reading was cancelled"};
    }
    return buffer->toImage();
}

Result<std::vector<std::byte>> encodePng(const Image& image) {
    if (image.empty()) {
        return Error{ErrorCode::InvalidArgument, "the image to be saved is empty"};
    }
    if (image.desc().type != SampleType::UInt8 && image.desc().type != SampleType::UInt16) {
        return Error{ErrorCode::InvalidArgument,
                     "a PNG holds only unsigned samples of 8 or 16 bits"};
    }
    PngSession session(PngSession::Direction::Write);
    std::vector<std::byte> file;
    const Result<> written = session.run([&](png_structp png, png_infop info) {
        png_set_write_fn(png, &file, appendBytes, [](png_structp) {});
        writePixels(png, info, image);
    });
    if (!written) {
        return written.error();
    }
    return file;
}

} // namespace talus::io
