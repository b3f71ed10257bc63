#include "files.h"
#include "peers.h"
#include "support/results.h"

#include <talus/io/image_file.h>

#include <cmath>

#ifndef _WIN32
#include <sys/resource.h>
#endif

namespace talus::test {
namespace {

using io::loadImage;

const PngLayout smallLayout{.size = {3, 2}, .bits = 16};
const std::vector<std::uint32_t> smallSamples{1, 256, 4660, 65535, 0, 30000};

Bytes smallPng() {
    return pngFile(smallLayout, smallSamples);
}

/// Red rises to the right, and green downwards.
Bytes gradientJpeg() {
    std::vector<std::uint8_t> rgb;
    for (int y = 0; y < 16; ++y) {
        for (int x = 0; x < 24; ++x) {
            rgb.insert(rgb.end(), {std::uint8_t(10 * x), std::uint8_t(15 * y), 77});
        }
    }
    return encodeJpegWithStb({24, 16}, rgb);
}

std::vector<std::uint16_t> asRgba16(const Image& image) {
    std::vector<std::uint16_t> rgba;
    for (int y = 0; y < image.size().y; ++y) {
        for (int x = 0; x < image.size().x; ++x) {
            for (int channel = 0; channel < 4; ++channel) {
                rgba.push_back(std::lround(image.pixel({x, y})[channel] * 65535.0));
            }
        }
    }
    return rgba;
}

void expectEveryCutToFail(const Bytes& file) {
    ASSERT_OK(loadImage(asSpan(file)));
    for (std::size_t length = 0; length < file.size(); ++length) {
        // A block of exactly that length, so that a sanitiser sees any read past it.
        const std::span<const std::byte> cut = asSpan(file).first(length);
        EXPECT_FALSE(loadImage({std::vector(cut.begin(), cut.end()), ""})) << length << " bytes";
    }
}

class CountingMemory : public std::pmr::memory_resource {
public:
    std::size_t held = 0;
    std::size_t allocations = 0;

private:
    void* do_allocate(std::size_t bytes, std::size_t alignment) override {
        held += bytes;
        ++allocations;
        return std::pmr::new_delete_resource()->allocate(bytes, alignment);
    }
    void do_deallocate(void* block, std::size_t bytes, std::size_t alignment) override {
        held -= bytes;
        std::pmr::new_delete_resource()->deallocate(block, bytes, alignment);
    }
    bool do_is_equal(const memory_resource& other) const noexcept override {
        return this == &other;
    }
};

TEST(Png, KeepsSixteenBitsAndAppliesNoGamma) {
    const Bytes file =
        pngAround(smallLayout, pngChunk("gAMA", bigEndian({25000}, 4)) +
                                   pngChunk("IDAT", pngStream(smallLayout, smallSamples)));
    const std::uint16_t expected[] = {1, 256, 4660, 65535, 0, 30000};
    EXPECT_TRUE(unwrap(loadImage(asSpan(file))) ==
                unwrap(Image::wrap({{3, 2}, 1, SampleType::UInt16}, as_bytes(std::span(expected)),
                                   nullptr)));
}

TEST(Png, AllOfPngSuiteMatchesAnotherDecoder) {
    if (std::string_view(TALUS_TEST_DATA).empty()) {
        GTEST_SKIP() << "TALUS_TEST_DATA is not set";
    }
    int count = 0;
    for (const auto& entry : std::filesystem::directory_iterator(TALUS_TEST_DATA "/pngsuite")) {
        const std::string path = entry.path().string();
        const PeerImage expected = decodePngWithStb(contentOf(path));
        const Image image = unwrap(loadImage(path));
        EXPECT_TRUE(image.size() == expected.size && asRgba16(image) == expected.rgba) << path;
        EXPECT_EQ(image.desc().type == SampleType::UInt16, path.ends_with("16.png")) << path;
        ++count;
    }
    EXPECT_EQ(count, 161);
}

TEST(Png, CutAtAnyLengthIsAnError) {
    const Bytes file = smallPng();
    expectEveryCutToFail(file);
    EXPECT_THAT(loadImage(asSpan(file).first(50)), FailsWith(ErrorCode::DamagedData, "cut short"));
}

TEST(Png, AnyFlippedBitIsAnError) {
    const Bytes file =
        pngAround(smallLayout, pngChunk("tRNS", bigEndian({256}, 2)) +
                                   pngChunk("IDAT", pngStream(smallLayout, smallSamples)));
    ASSERT_OK(loadImage(asSpan(file)));
    for (std::size_t bit = 0; bit < 8 * file.size(); ++bit) {
        Bytes damaged = file;
        damaged[bit / 8] ^= 1 << bit % 8;
        EXPECT_FALSE(loadImage(asSpan(damaged))) << "bit " << bit;
    }
}

TEST(Png, AWrongZlibChecksumIsAnErrorThoughTheChunksAreSound) {
    Bytes stream = pngStream(smallLayout, smallSamples);
    const std::size_t checksumAt = stream.size() - 4;
    stream[checksumAt - 1] ^= 1;
    // In a chunk of its own, the checksum is only met after the last row is out.
    const Bytes chunks = pngChunk("IDAT", stream.substr(0, checksumAt)) +
                         pngChunk("IDAT", stream.substr(checksumAt));
    EXPECT_THAT(loadImage(asSpan(pngAround(smallLayout, chunks))),
                FailsWith(ErrorCode::DamagedData, "check"));
}

TEST(Png, CanBeCancelled) {
    io::ReadOptions options;
    std::vector<float> fractions;
    options.hooks.progress = [&](std::string_view, float fraction) {
        fractions.push_back(fraction);
        return fraction < 0.5f;
    };
    const Bytes file = pngFile({.size = {1, 1024}}, std::vector<std::uint32_t>(1024));
    EXPECT_THAT(loadImage(asSpan(file), options), FailsWith(ErrorCode::Cancelled, "cancelled"));
    EXPECT_THAT(fractions.back(), testing::AllOf(testing::Ge(0.5f), testing::Lt(1)));
}

TEST(Jpeg, GivesThePictureThatWasEncoded) {
    const Image image = unwrap(loadImage("a.jpg", Archive{{"a.jpg", gradientJpeg()}}.options()));
    ASSERT_TRUE(image.desc() == (ImageDesc{{24, 16}, 3, SampleType::UInt8}));
    for (int y = 0; y < 16; ++y) {
        for (int x = 0; x < 24; ++x) {
            const Vec4 color = image.pixel({x, y}) * 255.0f;
            EXPECT_NEAR(color.r, 10 * x, 4);
            EXPECT_NEAR(color.g, 15 * y, 4);
            EXPECT_NEAR(color.b, 77, 4);
        }
    }
}

TEST(Jpeg, CutAtAnyLengthIsAnErrorEvenAfterAThumbnail) {
    Bytes file = gradientJpeg();
    const Bytes thumbnail = encodeJpegWithStb({1, 1}, {1, 2, 3});
    file.insert(2, "\xFF\xE1" + bigEndian({std::uint32_t(thumbnail.size() + 2)}, 2) + thumbnail);
    expectEveryCutToFail(file);
    EXPECT_THAT(loadImage(asSpan(file).first(file.size() - 20)),
                FailsWith(ErrorCode::DamagedData, "cut short"));
}

TEST(Jpeg, AHuffmanTableWithTooManyCodesIsRefused) {
    Bytes file = gradientJpeg();
    file.replace(file.find("\xFF\xC4") + 19, 2, "\x96\x96");
    EXPECT_THAT(loadImage(asSpan(file)), FailsWith(ErrorCode::DamagedData, "Huffman"));
}

TEST(Jpeg, TwelveBitsOrAScanOfNoKnownChannelIsAnError) {
    for (const auto& [marker, offset] : {std::pair("\xFF\xC0", 4), {"\xFF\xDA", 5}}) {
        Bytes file = gradientJpeg();
        file[file.find(marker) + offset] = 12;
        EXPECT_THAT(loadImage(asSpan(file)),
                    FailsWith(ErrorCode::DamagedData, "is not an 8-bit baseline or progressive"));
    }
}

TEST(Jpeg, AFileOfTwoGibibytesIsRefusedUnread) {
    const auto open = [](std::string_view) {
        return io::OpenFile{1U << 31U, [](std::uint64_t, std::span<std::byte> into) {
                                std::ranges::copy(asSpan("\xFF\xD8\xFF"), into.begin());
                                return Result<>();
                            }};
    };
    EXPECT_THAT(loadImage("a.jpg", {.openFile = open}),
                FailsWith(ErrorCode::LimitExceeded, "2 GiB"));
}

TEST(Jpeg, MayBeFollowedByOtherData) {
    EXPECT_OK(loadImage(asSpan(gradientJpeg() + "a camera's notes")));
}

TEST(Jpeg, RealMaterialsLoad) {
    if (std::string_view(TALUS_TEST_DATA).empty()) {
        GTEST_SKIP() << "TALUS_TEST_DATA is not set";
    }
    const std::string grass = TALUS_TEST_DATA "/materials/grass_Grass004/";
    EXPECT_EQ(unwrap(loadImage(grass + "color.jpg")).desc().channels, 3);
    EXPECT_EQ(unwrap(loadImage(grass + "height.jpg")).desc().channels, 1);
}

TEST(ImageFile, AHeaderThatClaimsTooMuchIsRefusedBeforeAllocating) {
    CountingMemory memory;
    const io::ReadOptions options{.hooks = {.memory = &memory}};
    const auto claiming = [&](IVec2 size) {
        const Bytes chunk = pngChunk("IDAT", pngStream(smallLayout, smallSamples));
        return loadImage(asSpan(pngAround({.size = size}, chunk)), options);
    };
    EXPECT_THAT(claiming({65537, 65537}), FailsWith(ErrorCode::DamagedData, "65537 x 65537"));
    EXPECT_THAT(claiming({500000, 500000}), FailsWith(ErrorCode::LimitExceeded, "pixels"));
    EXPECT_THAT(claiming({0x7FFFFFFF, 1}), FailsWith(ErrorCode::LimitExceeded, "a side"));

    Bytes jpeg = gradientJpeg();
    jpeg.replace(jpeg.find("\xFF\xC0") + 5, 4, bigEndian({20000, 20000}, 2));
    EXPECT_THAT(loadImage(asSpan(jpeg), options), FailsWith(ErrorCode::DamagedData, "20000"));
    EXPECT_EQ(memory.allocations, 0);
}

TEST(ImageFile, TheHostSetsTheLimits) {
    const Folder folder;
    const Bytes jpeg = gradientJpeg();
    const std::string path = folder.write("a.jpg", jpeg);
    EXPECT_OK(loadImage(path, {.limits = {.pixels = 24 * 16, .bytes = 24 * 16 * 3}}));
    EXPECT_THAT(loadImage(path, {.limits = {.pixels = 383}}),
                FailsWith(ErrorCode::LimitExceeded, "383 pixels"));
    EXPECT_THAT(loadImage(path, {.limits = {.bytes = 1151}}),
                FailsWith(ErrorCode::LimitExceeded, "1151 bytes"));
    EXPECT_THAT(loadImage(path, {.limits = {.bytes = 100}}),
                FailsWith(ErrorCode::LimitExceeded, "has " + std::to_string(jpeg.size())));
}

TEST(ImageFile, PixelsComeFromTheHostsMemoryAndGoBack) {
    for (const Bytes& file : {smallPng(), gradientJpeg()}) {
        CountingMemory memory;
        Image image = unwrap(loadImage(asSpan(file), {.hooks = {.memory = &memory}}));
        EXPECT_GE(memory.held, image.pixels().size());
        image = {};
        EXPECT_EQ(memory.held, 0);
    }
}

TEST(ImageFile, TheContentDecidesTheFormat) {
    const Folder folder;
    EXPECT_EQ(unwrap(loadImage(folder.write("Höhe ü.JPG", smallPng()))).size().x, 3);
    EXPECT_EQ(unwrap(loadImage(folder.write("no ending", gradientJpeg()))).size().x, 24);
}

TEST(ImageFile, ErrorsNameTheFileAndTheCause) {
    const Folder folder;
    EXPECT_THAT(loadImage(folder.path("gone.png")),
                FailsWith(ErrorCode::FileAccess, "gone.png: cannot be read: No such file"));
    EXPECT_THAT(loadImage(folder.path("")), FailsWith(ErrorCode::FileAccess, "has no tiles"));
    EXPECT_THAT(loadImage(folder.write("empty.png", "")),
                FailsWith(ErrorCode::DamagedData, "empty.png: the file is empty"));
    EXPECT_THAT(loadImage(folder.write("page.png", "<html>")),
                FailsWith(ErrorCode::DamagedData, "page.png: the file is damaged"));
    EXPECT_THAT(loadImage(folder.write("notes.txt", "1234")),
                FailsWith(ErrorCode::Unsupported, "notes.txt: the file's format is not supported"));

    Archive archive{{"empty.png", ""}};
    EXPECT_THAT(loadImage("gone.png", archive.options()),
                FailsWith(ErrorCode::FileAccess, "gone.png: not in the archive"));
    EXPECT_THAT(loadImage("empty.png", archive.options()),
                FailsWith(ErrorCode::DamagedData, "empty"));
}

TEST(ImageFile, AMissingFileOfControlWordsIsNamed) {
    Archive archive{{"flat.r8", "aaaa"}};
    EXPECT_THAT(archive.loadScene("[[terrain]]\nheightmap = 'flat.r8'\ncontrol_map = 'gone.u32'"),
                FailsWith(ErrorCode::FileAccess, "gone.u32: not in the archive"));
}

TEST(ImageFile, AHostsFileWithNoWayToReadItIsAnError) {
    const auto open = [](std::string_view) { return io::OpenFile{.size = 10}; };
    EXPECT_THAT(loadImage("a.png", {.openFile = open}),
                FailsWith(ErrorCode::InvalidArgument, "no function to read it"));
}

#ifndef _WIN32
TEST(ImageFile, AFileThatShrinksWhileItIsReadIsAnError) {
    const Folder folder;
    const std::string path = folder.write("a.r8", Bytes(1U << 20U, 'x'));
    const Hooks hooks{.progress = [&](std::string_view, float) {
        std::filesystem::resize_file(path, 100);
        return true;
    }};
    EXPECT_THAT(loadImage(path, {.hooks = hooks}),
                FailsWith(ErrorCode::FileAccess, "a.r8: cannot be read"));
}

TEST(ImageFile, AFileThatIsThereButCannotBeOpenedIsAnError) {
    const Folder folder;
    const std::string path = folder.write("a.png", smallPng());
    rlimit usual{};
    getrlimit(RLIMIT_NOFILE, &usual);
    const rlimit none{0, usual.rlim_max};
    setrlimit(RLIMIT_NOFILE, &none);
    const Result<Image> image = loadImage(path);
    setrlimit(RLIMIT_NOFILE, &usual);
    EXPECT_THAT(image, FailsWith(ErrorCode::FileAccess, "a.png: cannot be read: Too many open"));
}
#endif

} // namespace
} // namespace talus::test
