#include "raw.h"

#include "pixel_buffer.h"

#include <algorithm>
#include <bit>
#include <cmath>

namespace talus::io {
namespace {

std::string inWords(const ImageDesc& reading) {
    return describe(reading.size) + " samples of " + std::to_string(8 * reading.pixelBytes()) +
           " bits";
}

/// The reading with that type which comes closest to the file's length.
ImageDesc readingAs(SampleType type, const RawLayout& layout, std::size_t fileBytes) {
    ImageDesc reading{.type = type};
    const double side = std::sqrt(static_cast<double>(fileBytes) / reading.pixelBytes());
    reading.size = layout.size.value_or(IVec2(std::max(std::lround(side), 1L)));
    return reading;
}

Result<ImageDesc> chooseReading(const RawLayout& layout, std::size_t fileBytes) {
    constexpr SampleType usualTypes[] = {SampleType::UInt8, SampleType::UInt16,
                                         SampleType::Float32};
    std::vector<ImageDesc> readings;
    for (const SampleType type : layout.type ? std::span(&*layout.type, 1) : usualTypes) {
        readings.push_back(readingAs(type, layout, fileBytes));
    }
    const auto misfit = [&](const ImageDesc& reading) {
        return std::max(reading.totalBytes(), fileBytes) -
               std::min(reading.totalBytes(), fileBytes);
    };

    const auto best = std::ranges::min_element(readings, {}, misfit);
    if (misfit(*best) != 0) {
        const char* advice =
            layout.size ? "" : "; a file that is not square needs raw_size (--raw-size)";
        return Error{ErrorCode::DamagedData,
                     inWords(*best) + " take " + std::to_string(best->totalBytes()) +
                         " bytes, but the file has " + std::to_string(fileBytes) + advice};
    }
    if (const auto rival = std::ranges::find(best + 1, readings.end(), 0U, misfit);
        rival != readings.end()) {
        return Error{ErrorCode::InvalidArgument, "the file may hold " + inWords(*best) + " or " +
                                                     inWords(*rival) +
                                                     "; say which with raw_type (--raw-type)"};
    }
    return *best;
}

template <std::size_t SampleBytes>
void reverseEachSample(std::span<std::byte> samples) {
    for (std::size_t at = 0; at < samples.size(); at += SampleBytes) {
        std::ranges::reverse(samples.subspan(at, SampleBytes));
    }
}

} // namespace

Result<Image> decodeRaw(std::span<const std::byte> file, const RawLayout& layout,
                        const ReadOptions& options) {
    if (const std::optional<IVec2> size = layout.size;
        size && (std::min(size->x, size->y) < 1 || std::max(size->x, size->y) > maxSide)) {
        return Error{ErrorCode::InvalidArgument, "a RAW size has 1 to " + std::to_string(maxSide) +
                                                     " samples a side, not " + describe(*size)};
    }
    const Result<ImageDesc> desc = chooseReading(layout, file.size());
    if (!desc) {
        return desc.error();
    }
    if (const Result<> checked = checkLimits(*desc, options.limits); !checked) {
        return checked.error();
    }
    Result<PixelBuffer> buffer = PixelBuffer::create(*desc, options.hooks);
    if (!buffer) {
        return buffer.error();
    }

    std::ranges::copy(file, buffer->bytes().begin());
    const bool foreignOrder = layout.bigEndian != (std::endian::native == std::endian::big);
    if (foreignOrder && desc->pixelBytes() == 2) {
        reverseEachSample<2>(buffer->bytes());
    } else if (foreignOrder && desc->pixelBytes() == 4) {
        reverseEachSample<4>(buffer->bytes());
    }
    return buffer->toImage();
}

} // namespace talus::io
