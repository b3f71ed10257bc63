#include "files.h"
#include "support/results.h"

#include <talus/io/height_file.h>

#include <bit>
#include <cmath>

namespace talus::test {
namespace {

using io::HeightFileDesc;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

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
        EXPECT_EQ(unwrap(map.statistics()).missing, 1);
        EXPECT_EQ(unwrap(map.statistics()).lowest, 100);
        EXPECT_EQ(unwrap(map.statistics()).highest, 100);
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

std::vector<std::string> warningsOf(const std::string& name, const Bytes& file,
                                    const HeightFileDesc& desc = {}) {
    Archive archive{{name, file}};
    (void)io::loadHeightMap(name, desc, archive.options());
    return archive.warnings;
}

TEST(HeightFile, ColoursSpellMetresOnlyWhenItIsToldHow) {
    const Bytes file = pngFile({.size = {2, 2}, .channels = 4},
                               {1, 134, 160, 255, 128, 1, 64, 255, 0, 0, 0, 9, 1, 2, 3, 0});
    EXPECT_THAT(load("a.png", file), FailsWith(ErrorCode::InvalidArgument, "--encoding"));
    EXPECT_THAT(heightsOf(load("a.png", file, {.encoding = io::HeightEncoding::TerrainRgb})),
                ElementsAre(0, 828892.8f, -10000, -1));
    EXPECT_THAT(heightsOf(load("a.png", file,
                               {.nodata = -32768, .encoding = io::HeightEncoding::Terrarium})),
                ElementsAre(256 + 134 + 0.625 - 32768, 1.25, -1, -1));
    EXPECT_THAT(load("a.png", pngFile({.size = {2, 2}}, {1, 2, 3, 4}),
                     {.encoding = io::HeightEncoding::Terrarium}),
                FailsWith(ErrorCode::InvalidArgument, "colour picture"));
}

TEST(HeightFile, GreyMayBeStoredAsColourAndHaveAlpha) {
    const HeightFileDesc desc{.range = {{0, 255}}};
    EXPECT_THAT(heightsOf(load("a.png", pngFile({{2, 2}, 2}, {1, 0, 2, 9, 3, 9, 4, 255}), desc)),
                ElementsAre(1, 2, 3, 4));
    EXPECT_THAT(
        heightsOf(load("a.png", pngFile({{2, 2}, 3}, {1, 1, 1, 2, 2, 2, 3, 3, 3, 4, 4, 4}), desc)),
        ElementsAre(1, 2, 3, 4));
}

TEST(HeightFile, VoidsAreFilledOnRequestAndByASceneKey) {
    const Bytes file = floatFile({1, 2, 3, 4, NAN, 6, 7, 8, 9});
    EXPECT_NEAR(heightsOf(load("a.r32", file, {.fillVoids = true}))[4], 5, 1e-5);
    const io::Scene scene = unwrap(Archive{{"a.r32", file}}.loadScene(
        "[[terrain]]\nheightmap = 'a.r32'\n[[terrain]]\nheightmap = 'a.r32'\nfill_voids = true"));
    EXPECT_TRUE(scene.terrains[0].isHole({0, 0}));
    EXPECT_FALSE(scene.terrains[1].isHole({0, 0}));
}

TEST(HeightFile, WarnsOfTheWrongEncoding) {
    using enum io::HeightEncoding;
    const auto seaLevel = [](std::uint32_t r, std::uint32_t g, std::uint32_t b) {
        return pngFile({.size = {2, 2}, .channels = 3}, {r, g, b, r, g, b, r, g, b, r, g, b});
    };
    const Bytes mapbox = seaLevel(1, 134, 160), mapzen = seaLevel(128, 0, 0);
    const auto namesTheFlag = ElementsAre(HasSubstr("--encoding"));
    EXPECT_THAT(warningsOf("a.png", mapbox, {.encoding = Terrarium}), namesTheFlag);
    EXPECT_THAT(warningsOf("a.png", mapzen, {.encoding = TerrainRgb}), namesTheFlag);
    EXPECT_THAT(warningsOf("a.png", mapbox, {.encoding = TerrainRgb}), IsEmpty());
    EXPECT_THAT(warningsOf("a.png", mapzen, {.encoding = Terrarium}), IsEmpty());
}

TEST(HeightFile, SaysWhichScalesItAssumed) {
    const auto notesOf = [](const HeightFileDesc& desc) {
        std::vector<std::string> notes;
        io::ReadOptions options;
        options.hooks.log = [&](LogLevel, std::string_view note) { notes.emplace_back(note); };
        unwrap(io::loadHeightMap({asSpan("abcd"), "a.r8"}, desc, options));
        return notes;
    };
    EXPECT_THAT(notesOf({}), ElementsAre(HasSubstr("--spacing"), HasSubstr("--height-range")));
    EXPECT_THAT(notesOf({.size = DVec2(9), .range = storedValues}), IsEmpty());
}

TEST(HeightFile, AnArchiveIsToBeUnpacked) {
    EXPECT_THAT(load("N42E001.hgt.zip", "PK\3\4..."), FailsWith(ErrorCode::Unsupported, "unpack"));
    EXPECT_THAT(load("N42E001.hgt.gz", "\x1F\x8B..."), FailsWith(ErrorCode::Unsupported, "unpack"));
}

TEST(HeightFile, WarnsOfARangeThatMultipliesMetres) {
    const Bytes metres = floatFile({105, 900, 2000, 3756});
    EXPECT_THAT(warningsOf("a.r32", metres, {.range = {{0, 600}}}),
                ElementsAre(HasSubstr("multiplies by 600")));
    for (const double feetOrTwice : {0.3048, 2.0}) {
        EXPECT_THAT(warningsOf("a.r32", metres, {.range = {{0, feetOrTwice}}}), IsEmpty());
    }
    EXPECT_THAT(warningsOf("a.r32", floatFile({0, 0.5f, 1, 1.2f}), {.range = {{0, 600}}}),
                IsEmpty());
}

TEST(HeightFile, WarnsOfVoidsThatWereNotDeclared) {
    for (const int mark : {-32768, -9999}) {
        const auto names = ElementsAre(HasSubstr("--nodata " + std::to_string(mark)));
        const Bytes shorts = littleEndian({5, static_cast<std::uint32_t>(mark), 7, 8}, 2);
        EXPECT_THAT(warningsOf("a.r32", floatFile({5, static_cast<float>(mark), 7, 8})), names);
        EXPECT_THAT(
            warningsOf("a.r16", shorts, {.range = {{9, 8.7}}, .rawType = SampleType::Int16}),
            names);
        EXPECT_THAT(warningsOf("a.r16", shorts, {.nodata = mark, .rawType = SampleType::Int16}),
                    IsEmpty());
    }
    EXPECT_THAT(warningsOf("a.r32", floatFile({5, -9998.5, 7, 8})), IsEmpty());
}

TEST(HeightFile, WarnsOfFloatsThatLookNormalised) {
    const Bytes file = floatFile({0, 0.25, 0.5, 1});
    EXPECT_THAT(warningsOf("a.r32", file), ElementsAre(HasSubstr("--height-range")));
    EXPECT_THAT(warningsOf("a.r32", file, {.range = {{0, 1}}}), IsEmpty());
    EXPECT_THAT(warningsOf("a.r32", floatFile({0, 0.25, 0.5, 2})), IsEmpty());
}

TEST(HeightFile, WarnsOfARawFileInTheOtherByteOrder) {
    for (const double relief : {40.0, 900.0, 30000.0}) {
        std::vector<std::uint32_t> shorts, floats, wholeFloats;
        for (int i = 0; i < 40 * 40; ++i) {
            const int row = i / 40;
            const double height = relief * (1.1 + std::sin(i % 40 / 13.0) * std::cos(row / 9.0));
            shorts.push_back(static_cast<std::uint32_t>(height));
            floats.push_back(std::bit_cast<std::uint32_t>(static_cast<float>(height)));
            wholeFloats.push_back(std::bit_cast<std::uint32_t>(static_cast<float>(shorts.back())));
        }
        for (const auto& [name, samples, bytes] :
             {std::tuple("a.r16", shorts, 2), {"a.r32", floats, 4}, {"a.r32", wholeFloats, 4}}) {
            SCOPED_TRACE(testing::Message() << name << ' ' << relief);
            EXPECT_THAT(warningsOf(name, littleEndian(samples, bytes)), IsEmpty());
            EXPECT_THAT(warningsOf(name, bigEndian(samples, bytes), {.bigEndian = true}),
                        IsEmpty());
            EXPECT_THAT(warningsOf(name, bigEndian(samples, bytes)),
                        Contains(HasSubstr("with big_endian (--big-endian)")));
            EXPECT_THAT(warningsOf(name, littleEndian(samples, bytes), {.bigEndian = true}),
                        Contains(HasSubstr("without big_endian")));
        }
    }
}

TEST(HeightFile, ComesFromMemoryOrInPiecesFromTheHost) {
    const Bytes file(1000 * 1000, '\x33');
    EXPECT_EQ(
        unwrap(io::loadHeightMap({asSpan(file), "a.r8"}, {.range = {{0, 5}}})).sample({999, 999}),
        1);

    io::ReadOptions options;
    options.openFile = [&](std::string_view) {
        return io::OpenFile{file.size(),
                            [](std::uint64_t offset, std::span<std::byte> into) -> Result<> {
                                EXPECT_LT(into.size(), 200000);
                                std::ranges::fill(into, std::byte{});
                                return offset + into.size() < 900000 || into.size() < 1000
                                           ? Result<>()
                                           : Error{ErrorCode::FileAccess, "the disc is scratched"};
                            }};
    };
    EXPECT_THAT(io::loadHeightMap("a.r8", {}, options),
                FailsWith(ErrorCode::FileAccess, "a.r8: the disc is scratched"));
    options.hooks.progress = [](std::string_view, float done) { return done < 0.5f; };
    EXPECT_THAT(io::loadHeightMap("a.r8", {}, options),
                FailsWith(ErrorCode::Cancelled, "cancelled"));
}

} // namespace
} // namespace talus::test
