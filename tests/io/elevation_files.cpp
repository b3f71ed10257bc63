#include "elevation_files.h"

#include "support/results.h"

#include <glm/gtc/packing.hpp>
#include <tiffio.h>

#include <bit>

namespace talus::test {
namespace {

std::uint64_t storedBitsOf(double sample, const TiffSpec& spec) {
    if (spec.format != SAMPLEFORMAT_IEEEFP) {
        return static_cast<std::int64_t>(sample);
    }
    return spec.bits == 64   ? std::bit_cast<std::uint64_t>(sample)
           : spec.bits == 32 ? std::bit_cast<std::uint32_t>(static_cast<float>(sample))
                             : glm::packHalf1x16(static_cast<float>(sample));
}

/// Whole bytes go low byte first, as this machine has them, and other widths high bit first.
Bytes packedRow(const std::vector<double>& row, const TiffSpec& spec) {
    Bytes bytes((row.size() * spec.bits + 7) / 8, '\0');
    std::size_t at = 0;
    for (const double sample : row) {
        const std::uint64_t bits = storedBitsOf(sample, spec);
        for (int bit = 0; spec.bits % 8 == 0 && bit < spec.bits; bit += 8, ++at) {
            bytes[at] = static_cast<char>(bits >> bit);
        }
        for (int bit = spec.bits - 1; spec.bits % 8 != 0 && bit >= 0; --bit, ++at) {
            bytes[at / 8] = static_cast<char>(bytes[at / 8] | (bits >> bit & 1U) << (7 - at % 8));
        }
    }
    return bytes;
}

Bytes tiffBlock(const TiffSpec& spec, const std::vector<double>& samples, const Rect& rect,
                int plane) {
    Bytes bytes;
    for (int y = 0; y < rect.size.y; ++y) {
        std::vector<double> row;
        for (int x = 0; x < rect.size.x; ++x) {
            const IVec2 at = glm::min(rect.corner + IVec2(x, y), spec.size - 1);
            for (int band = plane; band < (spec.planar ? plane + 1 : spec.bands); ++band) {
                row.push_back(samples.at((at.y * spec.size.x + at.x) * spec.bands + band));
            }
        }
        bytes += packedRow(row, spec);
    }
    return bytes;
}

void writeGeoTags(TIFF* tiff, const TiffSpec& spec) {
    const auto set = [&](std::uint32_t tag, TIFFDataType type, std::size_t count,
                         const void* data) {
        const TIFFFieldInfo field{
            tag, TIFF_VARIABLE2,          TIFF_VARIABLE2, type, FIELD_CUSTOM, 1,
            1,   const_cast<char*>("Geo")};
        TIFFMergeFieldInfo(tiff, &field, 1);
        TIFFSetField(tiff, tag, static_cast<std::uint32_t>(count), data);
    };
    if (const std::vector<double>& t = spec.transform; !t.empty()) {
        const double scale[] = {t[0], -t[3], 0};
        const double tie[] = {0, 0, 0, t[4], t[5], 0};
        const double matrix[] = {t[0], t[2], 0, t[4], t[1], t[3], 0, t[5], 0, 0, 0, 0, 0, 0, 0, 1};
        if (t[0] > 0 && t[1] == 0 && t[3] < 0) {
            set(33550, TIFF_DOUBLE, 3, scale);
            set(33922, TIFF_DOUBLE, 6, tie);
        } else {
            set(34264, TIFF_DOUBLE, 16, matrix);
        }
        std::vector<std::uint16_t> keys{1, 1, 0, static_cast<std::uint16_t>(spec.geoKeys.size())};
        for (const auto& [key, value] : spec.geoKeys) {
            keys.insert(keys.end(), {static_cast<std::uint16_t>(key), 0, 1, value});
        }
        set(34735, TIFF_SHORT, keys.size(), keys.data());
    }
    for (const auto& [tag, text] : {std::pair(42112, spec.metadata), {42113, spec.nodata}}) {
        if (!text.empty()) {
            set(tag, TIFF_ASCII, text.size() + 1, text.c_str());
        }
    }
}

void writeImageTags(TIFF* tiff, const TiffSpec& spec) {
    for (const auto& [tag, value] :
         {std::pair(TIFFTAG_IMAGEWIDTH, spec.size.x),
          {TIFFTAG_IMAGELENGTH, spec.size.y},
          {TIFFTAG_SAMPLESPERPIXEL, spec.bands},
          {TIFFTAG_BITSPERSAMPLE, spec.bits},
          {TIFFTAG_SAMPLEFORMAT, spec.format},
          {TIFFTAG_PHOTOMETRIC, spec.photometric},
          {TIFFTAG_COMPRESSION, spec.compression},
          {TIFFTAG_FILLORDER, spec.lowBitFirst ? FILLORDER_LSB2MSB : FILLORDER_MSB2LSB},
          {TIFFTAG_ORIENTATION, spec.orientation},
          {TIFFTAG_PLANARCONFIG, spec.planar ? PLANARCONFIG_SEPARATE : PLANARCONFIG_CONTIG}}) {
        TIFFSetField(tiff, tag, value);
    }
    if (spec.tile > 0) {
        TIFFSetField(tiff, TIFFTAG_TILEWIDTH, spec.tile);
        TIFFSetField(tiff, TIFFTAG_TILELENGTH, spec.tile);
    } else {
        TIFFSetField(tiff, TIFFTAG_ROWSPERSTRIP, spec.rowsPerStrip);
    }
    if (const std::uint16_t alpha = EXTRASAMPLE_UNASSALPHA; spec.lastBandIsAlpha) {
        TIFFSetField(tiff, TIFFTAG_EXTRASAMPLES, 1, &alpha);
    }
    if (spec.predictor != PREDICTOR_NONE) {
        TIFFSetField(tiff, TIFFTAG_PREDICTOR, spec.predictor);
    }
    if (spec.compression == COMPRESSION_JPEG) {
        TIFFSetField(tiff, TIFFTAG_JPEGCOLORMODE, JPEGCOLORMODE_RGB);
    }
    if (const std::size_t count = spec.palette.size() / 3; count > 0) {
        TIFFSetField(tiff, TIFFTAG_COLORMAP, spec.palette.data(), &spec.palette[count],
                     &spec.palette[2 * count]);
    }
}

void writeTiffImage(TIFF* tiff, const TiffSpec& spec, const std::vector<double>& samples) {
    writeImageTags(tiff, spec);
    writeGeoTags(tiff, spec);
    const IVec2 step = spec.tile > 0 ? IVec2(spec.tile) : IVec2(spec.size.x, spec.rowsPerStrip);
    const auto write = spec.tile > 0 ? TIFFWriteEncodedTile : TIFFWriteEncodedStrip;
    int block = 0;
    for (int plane = 0; plane < (spec.planar ? spec.bands : 1); ++plane) {
        for (int y = 0; y < spec.size.y; y += step.y) {
            for (int x = 0; x < spec.size.x; x += step.x, ++block) {
                const int rows = spec.tile > 0 ? step.y : std::min(step.y, spec.size.y - y);
                Bytes bytes = tiffBlock(spec, samples, {{x, y}, {step.x, rows}}, plane);
                if (block != spec.blockLeftOut) {
                    write(tiff, block, bytes.data(), std::ssize(bytes));
                }
            }
        }
    }
    TIFFWriteDirectory(tiff);
}

} // namespace

Bytes tiffFile(const TiffSpec& spec, const std::vector<double>& samples) {
    const Folder folder;
    TIFFOpenOptions* quiet = TIFFOpenOptionsAlloc();
    TIFFOpenOptionsSetWarningHandlerExtR(
        quiet, [](TIFF*, void*, const char*, const char*, va_list) { return 1; }, nullptr);
    TIFF* tiff = TIFFOpenExt(folder.path("a.tif").c_str(), spec.mode, quiet);
    TIFFOpenOptionsFree(quiet);
    if (spec.afterOverview) {
        TIFFSetField(tiff, TIFFTAG_SUBFILETYPE, FILETYPE_REDUCEDIMAGE);
        writeTiffImage(tiff, {.size = {1, 1}}, {0});
    }
    writeTiffImage(tiff, spec, samples);
    if (!spec.mask.empty()) {
        TIFFSetField(tiff, TIFFTAG_SUBFILETYPE, FILETYPE_MASK);
        writeTiffImage(tiff,
                       {.size = spec.size,
                        .bits = 1,
                        .format = SAMPLEFORMAT_UINT,
                        .photometric = PHOTOMETRIC_MASK,
                        .compression = spec.compression},
                       spec.mask);
    }
    TIFFClose(tiff);
    return contentOf(folder.path("a.tif"));
}

Result<HeightMap> heightMapIn(const std::string& name, const Bytes& file) {
    return io::loadHeightMap(name, {}, Archive{{name, file}}.options());
}

std::vector<double> samplesOf(const Result<HeightMap>& result) {
    const HeightMap map = unwrap(result);
    std::vector<double> heights;
    for (int row = 0; row < map.samples().y; ++row) {
        for (int column = 0; column < map.samples().x; ++column) {
            heights.push_back(map.sample({column, row}).value_or(-1));
        }
    }
    return heights;
}

} // namespace talus::test
