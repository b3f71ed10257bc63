// OpenEXR's C++ API allocates whatever a header asks for. Its C core holds every size against the
// file's, so that goes over the headers and the chunks first.

#include "io/grids/exr_structure.h"

#include "base/services.h"
#include "io/grids/size_checks.h"

#include <openexr.h>

#include <algorithm>

namespace talus::io {
namespace {

/// No chunk unpacks to more than this many times its length.
double bestRatio(exr_compression_t compression) {
    constexpr double runs = 64;
    switch (compression) {
    case EXR_COMPRESSION_NONE: return 1;
    case EXR_COMPRESSION_RLE:
    case EXR_COMPRESSION_B44:
    case EXR_COMPRESSION_B44A: return runs;
    case EXR_COMPRESSION_ZIPS:
    case EXR_COMPRESSION_ZIP:
    case EXR_COMPRESSION_PIZ: return bestDeflateRatio;
    case EXR_COMPRESSION_PXR24: return bestDeflateRatio * 4.0 / 3;
    default: return bestDeflateRatio * runs; // DWA uses both.
    }
}

/// What a part's header says.
struct ExrLayout {
    IVec2 origin{0};
    IVec2 size{0};
    IVec2 chunkSize{0};
    int levels = 1;
    bool tiled = false;
    bool deep = false;
    bool isRead = false; ///< Whether its pixels are those that are wanted.
    exr_compression_t compression = EXR_COMPRESSION_NONE;
    std::span<const exr_attr_chlist_entry_t> channels{};

    bool isSubsampled() const {
        return std::ranges::any_of(channels, [](const exr_attr_chlist_entry_t& channel) {
            return channel.x_sampling != 1 || channel.y_sampling != 1;
        });
    }

    /// On average, if channels are subsampled.
    double bytesOf(IVec2 pixels) const {
        double pixelBytes = 0;
        for (const exr_attr_chlist_entry_t& channel : channels) {
            pixelBytes += (channel.pixel_type == EXR_PIXEL_HALF ? 2.0 : 4.0) /
                          std::max(channel.x_sampling, 1) / std::max(channel.y_sampling, 1);
        }
        return pixelBytes * pixels.x * pixels.y;
    }
};

class ExrInspection {
public:
    explicit ExrInspection(const GridSource& source) : source_(source) {}
    ~ExrInspection() { exr_finish(&context_); }
    ExrInspection(const ExrInspection&) = delete;
    ExrInspection& operator=(const ExrInspection&) = delete;

    Result<ExrPart> run() {
        int parts = 0;
        TALUS_TRY(readHeaders());
        TALUS_TRY(check(exr_get_count(context_, &parts)));
        std::optional<ExrPart> first;
        for (int part = 0; part < parts; ++part) {
            ExrLayout layout;
            TALUS_TRY(readLayout(part, layout));
            layout.isRead = !first && !layout.deep;
            if (layout.isRead) {
                TALUS_TRY(checkClaims(layout));
                first = ExrPart{part, layout.origin, layout.size};
                for (const exr_attr_chlist_entry_t& channel : layout.channels) {
                    first->channels.emplace_back(channel.name.str);
                }
            }
            TALUS_TRY(checkChunks(part, layout));
        }
        if (!first) {
            return unsupported("an OpenEXR file of deep pixels is not supported");
        }
        return *first;
    }

private:
    Result<> readHeaders() {
        exr_context_initializer_t setup = EXR_DEFAULT_CONTEXT_INITIALIZER;
        setup.user_data = this;
        setup.read_fn = readBytes;
        setup.size_fn = [](exr_const_context_t, void* self) {
            return static_cast<std::int64_t>(static_cast<ExrInspection*>(self)->source_.file.size);
        };
        // Or it would print its errors.
        setup.error_handler_fn = [](exr_const_context_t, exr_result_t, const char*) {};
        setup.flags =
            EXR_CONTEXT_FLAG_STRICT_HEADER | EXR_CONTEXT_FLAG_DISABLE_CHUNK_RECONSTRUCTION;
        return check(exr_start_read(&context_, "file", &setup));
    }

