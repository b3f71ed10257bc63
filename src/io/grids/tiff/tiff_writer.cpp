#include "io/grids/codecs.h"
#include "io/grids/tiff/geo_keys.h"

#include <algorithm>

namespace talus::io {
namespace {

Result<> describeSamples(TiffFile& file, const ImageDesc& desc, int rowsPerStrip) {
    const bool isFloat = desc.type == SampleType::Float32;
    const int integers = desc.type == SampleType::Int16 ? SAMPLEFORMAT_INT : SAMPLEFORMAT_UINT;
    const std::pair<std::uint32_t, int> tags[] = {
        {TIFFTAG_IMAGEWIDTH, desc.size.x},
        {TIFFTAG_IMAGELENGTH, desc.size.y},
        {TIFFTAG_ROWSPERSTRIP, rowsPerStrip},
        {TIFFTAG_SAMPLESPERPIXEL, desc.channels},
        {TIFFTAG_BITSPERSAMPLE, 8 * static_cast<int>(desc.pixelBytes()) / desc.channels},
        {TIFFTAG_SAMPLEFORMAT, isFloat ? SAMPLEFORMAT_IEEEFP : integers},
        {TIFFTAG_PHOTOMETRIC, desc.channels < 3 ? PHOTOMETRIC_MINISBLACK : PHOTOMETRIC_RGB},
        {TIFFTAG_PLANARCONFIG, PLANARCONFIG_CONTIG},
        {TIFFTAG_COMPRESSION, COMPRESSION_ADOBE_DEFLATE},
        {TIFFTAG_PREDICTOR, isFloat ? PREDICTOR_FLOATINGPOINT : PREDICTOR_HORIZONTAL},
    };
    for (const auto& [tag, value] : tags) {
        TALUS_TRY(file.check(TIFFSetField(file.handle(), tag, value) != 0));
    }
    const std::uint16_t alpha = EXTRASAMPLE_UNASSALPHA;
    return file.check(desc.channels % 2 == 1 ||
                      TIFFSetField(file.handle(), TIFFTAG_EXTRASAMPLES, 1, &alpha) != 0);
}

/// A local system in metres, with the middle of the map at its origin.
Result<> describePlace(TiffFile& file, IVec2 size, const DVec2& spacing) {
    const auto field = [](std::uint32_t tag, TIFFDataType type, const char* name) {
        const unsigned char isCounted = type == TIFF_ASCII ? 0 : 1;
        return TIFFFieldInfo{tag, TIFF_VARIABLE, TIFF_VARIABLE,          type, FIELD_CUSTOM,
                             1,   isCounted,     const_cast<char*>(name)};
    };
    const TIFFFieldInfo fields[] = {field(geo_tag::pixelScale, TIFF_DOUBLE, "ModelPixelScale"),
                                    field(geo_tag::tiePoints, TIFF_DOUBLE, "ModelTiepoint"),
                                    field(geo_tag::keys, TIFF_SHORT, "GeoKeyDirectory"),
                                    field(geo_tag::nodata, TIFF_ASCII, "GDALNoData")};
    const DVec2 half = spacing * DVec2(size) / 2.0;
    const double scale[] = {spacing.x, spacing.y, 0};
    const double tiePoint[] = {0, 0, 0, -half.x, half.y, 0};
    // clang-format off
    const std::uint16_t keys[] = {1, 1, 0, 2, // The version, and how many keys follow.
                                  geo_key::rasterType, 0, 1, geo_code::pixelIsArea,
                                  geo_key::linearUnit, 0, 1, geo_code::metre};
    // clang-format on
    TIFF* tiff = file.handle();
    const auto set = [&](std::uint32_t tag, const auto& values) {
        return TIFFSetField(tiff, tag, static_cast<int>(std::size(values)), values) != 0;
    };
    return file.check(TIFFMergeFieldInfo(tiff, fields, std::size(fields)) == 0 &&
                      set(geo_tag::pixelScale, scale) && set(geo_tag::tiePoints, tiePoint) &&
                      set(geo_tag::keys, keys) && TIFFSetField(tiff, geo_tag::nodata, "nan") != 0);
}

} // namespace

Result<> writeTiff(OutputFile& file, const ImageRows& rows, const std::optional<DVec2>& spacing) {
    const ImageDesc& desc = rows.desc;
    constexpr std::uint64_t surelyFitsClassicTiff = 4'000'000'000; // Even if deflate adds to it.
    constexpr std::size_t stripBytes = 1U << 18U;
    const int rowsPerStrip = static_cast<int>(stripBytes / desc.rowBytes()) + 1;

    TiffFile tiff;
    TALUS_TRY(tiff.openToWrite(file, desc.totalBytes() > surelyFitsClassicTiff));
    TALUS_TRY(describeSamples(tiff, desc, rowsPerStrip));
    if (spacing) {
        TALUS_TRY(describePlace(tiff, desc.size, *spacing));
    }
    std::vector<std::byte> strip;
    for (int y = 0; y < desc.size.y; y += rowsPerStrip) {
        strip.resize(std::min(rowsPerStrip, desc.size.y - y) * desc.rowBytes());
        TALUS_TRY(rows.read(strip));
        TALUS_TRY(tiff.check(TIFFWriteEncodedStrip(tiff.handle(), y / rowsPerStrip, strip.data(),
                                                   std::ssize(strip)) >= 0));
    }
    return tiff.check(TIFFFlush(tiff.handle()) != 0);
}

} // namespace talus::io
