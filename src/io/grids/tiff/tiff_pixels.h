#pragma once

#include "io/grids/tiff/geo_keys.h"
#include "io/grids/tiff/tiff_layout.h"

namespace talus::io {

/// Turns a TIFF's samples into pixels of a type that Image has.
class TiffPixels {
public:
    static Result<TiffPixels> create(const TiffFile& file, const TiffLayout& layout,
                                     const GeoTags& tags, bool forHeights);

    const ImageDesc& desc() const { return desc_; }
    /// Among the pixels that it gives.
    std::optional<double> nodata() const;
    /// How many sets of blocks the pixels are made from.
    int planes() const {
        return layout_.bandsInBlock == 1 && palette_.empty() ? desc_.channels : 1;
    }

    /// Fills the channels of `pixels` that a row of a block holds. No row: the block is left out.
    void convert(const std::byte* row, int plane, std::span<std::byte> pixels) const;

private:
    Result<> chooseChannels(const TiffFile& file, bool forHeights, bool givesElevation);
    void readPalette(const TiffFile& file);
    std::uint64_t bitsAt(const std::byte* row, std::size_t index) const;
    double numberFrom(std::uint64_t bits) const;
    double pixelFrom(double number) const;
    template <class Sample>
    void convertTo(const std::byte* row, int plane, std::span<Sample> pixels) const;

    TiffLayout layout_;
    ImageDesc desc_;
    int format_ = SAMPLEFORMAT_UINT;
    std::optional<double> nodata_; ///< As it is stored.
    double stretch_ = 1;           ///< From fewer bits to the whole range of the type.
    bool zeroIsWhite_ = false;
    bool hasNativeTriples_ = false;
    std::vector<std::array<std::uint8_t, 3>> palette_;
};

} // namespace talus::io
