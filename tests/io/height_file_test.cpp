#include "files.h"
#include "support/results.h"

#include <talus/io/height_file.h>

#include <cmath>
#include <sstream>

namespace talus::test {
namespace {

using io::HeightFileDesc;
using testing::ElementsAre;

/// With this range, a 16-bit sample's height is its stored value.
constexpr HeightRange storedValues{0, 65535};

Result<HeightMap> load(const std::string& name, const Bytes& file,
                       const HeightFileDesc& desc = {}) {
    return io::loadHeightMap(name, desc, Archive{{name, file}}.options());
}

/// Row by row, with -1 for a missing sample.
std::vector<float> heightsOf(const Result<HeightMap>& result) {
    const HeightMap map = unwrap(result);
    std::vector<float> heights;
    for (int row = 0; row < map.samples().y; ++row) {
        for (int column = 0; column < map.samples().x; ++column) {
            heights.push_back(map.sample({column, row}).value_or(-1));
        }
    }
    return heights;
}

TEST(HeightFile, ASixteenBitPngKeepsEveryStep) {
    std::vector<std::uint32_t> samples(2 * 256);
    for (std::size_t i = 0; i < samples.size(); ++i) {
        samples[i] = 30000 + i % 256;
    }
    const Bytes file = pngFile({.size = {256, 2}, .bits = 16}, samples);
    EXPECT_EQ(heightsOf(load("a.png", file, {.range = storedValues})),
              std::vector<float>(samples.begin(), samples.end()));
}

TEST(HeightFile, BothByteOrdersGiveTheSameHeights) {
    const std::vector<std::uint32_t> samples{1, 256, 4660, 65535};
    EXPECT_THAT(heightsOf(load("a.r16", littleEndian(samples, 2), {.range = storedValues})),
                ElementsAre(1, 256, 4660, 65535));
    EXPECT_THAT(
        heightsOf(load("a.r16", bigEndian(samples, 2), {.range = storedValues, .bigEndian = true})),
        ElementsAre(1, 256, 4660, 65535));
    const Bytes floats = bigEndian({0x3F800000, 0xC0200000, 0, 0x447A2000}, 4);
    EXPECT_THAT(heightsOf(load("a.r32", floats, {.bigEndian = true})),
                ElementsAre(1, -2.5, 0, 1000.5));
}

TEST(HeightFile, TheEndingGivesTheTypeUnlessOneIsNamed) {
    const Bytes file = littleEndian({0, 51, 0xFFFE, 255}, 2);
    EXPECT_THAT(heightsOf(load("A.R16", file, {.rawType = SampleType::Int16})),
                ElementsAre(0, 51, -2, 255));
    EXPECT_THAT(heightsOf(load("a.r8", file, {.range = {{0, 255}}, .rawSize = IVec2(4, 2)})),
                ElementsAre(0, 0, 51, 0, 254, 255, 255, 0));
    EXPECT_THAT(heightsOf(load("a.bin", file, {.rawType = SampleType::Int16})),
                ElementsAre(0, 51, -2, 255));
}

TEST(HeightFile, ARawFileIsReadTheOneWayThatFits) {
    EXPECT_EQ(heightsOf(load("a.raw", Bytes(9, '\0'))).size(), 9);
    EXPECT_EQ(heightsOf(load("a.raw", Bytes(50, '\0'))).size(), 25);
    EXPECT_THAT(heightsOf(load("a.raw", floatFile({1, 2, 3, 4, 5, 6}), {.rawSize = IVec2(2, 3)})),
                ElementsAre(1, 2, 3, 4, 5, 6));
    // 36 bytes are 6 x 6 of 8 bits, or 3 x 3 floats.
    EXPECT_THAT(load("a.raw", Bytes(36, '\0')), FailsWith(ErrorCode::InvalidArgument, "raw_type"));
}

TEST(HeightFile, ARawFileOfTheWrongLengthGivesBothLengths) {
    const Bytes oneShort(64 * 64 * 2 - 1, '\0');
    const auto bothLengths = FailsWith(ErrorCode::DamagedData, "8192 bytes, but the file has 8191");
    EXPECT_THAT(load("a.r16", oneShort), bothLengths);
    EXPECT_THAT(load("a.raw", oneShort), bothLengths);
    EXPECT_THAT(load("a.r16", oneShort, {.rawSize = IVec2(64)}), bothLengths);
    EXPECT_THAT(load("a.r16", oneShort), FailsWith(ErrorCode::DamagedData, "raw_size"));
    for (std::size_t length = 0; length < 30; ++length) {
        EXPECT_FALSE(load("a.r16", Bytes(length, '\0'), {.rawSize = IVec2(5, 3)})) << length;
    }
}

TEST(HeightFile, ARawSizeMustBePossible) {
    for (const IVec2 size : {IVec2(0, 4), IVec2(-2, -2), IVec2(0x7FFFFFFF)}) {
        EXPECT_THAT(load("a.r8", "1234", {.rawSize = size}),
                    FailsWith(ErrorCode::InvalidArgument, "RAW size"));
    }
}

TEST(HeightFile, SamplesThatSpellAShortSignatureAreStillRaw) {
    const Bytes file = littleEndian({0xD8FF, 0xD8FF, 1, 2}, 2); // Starts as a JPEG does.
    EXPECT_THAT(heightsOf(load("a.r16", file, {.range = storedValues})),
                ElementsAre(0xD8FF, 0xD8FF, 1, 2));
}

TEST(HeightFile, APngIsNeverReadAsRaw) {
    Archive archive{{"a.raw", pngFile({.size = {2, 2}}, {1, 2, 3, 4})}};
    const HeightFileDesc desc{.range = {{0, 255}}, .bigEndian = true};
    EXPECT_THAT(heightsOf(io::loadHeightMap("a.raw", desc, archive.options())),
                ElementsAre(1, 2, 3, 4));
    EXPECT_THAT(archive.warnings, ElementsAre(testing::HasSubstr("ignored")));
}

TEST(HeightFile, MissingSamplesStayOutOfTheRange) {
    const auto expectOneVoid = [](const Bytes& file, const HeightFileDesc& desc) {
        const HeightMap map = unwrap(load("a.r32", file, desc));
        EXPECT_FALSE(map.sample({2, 2}));
        EXPECT_EQ(map.statistics().missing, 1);
        EXPECT_EQ(map.statistics().lowest, 100);
        EXPECT_EQ(map.statistics().highest, 100);
    };
    for (const float centre : {NAN, INFINITY}) {
        std::vector<float> samples(25, 100);
        samples[12] = centre;
        expectOneVoid(floatFile(samples), {});
    }
    for (const int centre : {-32768, 32767}) {
        std::vector<std::uint32_t> samples(25, 100);
        samples[12] = centre;
        expectOneVoid(littleEndian(samples, 2), {.nodata = centre, .rawType = SampleType::Int16});
    }
}

TEST(HeightFile, TheSizeReachesFromTheFirstSampleToTheLast) {
    const Bytes file = pngFile({.size = {5, 3}}, std::vector<std::uint32_t>(15));
    EXPECT_TRUE(unwrap(load("a.png", file)).spacing() == DVec2(1));
    EXPECT_TRUE(unwrap(load("a.png", file, {.spacing = DVec2(2, 3)})).spacing() == DVec2(2, 3));
    EXPECT_TRUE(unwrap(load("a.png", file, {.size = DVec2(100, 10)})).spacing() == DVec2(25, 5));
    EXPECT_THAT(load("a.png", file, {.spacing = DVec2(1), .size = DVec2(1)}),
                FailsWith(ErrorCode::InvalidArgument, "not both"));
    EXPECT_THAT(load("a.png", file, {.size = DVec2(1, NAN)}),
                FailsWith(ErrorCode::InvalidArgument, "size"));
}

TEST(HeightFile, TheCoresErrorsNameTheFile) {
    EXPECT_THAT(load("dot.png", pngFile({}, {7}), {.size = DVec2(10)}),
                FailsWith(ErrorCode::InvalidArgument, "dot.png: "));
}

/// A row of expected.tsv, which holds what GDAL reads, by the names of its columns.
std::map<std::string, std::string> expectedFor(const std::string& file) {
    const Bytes table = contentOf(TALUS_TEST_DATA "/dem/expected.tsv");
    std::istringstream columns(table.substr(0, table.find('\n')));
    std::istringstream values(table.substr(table.find('\n' + file + '\t')));
    std::map<std::string, std::string> row;
    for (std::string column; columns >> column;) {
        values >> row[column];
    }
    return row;
}

void expectWhatGdalReads(const std::string& file, HeightFileDesc desc = {}) {
    SCOPED_TRACE(file);
    const std::map<std::string, std::string> row = expectedFor(file);
    const auto expected = [&](const std::string& column) { return std::stod(row.at(column)); };
    desc.range = row.at("sample_type") == "Byte" ? HeightRange{0, 255} : storedValues;
    const HeightMap map = unwrap(io::loadHeightMap(TALUS_TEST_DATA "/dem/" + file, desc));

    const IVec2 size = map.samples();
    EXPECT_EQ(size.x, expected("width"));
    EXPECT_EQ(size.y, expected("height"));
    const HeightStatistics statistics = map.statistics();
    EXPECT_EQ(statistics.lowest, expected("min"));
    EXPECT_EQ(statistics.highest, expected("max"));
    EXPECT_NEAR(statistics.mean, expected("mean"), 1e-5);
    EXPECT_EQ(map.sample({0, 0}), expected("top_left"));
    EXPECT_EQ(map.sample({size.x - 1, 0}), expected("top_right"));
    EXPECT_EQ(map.sample({0, size.y - 1}), expected("bottom_left"));
    EXPECT_EQ(map.sample(size - 1), expected("bottom_right"));
    EXPECT_EQ(map.sample({size.x / 3, size.y / 5}), expected("at_w3_h5"));
}

TEST(HeightFile, RealElevationDataMatchesGdal) {
    if (std::string_view(TALUS_TEST_DATA).empty()) {
        GTEST_SKIP() << "TALUS_TEST_DATA is not set";
    }
    for (const char* file :
         {"fuji_1025_u16.png", "puget_1025.r16", "puget_1025_u16.png", "puget_1025_u8.png",
          "../splat/stride/height.png", "../splat/urho3d/height.png"}) {
        expectWhatGdalReads(file);
    }
    expectWhatGdalReads("helens_300x440_u16be.raw",
                        {.rawSize = IVec2(300, 440), .bigEndian = true});
}

TEST(HeightFile, RealFilesOfOtherFormatsAreRefusedByName) {
    if (std::string_view(TALUS_TEST_DATA).empty()) {
        GTEST_SKIP() << "TALUS_TEST_DATA is not set";
    }
    const std::map<std::string, std::string> formats{
        {"helens_i16_strips_lzw_pred2_bigendian.tif", "the TIFF"},
        {"helens_i16_bigtiff_tiled_deflate.tif", "BigTIFF"},
        {"stamp_mountain1_f32.exr", "OpenEXR"},
        {"colorado_srtm3.asc", "ASCII grid"}};
    for (const auto& [file, format] : formats) {
        EXPECT_THAT(load("no ending", contentOf(TALUS_TEST_DATA "/dem/" + file)),
                    FailsWith(ErrorCode::Unsupported, format));
    }
}

} // namespace
} // namespace talus::test
