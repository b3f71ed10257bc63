#include "io/grids/bitmap.h"

#include "base/services.h"
#include "io/grids/size_checks.h"

#include <algorithm>
#include <bit>

namespace talus::io {
namespace {

/// One channel's bits in a pixel.
class BitField {
public:
    explicit BitField(std::uint32_t mask)
        : shift_(mask == 0 ? 0 : std::countr_zero(mask)), largest_(mask >> shift_) {}

    bool needsSixteenBits() const { return largest_ > 255; }

    template <class Sample>
    Sample of(std::uint32_t pixel) const {
        constexpr std::uint64_t full = std::numeric_limits<Sample>::max();
        const std::uint32_t value = (pixel >> shift_) & largest_;
        return static_cast<Sample>(
            largest_ == full || value == 0 ? value : (value * full + largest_ / 2) / largest_);
    }

private:
    int shift_;
    std::uint32_t largest_;
};

/// One row at a time, as a number for each pixel.
class BitmapRow {
public:
    explicit BitmapRow(const Bitmap& bitmap) : pixels(bitmap.size.x), bytes_(bitmap.rowBytes()) {}

    Result<> read(const Bitmap& bitmap, int row) {
        TALUS_TRY(bitmap.readRow(row, bytes_));
        switch (bitmap.bits) {
        case 8: unpackBytes<1>(); break;
        case 16: unpackBytes<2>(); break;
        case 24: unpackBytes<3>(); break;
        case 32: unpackBytes<4>(); break;
        default: unpackBits(bitmap.bits);
        }
        return {};
    }

    std::vector<std::uint32_t> pixels;

private:
    template <std::size_t PixelBytes>
    void unpackBytes() {
        for (std::size_t x = 0; x < pixels.size(); ++x) {
            pixels[x] = littleEndianAt(bytes_, x * PixelBytes, PixelBytes);
        }
    }

    /// The leftmost pixel is in a byte's highest bits.
    void unpackBits(std::size_t bits) {
        for (std::size_t x = 0; x < pixels.size(); ++x) {
            const auto byte = std::to_integer<std::uint32_t>(bytes_[x * bits / 8]);
            pixels[x] = (byte >> (8 - bits - x * bits % 8)) & ((1U << bits) - 1);
        }
    }

    std::vector<std::byte> bytes_;
};

/// One field for each channel of the image.
std::vector<BitField> fieldsOf(const Bitmap& bitmap) {
    const BitField red(bitmap.masks[0]), green(bitmap.masks[1]), blue(bitmap.masks[2]);
    const auto isGreyEntry = [&](std::uint32_t entry) {
        return red.of<std::uint8_t>(entry) == green.of<std::uint8_t>(entry) &&
               red.of<std::uint8_t>(entry) == blue.of<std::uint8_t>(entry);
    };
    const bool grey = bitmap.palette.empty()
                          ? bitmap.masks[0] == bitmap.masks[1] && bitmap.masks[0] == bitmap.masks[2]
                          : std::ranges::all_of(bitmap.palette, isGreyEntry);
    std::vector<BitField> fields = grey ? std::vector{red} : std::vector{red, green, blue};
    if (bitmap.masks[3] != 0) {
        fields.emplace_back(bitmap.masks[3]);
    }
    return fields;
}

class BitmapReader final : public GridReader {
public:
    explicit BitmapReader(Bitmap bitmap)
        : bitmap_(std::move(bitmap)), row_(bitmap_), fields_(fieldsOf(bitmap_)) {
        const bool deep = std::ranges::any_of(fields_, &BitField::needsSixteenBits);
        info.image = {bitmap_.size, static_cast<int>(fields_.size()),
                      deep ? SampleType::UInt16 : SampleType::UInt8};
    }

