#pragma once

// BMP and TGA files made by hand, and OpenEXR files made by its library.

#include "files.h"

#include <talus/io/height_file.h>

namespace talus::test {

Bytes bytesOf(const std::vector<std::uint32_t>& values);

struct BmpLayout {
    IVec2 size{1}; ///< A negative height puts the top row first.
    std::uint32_t bits = 8;
    std::uint32_t compression = 0;
    std::vector<std::uint32_t> table{}; ///< The palette, or the masks.
    std::uint32_t headerBytes = 40;     ///< A longer header has the masks in it.
};

Bytes bmpFile(const BmpLayout& layout, const Bytes& pixels);
/// Entry n is the grey n.
std::vector<std::uint32_t> greyPalette(std::uint32_t entries);

struct TgaLayout {
    IVec2 size{1};
    std::uint32_t type = 3;
    std::uint32_t bits = 8;
    std::uint32_t flags = 0;
    std::vector<std::uint32_t> palette{}; ///< Of 24 bits.
    std::uint32_t firstIndex = 0;
};

Bytes tgaFile(const TgaLayout& layout, const Bytes& pixels);

/// The numbers are those of the library's enums.
struct ExrLayout {
    IVec2 size{3, 2};
    IVec2 origin{0};
    std::vector<std::string> channels{"Y"};
    int type = 2; ///< uint, half, float.
    int compression = 3;
    bool bottomUp = false;
    IVec2 tile{0}; ///< 0 for scanlines.
    int levelMode = 0;
    int parts = 1; ///< Those after the first hold zeros.
};

/// Exact as a half, for a small image.
float exrValue(IVec2 pixel, int channel = 0);
Bytes exrFile(const ExrLayout& layout);

/// These go through an Archive.
Result<Image> imageFrom(const std::string& name, const Bytes& file);
Result<HeightMap> heightMapFrom(const std::string& name, const Bytes& file,
                                const io::HeightFileDesc& desc = {});

/// Row by row.
std::vector<float> heightsIn(const HeightMap& map);

} // namespace talus::test
