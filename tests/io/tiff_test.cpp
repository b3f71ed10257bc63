#include "elevation_files.h"
#include "support/results.h"

#include <talus/io/image_file.h>

#include <tiffio.h>

#include <cstring>
#include <tuple>

namespace talus::test {
namespace {

using testing::ElementsAre;

/// Whole numbers from `low` to `low + span - 1`, which repeat in no row or column.
std::vector<double> unevenSamples(const TiffSpec& spec, int low, int span) {
    std::vector<double> samples(static_cast<std::size_t>(spec.size.x) * spec.size.y * spec.bands);
    for (std::size_t i = 0; i < samples.size(); ++i) {
        samples[i] = low + static_cast<double>((i * 7 + i * i / 31) % span);
    }
    return samples;
}

std::vector<double> throughTiff(const TiffSpec& spec, const std::vector<double>& samples) {
    return samplesOf(heightMapIn("a.tif", tiffFile(spec, samples)));
}

Image tiffImage(const TiffSpec& spec, const std::vector<double>& samples) {
    return unwrap(io::loadImage("a.tif", Archive{{"a.tif", tiffFile(spec, samples)}}.options()));
}

template <class Sample>
std::vector<double> storedIn(const Image& image) {
    std::vector<Sample> samples(image.pixels().size() / sizeof(Sample));
    std::memcpy(samples.data(), image.pixels().data(), image.pixels().size());
    return {samples.begin(), samples.end()};
}

/// Gives a tag of a little-endian TIFF's first image another value, as 32 bits.
Bytes withTag(Bytes file, std::uint32_t tag, std::uint32_t value) {
    std::uint32_t directory = 0;
    std::memcpy(&directory, &file[4], 4);
    std::size_t entry = directory + 2;
    while (file.substr(entry, 2) != littleEndian({tag}, 2)) {
        entry += 12;
    }
    return file.replace(entry + 2, 10, littleEndian({TIFF_LONG}, 2) + littleEndian({1, value}, 4));
}

const std::vector<double> northUp{30, 0, 0, -30, 500000, 4000000};

TEST(Tiff, EveryLayoutAndCompressionGivesTheSameHeights) {
    TiffSpec spec{.size = {21, 19}};
    const std::vector<double> samples = unevenSamples(spec, -400, 3000);
    for (const auto& [compression, predictor] : {std::pair(COMPRESSION_NONE, 1),
                                                 {COMPRESSION_PACKBITS, 1},
                                                 {COMPRESSION_LZW, 2},
                                                 {COMPRESSION_DEFLATE, 1},
                                                 {COMPRESSION_ADOBE_DEFLATE, 2},
                                                 {COMPRESSION_ZSTD, 2}}) {
        if (!TIFFIsCODECConfigured(compression)) {
            GTEST_SKIP() << "libtiff lacks compression " << compression;
        }
        for (const char* mode : {"wl", "wb", "wl8", "wb8"}) {
            for (const int tile : {0, 16}) {
                spec = {.size = spec.size,
                        .compression = compression,
                        .predictor = predictor,
                        .tile = tile,
                        .mode = mode};
                EXPECT_EQ(throughTiff(spec, samples), samples) << compression << mode << tile;
                spec.lowBitFirst = true;
                EXPECT_EQ(throughTiff(spec, samples), samples) << compression << mode << tile;
            }
        }
    }
}

TEST(Tiff, ElevationOfEveryTypeIsInMetres) {
    for (const int format : {SAMPLEFORMAT_UINT, SAMPLEFORMAT_INT, SAMPLEFORMAT_IEEEFP}) {
        const bool isFloat = format == SAMPLEFORMAT_IEEEFP;
        for (const int bits :
             isFloat ? std::vector{16, 32, 64} : std::vector{7, 8, 12, 16, 20, 32, 64}) {
            const int predictor = isFloat ? 3 : bits % 8 == 0 ? 2 : 1;
            const TiffSpec spec{.size = {5, 3},
                                .bits = bits,
                                .format = format,
                                .compression = COMPRESSION_ADOBE_DEFLATE,
                                .predictor = predictor,
                                .transform = northUp};
            const auto samples = unevenSamples(spec, format == SAMPLEFORMAT_UINT ? 0 : -50, 100);
            EXPECT_EQ(throughTiff(spec, samples), samples) << format << ' ' << bits;
        }
    }
}

TEST(Tiff, LongStripsAreReadInPiecesInEitherDirection) {
    TiffSpec spec{.size = {600, 230}, .bits = 64, .rowsPerStrip = 220};
    const std::vector<double> samples = unevenSamples(spec, 0, 5000);
    std::vector<double> upsideDown;
    for (auto row = samples.end(); row != samples.begin(); row -= spec.size.x) {
        upsideDown.insert(upsideDown.end(), row - spec.size.x, row);
    }
    for (const int compression : {COMPRESSION_NONE, COMPRESSION_LZW, COMPRESSION_ADOBE_DEFLATE}) {
        spec.compression = compression;
        spec.orientation = ORIENTATION_TOPLEFT;
        EXPECT_TRUE(storedIn<float>(tiffImage(spec, samples)) == samples) << compression;
        spec.orientation = ORIENTATION_BOTLEFT;
        EXPECT_TRUE(storedIn<float>(tiffImage(spec, samples)) == upsideDown) << compression;
    }
}

TEST(Tiff, EveryOrientationComesUpright) {
    // TIFF 6.0, page 36, for the rows 1 2 3 and 4 5 6.
    const std::vector<double> upright[] = {
        {1, 2, 3, 4, 5, 6}, {3, 2, 1, 6, 5, 4}, {6, 5, 4, 3, 2, 1}, {4, 5, 6, 1, 2, 3},
        {1, 4, 2, 5, 3, 6}, {4, 1, 5, 2, 6, 3}, {6, 3, 5, 2, 4, 1}, {3, 6, 2, 5, 1, 4}};
    for (int i = 0; i < 8; ++i) {
        EXPECT_EQ(throughTiff({.orientation = i + 1}, upright[0]), upright[i]) << i + 1;
    }
}

TEST(Tiff, NorthComesToTheTopAndEastToTheRight) {
    const std::vector<double> stored{1, 2, 3, 4, 5, 6};
    EXPECT_THAT(throughTiff({.transform = {2, 0, 0, 2, 0, 0}}, stored),
                ElementsAre(4, 5, 6, 1, 2, 3));
    EXPECT_THAT(throughTiff({.transform = {-2, 0, 0, -2, 0, 0}}, stored),
                ElementsAre(3, 2, 1, 6, 5, 4));
    EXPECT_THAT(throughTiff({.transform = {-2, 0, 0, 2, 0, 0}}, stored),
                ElementsAre(6, 5, 4, 3, 2, 1));
    EXPECT_EQ(throughTiff({.transform = {3, 4, 8, -6, 0, 0}}, stored), stored) << "only rotated";
}

TEST(Tiff, NodataIsMissingInEveryType) {
    for (const int format : {SAMPLEFORMAT_INT, SAMPLEFORMAT_IEEEFP}) {
        for (const int bits : {16, 32, 64}) {
            EXPECT_THAT(throughTiff({.bits = bits, .format = format, .nodata = "-9999"},
                                    {1, -9999, 3, 4, 5, 6}),
                        ElementsAre(1, -1, 3, 4, 5, 6))
                << format << ' ' << bits;
        }
    }
}

TEST(Tiff, NodataThatAHalfCannotHoldIsStillMissing) {
    EXPECT_THAT(throughTiff({.format = SAMPLEFORMAT_IEEEFP, .nodata = "-32767"},
                            {-32752, -32768, -32704, 4, 5, 6}),
                ElementsAre(-1, -1, -32704, 4, 5, 6));
}

TEST(Tiff, ScaleOffsetAndFeetGiveMetres) {
    const std::vector<double> stored{0, 10, 20, 30, 40, 10000};
    TiffSpec spec{.format = SAMPLEFORMAT_UINT,
                  .metadata =
                      R"(<GDALMetadata><Item name="OFFSET" sample="0" role="offset">100</Item>
                      <Item name="SCALE" sample="0" role="scale">0.5</Item></GDALMetadata>)"};
    EXPECT_THAT(throughTiff(spec, stored), ElementsAre(100, 105, 110, 115, 120, 5100));
    spec.transform = northUp;
    spec.geoKeys = {{4099, 9002}};
    EXPECT_NEAR(throughTiff(spec, stored)[5], 1554.48, 1e-3);
    spec.geoKeys = {{4096, 6360}}; // NAVD88 in US survey feet.
    EXPECT_NEAR(throughTiff(spec, stored)[5], 1554.4831, 1e-3);
    spec.geoKeys = {};
    spec.metadata = R"(<Item name="UNITTYPE" sample="0" role="unittype">ft</Item>)";
    EXPECT_NEAR(throughTiff(spec, stored)[5], 3048, 1e-3);
}

TEST(Tiff, WideSamplesComeInEitherByteOrder) {
    const std::vector<double> samples{1, 258, 66051, 0, 0xABCDEF, 0xFFFFFF};
    for (const char* mode : {"wl", "wb"}) {
        for (const int compression :
             {COMPRESSION_NONE, COMPRESSION_LZW, COMPRESSION_ADOBE_DEFLATE}) {
            TiffSpec spec{.compression = compression, .mode = mode};
            for (const int bits : {32, 64}) {
                spec.bits = bits;
                EXPECT_EQ(throughTiff(spec, samples), samples) << mode << compression << bits;
            }
            spec.bits = 24;
            EXPECT_THAT(throughTiff(spec, {1, 258, 66051, 0, -2, -66051}),
                        ElementsAre(1, 258, 66051, 0, -2, -66051))
                << mode << compression;
        }
    }
}

TEST(Tiff, AGivenNodataJoinsTheFilesOwnOnlyIfThatIsNoHeight) {
    const auto heights = [](const TiffSpec& spec, double own) {
        const Bytes file = tiffFile(spec, {1, own, 3, 7, 5, 6});
        return samplesOf(io::loadHeightMap(asSpan(file), {.nodata = 7}));
    };
    for (const auto& [format, bits, own] : {std::tuple(SAMPLEFORMAT_INT, 16, -9999),
                                            {SAMPLEFORMAT_UINT, 16, 65535},
                                            {SAMPLEFORMAT_IEEEFP, 32, -99999}}) {
        TiffSpec spec{.bits = bits, .format = format, .transform = northUp};
        spec.nodata = std::to_string(own);
        EXPECT_THAT(heights(spec, own), ElementsAre(1, -1, 3, -1, 5, 6)) << own;
        spec.nodata = "2";
        EXPECT_THAT(heights(spec, 2), ElementsAre(1, 2, 3, -1, 5, 6)) << own;
    }
}

TEST(Tiff, AnImageOfSignedOrFloatElevationHasMetresAndNan) {
    for (const auto& [format, bits] :
         {std::pair(SAMPLEFORMAT_INT, 16), {SAMPLEFORMAT_INT, 32}, {SAMPLEFORMAT_IEEEFP, 32}}) {
        const Image image = tiffImage({.bits = bits,
                                       .format = format,
                                       .nodata = "-9999",
                                       .metadata = R"(<Item sample="0" role="offset">100</Item>
                                                      <Item sample="0" role="scale">0.5</Item>)"},
                                      {0, -9999, -20, 1, 2, 3});
        ASSERT_EQ(image.desc().type, SampleType::Float32);
        EXPECT_THAT(storedIn<float>(image),
                    ElementsAre(100, testing::IsNan(), 90, 100.5, 101, 101.5));
    }
}

TEST(Tiff, AUnitOfHeightCountsWithOrWithoutAPlace) {
    for (const std::vector<double>& transform : {northUp, std::vector<double>()}) {
        for (const auto& [unit, metres] : std::map<std::string, double>{
                 {"cm", 100}, {"Centimetre", 100}, {"ft", 3048}, {"metre", 10000}}) {
            const TiffSpec spec{.format = SAMPLEFORMAT_UINT,
                                .transform = transform,
                                .metadata =
                                    R"(<Item sample="0" role="unittype">)" + unit + "</Item>"};
            EXPECT_NEAR(throughTiff(spec, {0, 0, 0, 0, 0, 10000})[5], metres, 1e-3) << unit;
        }
    }
}

TEST(Tiff, WithAVerticalSystemTheThirdAxisScalesTheHeights) {
    const auto doubles = [](const std::vector<double>& values) {
        return Bytes(reinterpret_cast<const char*>(values.data()), values.size() * sizeof(double));
    };
    const auto heights = [&](const std::map<int, std::uint16_t>& keys) {
        Bytes file = tiffFile({.transform = northUp, .geoKeys = keys}, {0, 10, 20, 30, 40, 50});
        file.replace(file.find(doubles({30, 30, 0})), 24, doubles({30, 30, 0.5}));
        // It ties the stored value 10 to 100 m.
        file.replace(file.find(doubles({0, 500000, 4000000, 0})), 32,
                     doubles({10, 500000, 4000000, 100}));
        return samplesOf(heightMapIn("a.tif", file));
    };
    EXPECT_THAT(heights({{4096, 5703}}), ElementsAre(95, 100, 105, 110, 115, 120));
    EXPECT_THAT(heights({}), ElementsAre(0, 10, 20, 30, 40, 50));
}

TEST(Tiff, ACitedSystemGivesTheUnitIfTheKeysHaveNoCode) {
    const auto spacingIn = [](std::uint16_t system) {
        Bytes file =
            tiffFile({.transform = northUp,
                      .geoKeys = {{3072, system}},
                      .metadata = R"(ESRI PE String = PROJCS["Plane",UNIT["Foot",0.3048]]|)"},
                     std::vector<double>(6));
        // GDAL's metadata becomes the text of the keys.
        file.replace(file.find(littleEndian({42112, TIFF_ASCII}, 2)), 2, littleEndian({34737}, 2));
        return unwrap(heightMapIn("a.tif", file)).spacing().x;
    };
    EXPECT_NEAR(spacingIn(32767), 9.144, 1e-9);
    EXPECT_EQ(spacingIn(32654), 30);
}

TEST(Tiff, TagsAreReadAsWellInAHostThatHasDeclaredThemAsGdalDoes) {
    const Bytes file = tiffFile({.transform = northUp, .nodata = "2"}, {1, 2, 3, 4, 5, 6});
    const TIFFExtendProc earlier = TIFFSetTagExtender([](TIFF* tiff) {
        char* const name = const_cast<char*>("Geo");
        const TIFFFieldInfo fields[] = {{33550, -1, -1, TIFF_DOUBLE, FIELD_CUSTOM, 1, 1, name},
                                        {42112, -1, -1, TIFF_ASCII, FIELD_CUSTOM, 1, 0, name},
                                        {42113, -1, -1, TIFF_ASCII, FIELD_CUSTOM, 1, 0, name}};
        TIFFMergeFieldInfo(tiff, fields, std::size(fields));
    });
    const Result<HeightMap> map = heightMapIn("a.tif", file);
    TIFFSetTagExtender(earlier);
    EXPECT_THAT(samplesOf(map), ElementsAre(1, -1, 3, 4, 5, 6));
    EXPECT_EQ(unwrap(map).spacing(), DVec2(30));
}

TEST(Tiff, ATileThatIsLeftOutIsNodataOrElseZero) {
    TiffSpec spec{.size = {17, 2}, .tile = 16, .blockLeftOut = 1};
    std::vector<double> expected(34, 5);
    expected[16] = expected[33] = 0;
    EXPECT_EQ(throughTiff(spec, std::vector<double>(34, 5)), expected);
    spec.nodata = "-32768";
    expected[16] = expected[33] = -1;
    EXPECT_EQ(throughTiff(spec, std::vector<double>(34, 5)), expected);
}

TEST(Tiff, HeightsAreTheFirstBandOfTheFullImage) {
    for (const bool planar : {false, true}) {
        EXPECT_THAT(
            throughTiff({.size = {2, 2}, .bands = 2, .planar = planar, .afterOverview = true},
                        {1, 9, 2, 9, 3, 9, 4, 9}),
            ElementsAre(1, 2, 3, 4));
    }
}

TEST(Tiff, AnAlphaBandOrAMaskMarksTheVoidsOfElevationData) {
    for (const bool planar : {false, true}) {
        TiffSpec spec{.size = {2, 2}, .bands = 2, .planar = planar, .transform = northUp};
        const std::vector<double> samples{1, 32767, 2, 0, -3, 1, 4, 32767};
        EXPECT_THAT(throughTiff(spec, samples), ElementsAre(1, 2, -3, 4));
        spec.lastBandIsAlpha = true;
        EXPECT_THAT(throughTiff(spec, samples), ElementsAre(1, -1, -3, 4));
    }
    for (const int compression : {COMPRESSION_LZW, COMPRESSION_ADOBE_DEFLATE}) {
        const TiffSpec southUp{.format = SAMPLEFORMAT_UINT,
                               .compression = compression,
                               .mask = {1, 0, 1, 1, 1, 1},
                               .transform = {30, 0, 0, 30, 0, 0},
                               .nodata = "6"};
        EXPECT_THAT(throughTiff(southUp, {1, 2, 3, 4, 5, 6}), ElementsAre(4, 5, -1, 1, -1, 3));
    }
}

TEST(Tiff, ColourComesFromInterleavedAndPlanarFiles) {
    for (const bool planar : {false, true}) {
        const TiffSpec spec{.size = {20, 18},
                            .bands = 4,
                            .bits = 8,
                            .format = SAMPLEFORMAT_UINT,
                            .photometric = PHOTOMETRIC_RGB,
                            .compression = COMPRESSION_ADOBE_DEFLATE,
                            .predictor = 2,
                            .tile = 16,
                            .planar = planar};
        const std::vector<double> samples = unevenSamples(spec, 0, 256);
        EXPECT_EQ(storedIn<std::uint8_t>(tiffImage(spec, samples)), samples);
    }
}

TEST(Tiff, JpegInsideComesAsRgb) {
    if (!TIFFIsCODECConfigured(COMPRESSION_JPEG)) {
        GTEST_SKIP() << "libtiff lacks JPEG";
    }
    const Image image = tiffImage({.size = {1, 1},
                                   .bands = 3,
                                   .bits = 8,
                                   .format = SAMPLEFORMAT_UINT,
                                   .photometric = PHOTOMETRIC_YCBCR,
                                   .compression = COMPRESSION_JPEG,
                                   .tile = 16},
                                  {200, 100, 30});
    EXPECT_THAT(storedIn<std::uint8_t>(image),
                testing::Pointwise(testing::DoubleNear(3), {200.0, 100.0, 30.0}));
}

TEST(Tiff, FewBitsPalettesAndWhiteZerosBecomePlainPixels) {
    TiffSpec spec{.size = {3, 1}, .bits = 2, .format = SAMPLEFORMAT_UINT};
    EXPECT_THAT(storedIn<std::uint8_t>(tiffImage(spec, {0, 1, 3})), ElementsAre(0, 85, 255));
    spec.bits = 1;
    spec.photometric = PHOTOMETRIC_MINISWHITE;
    EXPECT_THAT(storedIn<std::uint8_t>(tiffImage(spec, {0, 1, 0})), ElementsAre(255, 0, 255));
    spec.photometric = PHOTOMETRIC_PALETTE;
    spec.palette = {0x0101, 0x0404, 0x0202, 0x0505, 0x0303, 0xFFFF};
    EXPECT_THAT(storedIn<std::uint8_t>(tiffImage(spec, {0, 1, 0})),
                ElementsAre(1, 2, 3, 4, 5, 255, 1, 2, 3));
}

TEST(Tiff, PlainWordsKeepEveryBit) {
    const std::vector<double> words{0, 1, 0x7FC00001, 0x80000000, 0xFFFFFFFE, 0xFFFFFFFF};
    EXPECT_EQ(storedIn<std::uint32_t>(tiffImage({.bits = 32, .format = SAMPLEFORMAT_UINT}, words)),
              words);
}

TEST(Tiff, AFileCutAtAnyLengthIsAnErrorAndPrintsNothing) {
    for (const int compression : {COMPRESSION_NONE, COMPRESSION_LZW, COMPRESSION_ADOBE_DEFLATE}) {
        const TiffSpec spec{.size = {4, 6},
                            .compression = compression,
                            .rowsPerStrip = 2,
                            .transform = northUp,
                            .nodata = "-32768"};
        const Bytes file = tiffFile(spec, unevenSamples(spec, 0, 999));
        testing::internal::CaptureStderr();
        for (std::size_t length = 0; length < file.size(); ++length) {
            EXPECT_THAT(io::loadHeightMap({asSpan(file).first(length), "a.tif"}),
                        FailsWith(ErrorCode::DamagedData, "a.tif"))
                << length;
        }
        EXPECT_EQ(testing::internal::GetCapturedStderr(), "");
    }
}

TEST(Tiff, NoFlippedBitInDeflatedDataGivesWrongHeights) {
    for (const int tile : {0, 16}) {
        const TiffSpec spec{
            .size = {9, 7}, .compression = COMPRESSION_ADOBE_DEFLATE, .predictor = 2, .tile = tile};
        const std::vector<double> samples = unevenSamples(spec, 0, 40);
        const Bytes file = tiffFile(spec, samples);
        std::size_t directory = 0; // It follows the data.
        std::memcpy(&directory, &file[4], 4);
        for (std::size_t bit = 64; bit < 8 * directory; ++bit) {
            Bytes flipped = file;
            flipped[bit / 8] = static_cast<char>(flipped[bit / 8] ^ 1 << bit % 8);
            const Result<Image> image = io::loadImage(asSpan(flipped));
            EXPECT_TRUE(!image || storedIn<std::int16_t>(*image) == samples) << bit;
        }
    }
}

TEST(Tiff, AHeaderThatClaimsTooMuchIsRefused) {
    const std::vector<double> samples(6);
    const Bytes strips = tiffFile({.compression = COMPRESSION_LZW}, samples);
    const Bytes tiles = tiffFile({.compression = COMPRESSION_LZW, .tile = 16}, samples);
    EXPECT_THAT(heightMapIn("a.tif", withTag(strips, TIFFTAG_IMAGEWIDTH, 1'000'000)),
                FailsWith(ErrorCode::DamagedData, "cannot hold"));
    EXPECT_THAT(heightMapIn("a.tif", withTag(strips, TIFFTAG_IMAGELENGTH, 64)),
                FailsWith(ErrorCode::DamagedData, "cannot hold"));
    EXPECT_THAT(heightMapIn("a.tif", withTag(strips, TIFFTAG_IMAGEWIDTH, 2'000'000)),
                FailsWith(ErrorCode::LimitExceeded, "limit"));
    EXPECT_THAT(heightMapIn("a.tif", withTag(tiles, TIFFTAG_TILEWIDTH, 1U << 20U)),
                FailsWith(ErrorCode::DamagedData, "cannot hold"));
    EXPECT_THAT(heightMapIn("a.tif", withTag(tiles, TIFFTAG_TILELENGTH, 1U << 24U)),
                FailsWith(ErrorCode::LimitExceeded, "a tile"));
}

TEST(Tiff, WhatIsNotSupportedIsNamed) {
    const Bytes file = tiffFile({}, std::vector<double>(6));
    EXPECT_THAT(heightMapIn("a.tif", withTag(file, TIFFTAG_COMPRESSION, 34712)),
                FailsWith(ErrorCode::Unsupported, "compression (number 34712)"));
    EXPECT_THAT(heightMapIn("a.tif", withTag(file, TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_SEPARATED)),
                FailsWith(ErrorCode::Unsupported, "CMYK"));
}

TEST(Tiff, SamplesAndPredictorsThatAreNotSupportedAreNamed) {
    const Bytes file = tiffFile(
        {.bits = 8, .compression = COMPRESSION_ADOBE_DEFLATE, .predictor = 2}, {1, 2, 3, 4, 5, 6});
    for (const auto& [tag, value, words] :
         {std::tuple(TIFFTAG_BITSPERSAMPLE, 128, "1 samples of 128 bits"),
          {TIFFTAG_BITSPERSAMPLE, 12, "predictor 2 and samples of 12 bits"},
          {TIFFTAG_PREDICTOR, 4, "predictor 4"},
          {TIFFTAG_SAMPLEFORMAT, SAMPLEFORMAT_IEEEFP, "8-bit floats"},
          {TIFFTAG_SAMPLEFORMAT, SAMPLEFORMAT_COMPLEXINT, "complex numbers"}}) {
        EXPECT_THAT(heightMapIn("a.tif", withTag(file, tag, value)),
                    FailsWith(ErrorCode::Unsupported, words));
    }
}

TEST(Tiff, StripsAndTilesThatCannotBeThereAreAnError) {
    const std::vector<double> samples(6);
    const Bytes strips = tiffFile({.compression = COMPRESSION_LZW}, samples);
    const Bytes tiles = tiffFile({.compression = COMPRESSION_LZW, .tile = 16}, samples);
    for (const auto& [file, words] : std::map<Bytes, const char*>{
             {withTag(strips, TIFFTAG_IMAGELENGTH, 16000), "cannot hold the 3 x 16000"},
             {withTag(strips, TIFFTAG_STRIPOFFSETS, 100000), "cut short"},
             {withTag(tiles, TIFFTAG_TILEBYTECOUNTS, 100000), "cut short"},
             {withTag(strips, TIFFTAG_IMAGEWIDTH, 0), "the TIFF is damaged"},
             {withTag(strips, TIFFTAG_IMAGELENGTH, 0), "the TIFF is damaged"},
             {withTag(strips, TIFFTAG_ROWSPERSTRIP, 0), "the TIFF is damaged"},
             {withTag(tiles, TIFFTAG_TILEWIDTH, 0), "the TIFF is damaged"},
             {withTag(tiles, TIFFTAG_TILELENGTH, 0), "the TIFF is damaged"}}) {
        EXPECT_THAT(heightMapIn("a.tif", file), FailsWith(ErrorCode::DamagedData, words));
    }
}

TEST(Tiff, TheHostsLimitHoldsForARowOfTiles) {
    const Bytes file =
        tiffFile({.compression = COMPRESSION_LZW, .tile = 16}, std::vector<double>(6));
    EXPECT_OK(io::loadImage(asSpan(file), {.limits = {.bytes = 512}}));
    EXPECT_THAT(io::loadImage(asSpan(file), {.limits = {.bytes = 511}}),
                FailsWith(ErrorCode::LimitExceeded, "a row of strips or tiles"));
}

TEST(Tiff, JpegInsideThatEndsTooSoonIsAnError) {
    if (!TIFFIsCODECConfigured(COMPRESSION_JPEG)) {
        GTEST_SKIP() << "libtiff lacks JPEG";
    }
    const TiffSpec spec{
        .size = {16, 16}, .bits = 8, .format = SAMPLEFORMAT_UINT, .compression = COMPRESSION_JPEG};
    Bytes file = tiffFile(spec, unevenSamples(spec, 0, 256));
    ASSERT_OK(heightMapIn("a.tif", file));
    file.replace(file.find("\xFF\xDA") + 20, 2, "\xFF\xD9");
    EXPECT_THAT(heightMapIn("a.tif", file), FailsWith(ErrorCode::DamagedData, "Corrupt JPEG"));
}

TEST(Tiff, AFailedReadGivesTheHostsErrorOrIsMadeUpFor) {
    for (const int compression : {COMPRESSION_NONE, COMPRESSION_LZW, COMPRESSION_ADOBE_DEFLATE}) {
        const Bytes file = tiffFile({.compression = compression,
                                     .rowsPerStrip = 1,
                                     .mask = {1, 0, 1, 1, 1, 1},
                                     .transform = northUp,
                                     .nodata = "-9999"},
                                    {1, 2, 3, 4, -9999, 6});
        int reads = 0, failAt = 0;
        const auto read = [&](std::uint64_t offset, std::span<std::byte> into) -> Result<> {
            if (++reads == failAt) {
                return Error{ErrorCode::FileAccess, "the disc is scratched"};
            }
            std::memcpy(into.data(), &file[offset], into.size());
            return {};
        };
        const io::ReadOptions options{
            .openFile = [&](std::string_view) { return io::OpenFile{file.size(), read}; }};
        ASSERT_OK(io::loadHeightMap("a.tif", {}, options));
        for (failAt = reads; failAt > 0; --failAt) {
            reads = 0;
            if (const Result<HeightMap> map = io::loadHeightMap("a.tif", {}, options)) {
                EXPECT_THAT(samplesOf(map), ElementsAre(1, -1, 3, 4, -1, 6)) << failAt;
            } else {
                EXPECT_THAT(map, FailsWith(ErrorCode::FileAccess, "scratched")) << failAt;
            }
        }
    }
}

} // namespace
} // namespace talus::test
