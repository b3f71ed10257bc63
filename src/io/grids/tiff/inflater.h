#pragma once

#include "io/grids/tiff/tiff_layout.h"

#include <zlib.h>

namespace talus::io {

/// Reads a deflated block a piece at a time and, unlike libtiff, as far as its checksum.
class Inflater {
public:
    Inflater(const OpenFile& file, const BlockExtent& extent, bool lowBitFirst);
    ~Inflater() { inflateEnd(&stream_); }
    Inflater(const Inflater&) = delete;
    Inflater& operator=(const Inflater&) = delete;

    Result<> read(std::span<std::byte> into);
    /// Passes over the rest, and verifies the checksum.
    Result<> finish();

private:
    /// Gives how much of `into` it filled.
    Result<std::size_t> readSome(std::span<std::byte> into);

    const OpenFile& file_;
    BlockExtent unread_;
    bool lowBitFirst_;
    std::vector<Bytef> input_;
    z_stream stream_{};
    int status_;
};

/// Whether a deflated block ends in the checksum of `content`.
bool endsInChecksumOf(std::span<const std::byte> content, const OpenFile& file,
                      const BlockExtent& extent);

} // namespace talus::io
