#include "io/grids/grid_reader.h"

#include "base/pixels.h"
#include "base/services.h"
#include "io/grids/pixel_buffer.h"
#include "io/grids/size_checks.h"

#include <bit>
#include <cassert>
#include <cstring>

namespace talus::io {
namespace {

class HeldRows final : public GridReader {
public:
    explicit HeldRows(const Image& image) : rows_(image.rows()) { info.image = image.desc(); }

    Result<> readRows(std::span<std::byte> rows) override { return rows_.read(rows); }

private:
    ImageRows rows_;
};

class StoredRows final : public GridReader {
public:
    StoredRows(const OpenFile& file, std::uint64_t offset, bool bigEndian)
        : file_(file), offset_(offset), bigEndian_(bigEndian) {}

    Result<> readRows(std::span<std::byte> rows) override {
        TALUS_TRY(file_.read(std::exchange(offset_, offset_ + rows.size()), rows));
        convertByteOrder(rows, info.image.pixelBytes() / info.image.channels, bigEndian_);
        return {};
    }

private:
    const OpenFile& file_;
    std::uint64_t offset_;
    bool bigEndian_;
};

/// Unsigned pixels stay as they are even in elevation data: a mask may be georeferenced too.
bool becomesFloat(const GridInfo& info) {
    const ElevationScale elevation = info.elevation.value_or(ElevationScale{});
    const bool isSigned =
        info.image.type == SampleType::Int16 || info.image.type == SampleType::Float32;
    return isSigned && (info.nodata || elevation.scale != 1 || elevation.offset != 0);
}

template <class Sample>
Result<> readAsFloats(GridReader& reader, std::span<std::byte> rows) {
    std::vector<Sample> samples(rows.size() / sizeof(float));
    TALUS_TRY(reader.readRows(std::as_writable_bytes(std::span(samples))));
    const MissingTest<Sample> isMissing(reader.info.nodata);
    const auto [scale, offset] = reader.info.elevation.value_or(ElevationScale{});
    std::ranges::transform(samples, reinterpret_cast<float*>(rows.data()), [&](Sample sample) {
        return isMissing(sample) ? std::numeric_limits<float>::quiet_NaN()
                                 : static_cast<float>(offset + scale * sample);
    });
    return {};
}

template <std::size_t SampleBytes>
void reverseEachSample(std::span<std::byte> samples) {
    for (std::size_t at = 0; at < samples.size(); at += SampleBytes) {
        for (std::size_t i = 0; i < SampleBytes / 2; ++i) {
            std::swap(samples[at + i], samples[at + SampleBytes - 1 - i]);
        }
    }
}

} // namespace

std::unique_ptr<GridReader> readerOf(const Image& image) {
    return std::make_unique<HeldRows>(image);
}

OpenedGrid openStoredRows(const GridSource& source, const GridInfo& info, std::uint64_t offset,
                          bool bigEndian) {
    TALUS_TRY(checkLimits(info.image, source.options.limits));
    assert(offset + info.image.totalBytes() <= source.file.size);
    auto reader = std::make_unique<StoredRows>(source.file, offset, bigEndian);
    reader->info = info;
    return {std::move(reader)};
}

ImageRows pixelRowsOf(GridReader& reader) {
    const GridInfo& info = reader.info;
    ImageDesc desc = info.image;
    desc.type = becomesFloat(info) ? SampleType::Float32 : desc.type;
    return {desc, [&reader, &info](std::span<std::byte> rows) {
                return !becomesFloat(info) ? reader.readRows(rows)
                       : info.image.type == SampleType::Int16
                           ? readAsFloats<std::int16_t>(reader, rows)
                           : readAsFloats<float>(reader, rows);
            }};
}

Result<Image> readImage(GridReader& reader, const Hooks& hooks) {
    constexpr std::string_view task = "Reading an image";
    constexpr std::size_t rowsPerReport = 256;
    const ImageRows source = pixelRowsOf(reader);
    const ImageDesc& desc = source.desc;
    Result<PixelBuffer> buffer = PixelBuffer::create(desc, hooks);
    TALUS_TRY(buffer);

    const std::span<std::byte> pixels = buffer->bytes();
    const std::size_t step = rowsPerReport * desc.rowBytes();
    for (std::size_t at = 0; at < pixels.size(); at += step) {
        TALUS_TRY(reportProgress(hooks, task,
                                 static_cast<float>(at) / static_cast<float>(pixels.size())));
        const std::span<std::byte> rows = pixels.subspan(at, std::min(step, pixels.size() - at));
        TALUS_TRY(source.read(rows));
    }
    TALUS_TRY(reportProgress(hooks, task, 1));
    return buffer->toImage();
}

Result<Image> loadImageWith(const Source& source, const ReadOptions& options,
                            const std::function<OpenedGrid(const GridSource&)>& open) {
    const Result<OpenFile> file = openSource(source, options);
    if (!file) {
        return inFile(source.path, file.error());
    }
    const GridSource grid{*file, source.path, options};
    const OpenedGrid reader = open(grid);
    return inFile(source.path, reader ? readImage(**reader, options.hooks) : reader.error());
}

void convertByteOrder(std::span<std::byte> samples, std::size_t sampleBytes, bool bigEndian) {
    const bool foreign = bigEndian != (std::endian::native == std::endian::big);
    if (foreign && sampleBytes == 2) {
        reverseEachSample<2>(samples);
    } else if (foreign && sampleBytes == 4) {
        reverseEachSample<4>(samples);
    }
}

} // namespace talus::io
