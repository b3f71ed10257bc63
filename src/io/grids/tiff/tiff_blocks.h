#pragma once

#include "io/grids/tiff/inflater.h"

namespace talus::io {

/// Decodes strips and tiles, one after another, to samples in the machine's byte order.
class TiffBlocks {
public:
    TiffBlocks(const OpenFile& input, const TiffLayout& layout) : input_(input), layout_(layout) {}

    Result<> open();

    /// Fills `rows` from that row of a block on. A tile is read at once, and a strip in order.
    Result<> read(std::uint32_t block, int firstRow, std::span<std::byte> rows);

private:
    Result<> readByLibtiff(std::uint32_t block, int firstRow, std::span<std::byte> rows);
    Result<> readDeflated(std::uint32_t block, int firstRow, std::span<std::byte> rows);
    /// What libtiff does to the bytes that it has decompressed.
    void restoreSamples(std::span<std::byte> rows);
    int topOf(std::uint32_t block) const;
    bool reachesEnd(std::uint32_t block, int firstRow, std::span<const std::byte> rows) const;

    const OpenFile& input_;
    TiffLayout layout_;
    TiffFile file_;
    bool lowBitFirst_ = false;
    int predictor_ = PREDICTOR_NONE; ///< That is left to us.
    std::optional<Inflater> inflater_;
    std::vector<std::byte> spareRow_;
};

} // namespace talus::io
