#include "picture_files.h"
#include "support/results.h"

#include <talus/io/image_file.h>

#include <ImfChannelList.h>
#include <ImfDeepFrameBuffer.h>
#include <ImfDeepScanLineOutputFile.h>
#include <ImfHeader.h>
#include <ImfStdIO.h>

namespace talus::test {
namespace {

void expectExrHeights(const ExrLayout& layout, int channel = 0, float tolerance = 0) {
    std::vector<float> expected;
    for (int y = 0; y < layout.size.y; ++y) {
        for (int x = 0; x < layout.size.x; ++x) {
            expected.push_back(exrValue({x, y}, channel));
        }
    }
    const HeightMap map = unwrap(heightMapFrom("a.exr", exrFile(layout)));
    EXPECT_EQ(map.samples(), layout.size);
    EXPECT_THAT(heightsIn(map), ::testing::Pointwise(::testing::FloatNear(tolerance), expected));
}

/// The same file, with other numbers at the start of an attribute.
Bytes withExrAttribute(Bytes file, const std::string& type,
                       const std::vector<std::uint32_t>& words) {
    const std::size_t at = file.find(type + '\0') + type.size() + 1 + 4;
    return file.replace(at, 4 * words.size(), littleEndian(words, 4));
}

TEST(Exr, ReadsEveryTypeAndCompressionInLinesAndTiles) {
    constexpr int firstLossy = 6; // B44, B44A, DWAA and DWAB.
    for (int compression = 0; compression < 10; ++compression) {
        for (int type = 0; type < 3; ++type) {
            for (const IVec2 tile : {IVec2(0), IVec2(16, 24)}) {
                SCOPED_TRACE(::testing::Message() << compression << ' ' << type << ' ' << tile.x);
                expectExrHeights(
                    {.size = {21, 37}, .type = type, .compression = compression, .tile = tile}, 0,
                    compression < firstLossy ? 0 : 2);
            }
        }
    }
}

TEST(Exr, TheDataWindowIsTheImageInEitherLineOrder) {
    for (const IVec2 origin : {IVec2(-7, -21), IVec2(1000, 13)}) {
        for (const bool bottomUp : {false, true}) {
            for (const IVec2 tile : {IVec2(0), IVec2(4, 50)}) {
                expectExrHeights(
                    {.size = {5, 300}, .origin = origin, .bottomUp = bottomUp, .tile = tile});
            }
        }
    }
}

TEST(Exr, ReadsTheLargestLevelOfTheFirstPart) {
    expectExrHeights({.size = {19, 9}, .tile = {4, 4}, .levelMode = 1});
    expectExrHeights({.size = {19, 9}, .tile = {4, 4}, .levelMode = 2});
    expectExrHeights({.parts = 3});
    expectExrHeights({.tile = {64, 64}, .parts = 2});
}

TEST(Exr, HeightsAreYOrElseROrElseTheOnlyChannel) {
    expectExrHeights({.channels = {"R", "G", "B", "Y"}}, 3);
    expectExrHeights({.channels = {"A", "B", "G", "R"}}, 3);
    expectExrHeights({.channels = {"Z"}});
    expectExrHeights({.channels = {"A", "height"}}, 1);
    expectExrHeights({.channels = {"layer.G", "layer.R"}}, 1);
    EXPECT_THAT(heightMapFrom("a.exr", exrFile({.channels = {"flow", "wear"}})),
                FailsWith(ErrorCode::Unsupported, "flow, wear"));
}

TEST(Exr, AnImageIsGreyOrRgbWithOrWithoutAlpha) {
    const auto firstPixel = [](const std::vector<std::string>& channels) {
        const Image image = unwrap(imageFrom("a.exr", exrFile({.channels = channels, .type = 1})));
        EXPECT_EQ(image.desc(), (ImageDesc{{3, 2}, int(channels.size()), SampleType::Float32}));
        return image.pixel({0, 0});
    };
    EXPECT_EQ(firstPixel({"Y"}), Vec4(100, 100, 100, 1));
    EXPECT_EQ(firstPixel({"Y", "A"}), Vec4(100, 100, 100, 300));
    EXPECT_EQ(firstPixel({"R", "G", "B"}), Vec4(100, 300, 500, 1));
    EXPECT_EQ(firstPixel({"R", "G", "B", "A"}), Vec4(100, 300, 500, 700));
}

TEST(Exr, ClaimsThatTheFileCannotHoldAreRefused) {
    const std::string window = Bytes("dataWindow") + '\0' + "box2i";
    const Bytes tiled = exrFile({.tile = {4, 4}});
    for (const Bytes& file : {withExrAttribute(exrFile({}), window, {0, 0, 60000, 60000}),
                              withExrAttribute(exrFile({}), window, {0, 0, 1000000, 1}),
                              withExrAttribute(exrFile({.compression = 0}), window, {0, 0, 3, 1}),
                              withExrAttribute(tiled, "tiledesc", {16000, 16000})}) {
        EXPECT_THAT(imageFrom("a.exr", file), FailsWith(ErrorCode::DamagedData, "cannot hold"));
    }
    const Bytes longText = Bytes("owner\0string\0", 13) + littleEndian({2000000000}, 4);
    EXPECT_THAT(imageFrom("a.exr", exrFile({}).insert(8, longText)),
                FailsWith(ErrorCode::DamagedData, "cut short or damaged"));
}

TEST(Exr, AWidthThatTheChunksDoNotHaveIsAnError) {
    const std::string window = Bytes("dataWindow") + '\0' + "box2i";
    for (const int compression : {1, 2, 3, 4, 5}) {
        const Bytes file = exrFile({.size = {200, 2}, .compression = compression});
        EXPECT_THAT(imageFrom("a.exr", withExrAttribute(file, window, {0, 0, 207, 1})),
                    FailsWith(ErrorCode::DamagedData, "damaged"))
            << compression;
    }
}

TEST(Exr, AWrongZlibChecksumIsAnError) {
    Bytes file = exrFile({.size = {40, 16}});
    file.back() ^= 1;
    EXPECT_THAT(imageFrom("a.exr", file), FailsWith(ErrorCode::DamagedData, "damaged"));
}

TEST(Exr, LuminanceAndChromaGiveHeightsButNoPicture) {
    const ExrLayout layout{.channels = {"Y", "RY", "BY"}};
    expectExrHeights(layout);
    EXPECT_THAT(imageFrom("a.exr", exrFile(layout)),
                FailsWith(ErrorCode::Unsupported, "luminance and chroma"));
}

TEST(Exr, DeepPixelsAreNotSupported) {
    Imf::Header header(1, 1);
    header.compression() = Imf::NO_COMPRESSION;
    header.channels().insert("Z", Imf::Channel(Imf::FLOAT));
    unsigned count = 1;
    float depth = 5;
    float* samples = &depth;
    Imf::DeepFrameBuffer frame;
    frame.insertSampleCountSlice(Imf::Slice(Imf::UINT, reinterpret_cast<char*>(&count)));
    frame.insert(
        "Z", Imf::DeepSlice(Imf::FLOAT, reinterpret_cast<char*>(&samples), 0, 0, sizeof(float)));
    Imf::StdOSStream stream;
    {
        Imf::DeepScanLineOutputFile file(stream, header);
        file.setFrameBuffer(frame);
        file.writePixels(1);
    }
    EXPECT_THAT(imageFrom("a.exr", stream.str()), FailsWith(ErrorCode::Unsupported, "deep pixels"));
}

TEST(Exr, MoreTilesThanTheFileCanListAreRefused) {
    const Bytes file = exrFile({.size = {21, 37}, .tile = {64, 64}});
    EXPECT_THAT(imageFrom("a.exr", withExrAttribute(file, "tiledesc", {1, 1})),
                FailsWith(ErrorCode::DamagedData, "cannot hold the 21 x 37 pixels"));
}

TEST(Exr, TheHostsLimitHoldsForTheTilesOfASmallImage) {
    constexpr int dwa = 8; // With which a few kilobytes could hold such a tile.
    const Bytes file =
        withExrAttribute(exrFile({.compression = dwa, .tile = {4, 4}}), "tiledesc", {5000, 5000}) +
        Bytes(2000, '\0');
    EXPECT_THAT(io::loadImage(asSpan(file), {.limits = {.bytes = 1000000}}),
                FailsWith(ErrorCode::LimitExceeded, "unpacks to more than the limit of 1000000"));
}

TEST(Exr, AHeaderWithTwoDataWindowsIsAnError) {
    const Bytes file = exrFile({});
    const Bytes wider = Bytes("dataWindow\0box2i\0", 17) + littleEndian({16, 0, 0, 99, 1}, 4);
    for (const std::size_t at : {file.find("dataWindow"), file.find("displayWindow")}) {
        // The table of chunks follows the header, and has one entry.
        Bytes twice = Bytes(file).insert(at, wider);
        std::size_t table = 0;
        while (file.substr(table, 8) != littleEndian({std::uint32_t(table + 8), 0}, 4)) {
            ++table;
        }
        table += wider.size();
        twice.replace(table, 4, littleEndian({std::uint32_t(table + 8)}, 4));
        EXPECT_THAT(imageFrom("a.exr", twice), FailsWith(ErrorCode::DamagedData, "damaged"));
    }
}

TEST(Exr, CheckingManyTilesCanBeCancelled) {
    const Bytes file = exrFile({.size = {128, 64}, .compression = 0, .tile = {1, 1}});
    float reached = 0;
    const Hooks hooks{.progress = [&](std::string_view, float fraction) {
        reached = fraction;
        return fraction == 0;
    }};
    EXPECT_THAT(io::loadImage(asSpan(file), {.hooks = hooks}),
                FailsWith(ErrorCode::Cancelled, "an OpenEXR file"));
    EXPECT_LT(reached, 1);
}

} // namespace
} // namespace talus::test