    static std::int64_t readBytes(exr_const_context_t /*context*/, void* user, void* into,
                                  std::uint64_t count, std::uint64_t offset,
                                  exr_stream_error_func_ptr_t /*report*/) {
        auto& self = *static_cast<ExrInspection*>(user);
        const OpenFile& file = self.source_.file;
        offset = std::min(offset, file.size);
        count = std::min(count, file.size - offset); // It reads ahead.
        self.reading_.note(file.read(offset, {static_cast<std::byte*>(into), count}));
        return self.reading_.result ? static_cast<std::int64_t>(count) : -1;
    }

    Result<> check(exr_result_t code) const {
        TALUS_TRY(reading_.result);
        if (code != EXR_ERR_SUCCESS) {
            return damaged("the OpenEXR file is cut short or damaged: ",
                           exr_get_default_error_message(code));
        }
        return {};
    }

    Result<> readLayout(int part, ExrLayout& layout) const {
        exr_storage_t storage{};
        exr_attr_box2i_t window{};
        const exr_attr_chlist_t* channels = nullptr;
        TALUS_TRY(check(exr_get_storage(context_, part, &storage)));
        TALUS_TRY(check(exr_get_data_window(context_, part, &window)));
        TALUS_TRY(check(exr_get_channels(context_, part, &channels)));
        TALUS_TRY(check(exr_get_compression(context_, part, &layout.compression)));
        layout.origin = {int{window.min.x}, int{window.min.y}};
        layout.size = {countOf(window.max.x - std::int64_t{window.min.x} + 1),
                       countOf(window.max.y - std::int64_t{window.min.y} + 1)};
        layout.channels = {channels->entries, static_cast<std::size_t>(channels->num_channels)};
        layout.tiled = storage == EXR_STORAGE_TILED || storage == EXR_STORAGE_DEEP_TILED;
        layout.deep = storage != EXR_STORAGE_SCANLINE && storage != EXR_STORAGE_TILED;
        if (!layout.tiled) {
            int lines = 0;
            TALUS_TRY(check(exr_get_scanlines_per_chunk(context_, part, &lines)));
            layout.chunkSize = {layout.size.x, countOf(lines)};
            return {};
        }
        std::uint32_t width = 0, height = 0;
        exr_tile_level_mode_t mode{};
        exr_tile_round_mode_t rounding{};
        TALUS_TRY(
            check(exr_get_tile_descriptor(context_, part, &width, &height, &mode, &rounding)));
        layout.chunkSize = {countOf(width), countOf(height)};
        // The core of version 3.1 looks for a ripmap's smaller levels in the wrong places.
        return mode == EXR_TILE_MIPMAP_LEVELS
                   ? check(exr_get_tile_levels(context_, part, &layout.levels, &layout.levels))
                   : Result<>();
    }

    static int countOf(std::int64_t number) {
        return static_cast<int>(std::clamp<std::int64_t>(number, 1, INT32_MAX));
    }

    Result<> checkClaims(const ExrLayout& layout) const {
        const Limits& limits = source_.options.limits;
        TALUS_TRY(checkLimits({layout.size, 1, SampleType::Float32}, limits));
        const double most = bestRatio(layout.compression) * static_cast<double>(source_.file.size);
        if (layout.bytesOf(layout.size) > most) {
            return claimsTooMuch(layout.size, source_.file.size);
        }
        // The library takes room for whole chunks of all channels, however small the image is.
        constexpr double harmless = 64 << 20;
        const double room = std::max(layout.bytesOf(layout.chunkSize),
                                     layout.bytesOf({layout.size.x, layout.chunkSize.y}));
        if (room > std::max(harmless, 2 * most)) {
            return claimsTooMuch(layout.chunkSize, source_.file.size);
        }
        if (room > std::max(harmless, static_cast<double>(limits.bytes))) {
            return overLimit("one row of the file's chunks unpacks to more than the limit of ",
                             limits.bytes, " bytes");
        }
        return {};
    }

