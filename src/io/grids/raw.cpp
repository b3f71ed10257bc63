#include "io/grids/raw.h"

#include "base/pixels.h"
#include "io/grids/size_checks.h"

#include <algorithm>
#include <cmath>

namespace talus::io {
namespace {

std::optional<SampleType> rawTypeByEnding(std::string_view ending) {
    if (ending == ".r8") {
        return SampleType::UInt8;
    }
    if (ending == ".r16") {
        return SampleType::UInt16;
    }
    return ending == ".r32" ? std::optional(SampleType::Float32) : std::nullopt;
}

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
        return damaged(inWords(*best), " take ", best->totalBytes(), " bytes, but the file has ",
                       fileBytes, advice);
    }
    if (const auto rival = std::ranges::find(best + 1, readings.end(), 0U, misfit);
        rival != readings.end()) {
        return invalid("the file may hold ", inWords(*best), " or ", inWords(*rival),
                       "; say which with raw_type (--raw-type)");
    }
    return *best;
}

/// The sum of the steps from sample to sample, as a share of the type's range or of their size.
template <class Sample>
double roughnessOf(std::span<const Sample> samples) {
    double sum = 0;
    for (std::size_t i = 1; i < samples.size(); ++i) {
        const double a = samples[i - 1];
        const double b = samples[i];
        if constexpr (std::is_integral_v<Sample>) {
            sum += std::abs(a - b) / 65535;
        } else {
            // Whole numbers in the wrong order are denormal, and otherwise as smooth as they were.
            const bool isWild = b != 0 && !(std::abs(b) > 1e-30 && std::abs(b) < 1e12);
            sum += isWild                       ? 1
                   : a != b && std::isfinite(a) ? std::abs(a - b) / (std::abs(a) + std::abs(b))
                                                : 0;
        }
    }
    return sum;
}

/// Ground is far smoother in the right byte order. It looks at pieces all over the file.
template <class Sample>
Result<bool> looksSwapped(const OpenFile& file, bool bigEndian) {
    constexpr std::uint64_t pieces = 61;
    const std::uint64_t count = file.size / sizeof(Sample);
    std::vector<Sample> samples(std::min<std::uint64_t>(count, 256));
    const std::span<std::byte> bytes = std::as_writable_bytes(std::span(samples));
    std::array<double, 2> roughness{}; // As it is read, and in the other order.
    for (std::uint64_t piece = 0; piece < pieces; ++piece) {
        for (const bool other : {false, true}) {
            TALUS_TRY(
                file.read((count - samples.size()) * piece / (pieces - 1) * sizeof(Sample), bytes));
            convertByteOrder(bytes, sizeof(Sample), bigEndian != other);
            roughness[other ? 1 : 0] += roughnessOf<Sample>(samples);
        }
    }
    constexpr std::uint64_t tooFewToTell = 16;
    return count > tooFewToTell && roughness[0] > 3 * roughness[1];
}

Result<> warnOfByteOrder(const GridSource& source, SampleType type, bool bigEndian) {
    const Result<bool> swapped = visitSampleType(
        type, [&](auto zero) { return looksSwapped<decltype(zero)>(source.file, bigEndian); });
    TALUS_TRY(swapped);
    if (*swapped) {
        source.log(
            LogLevel::Warning,
            sentence("the heights look like noise, and are smooth in the other byte order: try it ",
                     bigEndian ? "without" : "with", " big_endian (--big-endian)"));
    }
    return {};
}

} // namespace

bool isRawEnding(std::string_view ending) {
    return ending == ".raw" || rawTypeByEnding(ending);
}

OpenedGrid openRaw(const GridSource& source, RawLayout layout) {
    if (const std::optional<IVec2> size = layout.size;
        size && (std::min(size->x, size->y) < 1 || std::max(size->x, size->y) > maxSide)) {
        return invalid("a RAW size has 1 to ", maxSide, " samples a side, not ", describe(*size));
    }
    if (!layout.type) {
        layout.type = rawTypeByEnding(endingOf(source.path));
    }
    const Result<ImageDesc> desc = chooseReading(layout, source.file.size);
    TALUS_TRY(desc);
    if (source.forHeights) {
        TALUS_TRY(warnOfByteOrder(source, desc->type, layout.bigEndian));
    }
    return openStoredRows(source, {*desc}, 0, layout.bigEndian);
}

} // namespace talus::io
