#include "io/grids/tiff/tiff_pixels.h"

#include "base/pixels.h"

#include <glm/gtc/packing.hpp>

#include <bit>
#include <cstring>

namespace talus::io {
namespace {

template <class Word>
Word wordAt(const std::byte* row, std::size_t index) {
    Word word;
    std::memcpy(&word, row + index * sizeof(Word), sizeof(Word));
    return word;
}

double largestOf(int bits) {
    return std::ldexp(1.0, bits) - 1;
}

SampleType typeThatHolds(int format, int bits, bool isElevation) {
    if (format == SAMPLEFORMAT_UINT && bits <= (isElevation ? 16 : 32)) {
        return bits <= 8 ? SampleType::UInt8 : bits <= 16 ? SampleType::UInt16 : SampleType::UInt32;
    }
    return format == SAMPLEFORMAT_INT && bits <= 16 ? SampleType::Int16 : SampleType::Float32;
}

int bitsOf(SampleType type) {
    return 8 * static_cast<int>(ImageDesc{.type = type}.pixelBytes());
}

} // namespace

Result<TiffPixels> TiffPixels::create(const TiffFile& file, const TiffLayout& layout,
                                      const GeoTags& tags, bool forHeights) {
    const int bits = layout.bits;
    int format = file.number<std::uint16_t>(TIFFTAG_SAMPLEFORMAT, SAMPLEFORMAT_UINT);
    format = format == SAMPLEFORMAT_VOID ? SAMPLEFORMAT_UINT : format;
    if (format > SAMPLEFORMAT_IEEEFP ||
        (format == SAMPLEFORMAT_IEEEFP && bits != 16 && bits != 32 && bits != 64)) {
        return unsupported("a TIFF of ", bits, "-bit ",
                           format == SAMPLEFORMAT_IEEEFP ? "floats" : "complex numbers",
                           " is not supported");
    }

    TiffPixels pixels;
    pixels.layout_ = layout;
    pixels.format_ = format;
    pixels.nodata_ = tags.nodata;
    pixels.desc_ = {layout.size, 1, typeThatHolds(format, bits, tags.elevation.has_value())};
    // GDAL packs 24 bits like any odd number of them, where others keep to the file's byte order.
    pixels.hasNativeTriples_ = bits == 24 && !tags.elevation;

    const bool givesElevation = forHeights && tags.elevation;
    if (format == SAMPLEFORMAT_UINT && pixels.desc_.type != SampleType::Float32 &&
        !givesElevation) {
        pixels.stretch_ = largestOf(bitsOf(pixels.desc_.type)) / largestOf(bits);
        pixels.zeroIsWhite_ =
            file.number<std::uint16_t>(TIFFTAG_PHOTOMETRIC, 1) == PHOTOMETRIC_MINISWHITE;
    }
    TALUS_TRY(pixels.chooseChannels(file, forHeights, givesElevation));
    return pixels;
}

Result<> TiffPixels::chooseChannels(const TiffFile& file, bool forHeights, bool givesElevation) {
    const int colors = file.number<std::uint16_t>(TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_MINISBLACK);
    const bool becomesRgb = colors == PHOTOMETRIC_YCBCR && layout_.bandsInBlock == 3 &&
                            layout_.compression == COMPRESSION_JPEG;
    if (colors > PHOTOMETRIC_MASK && !becomesRgb) {
        return unsupported("a TIFF in CMYK, Lab or YCbCr colours is not supported; save it as RGB "
                           "or grey");
    }
    const bool isRgb = colors == PHOTOMETRIC_RGB || becomesRgb;
    desc_.channels = forHeights && !isRgb ? 1 : std::min(layout_.bands, 4);
    if (colors == PHOTOMETRIC_PALETTE && !givesElevation) { // Or it only tints the heights.
        readPalette(file);
    }
    return {};
}

void TiffPixels::readPalette(const TiffFile& file) {
    const std::uint16_t* red = nullptr;
    const std::uint16_t* green = nullptr;
    const std::uint16_t* blue = nullptr;
    if (layout_.bits > 16 || !TIFFGetField(file.handle(), TIFFTAG_COLORMAP, &red, &green, &blue)) {
        return;
    }
    palette_.resize(std::size_t{1} << layout_.bits);
    unsigned used = 0;
    for (std::size_t i = 0; i < palette_.size(); ++i) {
        used |= red[i] | green[i] | blue[i];
    }
    const int shift = used > 255 ? 8 : 0; // Old writers gave 8 bits where 16 are due.
    const auto level = [&](std::uint16_t stored) {
        return static_cast<std::uint8_t>(stored >> shift);
    };
    for (std::size_t i = 0; i < palette_.size(); ++i) {
        palette_[i] = {level(red[i]), level(green[i]), level(blue[i])};
    }
    desc_ = {desc_.size, 3, SampleType::UInt8};
    nodata_.reset();
}

std::optional<double> TiffPixels::nodata() const {
    const bool isStoredSo = format_ == SAMPLEFORMAT_IEEEFP && layout_.bits == 32;
    if (!nodata_ || isStoredSo) {
        return nodata_;
    }
    return desc_.type == SampleType::Float32 ? std::nullopt : std::optional(pixelFrom(*nodata_));
}

std::uint64_t TiffPixels::bitsAt(const std::byte* row, std::size_t index) const {
    switch (layout_.bits) {
    case 8: return wordAt<std::uint8_t>(row, index);
    case 16: return wordAt<std::uint16_t>(row, index);
    case 32: return wordAt<std::uint32_t>(row, index);
    case 64: return wordAt<std::uint64_t>(row, index);
    default: break;
    }
    if (hasNativeTriples_ && std::endian::native == std::endian::little) {
        const auto bytes = wordAt<std::array<std::uint8_t, 3>>(row, index);
        return bytes[0] | bytes[1] << 8U | bytes[2] << 16U;
    }
    std::uint64_t bits = 0;
    for (std::size_t at = index * layout_.bits; at < (index + 1) * layout_.bits; ++at) {
        bits = bits << 1U | (std::to_integer<unsigned>(row[at / 8]) >> (7 - at % 8) & 1U);
    }
    return bits;
}

double TiffPixels::numberFrom(std::uint64_t bits) const {
    if (format_ == SAMPLEFORMAT_UINT) {
        return static_cast<double>(bits);
    }
    if (format_ == SAMPLEFORMAT_INT) {
        const int unused = 64 - layout_.bits;
        return static_cast<double>(static_cast<std::int64_t>(bits << unused) >> unused);
    }
    return layout_.bits == 16   ? glm::unpackHalf1x16(static_cast<std::uint16_t>(bits))
           : layout_.bits == 32 ? std::bit_cast<float>(static_cast<std::uint32_t>(bits))
                                : std::bit_cast<double>(bits);
}

double TiffPixels::pixelFrom(double number) const {
    if (desc_.type == SampleType::Float32) {
        // A half holds nodata only to 10 bits. And the lowest float marks voids in doubles too,
        // where its tag often lacks some digits.
        const bool isRounded = layout_.bits == 16 && nodata_ &&
                               std::abs(number - *nodata_) < std::abs(*nodata_) / 1024;
        const bool isVoid = number == nodata_ || isRounded || std::abs(number) > 3.4e38;
        return isVoid ? std::numeric_limits<double>::quiet_NaN() : number;
    }
    number = zeroIsWhite_ ? largestOf(layout_.bits) - number : number;
    return stretch_ == 1 ? number : std::round(number * stretch_);
}

template <class Sample>
void TiffPixels::convertTo(const std::byte* row, int plane, std::span<Sample> pixels) const {
    const std::size_t channels = desc_.channels;
    const std::size_t bands = layout_.bandsInBlock;
    const double leftOut = pixelFrom(nodata_.value_or(0));
    const bool fits =
        !std::is_integral_v<Sample> || (leftOut >= std::numeric_limits<Sample>::min() &&
                                        leftOut <= std::numeric_limits<Sample>::max());
    for (std::size_t x = 0; x < pixels.size() / channels; ++x) {
        if (!palette_.empty()) {
            std::ranges::copy(palette_[row ? bitsAt(row, x * bands) : 0], &pixels[x * channels]);
            continue;
        }
        for (std::size_t band = 0; band < std::min(bands, channels); ++band) {
            pixels[x * channels + plane + band] =
                static_cast<Sample>(row    ? pixelFrom(numberFrom(bitsAt(row, x * bands + band)))
                                    : fits ? leftOut
                                           : 0);
        }
    }
}

void TiffPixels::convert(const std::byte* row, int plane, std::span<std::byte> pixels) const {
    const bool sameType = layout_.bits == bitsOf(desc_.type) &&
                          (format_ == SAMPLEFORMAT_IEEEFP) == (desc_.type == SampleType::Float32);
    if (row && sameType && layout_.bandsInBlock == desc_.channels && !zeroIsWhite_ &&
        palette_.empty()) {
        std::memcpy(pixels.data(), row, pixels.size());
        return;
    }
    visitSampleType(desc_.type, [&]<class Sample>(Sample) {
        convertTo(
            row, plane,
            std::span(reinterpret_cast<Sample*>(pixels.data()), pixels.size() / sizeof(Sample)));
    });
}

} // namespace talus::io
