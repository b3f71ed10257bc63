#include "io/grids/height_rows.h"

#include "base/pixels.h"

namespace talus::io {
namespace {

/// Reads one row at a time, and has convert(pixels, samples) make a row of one channel from it.
template <class Pixel, class Sample, class Convert>
ImageRows converted(GridReader& reader, SampleType type, const Convert& convert) {
    const ImageDesc& stored = reader.info.image;
    const auto width = static_cast<std::size_t>(stored.size.x);
    return {{stored.size, 1, type},
            [&reader, width, convert, pixels = std::vector<Pixel>(width * stored.channels)](
                std::span<std::byte> rows) mutable -> Result<> {
                for (std::size_t at = 0; at < rows.size(); at += width * sizeof(Sample)) {
                    TALUS_TRY(reader.readRows(std::as_writable_bytes(std::span(pixels))));
                    TALUS_TRY(
                        convert(pixels, std::span(reinterpret_cast<Sample*>(&rows[at]), width)));
                }
                return {};
            }};
}

template <class Sample>
ImageRows greyRows(GridReader& reader) {
    const ImageDesc& stored = reader.info.image;
    if (stored.channels == 1) {
        return {stored, [&reader](std::span<std::byte> rows) { return reader.readRows(rows); }};
    }
    return converted<Sample, Sample>(
        reader, stored.type,
        [](std::span<const Sample> pixels, std::span<Sample> samples) -> Result<> {
            const std::size_t channels = pixels.size() / samples.size();
            if (!isGrey(Plane<Sample>{pixels.data(), {samples.size(), 1}, channels})) {
                return notGrey();
            }
            for (std::size_t x = 0; x < samples.size(); ++x) {
                samples[x] = pixels[x * channels];
            }
            return {};
        });
}

ImageRows decodedRows(GridReader& reader, HeightEncoding encoding) {
    return converted<std::uint8_t, float>(
        reader, SampleType::Float32,
        [encoding](std::span<const std::uint8_t> pixels, std::span<float> metres) {
            const std::size_t channels = pixels.size() / metres.size();
            for (std::size_t x = 0; x < metres.size(); ++x) {
                const std::span<const std::uint8_t> pixel = pixels.subspan(x * channels, channels);
                const double number = pixel[0] * 65536 + pixel[1] * 256 + pixel[2];
                const double height = encoding == HeightEncoding::TerrainRgb
                                          ? (number - 100000) / 10
                                          : number / 256 - 32768;
                metres[x] = channels == 4 && pixel[3] == 0 ? std::numeric_limits<float>::quiet_NaN()
                                                           : static_cast<float>(height);
            }
            return Result<>();
        });
}

/// The same rows, with one mark of a missing sample in place of another.
template <class Sample>
ImageRows remarked(const ImageRows& rows, double from, Sample to) {
    return {rows.desc, [read = rows.read, isMissing = MissingTest<Sample>(from),
                        to](std::span<std::byte> bytes) {
                Result<> done = read(bytes);
                if (done) {
                    const std::span samples(reinterpret_cast<Sample*>(bytes.data()),
                                            bytes.size() / sizeof(Sample));
                    std::ranges::replace_if(samples, isMissing, to);
                }
                return done;
            }};
}

template <class Sample>
void useGreyRows(HeightRows& heights, GridReader& reader, std::optional<double> given) {
    const std::optional<double> own = reader.info.nodata;
    heights.rows = greyRows<Sample>(reader);
    heights.desc.nodata = given ? given : own;
    heights.desc.elevation = reader.info.elevation;

    const bool ownIsNoHeight = own && std::abs(*own) >= 9999 &&
                               *own >= std::numeric_limits<Sample>::lowest() &&
                               *own <= std::numeric_limits<Sample>::max();
    if (given && own && ownIsNoHeight) {
        heights.rows = remarked(heights.rows, *given, static_cast<Sample>(*own));
        heights.desc.nodata = own;
    }
}

Result<DVec2> spacingOf(const GridInfo& info, const HeightFileDesc& given,
                        const GridSource& source) {
    if (given.size && given.spacing) {
        return invalid("give a spacing or a size, not both");
    }
    if (given.size) {
        if (!isFinite(*given.size) || given.size->x <= 0 || given.size->y <= 0) {
            return invalid("the size must be finite and above zero");
        }
        // A map with no cells is for HeightMap to refuse, and not for its spacing.
        return *given.size / DVec2(glm::max(info.image.size - 1, 1));
    }
    if (!given.spacing && !info.spacingNote.empty()) {
        source.log(info.spacing && !info.spacingIsGuess ? LogLevel::Info : LogLevel::Warning,
                   info.spacingNote);
    }
    if (!given.spacing && !info.spacing && info.spacingNote.empty()) {
        source.log(LogLevel::Info, "the file gives no spacing (--spacing), so it is 1 m");
    }
    return given.spacing.value_or(info.spacing.value_or(DVec2(1)));
}

} // namespace

Error notGrey() {
    return invalid("heights need a grey image, but this one is in colour; if its colours "
                   "spell metres, say how with encoding (--encoding terrain-rgb or terrarium)");
}

Result<HeightRows> heightRowsOf(GridReader& reader, const HeightFileDesc& given,
                                const GridSource& source) {
    const ImageDesc& stored = reader.info.image;
    const Result<DVec2> spacing = spacingOf(reader.info, given, source);
    TALUS_TRY(spacing);
    HeightRows heights{.desc = {.spacing = *spacing, .range = given.range, .nodata = given.nodata}};
    if (!given.encoding) {
        visitSampleType(stored.type, [&](auto zero) {
            useGreyRows<decltype(zero)>(heights, reader, given.nodata);
        });
    } else if (stored.channels >= 3 && stored.type == SampleType::UInt8) {
        heights.rows = decodedRows(reader, *given.encoding);
        heights.isDecoded = true;
    } else {
        return invalid(
            "an encoding (--encoding) is for a colour picture of 8 bits, and this is none");
    }
    return heights;
}

void warnOfOddHeights(const HeightRows& read, const HeightRange& bounds, const GridSource& source) {
    const SampleType type = read.rows.desc.type;
    const bool holdsMetres = type == SampleType::Int16 || type == SampleType::Float32;
    const HeightRange range = read.desc.range.value_or(HeightRange{});
    // A narrower range converts units or exaggerates, and smaller values are normalised.
    if (const double span = std::abs(range.high - range.low);
        (holdsMetres || read.desc.elevation) && span > 10 && bounds.high - bounds.low > 10 * span) {
        source.log(LogLevel::Warning,
                   sentence("the file holds metres, which height_range (--height-range) multiplies "
                            "by ",
                            span, "; leave it out to keep them"));
    }
    if (!holdsMetres) {
        if (!read.desc.range && !read.desc.elevation) {
            source.log(LogLevel::Info, "the file gives no height_range (--height-range), so black "
                                       "to white is an eighth of the map's longer side");
        }
        return;
    }
    // Each encoding read as the other: Earth's heights come out near -32,000 or 830,000.
    if (read.isDecoded && !read.desc.range && (bounds.high < -20000 || bounds.low > 100000)) {
        source.log(LogLevel::Warning, "no ground has such heights: try the other encoding "
                                      "(--encoding terrain-rgb or terrarium)");
    }
    const ElevationScale elevation = read.desc.elevation.value_or(ElevationScale{});
    const double unit = (range.high - range.low) * elevation.scale;
    for (const double usual : {-32768.0, -32767.0, -9999.0, -99999.0, 32767.0}) {
        const double height =
            range.low + (range.high - range.low) * elevation.offset + unit * usual;
        if (std::min(std::abs(height - bounds.low), std::abs(height - bounds.high)) <
            std::abs(unit) / 16) {
            const int value = static_cast<int>(usual);
            source.log(LogLevel::Warning, sentence("some samples are ", value,
                                                   ", which is read as a height; if it marks "
                                                   "missing ones, give it as nodata (--nodata ",
                                                   value, ")"));
        }
    }

    constexpr double overshoot = 0.05; // Of a filter that the map has been through.
    if (type == SampleType::Float32 && !read.desc.range && bounds.low < bounds.high &&
        bounds.low >= -overshoot && bounds.high <= 1 + overshoot) {
        source.log(LogLevel::Warning,
                   "the heights lie within 0 to 1, and are read as metres; if they "
                   "are normalised, give a height_range (--height-range)");
    }
}

} // namespace talus::io
