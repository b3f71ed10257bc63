#include "io/files.h"
#include "support/fields.h"

#include <talus/io/height_file.h>

#ifndef _WIN32
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>
#endif

namespace talus::test {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

TEST(SaveHeightMap, FloatsComeBackSampleForSampleWithTheirVoids) {
    const IVec2 gap(64, 20);
    const Field field({100, 37}, [&](int x, int y) {
        return IVec2(x, y) == gap ? NAN : static_cast<float>(x + 1000 * y);
    });
    const Folder folder;
    for (const std::string name : {"a.r32", "a.TIF", "a.exr"}) {
        const HeightRange range =
            unwrap(io::saveHeightMap(folder.path(name), field.terrain().heightMap()));
        EXPECT_EQ(DVec2(range.low, range.high), DVec2(0, 36099));
        const HeightMap map = unwrap(io::loadHeightMap(
            folder.path(name),
            {.rawSize = name == "a.r32" ? std::optional(field.size()) : std::nullopt}));
        ASSERT_EQ(map.samples(), field.size());
        forEachPlace(field.size(), [&](IVec2 at) {
            ASSERT_EQ(map.sample(at).value_or(-1), at == gap ? -1 : at.x + 1000 * at.y) << name;
        });
    }
}

TEST(SaveHeightMap, NoFormatDoublesARowOrColumnAtTheBorderOfATile) {
    const Folder folder;
    for (const IVec2 size : {IVec2(100, 37), IVec2(37, 100)}) {
        // Whole metres, up to 36099: more than a step of 16 bits apart.
        const auto heightAt = [&](int x, int y) {
            return size.x > size.y ? x + 1000 * y : y + 1000 * x;
        };
        const HeightMap map = Field(size, heightAt).terrain().heightMap();
        for (const std::string name : {"a.png", "a.r16", "a.r32", "a.tif", "a.exr"}) {
            ASSERT_OK(io::saveHeightMap(folder.path(name), map));
            const bool hasSteps = name == "a.png" || name == "a.r16";
            const HeightMap back = unwrap(io::loadHeightMap(
                folder.path(name),
                {.range = hasSteps ? HeightRange{0, 36099} : HeightRange{},
                 .rawSize = name.starts_with("a.r") ? std::optional(size) : std::nullopt}));
            ASSERT_EQ(back.samples(), size) << name;
            forEachPlace(size, [&](IVec2 at) {
                ASSERT_NEAR(back.sample(at).value_or(-1), heightAt(at.x, at.y), hasSteps ? 0.28 : 0)
                    << name;
            });
        }
    }
}

TEST(SaveHeightMap, SixteenBitsKeepEveryStepOfASixteenBitMap) {
    const Folder folder;
    // With all steps but one, the new ones are hardly finer than floats can tell.
    for (const IVec2 values : {IVec2(30000, 256), IVec2(1, 65535)}) {
        const Image image =
            makeImage<std::uint16_t>({values.y, 2}, [&](int x, int) { return values.x + x; });
        const HeightMap map = unwrap(HeightMap::create(image, {.range = HeightRange{7000, 8849}}));
        const std::string path = folder.path("a.png");
        const HeightRange range = unwrap(io::saveHeightMap(path, map));
        const HeightMap back = unwrap(io::loadHeightMap(path, {.range = range}));
        const double halfStep = (range.high - range.low) / 65535 / 2;
        for (int x = 0; x < values.y; ++x) {
            const float height = back.sample({x, 1}).value_or(0);
            ASSERT_GT(height, back.sample({x - 1, 1}).value_or(0)) << x;
            ASSERT_NEAR(height, 7000 + 1849.0 * (values.x + x) / 65535, halfStep + 0.001);
        }
    }
}

TEST(SaveHeightMap, SixteenBitsSpanTheHeightsAndWarnOfVoids) {
    const Folder folder;
    const auto r16Of = [&](std::array<float, 4> heights, const Hooks& hooks) {
        const Field field({2, 2}, [&](int x, int y) { return heights[2 * y + x]; });
        unwrap(io::saveHeightMap(folder.path("a.r16"), field.terrain().heightMap(), hooks));
        return contentOf(folder.path("a.r16"));
    };
    std::vector<std::string> warnings;
    const Hooks hooks{.log = [&](LogLevel, std::string_view text) { warnings.emplace_back(text); }};
    EXPECT_EQ(r16Of({7, 7, 7, 7}, hooks), littleEndian({0, 0, 0, 0}, 2));
    EXPECT_EQ(r16Of({-10, 40, NAN, 0}, hooks), littleEndian({0, 65535, 0, 13107}, 2));
    EXPECT_THAT(warnings, ElementsAre(HasSubstr("--fill-voids")));
}

TEST(SaveHeightMap, ACancelledOrRefusedWriteLeavesTheEarlierFile) {
    const Folder folder;
    const HeightMap map = Field({400, 400}, hills).terrain().heightMap();
    const Hooks hooks{.progress = [](std::string_view task, float fraction) {
        return task != "Writing heights" || fraction < 0.5f;
    }};
    for (const std::string name : {"a.exr", "a.png", "a.r16", "a.r32", "a.tif"}) {
        const std::string path = folder.write(name, "precious");
        EXPECT_THAT(io::saveHeightMap(path, map, hooks), FailsWith(ErrorCode::Cancelled, name));
        EXPECT_EQ(contentOf(path), "precious");
    }
    EXPECT_THAT(io::saveHeightMap(folder.path("a.jpg"), map),
                FailsWith(ErrorCode::Unsupported, ".r16"));
    EXPECT_EQ(folder.names().size(), 5U);
}

#ifndef _WIN32
TEST(SaveHeightMap, AFormatThatMustMoveBackCannotGoIntoAPipe) {
    const Folder folder;
    const HeightMap map = Field({4, 4}, hills).terrain().heightMap();
    for (const std::string name : {"a.exr", "a.tif"}) {
        const std::string pipe = folder.path(name);
        ASSERT_EQ(mkfifo(pipe.c_str(), 0600), 0);
        const int reader = open(pipe.c_str(), O_RDONLY | O_NONBLOCK);
        EXPECT_THAT(io::saveHeightMap(pipe, map),
                    FailsWith(ErrorCode::FileAccess, name + ": cannot be written"));
        close(reader);
    }
}
#endif

} // namespace
} // namespace talus::test
