// BMP, TGA and PGM.

#include "picture_files.h"
#include "support/results.h"

#include <talus/io/image_file.h>

namespace talus::test {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

/// `samples` are from the top, with channels interleaved.
void expectPicture(const std::string& name, const Bytes& file, const ImageDesc& desc,
                   const std::vector<std::uint32_t>& samples) {
    const Image image = unwrap(imageFrom(name, file));
    EXPECT_EQ(image.desc(), desc);
    const Bytes pixels(reinterpret_cast<const char*>(image.pixels().data()), image.pixels().size());
    EXPECT_EQ(pixels, littleEndian(samples, desc.type == SampleType::UInt16 ? 2 : 1));
}

constexpr ImageDesc deepPair{{2, 1}, 1, SampleType::UInt16};

TEST(Bmp, RowsArePaddedAndGoEitherWay) {
    const Bytes rows = bytesOf({1, 2, 3, 0, 4, 5, 6, 0});
    expectPicture("a.bmp", bmpFile({.size = {1, 2}, .bits = 24}, rows), {{1, 2}, 3},
                  {6, 5, 4, 3, 2, 1});
    expectPicture("a.bmp", bmpFile({.size = {1, -2}, .bits = 24}, rows), {{1, 2}, 3},
                  {3, 2, 1, 6, 5, 4});
}

TEST(Bmp, AGreyPaletteOfAnyDepthGivesOneChannel) {
    const std::vector<std::uint32_t> palette{0xC8C8C8, 0x070707};
    for (const auto& [bits, row] : std::map<std::uint32_t, std::uint32_t>{
             {1, 0b0110'0000}, {2, 0b0001'0100}, {4, 0x1001}, {8, 0x010100}}) {
        for (const std::uint32_t headerBytes : {12, 40}) {
            expectPicture("a.bmp",
                          bmpFile({{3, 1}, bits, 0, palette, headerBytes}, littleEndian({row}, 4)),
                          {{3, 1}}, {200, 7, 7});
        }
    }
}

TEST(Bmp, AColourPaletteGivesRgbAndHasNoOtherColours) {
    const BmpLayout layout{.size = {2, 1}, .table = {0x010203, 0x040506}};
    expectPicture("a.bmp", bmpFile(layout, bytesOf({1, 0, 0, 0})), {{2, 1}, 3}, {4, 5, 6, 1, 2, 3});
    EXPECT_THAT(imageFrom("a.bmp", bmpFile(layout, bytesOf({1, 2, 0, 0}))),
                FailsWith(ErrorCode::DamagedData, "no colour 2"));
}

TEST(Bmp, RunsRepeatCopyAndJump) {
    const Bytes codes = bytesOf({1, 9, 0, 3, 1, 2, 3, 0, 0, 0, // A run, and three as they are.
                                 1, 5, 0, 2, 1, 2,             // One right and two up.
                                 4, 7, 0, 1});                 // Into the padding, and the end.
    expectPicture("a.bmp", bmpFile({{4, 5}, 8, 1, greyPalette(10)}, codes), {{4, 5}},
                  {0, 0, 0, 0, 0, 0, 7, 7, 0, 0, 0, 0, 5, 0, 0, 0, 9, 1, 2, 3});
}

TEST(Bmp, RunsOfFourBitsAlternate) {
    const Bytes codes = bytesOf({3, 0x12, 0, 5, 0x34, 0x56, 0x70, 0, 1, 0x80, 0, 1});
    expectPicture("a.bmp", bmpFile({{9, 1}, 4, 2, greyPalette(16)}, codes), {{9, 1}},
                  {1, 2, 1, 3, 4, 5, 6, 7, 8});
}

TEST(Bmp, SixteenBitsAreColoursOrOneGrey) {
    const Bytes row = littleEndian({0x7C01, 0x07E0}, 2);
    expectPicture("a.bmp", bmpFile({{2, 1}, 16}, row), {{2, 1}, 3}, {255, 0, 8, 8, 255, 0});
    expectPicture("a.bmp", bmpFile({{2, 1}, 16, 3, {0xF800, 0x07E0, 0x001F}}, row), {{2, 1}, 3},
                  {123, 130, 8, 0, 255, 0});
    for (const std::uint32_t others : {0, 0xFFFF}) {
        expectPicture("a.bmp", bmpFile({{2, 1}, 16, 3, {0xFFFF, others, others}}, row), deepPair,
                      {0x7C01, 0x07E0});
    }
}

TEST(Bmp, SixteenBitPixelsThatAreNotGreyAreWholeHeights) {
    Archive archive{{"g16.bmp", bmpFile({{2, -2}, 16}, littleEndian({0, 32768, 32769, 65535}, 2))},
                    {"grey.bmp", bmpFile({{2, -2}, 16}, littleEndian({0, 0x7FFF, 0x7FFF, 0}, 2))}};
    const auto heights = [&](const char* name) {
        return heightsIn(
            unwrap(io::loadHeightMap(name, {.range = HeightRange{0, 65535}}, archive.options())));
    };
    EXPECT_THAT(heights("grey.bmp"), ElementsAre(0, 65535, 65535, 0));
    EXPECT_THAT(heights("g16.bmp"), ElementsAre(0, 32768, 32769, 65535));
    EXPECT_THAT(archive.warnings, ElementsAre(HasSubstr("G16")));
}

TEST(Bmp, TheFourthByteIsAlphaIfItIsDeclaredOrUsed) {
    const Bytes zeros = bytesOf({1, 2, 3, 0, 4, 5, 6, 0});
    expectPicture("a.bmp", bmpFile({{2, 1}, 32}, zeros), {{2, 1}, 3}, {3, 2, 1, 6, 5, 4});
    expectPicture("a.bmp", bmpFile({{2, 1}, 32}, bytesOf({1, 2, 3, 0, 4, 5, 6, 9})), {{2, 1}, 4},
                  {3, 2, 1, 0, 6, 5, 4, 9});
    expectPicture("a.bmp",
                  bmpFile({{2, 1}, 32, 3, {0xFF, 0xFF00, 0xFF0000, 0xFF000000}, 124}, zeros),
                  {{2, 1}, 4}, {1, 2, 3, 0, 4, 5, 6, 0});
}

TEST(Bmp, AnEmbeddedJpegIsNotSupported) {
    EXPECT_THAT(imageFrom("a.bmp", bmpFile({{2, 1}, 0, 4}, "\xFF\xD8\xFF")),
                FailsWith(ErrorCode::Unsupported, "compression 4"));
}

TEST(Bmp, AHeaderThatLacksSomethingIsAnError) {
    const Bytes row(4, '\0');
    for (const auto& [file, words] : std::map<Bytes, const char*>{
             {bmpFile({{0, 1}, 24}, row), "gives no pixels"},
             {bmpFile({{1, 0}, 24}, row), "gives no pixels"},
             {bmpFile({{1, 1}, 24}, row).replace(10, 4, littleEndian({20}, 4)), "gives no pixels"},
             {bmpFile({{1, 1}, 8}, row), "lacks its palette"},
             {bmpFile({{1, 1}, 32, 3, {0, 0, 0}}, row), "no bits for its colours"}}) {
        EXPECT_THAT(imageFrom("a.bmp", file), FailsWith(ErrorCode::DamagedData, words));
    }
}

TEST(Tga, StartsInAnyCorner) {
    for (const auto& [flags, samples] :
         std::map<std::uint32_t, std::vector<std::uint32_t>>{{0x00, {3, 4, 1, 2}},
                                                             {0x10, {4, 3, 2, 1}},
                                                             {0x20, {1, 2, 3, 4}},
                                                             {0x30, {2, 1, 4, 3}}}) {
        expectPicture("a.tga", tgaFile({.size = {2, 2}, .flags = flags}, bytesOf({1, 2, 3, 4})),
                      {{2, 2}}, samples);
    }
}

TEST(Tga, SixteenBitsOfGreyAreOneSampleUnlessHalfIsAlpha) {
    const Bytes row = littleEndian({0x1234, 0xFF01}, 2);
    expectPicture("a.tga", tgaFile({{2, 1}, 3, 16}, row), deepPair, {0x1234, 0xFF01});
    expectPicture("a.tga", tgaFile({{2, 1}, 3, 16, 8}, row), {{2, 1}, 2}, {0x34, 0x12, 0x01, 0xFF});
}

TEST(Tga, ColoursHaveAnyDepth) {
    for (const std::uint32_t bits : {15, 16}) {
        expectPicture("a.tga", tgaFile({{1, 1}, 2, bits}, littleEndian({0x7C01}, 2)), {{1, 1}, 3},
                      {255, 0, 8});
    }
    expectPicture("a.tga", tgaFile({{1, 1}, 2, 24}, bytesOf({1, 2, 3})), {{1, 1}, 3}, {3, 2, 1});
    const Bytes clear = bytesOf({1, 2, 3, 0});
    expectPicture("a.tga", tgaFile({{1, 1}, 2, 32, 8}, clear), {{1, 1}, 4}, {3, 2, 1, 0});
    expectPicture("a.tga", tgaFile({{1, 1}, 2, 32}, clear), {{1, 1}, 3}, {3, 2, 1});
    expectPicture("a.tga", tgaFile({{1, 1}, 2, 32}, bytesOf({1, 2, 3, 4})), {{1, 1}, 4},
                  {3, 2, 1, 4});
}

TEST(Tga, APaletteMayStartAtAnyIndex) {
    const TgaLayout layout{
        .size = {2, 1}, .type = 1, .palette = {0x090909, 0x505050}, .firstIndex = 5};
    expectPicture("a.tga", tgaFile(layout, bytesOf({6, 5})), {{2, 1}}, {0x50, 9});
    EXPECT_THAT(imageFrom("a.tga", tgaFile(layout, bytesOf({6, 4}))),
                FailsWith(ErrorCode::DamagedData, "no colour 4"));
}

TEST(Tga, PacketsMayCrossRows) {
    const Bytes packets =
        bytesOf({0x84}) + littleEndian({300}, 2) + bytesOf({2}) + littleEndian({1, 2, 515}, 2);
    expectPicture("a.tga", tgaFile({{2, 4}, 11, 16}, packets), {{2, 4}, 1, SampleType::UInt16},
                  {2, 515, 300, 1, 300, 300, 300, 300});
}

TEST(Tga, OtherContentUnderItsNameIsAnError) {
    EXPECT_THAT(imageFrom("a.tga", "<html>Not found, and never was</html>"),
                FailsWith(ErrorCode::DamagedData, "does not start as TGA"));
}

TEST(Tga, InterleavedRowsAreNotSupported) {
    for (const std::uint32_t flags : {0x40, 0x80}) {
        EXPECT_THAT(imageFrom("a.tga", tgaFile({.size = {1, 4}, .flags = flags}, "abcd")),
                    FailsWith(ErrorCode::Unsupported, "interleaved rows"));
    }
}

TEST(Pgm, BytesAreBigEndian) {
    expectPicture("a.pgm", "P5 2 1 255\n\n ", {{2, 1}}, {'\n', ' '});
    expectPicture("a.pgm", "P5\n2 1\n65535\n\x12\x34\xFF\x01", deepPair, {0x1234, 0xFF01});
    expectPicture("a.ppm", "P6\n1 1\n255\nabc", {{1, 1}, 3}, {'a', 'b', 'c'});
}

TEST(Pgm, ASampleIsItsShareOfMaxval) {
    expectPicture("a.pgm", "P5 2 1 15\n\x03\x0F", deepPair, {13107, 65535});
    expectPicture("a.pgm", "P5 2 1 1000\n" + bigEndian({200, 1000}, 2), deepPair, {13107, 65535});
    expectPicture("a.pgm", "P2 2 1 1000 200 1000", deepPair, {13107, 65535});
    for (const char* file : {"P5 2 1 15\n\x03\x10", "P2 2 1 15\n3 16\n"}) {
        EXPECT_THAT(imageFrom("a.pgm", file), FailsWith(ErrorCode::DamagedData, "above 15"));
    }
}

TEST(Pgm, TakesCommentsTabsAndWindowsLineEnds) {
    for (const char* file :
         {"P5\r\n# By hand, 7 7\r\n2 1\r\n255\r\nab", "P5 2 1 255\r\nab", "P5#\n2#wide\n1 255\rab",
          "P2\r\n2\t1 # size\r\n\r\n255\r\n 097\r\n# last\r\n98\r\n"}) {
        expectPicture("a.pgm", file, {{2, 1}}, {'a', 'b'});
    }
    expectPicture("a.pgm", "P5 2 1 255\r\nb", {{2, 1}}, {'\n', 'b'});
    expectPicture("a.ppm", "P3 1 1 255 1 2 3\n", {{1, 1}, 3}, {1, 2, 3});
}

TEST(Pgm, OnlyWholeNumbersAreSamples) {
    for (const char* file : {"P2 2 1 255 1.5 2\n", "P2 2 1 255 -1 2\n"}) {
        EXPECT_THAT(imageFrom("a.pgm", file), FailsWith(ErrorCode::DamagedData, "whole number"));
    }
    EXPECT_THAT(imageFrom("a.pgm", "P2 2 1 0 0 0\n"), FailsWith(ErrorCode::DamagedData, "maxval"));
}

} // namespace
} // namespace talus::test
