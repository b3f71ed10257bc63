#pragma once

// TIFFs made by libtiff, and what the tests of elevation files share.

#include "files.h"

#include <talus/io/height_file.h>

#include <tiff.h>

namespace talus::test {

struct TiffSpec {
    IVec2 size{3, 2};
    int bands = 1;
    int bits = 16;
    int format = SAMPLEFORMAT_INT;
    int photometric = PHOTOMETRIC_MINISBLACK;
    int compression = COMPRESSION_NONE;
    int predictor = PREDICTOR_NONE;
    int tile = 0; ///< Its side. 0: strips.
    int rowsPerStrip = 16;
    bool planar = false;
    const char* mode = "wl"; ///< TIFFOpen's, with the byte order and "8" for BigTIFF.
    bool lowBitFirst = false;
    int orientation = ORIENTATION_TOPLEFT;
    int blockLeftOut = -1;
    bool afterOverview = false;
    bool lastBandIsAlpha = false;
    std::vector<double> mask{};           ///< A bit for each pixel, in an image that follows.
    std::vector<std::uint16_t> palette{}; ///< All reds, all greens, all blues.

    std::vector<double> transform{};        ///< Column step x, y; row step x, y; corner x, y.
    std::map<int, std::uint16_t> geoKeys{}; ///< By their numbers in the GeoTIFF standard.
    std::string nodata{};
    std::string metadata{};
};

/// `samples` go row by row, with their bands interleaved.
Bytes tiffFile(const TiffSpec& spec, const std::vector<double>& samples);

Result<HeightMap> heightMapIn(const std::string& name, const Bytes& file);

/// Row by row, with -1 for a missing sample.
std::vector<double> samplesOf(const Result<HeightMap>& result);

} // namespace talus::test
