#include "io/worlds/zstd_codec.h"

#include "io/file_access.h"

#include <zstd.h>
#include <zstd_errors.h>

#include <algorithm>

namespace talus::io {
namespace {

/// Errors of prediction hold few repeats, so higher levels gain next to nothing.
constexpr int compressionLevel = 1;

/// A block of 4 bytes holds at most 128 KiB (RFC 8878, 3.1.1.2).
constexpr std::uint64_t greatestRatio = 1U << 15U;

struct ContextDeleter {
    void operator()(ZSTD_CCtx* context) const { ZSTD_freeCCtx(context); }
    void operator()(ZSTD_DCtx* context) const { ZSTD_freeDCtx(context); }
};

Bytes compress(std::span<const std::byte> bytes, std::size_t partBytes, std::size_t parts) {
    const std::unique_ptr<ZSTD_CCtx, ContextDeleter> context(ZSTD_createCCtx());
    if (!context) {
        return {};
    }
    ZSTD_CCtx_setParameter(context.get(), ZSTD_c_compressionLevel, compressionLevel);
    ZSTD_CCtx_setParameter(context.get(), ZSTD_c_checksumFlag, 1);
    ZSTD_CCtx_setPledgedSrcSize(context.get(), bytes.size());

    // A flush ends a block, and each block has its own Huffman table.
    constexpr std::size_t blockOverhead = 16;
    Bytes frame(ZSTD_compressBound(bytes.size()) + parts * blockOverhead);
    ZSTD_outBuffer output{frame.data(), frame.size(), 0};
    ZSTD_inBuffer input{bytes.data(), 0, 0};
    for (std::size_t left = std::max<std::size_t>(parts, 1); left-- > 0;) {
        input.size = bytes.size() - left * partBytes;
        if (ZSTD_compressStream2(context.get(), &output, &input,
                                 left > 0 ? ZSTD_e_flush : ZSTD_e_end) != 0) {
            return {};
        }
    }
    frame.resize(output.pos);
    return frame;
}

bool hasChecksum(std::span<const std::byte> frame) {
    constexpr std::size_t descriptor = 4;
    return frame.size() > descriptor && (std::to_integer<unsigned>(frame[descriptor]) & 4U) != 0;
}

Result<Bytes> decompress(std::span<const std::byte> frame, std::uint64_t limit) {
    const std::uint64_t size = ZSTD_getFrameContentSize(frame.data(), frame.size());
    if (!hasChecksum(frame) || size / greatestRatio > frame.size()) {
        return damaged("it is damaged: its frame has no sound header");
    }
    if (size > limit) {
        return damaged("it claims ", size, " bytes, and may have ", limit);
    }
    const Error noMemory{ErrorCode::OutOfMemory, "there is not enough memory to decompress it"};
    const std::unique_ptr<ZSTD_DCtx, ContextDeleter> context(ZSTD_createDCtx());
    if (!context) {
        return noMemory;
    }

    // Room is made as the frame proves that it holds what it claims.
    constexpr std::uint64_t likelyRatio = 16;
    Bytes bytes;
    ZSTD_inBuffer input{frame.data(), frame.size(), 0};
    for (std::uint64_t room = std::max<std::uint64_t>(likelyRatio * frame.size(), 1U << 16U);;
         room *= 4) {
        ZSTD_outBuffer output{nullptr, static_cast<std::size_t>(std::min(room, size)),
                              bytes.size()};
        bytes.resize(output.size);
        output.dst = bytes.data();
        const std::size_t left = ZSTD_decompressStream(context.get(), &output, &input);
        if (left == 0 && output.pos == size) {
            return bytes;
        }
        if (ZSTD_getErrorCode(left) == ZSTD_error_memory_allocation) {
            return noMemory;
        }
        if (ZSTD_isError(left) != 0 || output.pos < output.size || output.size == size) {
            return damaged("it is damaged: ",
                           ZSTD_isError(left) != 0 ? ZSTD_getErrorName(left) : "it is cut short");
        }
    }
}

} // namespace

Result<Codec> zstdCodec() {
    return Codec{compress, decompress};
}

} // namespace talus::io
