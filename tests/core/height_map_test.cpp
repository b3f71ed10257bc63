#include "support/counting_memory.h"
#include "support/fields.h"

#include <algorithm>

namespace talus::test {
namespace {

using enum ErrorCode;

TEST(Image, RefusesWhatDoesNotAddUp) {
    const std::vector<std::byte> bytes(12);
    EXPECT_THAT(Image::create({{0, 3}}, {}), FailsWith(InvalidArgument, "0x3"));
    EXPECT_THAT(Image::create({{2, 2}, 5}, bytes), FailsWith(InvalidArgument, "1 to 4 channels"));
    EXPECT_THAT(Image::create({{2, 2}, 4}, bytes), FailsWith(InvalidArgument, "16 bytes, but 12"));
    EXPECT_THAT(Image::create({{maxSide + 1, 1}}, bytes), FailsWith(LimitExceeded, "limit"));
    EXPECT_THAT(
        Image::wrap({{2, 2}, 1, SampleType::UInt16}, std::span(bytes).subspan(1, 8), nullptr),
        FailsWith(InvalidArgument, "aligned"));
}

TEST(Image, FillsInTheChannelsThatItLacks) {
    EXPECT_EQ(evenImage(51).pixel({1, 1}), Vec4(0.2f, 0.2f, 0.2f, 1));
    EXPECT_EQ(evenImage(IVec2(255, 51)).pixel({0, 1}), Vec4(1, 1, 1, 0.2f));
    EXPECT_EQ(evenImage(Vec3(255, 0, 51)).pixel({1, 0}), Vec4(1, 0, 0.2f, 1));
}

TEST(HeightMap, KeepsEverySampleAtAnySize) {
    for (const IVec2 size :
         {IVec2(2, 2), IVec2(100, 37), IVec2(65, 66), IVec2(2, 700), IVec2(600, 129)}) {
        const HeightMap map =
            Field(size, [](int x, int z) { return x + 1000 * z; }).terrain().heightMap();
        ASSERT_EQ(map.samples(), size);
        forEachPlace(size, [&](IVec2 at) { ASSERT_EQ(map.sample(at), at.x + 1000 * at.y); });
        EXPECT_EQ(map.bounds().high, size.x - 1 + 1000 * (size.y - 1));
        EXPECT_FALSE(map.sample({size.x, 0}));
        EXPECT_FALSE(map.sample({0, -1}));
    }
}

TEST(HeightMap, SpreadsUnsignedPixelsOverTheRange) {
    const std::array pixels{0, 256, 4660, 65535};
    const Image image =
        makeImage<std::uint16_t>({2, 2}, [&](int x, int y) { return pixels.at(x + 2 * y); });
    const HeightMap map = unwrap(HeightMap::create(image, {.range = HeightRange{-100, 0}}));
    EXPECT_EQ(map.sample({0, 0}), -100);
    EXPECT_FLOAT_EQ(*map.sample({0, 1}), -100 + 100 * 4660 / 65535.0);
    EXPECT_EQ(map.sample({1, 1}), 0);

    const Image bytes = makeImage({2, 2}, [](int x, int) { return 255 * x; });
    const HeightRange centered =
        unwrap(HeightMap::create(bytes, {.range = HeightRange::centered(80)})).bounds();
    EXPECT_EQ(centered.low, -40);
    EXPECT_EQ(centered.high, 40);
    EXPECT_EQ(unwrap(HeightMap::create(bytes, {.spacing = {16, 80}})).sample({1, 0}), 10);

    const HeightMap inverted = unwrap(HeightMap::create(bytes, {.range = HeightRange{5, 1}}));
    EXPECT_EQ(inverted.sample({0, 0}), 5);
    EXPECT_EQ(inverted.bounds().low, 1);
}

TEST(HeightMap, TakesSignedPixelsAsMetres) {
    const auto meters = [](int x, int y) { return x + 256 * y - 32768; };
    const HeightMap map = unwrap(HeightMap::create(makeImage<std::int16_t>({256, 256}, meters)));
    forEachPlace({256, 256}, [&](IVec2 at) { ASSERT_EQ(map.sample(at), meters(at.x, at.y)); });
}

TEST(HeightMap, LeavesMissingSamplesOutOfEverything) {
    for (const float missing : {NAN, INFINITY, -32768.0f, 32767.0f}) {
        const Image image = makeImage<float>(
            {5, 5}, [&](int x, int y) { return x == 2 && y == 2 ? missing : 100; });
        const HeightMapDesc desc{.nodata = std::isfinite(missing) ? std::optional(missing)
                                                                  : std::nullopt};
        const Terrain terrain = unwrap(Terrain::create(unwrap(HeightMap::create(image, desc))));
        const HeightStatistics statistics = unwrap(terrain.heightMap().statistics());
        EXPECT_EQ(statistics.lowest, 100);
        EXPECT_EQ(statistics.highest, 100);
        EXPECT_EQ(statistics.mean, 100);
        EXPECT_EQ(statistics.missing, 1);
        forEachPlace({4, 4}, [&](IVec2 cell) {
            const bool isHole = cell.x % 3 != 0 && cell.y % 3 != 0;
            const Ground ground = groundAt(terrain, {cell.x - 1.5, 0, cell.y - 1.5});
            EXPECT_EQ(terrain.isHole(cell), isHole);
            EXPECT_EQ(ground.smoothNormal, isHole ? DVec3(0) : DVec3(0, 1, 0));
        });
    }
}

TEST(HeightMap, TakesElevationDataAsScaledNumbers) {
    const Image image =
        makeImage<std::uint16_t>({2, 2}, [](int x, int y) { return x + 65534 * y; });
    const HeightMap metres = unwrap(HeightMap::create(image, {.elevation = ElevationScale{}}));
    EXPECT_EQ(metres.sample({1, 0}), 1);
    EXPECT_EQ(metres.sample({0, 1}), 65534);
    const HeightMap scaled = unwrap(HeightMap::create(
        image, {.range = HeightRange{7, 9}, .nodata = 0, .elevation = ElevationScale{0.5, -100}}));
    EXPECT_FALSE(scaled.sample({0, 0}));
    EXPECT_EQ(scaled.sample({1, 0}), 7 + 2 * (0.5 - 100));
}

TEST(HeightMap, FindsVoidsInEveryBandAndKeepsThemOutOfItsBounds) {
    for (const int firstRow : {0, 64, 65, 129, 200, 329}) {
        const auto isMissing = [&](int x, int y) {
            return y < firstRow ||
                   (y < 300 && (y % 64 == 0 ? x % 64 < 2 : noise(x / 9, y / 9) < 0.2));
        };
        const Field field({130, 330},
                          [&](int x, int y) { return isMissing(x, y) ? NAN : 5.0f + x + y; });
        const Terrain terrain = field.terrain();
        const HeightMap& map = terrain.heightMap();
        forEachPlace(field.size(), [&](IVec2 at) {
            ASSERT_EQ(map.sample(at).value_or(0), isMissing(at.x, at.y) ? 0 : field[at]);
        });
        forEachPlace(field.size() - 1, [&](IVec2 at) {
            ASSERT_EQ(terrain.isHole(at), isMissing(at.x, at.y) || isMissing(at.x + 1, at.y) ||
                                              isMissing(at.x, at.y + 1) ||
                                              isMissing(at.x + 1, at.y + 1));
        });
        EXPECT_EQ(map.bounds().low, unwrap(map.statistics()).lowest);
        EXPECT_EQ(map.bounds().high, 5 + 129 + 329);
    }
}

TEST(HeightMap, AsksForAFewRowsAtATimeAndPassesOnAnError) {
    std::size_t rowsRead = 0;
    const auto read = [&](std::span<std::byte> rows) -> Result<> {
        EXPECT_LE(rows.size(), 129 * 10);
        std::ranges::fill(rows, std::byte{1});
        rowsRead += rows.size() / 10;
        return rowsRead < 1000 ? Result<>() : Error{DamagedData, "the last row is torn"};
    };
    EXPECT_THAT(HeightMap::fromRows({{{10, 1000}}, read}), FailsWith(DamagedData, "torn"));
    EXPECT_EQ(rowsRead, 1000);
}

TEST(HeightMap, FillsAVoidInAHarmonicSurfaceWithThatSurface) {
    // A saddle on a slope: each of its samples is the mean of its neighbours.
    const auto saddle = [](int x, int y) { return 0.5 * x - 0.2 * y + (x * x - y * y) / 400.0; };
    const auto isMissing = [](int x, int y) {
        return std::hypot(x - 120, y - 70) < 45 || (x == 20 && y == 64) ||
               (x > 30 && x < 37 && y > 9 && y < 140);
    };
    const Field field({200, 150},
                      [&](int x, int y) { return isMissing(x, y) ? NAN : saddle(x, y); });
    const HeightMap filled = unwrap(field.terrain().heightMap().withVoidsFilled());
    EXPECT_EQ(unwrap(filled.statistics()).missing, 0);
    EXPECT_FALSE(unwrap(Terrain::create(filled)).isHole({120, 70}));
    forEachPlace(field.size(), [&](IVec2 at) {
        if (isMissing(at.x, at.y))
            ASSERT_NEAR(filled.sample(at).value_or(NAN), saddle(at.x, at.y), 0.2)
                << at.x << ", " << at.y;
        else
            ASSERT_EQ(filled.sample(at), field[at]);
    });
}

TEST(HeightMap, FillsAVoidAtTheBorderSmoothlyAndWithNoNewExtreme) {
    const Field field({150, 140}, [](int x, int y) { return x + y < 170 ? NAN : 1.0f * (x - y); });
    const HeightMap filled = unwrap(field.terrain().heightMap().withVoidsFilled());
    forEachPlace(field.size(), [&](IVec2 at) {
        const float height = filled.sample(at).value_or(NAN);
        float meanAround = 0;
        for (const IVec2 step : {IVec2(1, 0), IVec2(0, 1), IVec2(-1, 0), IVec2(0, -1)})
            meanAround += filled.sample(at + step).value_or(height) / 4;
        ASSERT_NEAR(height, std::isnan(field[at]) ? meanAround : field[at], 0.05);
    });
    EXPECT_EQ(filled.bounds().low, 31 - 139);
    EXPECT_EQ(filled.bounds().high, 149 - 21);
    EXPECT_THAT(field.terrain().heightMap().withVoidsFilled(
                    {.progress = [](std::string_view, float done) { return done < 0.3f; }}),
                FailsWith(Cancelled, "Filling voids"));
}

TEST(HeightMap, ResampledKeepsAPlaneAndItsExtent) {
    const HeightMap map =
        Field({100, 37}, [](int x, int z) { return x + 10 * z; }).terrain().heightMap();
    for (const IVec2 size : {IVec2(2, 2), IVec2(129, 129), IVec2(17, 9), IVec2(33, 65)}) {
        const HeightMap other = unwrap(map.resampled(size));
        ASSERT_EQ(other.samples(), size);
        EXPECT_THAT(other.spacing() * DVec2(size - 1), IsNear(DVec2(99, 36), 1e-9));
        forEachPlace(size, [&](IVec2 at) {
            const DVec2 old = DVec2(at) * other.spacing();
            ASSERT_NEAR(*other.sample(at), old.x + 10 * old.y, 1e-4);
        });
    }
    EXPECT_THAT(map.resampled({1, 5}), FailsWith(InvalidArgument, "2x2"));
    EXPECT_THAT(map.resampled({maxSide + 1, 5}), FailsWith(LimitExceeded, "a side"));
}

TEST(HeightMap, ResampledAveragesWhatIsTooFineAndKeepsVoids) {
    const Field field({129, 129},
                      [](int x, int y) { return x > 90 && y > 90 ? NAN : 10.0f * (x % 2); });
    const HeightMap coarse = unwrap(field.terrain().heightMap().resampled({17, 17}));
    EXPECT_EQ(coarse.sample({5, 5}), 5);
    EXPECT_TRUE(coarse.sample({11, 14}));
    EXPECT_FALSE(coarse.sample({12, 14}));
}

TEST(HeightMap, TakesOneSidedNormalsBesideAVoid) {
    const Terrain terrain =
        Field({9, 9}, [](int x, int y) { return x == 4 && y == 4 ? NAN : 2.0f * x; }).terrain();
    EXPECT_THAT(groundAt(terrain, {-1, 0, 0}).smoothNormal,
                IsNear(glm::normalize(DVec3(-2, 1, 0)), 1e-6));
    EXPECT_THAT(groundAt(terrain, {1, 0, 0}).smoothNormal,
                IsNear(glm::normalize(DVec3(-2, 1, 0)), 1e-6));
}

TEST(HeightMap, RefusesBadInputByName) {
    const Image image = evenImage(7);
    EXPECT_THAT(HeightMap::create(evenImage(7, {1, 1})), FailsWith(InvalidArgument, "2x2"));
    EXPECT_THAT(HeightMap::create({}), FailsWith(InvalidArgument, "2x2"));
    for (const double spacing : {0.0, -1.0, double{NAN}, HUGE_VAL})
        EXPECT_THAT(HeightMap::create(image, {.spacing = {1, spacing}}),
                    FailsWith(InvalidArgument, "spacing"));
    EXPECT_THAT(HeightMap::create(image, {.range = HeightRange{0, NAN}}),
                FailsWith(InvalidArgument, "range"));
    EXPECT_THAT(HeightMap::create(image, {.nodata = 7}), FailsWith(InvalidArgument, "missing"));
    EXPECT_THAT(HeightMap::create(evenImage(Vec3(1, 2, 3))), FailsWith(InvalidArgument, "colour"));
    EXPECT_OK(HeightMap::create(evenImage(Vec4(9, 9, 9, 0))));
    EXPECT_THAT(HeightMap::create(makeImage<float>({2, 2}, [](int, int) { return -3e38; })),
                FailsWith(LimitExceeded, "nodata"));
}

TEST(HeightMap, KeepsItsDepthInTheHostsMemory) {
    CountingMemory memory;
    const auto bytesPerSample = [&]<class Sample>(Sample) {
        const Image image =
            makeImage<Sample>({1025, 1025}, [](int x, int y) { return 200 * noise(x, y); });
        const HeightMap map = unwrap(HeightMap::create(image, {}, {.memory = &memory}));
        return static_cast<double>(memory.bytes) / (1025 * 1025);
    };
    // The bounds add 0.4, and the coarser levels and shared borders a little.
    EXPECT_NEAR(bytesPerSample(std::uint8_t{}), 1.5, 0.15);
    EXPECT_NEAR(bytesPerSample(std::uint16_t{}), 2.55, 0.15);
    EXPECT_NEAR(bytesPerSample(float{}), 4.6, 0.15);
    EXPECT_EQ(memory.bytes, 0);
    {
        const Image level = evenImage(7, {1025, 1025});
        const HeightMap map = unwrap(HeightMap::create(level, {}, {.memory = &memory}));
        EXPECT_LT(memory.bytes, level.pixels().size() / 4);
    }

    const Image dot =
        makeImage({1025, 1025}, [](int x, int y) { return x == 9 && y == 9 ? 255 : 0; });
    const Mask mask = unwrap(Mask::create(dot, {}, {.memory = &memory}));
    EXPECT_LT(memory.bytes, dot.pixels().size() / 16);
}

TEST(HeightMap, RunsJobsInAnyOrderAndCanBeCancelled) {
    const Field field({300, 300}, hills);
    std::vector<float> fractions;
    std::size_t jobs = 0;
    Hooks hooks{.parallelFor =
                    [&](std::size_t count, const auto& job) {
                        jobs += count;
                        while (count-- > 0)
                            job(count);
                    },
                .progress =
                    [&](std::string_view, float fraction) {
                        fractions.push_back(fraction);
                        return true;
                    }};
    const HeightMap map = unwrap(HeightMap::create(field.image, {}, hooks));
    forEachPlace(field.size(), [&](IVec2 at) { ASSERT_EQ(map.sample(at), field[at]); });
    EXPECT_GT(jobs, 1);
    EXPECT_TRUE(std::ranges::is_sorted(fractions));
    EXPECT_EQ(fractions.back(), 1);

    hooks.progress = [](std::string_view, float fraction) { return fraction < 0.5f; };
    EXPECT_THAT(HeightMap::create(field.image, {}, hooks), FailsWith(Cancelled, "cancelled"));
}

TEST(HeightMap, NamesAMistakeInAScaleOrARange) {
    constexpr ErrorCode code = ErrorCode::InvalidArgument;
    EXPECT_THAT(HeightMap::create(evenImage(9), {.elevation = ElevationScale{.offset = NAN}}),
                FailsWith(code, "offset of elevation data must be finite"));
    const HeightMap level = unwrap(HeightMap::create(evenImage(9), {.range = HeightRange{3, 3}}));
    EXPECT_THAT(level.rescaled(DVec2(1), {0, 10}),
                FailsWith(code, "3 to 3, which cannot be stretched"));
}

TEST(ImageRows, MustBeReadableAndAreReadOnlyOnce) {
    constexpr ErrorCode code = ErrorCode::InvalidArgument;
    const ImageRows unreadable{.desc = {.size = {2, 2}}};
    EXPECT_THAT(HeightMap::fromRows(unreadable), FailsWith(code, "no function to read them"));
    EXPECT_THAT(Mask::fromRows(unreadable), FailsWith(code, "no function to read them"));
    EXPECT_THAT(Mask::create(Image()), FailsWith(code, "empty image"));

    const ImageRows rows = evenImage(9).rows();
    EXPECT_OK(HeightMap::fromRows(rows));
    EXPECT_THAT(HeightMap::fromRows(rows), FailsWith(code, "more rows were asked for"));
}

} // namespace
} // namespace talus::test