    /// Those of other levels and parts too: a cut file is an error wherever it was cut.
    Result<> checkChunks(int part, const ExrLayout& layout) {
        int chunks = 0;
        TALUS_TRY(check(exr_get_chunk_count(context_, part, &chunks)));
        constexpr std::uint64_t leastChunkBytes = 16; // Its offset, its place and its length.
        allChunks_ += countOf(chunks);
        if (allChunks_ * leastChunkBytes > source_.file.size) {
            return claimsTooMuch(layout.size, source_.file.size);
        }
        for (int level = 0; level < layout.levels; ++level) {
            TALUS_TRY(checkLevel(part, layout, level));
        }
        return {};
    }

    Result<> checkLevel(int part, const ExrLayout& layout, int level) {
        IVec2 size = layout.size;
        if (layout.tiled) {
            TALUS_TRY(check(exr_get_level_sizes(context_, part, level, level, &size.x, &size.y)));
        }
        const IVec2 chunks = (size - 1) / layout.chunkSize + 1;
        exr_chunk_info_t chunk{};
        for (int y = 0; y < chunks.y; ++y) {
            for (int x = 0; x < chunks.x; ++x) {
                TALUS_TRY(check(
                    layout.tiled
                        ? exr_read_tile_chunk_info(context_, part, x, y, level, level, &chunk)
                        : exr_read_scanline_chunk_info(
                              context_, part, layout.origin.y + y * layout.chunkSize.y, &chunk)));
                TALUS_TRY(checkChunk(chunk, layout));
            }
        }
        return layout.isRead && level == 0 ? checkLastChunk(part, layout, chunk) : Result<>();
    }

    /// The C++ API does not notice if a zlib stream gives too little, as the last one does when the
    /// header's width or height is too large.
    Result<> checkLastChunk(int part, const ExrLayout& layout,
                            const exr_chunk_info_t& chunk) const {
        if (layout.isSubsampled() || (layout.compression != EXR_COMPRESSION_ZIP &&
                                      layout.compression != EXR_COMPRESSION_ZIPS)) {
            return {};
        }
        exr_decode_pipeline_t decoder{};
        TALUS_TRY(check(exr_decoding_initialize(context_, part, &chunk, &decoder)));
        exr_result_t code = exr_decoding_choose_default_routines(context_, part, &decoder);
        decoder.unpack_and_convert_fn = nullptr;
        code = code == EXR_ERR_SUCCESS ? exr_decoding_run(context_, part, &decoder) : code;
        exr_decoding_destroy(context_, &decoder);
        return check(code);
    }

    Result<> checkChunk(const exr_chunk_info_t& chunk, const ExrLayout& layout) {
        const double most = bestRatio(layout.compression) * static_cast<double>(chunk.packed_size);
        if (chunk.data_offset + chunk.packed_size > source_.file.size ||
            (layout.isRead && !layout.isSubsampled() &&
             layout.bytesOf({chunk.width, chunk.height}) > most)) {
            return claimsTooMuch(layout.size, source_.file.size);
        }
        constexpr std::uint64_t chunksPerReport = 4096;
        return ++checked_ % chunksPerReport != 0
                   ? Result<>()
                   : reportProgress(source_.options.hooks, "Checking an OpenEXR file",
                                    static_cast<float>(checked_) / static_cast<float>(allChunks_));
    }

    const GridSource& source_;
    exr_context_t context_ = nullptr;
    FirstError reading_;
    std::uint64_t allChunks_ = 0;
    std::uint64_t checked_ = 0;
};

} // namespace

Result<ExrPart> checkExrStructure(const GridSource& source) {
    return ExrInspection(source).run();
}

} // namespace talus::io