    Result<> readRows(std::span<std::byte> rows) override {
        for (std::size_t at = 0; at < rows.size(); at += info.image.rowBytes(), ++y_) {
            TALUS_TRY(row_.read(bitmap_, bitmap_.bottomUp ? bitmap_.size.y - 1 - y_ : y_));
            if (!bitmap_.palette.empty()) {
                TALUS_TRY(lookUpPalette());
            }
            if (bitmap_.rightToLeft) {
                std::ranges::reverse(row_.pixels);
            }
            if (info.image.type == SampleType::UInt16) {
                splitChannels(reinterpret_cast<std::uint16_t*>(&rows[at]));
            } else {
                splitChannels(reinterpret_cast<std::uint8_t*>(&rows[at]));
            }
        }
        return {};
    }

private:
    Result<> lookUpPalette() {
        for (std::uint32_t& pixel : row_.pixels) {
            if (pixel - bitmap_.firstIndex >= bitmap_.palette.size()) {
                return damaged("the file is damaged: its palette has no colour ", pixel);
            }
            pixel = bitmap_.palette[pixel - bitmap_.firstIndex];
        }
        return {};
    }

    template <class Sample>
    void splitChannels(Sample* samples) const {
        const std::size_t channels = fields_.size();
        const std::span<const std::uint32_t> pixels = row_.pixels;
        for (std::size_t channel = 0; channel < channels; ++channel) {
            const BitField field = fields_[channel];
            for (std::size_t x = 0; x < pixels.size(); ++x) {
                samples[x * channels + channel] = field.of<Sample>(pixels[x]);
            }
        }
    }

    Bitmap bitmap_;
    BitmapRow row_;
    std::vector<BitField> fields_;
    int y_ = 0;
};

} // namespace

Result<std::vector<std::uint32_t>> readPalette(const OpenFile& file, std::uint64_t offset,
                                               std::size_t entries, std::size_t entryBytes) {
    std::vector<std::byte> bytes(entries * entryBytes);
    TALUS_TRY(file.read(offset, bytes));
    std::vector<std::uint32_t> palette(entries);
    for (std::size_t i = 0; i < entries; ++i) {
        palette[i] = littleEndianAt(bytes, i * entryBytes, entryBytes);
    }
    return palette;
}

Result<> useStoredRows(Bitmap& bitmap, const OpenFile& file, std::uint64_t offset,
                       std::size_t stride) {
    if (offset + std::uint64_t{stride} * bitmap.size.y > file.size) {
        return claimsTooMuch(bitmap.size, file.size);
    }
    bitmap.readRow = [&file, offset, stride](int row, std::span<std::byte> bytes) {
        return file.read(offset + std::uint64_t{stride} * row, bytes);
    };
    return {};
}

Result<bool> hasPixel(const Bitmap& bitmap, const Hooks& hooks, bool (*test)(std::uint32_t pixel)) {
    BitmapRow row(bitmap);
    for (int y = 0; y < bitmap.size.y; ++y) {
        TALUS_TRY(reportRow(hooks, "Examining an image", y, bitmap.size.y));
        TALUS_TRY(row.read(bitmap, y));
        if (std::ranges::any_of(row.pixels, test)) {
            return true;
        }
    }
    return false;
}

Result<> findUndeclaredAlpha(Bitmap& bitmap, const GridSource& source) {
    if (bitmap.bits != 32 || source.forHeights) {
        return {};
    }
    const Result<bool> found = hasPixel(bitmap, source.options.hooks, [](std::uint32_t pixel) {
        return (pixel & fourthByte) != 0;
    });
    TALUS_TRY(found);
    bitmap.masks[3] = *found ? fourthByte : 0;
    return {};
}

OpenedGrid openBitmap(Bitmap bitmap, const Limits& limits) {
    auto reader = std::make_unique<BitmapReader>(std::move(bitmap));
    TALUS_TRY(checkLimits(reader->info.image, limits));
    return {std::move(reader)};
}

Result<> reportRow(const Hooks& hooks, std::string_view task, int row, int rows) {
    constexpr int rowsPerReport = 256;
    return row % rowsPerReport != 0
               ? Result<>()
               : reportProgress(hooks, task, static_cast<float>(row) / static_cast<float>(rows));
}

} // namespace talus::io
