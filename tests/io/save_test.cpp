#include "files.h"
#include "peers.h"
#include "support/results.h"

#include <talus/io/image_file.h>

#ifndef _WIN32
#include <csignal>
#include <fcntl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>
#endif

namespace talus::test {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;

template <class Sample>
void expectAnotherDecoderToAgree(SampleType type, int channels) {
    const IVec2 size(100, 37);
    std::vector<Sample> samples(size.x * size.y * channels);
    for (std::size_t i = 0; i < samples.size(); ++i) {
        samples[i] = static_cast<Sample>(i * 7919);
    }
    const Image image =
        unwrap(Image::wrap({size, channels, type}, as_bytes(std::span(samples)), nullptr));
    const Folder folder;
    ASSERT_OK(io::savePng(folder.path("out.png"), image));

    const PeerImage read = decodePngWithStb(contentOf(folder.path("out.png")));
    ASSERT_TRUE(read.size == size);
    ASSERT_EQ(read.channels, channels);
    const int scale = type == SampleType::UInt8 ? 257 : 1;
    for (std::size_t i = 0; i < samples.size(); ++i) {
        const std::size_t channel = channels == 2 ? i % 2 * 3 : i % channels; // Alpha is last.
        ASSERT_EQ(read.rgba[i / channels * 4 + channel], samples[i] * scale) << "sample " << i;
    }
    EXPECT_TRUE(unwrap(io::loadImage(folder.path("out.png"))) == image);
}

TEST(SavePng, EveryDepthAndChannelCountReadsBackSampleForSample) {
    for (int channels = 1; channels <= 4; ++channels) {
        SCOPED_TRACE(channels);
        expectAnotherDecoderToAgree<std::uint8_t>(SampleType::UInt8, channels);
        expectAnotherDecoderToAgree<std::uint16_t>(SampleType::UInt16, channels);
    }
}

TEST(SavePng, RefusesWhatAPngCannotHoldAndWritesNothing) {
    const Folder folder;
    const float value[] = {1};
    const Image floats =
        unwrap(Image::wrap({{1, 1}, 1, SampleType::Float32}, as_bytes(std::span(value)), nullptr));
    EXPECT_THAT(io::savePng(folder.path("a.png"), floats),
                FailsWith(ErrorCode::InvalidArgument, "8 or 16 bits"));
    EXPECT_THAT(io::savePng(folder.path("a.png"), {}),
                FailsWith(ErrorCode::InvalidArgument, "empty"));
    EXPECT_THAT(folder.names(), testing::IsEmpty());
}

TEST(SaveFile, ReplacesAFileAndLeavesNothingElse) {
    const Folder folder;
    const std::string path = folder.write("größe 1.bin", "the earlier content");
    ASSERT_OK(io::saveFile(path, asSpan("new")));
    EXPECT_EQ(contentOf(path), "new");
    ASSERT_OK(io::saveFile(path, {}));
    EXPECT_EQ(contentOf(path), "");
    EXPECT_THAT(folder.names(), ElementsAre("größe 1.bin"));
}

TEST(SaveFile, LeavesAnotherWritersTemporaryFileAlone) {
    const Folder folder;
    const std::string other = folder.write(".talus-0.tmp", "half written");
    ASSERT_OK(io::saveFile(folder.path("a"), asSpan("mine")));
    EXPECT_EQ(contentOf(folder.path("a")), "mine");
    EXPECT_EQ(contentOf(other), "half written");
}

TEST(SaveFile, NamesAPathThatCannotBeWritten) {
    const Folder folder;
    folder.write("folder/kept", "1");
    EXPECT_THAT(io::saveFile(folder.path("gone/a.bin"), asSpan("1")),
                FailsWith(ErrorCode::FileAccess, "gone/a.bin: cannot be written: No such"));
    EXPECT_THAT(io::saveFile(folder.path("folder"), asSpan("1")),
                FailsWith(ErrorCode::FileAccess, "cannot be written"));
    EXPECT_THAT(folder.names(), ElementsAre("folder"));
}

#ifndef _WIN32
/// Saves as on a disk that is full after 1000 bytes.
Result<> saveToSmallDisk(const std::string& path, const Bytes& content) {
    rlimit usual{};
    getrlimit(RLIMIT_FSIZE, &usual);
    const rlimit small{1000, usual.rlim_max};
    const auto handler = std::signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &small);
    Result<> result = io::saveFile(path, asSpan(content));
    setrlimit(RLIMIT_FSIZE, &usual);
    std::signal(SIGXFSZ, handler);
    return result;
}

TEST(SaveFile, AWriteThatFailsMidwayLeavesTheEarlierFileAndNoPartialOne) {
    const Folder folder;
    const std::string earlier = folder.write("earlier", "precious");
    // The shorter one fits in the C library's buffer, so it fails only when that is flushed.
    for (const std::size_t length : {1500, 100000}) {
        for (const std::string& path : {earlier, folder.path("new")}) {
            EXPECT_THAT(saveToSmallDisk(path, Bytes(length, 'x')),
                        FailsWith(ErrorCode::FileAccess, "too large"));
        }
    }
    EXPECT_EQ(contentOf(earlier), "precious");
    EXPECT_THAT(folder.names(), ElementsAre("earlier"));
}

TEST(SaveFile, KeepsALinkAndThePermissionsOfItsTarget) {
    const Folder folder;
    const std::string target = folder.write("target", "old");
    const fs::perms ownerOnly = fs::perms::owner_read | fs::perms::owner_write;
    fs::permissions(target, ownerOnly);
    fs::create_symlink(target, folder.path("link"));

    ASSERT_OK(io::saveFile(folder.path("link"), asSpan("new")));
    EXPECT_TRUE(fs::is_symlink(folder.path("link")));
    EXPECT_EQ(contentOf(target), "new");
    EXPECT_EQ(fs::status(target).permissions(), ownerOnly);
}

TEST(SaveFile, WritesIntoAPipeInsteadOfReplacingIt) {
    const Folder folder;
    const std::string pipe = folder.path("pipe");
    ASSERT_EQ(mkfifo(pipe.c_str(), 0600), 0);
    const int reader = open(pipe.c_str(), O_RDONLY | O_NONBLOCK);
    EXPECT_OK(io::saveFile(pipe, asSpan("abc")));

    char received[8] = {};
    EXPECT_EQ(read(reader, received, sizeof received - 1), 3);
    close(reader);
    EXPECT_STREQ(received, "abc");
    EXPECT_TRUE(fs::is_fifo(pipe));
}
#endif

} // namespace
} // namespace talus::test
