// What OpenEXR, BMP, TGA and PGM must all do, and PngSuite as heights.

#include "peers.h"
#include "picture_files.h"
#include "support/results.h"

#include <talus/io/image_file.h>

#include <zlib.h>

namespace talus::test {
namespace {

/// Grey, 3 x 2, and no longer than their pixels need.
std::map<std::string, Bytes> smallPictures() {
    return {
        {"lines.exr", exrFile({})},
        {"levels.exr", exrFile({.tile = {2, 2}, .levelMode = 1})},
        {"parts.exr", exrFile({.compression = 4, .parts = 2})},
        {"plain.bmp", bmpFile({{3, 2}, 8, 0, greyPalette(7)}, bytesOf({4, 5, 6, 0, 1, 2, 3, 0}))},
        {"runs.bmp", bmpFile({{3, 2}, 8, 1, greyPalette(7)}, bytesOf({3, 6, 0, 0, 3, 1, 0, 1}))},
        {"plain.tga", tgaFile({{3, 2}}, "abcdef")},
        {"runs.tga", tgaFile({{3, 2}, 11}, bytesOf({0x83, 7, 1, 8, 9}))},
        {"bytes.pgm", "P5\r\n3 2\r\n255\r\nabcdef"},
        {"text.pgm", "P2 3 2 255\n1 2 3\n4 5 123"}};
}

TEST(PictureFormats, CutAtAnyLengthIsAnError) {
    for (const auto& [name, file] : smallPictures()) {
        ASSERT_OK(heightMapFrom(name, file)) << name;
        for (std::size_t length = 0; length < file.size(); ++length) {
            const Bytes cut = file.substr(0, length);
            EXPECT_THAT(io::loadImage({asSpan(cut), name}), FailsWith(ErrorCode::DamagedData, name))
                << length;
        }
    }
}

TEST(PictureFormats, ASignatureCountsForMoreThanTheName) {
    for (const auto& [name, file] : smallPictures()) {
        const std::string rightIfTga = name.ends_with(".tga") ? "A.TGA" : "a.png";
        EXPECT_EQ(unwrap(imageFrom(rightIfTga, file)), unwrap(imageFrom(name, file))) << name;
    }
}

TEST(PictureFormats, RawHeightsMayStartLikeAPgm) {
    const HeightMap map = unwrap(heightMapFrom("a.r8", "P5 2", {.range = HeightRange{0, 255}}));
    EXPECT_THAT(heightsIn(map), ::testing::ElementsAre('P', '5', ' ', '2'));
}

TEST(PictureFormats, TellProgressAndCanBeCancelledAtAnyReport) {
    for (const auto& [name, file] : smallPictures()) {
        Archive archive{{name, file}};
        io::ReadOptions options = archive.options();
        int reports = 0, cancelAt = 0;
        options.hooks.progress = [&](std::string_view, float) { return ++reports != cancelAt; };
        ASSERT_OK(io::loadHeightMap(name, {}, options));
        ASSERT_GE(reports, 2) << name;
        for (cancelAt = reports - 1; cancelAt > 0; --cancelAt) {
            reports = 0;
            EXPECT_THAT(io::loadHeightMap(name, {}, options),
                        FailsWith(ErrorCode::Cancelled, name));
        }
    }
}

TEST(PictureFormats, AFailedReadKeepsTheHostsError) {
    for (const auto& [name, content] : smallPictures()) {
        const std::span<const std::byte> bytes = asSpan(content);
        const io::OpenFile file = io::OpenFile::holding({bytes.begin(), bytes.end()});
        int reads = 0, failAt = 0;
        const auto read = [&](std::uint64_t offset, std::span<std::byte> into) {
            return ++reads == failAt ? Error{ErrorCode::FileAccess, "the disc is scratched"}
                                     : file.read(offset, into);
        };
        const io::ReadOptions options{
            .openFile = [&](std::string_view) { return io::OpenFile{file.size, read}; }};
        ASSERT_OK(io::loadImage(name, options));
        for (failAt = reads; failAt > 0; --failAt) {
            reads = 0;
            EXPECT_THAT(io::loadImage(name, options), FailsWith(ErrorCode::FileAccess, "scratched"))
                << name << ", read " << failAt;
        }
    }
}

TEST(PictureFormats, KeepToTheHostsLimits) {
    for (const auto& [name, file] : smallPictures()) {
        EXPECT_OK(io::loadImage({asSpan(file), name}, {.limits = {.pixels = 6}}));
        EXPECT_THAT(io::loadImage({asSpan(file), name}, {.limits = {.pixels = 5}}),
                    FailsWith(ErrorCode::LimitExceeded, "limit of 5"));
    }
}

TEST(PictureFormats, RefuseMorePixelsThanTheFileCanHold) {
    const IVec2 huge(60000);
    for (const auto& [name, file] : std::map<std::string, Bytes>{
             {"plain.bmp", bmpFile({huge, 24}, "abcd")},
             {"runs.bmp", bmpFile({huge, 8, 1, greyPalette(2)}, bytesOf({0, 1}))},
             {"plain.tga", tgaFile({huge}, "abcd")},
             {"runs.tga", tgaFile({huge, 11}, bytesOf({0xFF, 1}))},
             {"bytes.pgm", "P5 60000 60000 255\nabcd"},
             {"text.pgm", "P2 60000 60000 255\n1 2\n"}}) {
        EXPECT_THAT(imageFrom(name, file), FailsWith(ErrorCode::DamagedData, "cannot hold"));
    }
}

TEST(PictureFormats, ServeAsMasksHolesAndModifiers) {
    Archive archive{{"ground.pgm", "P2 3 3 1  0 0 0  0 0 0  0 0 0\n"},
                    {"holes.tga", tgaFile({{2, 2}}, bytesOf({0, 255, 255, 255}))},
                    {"mask.bmp", bmpFile({{1, 1}, 24}, bytesOf({51, 51, 51, 0}))},
                    {"bump.exr", exrFile({.size = {1, 1}})}};
    const io::Scene scene = unwrap(archive.loadScene(R"([[terrain]]
        heightmap = "ground.pgm"
        holes = "holes.tga"
        layer = [{}, {mask = "mask.bmp"}]
        modifier = [{image = "bump.exr", position = [2, 0], scale = 2}])"));
    const Terrain& terrain = scene.terrains.at(0);
    EXPECT_TRUE(terrain.isHole({0, 1}));
    EXPECT_FALSE(terrain.isHole({0, 0}));
    EXPECT_EQ(terrain.heightMap().sample({2, 0}), 2 * exrValue({0, 0}));
    std::vector<float> weights(2);
    EXPECT_EQ(terrain.weightsAt({-0.5, 0, -0.5}, weights), QueryStatus::Hit);
    EXPECT_NEAR(weights[1], 0.2f, 0.003f);
}

TEST(Png, InterlacedGreyInThreeChannelsGivesHeights) {
    // Of 2 x 2 pixels, Adam7's passes 1 and 6 have those of the top row, and pass 7 the other row.
    const auto file = [](std::uint32_t lastBlue) {
        const Bytes rows = '\0' + bigEndian({300, 300, 300}, 2) + '\0' + bigEndian({7, 7, 7}, 2) +
                           '\0' + bigEndian({515, 515, 515, 9, 9, lastBlue}, 2);
        Bytes stream(100, 0);
        uLongf length = stream.size();
        compress(reinterpret_cast<Bytef*>(stream.data()), &length,
                 reinterpret_cast<const Bytef*>(rows.data()), rows.size());
        return "\x89PNG\r\n\x1A\n" +
               pngChunk("IHDR", bigEndian({2, 2}, 4) + bytesOf({16, 2, 0, 0, 1})) +
               pngChunk("IDAT", stream.substr(0, length)) + pngChunk("IEND", "");
    };
    EXPECT_THAT(
        heightsIn(unwrap(heightMapFrom("a.png", file(9), {.range = HeightRange{0, 65535}}))),
        ::testing::ElementsAre(300, 7, 515, 9));
    EXPECT_THAT(heightMapFrom("a.png", file(10)),
                FailsWith(ErrorCode::InvalidArgument, "--encoding"));
}

TEST(Png, AllOfPngSuiteGivesHeightsOrNamesTheEncoding) {
    if (std::string_view(TALUS_TEST_DATA).empty()) {
        GTEST_SKIP() << "TALUS_TEST_DATA is not set";
    }
    int greyFiles = 0, colorFiles = 0;
    for (const auto& entry : std::filesystem::directory_iterator(TALUS_TEST_DATA "/pngsuite")) {
        const std::string path = entry.path().string();
        const PeerImage peer = decodePngWithStb(contentOf(path));
        std::vector<float> reds;
        bool grey = true;
        for (std::size_t at = 0; at < peer.rgba.size(); at += 4) {
            reds.push_back(peer.rgba[at]);
            grey = grey && peer.rgba[at] == peer.rgba[at + 1] && peer.rgba[at] == peer.rgba[at + 2];
        }
        const Result<HeightMap> map = io::loadHeightMap(path, {.range = HeightRange{0, 65535}});
        if (peer.size == IVec2(1)) {
            EXPECT_FALSE(map) << path; // It has no cell.
        } else if (grey) {
            EXPECT_EQ(heightsIn(unwrap(map)), reds) << path;
            ++greyFiles;
        } else {
            EXPECT_THAT(map, FailsWith(ErrorCode::InvalidArgument, "--encoding")) << path;
            ++colorFiles;
        }
    }
    EXPECT_GT(greyFiles, 40);
    EXPECT_GT(colorFiles, 100);
}

} // namespace
} // namespace talus::test
