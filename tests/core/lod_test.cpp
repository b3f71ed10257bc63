#include "support/cameras.h"
#include "support/fields.h"

#include <map>

namespace talus::test {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

Selection selectAround(const Terrain& terrain, const Vec3& eye, float cellPixels) {
    Selection selection;
    unwrap(terrain.select({.camera = lookDown(1e5f, 64),
                           .lodCamera = lookAt(eye, eye + Vec3(1, 0, 0)),
                           .cellPixels = cellPixels},
                          DVec3(0), selection));
    return selection;
}

/// A selection laid out on the sample grid, with its vertices placed as the manual says.
class Mesh {
public:
    Mesh(const Field& field, const Terrain& terrain, const Selection& selection)
        : field_(field),
          selection_(selection),
          block_(terrain.lod().resolution / 2),
          blocks_((field.size() - 2) / block_ + 1),
          levels_(blocks_.x * blocks_.y, -1) {
        for (const Patch& patch : selection.whole)
            cover(patch, 2 << patch.level);
        for (const Patch& patch : selection.quarters)
            cover(patch, 1 << patch.level);
    }

    /// -1 where nothing is drawn.
    int levelAt(IVec2 cell) const { return levels_[cell.y / block_ * blocks_.x + cell.x / block_]; }

    /// Where a level draws the last of its vertices at or before a sample.
    DVec3 vertex(IVec2 sample, int level) const {
        const IVec2 last = field_.size() - 1;
        const IVec2 index = glm::mix(sample >> level, (sample + (1 << level) - 1) >> level,
                                     glm::equal(sample, last));
        const IVec2 own = glm::min(index << level, last);
        const IVec2 even = glm::min(index / 2 * 2 << level, last);
        const double distance = std::max(glm::distance(DVec2(own) * field_.spacing, selection_.eye),
                                         selection_.nearest);
        const auto [start, end] = selection_.morphs[level];
        const double amount =
            end > start ? std::clamp((distance - start) / (end - start), 0.0, 1.0) : 0;
        return glm::mix(field_.vertex(own), field_.vertex(even), amount);
    }

private:
    void cover(const Patch& patch, int blocks) {
        const IVec2 first = patch.corner / block_;
        forEachPlace(glm::min(IVec2(blocks), blocks_ - first), [&](IVec2 within) {
            int& level = levels_[(first.y + within.y) * blocks_.x + first.x + within.x];
            ASSERT_EQ(level, -1) << "patches overlap";
            level = patch.level;
        });
    }

    const Field& field_;
    const Selection& selection_;
    int block_;
    IVec2 blocks_;
    std::vector<int> levels_;
};

/// Gives the count of places where two levels meet.
int expectNoCracks(const Field& field, const Terrain& terrain, const Selection& selection) {
    const Mesh mesh(field, terrain, selection);
    const int block = terrain.lod().resolution / 2;
    int seams = 0;
    forEachPlace((field.size() - 2) / block + 1, [&](IVec2 index) {
        const IVec2 corner = index * block;
        const int level = mesh.levelAt(corner);
        ASSERT_GE(level, 0);
        for (int axis = 0; axis < 2; ++axis) {
            IVec2 before = corner;
            before[axis] = std::max(before[axis] - 1, 0);
            const int other = mesh.levelAt(before);
            ASSERT_LE(std::abs(level - other), 1);
            seams += level != other ? 1 : 0;
            // The last cell before the map's end has no vertex of its own to compare.
            const int along = 1 - axis;
            const int end = std::min(corner[along] + block,
                                     field.size()[along] - (2 << std::max(level, other)));
            for (IVec2 at = corner; level != other && at[along] < end; ++at[along])
                ASSERT_EQ(mesh.vertex(at, level), mesh.vertex(at, other));
        }
    });
    return seams;
}

TEST(Selection, NeverCracksOnAWallAndSpikes) {
    const Field square({513, 513}, wallAndSpikes);
    const Field odd({431, 300}, wallAndSpikes, {0.5, 2});
    Dice dice;
    for (const Field* field : {&square, &odd}) {
        for (const LodSettings& lod :
             {LodSettings{.resolution = 8}, LodSettings{.resolution = 12, .rootGridSize = 3},
              LodSettings{.resolution = 4, .ranges = {1, 2, 3, 100, 101}}}) {
            const Terrain terrain = field->terrain({.lod = lod});
            int seams = 0;
            for (int i = 0; i < 40 && !HasFatalFailure(); ++i) {
                const Vec3 eye(dice(-280, 280), i % 2 == 0 ? dice(-5, 40) : dice(0, 1100),
                               dice(-280, 280));
                seams += expectNoCracks(*field, terrain, selectAround(terrain, eye, 1e6f));
            }
            EXPECT_GT(seams, 500);
        }
    }
}

TEST(Selection, MovesNoVertexByAJump) {
    const Field field({129, 129}, hills);
    const Terrain terrain = field.terrain({.lod = {.resolution = 8}});
    std::map<std::pair<int, int>, std::pair<DVec3, int>> before;
    int switches = 0;
    for (int step = 0; step < 1500; ++step) {
        const Vec3 eye =
            Vec3(-30, 45, -10) + Vec3(0.016f, -0.024f, 0.008f) * static_cast<float>(step);
        const Selection selection = selectAround(terrain, eye, 1e6f);
        const Mesh mesh(field, terrain, selection);
        forEachPlace({25, 25}, [&](IVec2 index) {
            const IVec2 sample = 5 * index;
            const std::pair now(mesh.vertex(sample, mesh.levelAt(sample)), mesh.levelAt(sample));
            const auto was =
                std::exchange(before.try_emplace({index.x, index.y}, now).first->second, now);
            switches += was.second != now.second ? 1 : 0;
            ASSERT_LT(glm::distance(was.first, now.first), 0.1) << "a cell is at least 1 m";
        });
    }
    EXPECT_GT(switches, 100);
}

TEST(Selection, CostsNoMoreOnRoughGround) {
    const auto triangles = [](const Field& field) {
        return selectAround(field.terrain(), {-150, 0, 20}, 100).triangles;
    };
    EXPECT_EQ(triangles(Field({513, 513}, wallAndSpikes)), triangles(flatField({513, 513})));
}

/// Expects every sample in view to be drawn. Gives the cells drawn for each one in view.
double checkCulling(const Field& field) {
    const Terrain terrain = field.terrain({.lod = {.resolution = 8}});
    Dice dice;
    double drawn = 0;
    double seen = 0;
    for (int i = 0; i < 12; ++i) {
        const Vec3 eye(dice(-200, 200), dice(2, 300), dice(-200, 200));
        const Camera camera = lookAt(eye, {dice(-200, 200), dice(0, 400), dice(-200, 200)});
        Selection selection;
        unwrap(terrain.select({.camera = camera, .cellPixels = 40}, DVec3(0), selection));
        const Mesh mesh(field, terrain, selection);
        const Mat4 toClip = camera.projection * camera.view;
        forEachPlace(field.size() - 1, [&](IVec2 cell) {
            const Vec4 clip = toClip * Vec4(field.vertex(cell), 1);
            const bool inView = std::max(std::abs(clip.x), std::abs(clip.y)) < clip.w && clip.z > 0;
            ASSERT_TRUE(!inView || mesh.levelAt(cell) >= 0);
            seen += inView ? 1 : 0;
            drawn += mesh.levelAt(cell) >= 0 ? 1 : 0;
        });
    }
    EXPECT_GT(seen, 50000);
    return drawn / seen;
}

TEST(Selection, KeepsAllThatIsInViewAndLittleElse) {
    checkCulling(Field({513, 513}, wallAndSpikes)); // Its tall boxes are mostly air.
    EXPECT_LT(checkCulling(Field({513, 513}, hills)), 1.5);
}

TEST(Selection, KeepsCellsAsSmallOnScreenAsAsked) {
    const Field field = flatField({1025, 1025});
    const Terrain terrain = field.terrain({.lod = {.resolution = 8}});
    const Selection selection = selectAround(terrain, {0, 0, 0}, 24);
    const Mesh mesh(field, terrain, selection);
    const double pixelsPerRadian = 360 / std::tan(glm::radians(25.0));
    for (int distance = 80; distance < 512; ++distance) {
        const double pixels =
            (1 << mesh.levelAt({512 + distance, 512})) * pixelsPerRadian / distance;
        ASSERT_LE(pixels, 24) << distance;
        ASSERT_GT(pixels, 24 / 2.5) << distance;
    }
    EXPECT_EQ(selectAround(terrain, {0, 0, 0}, 0).triangles, 2 * 1024 * 1024);

    // A pixel is 1.5 m, so cells of 16 m are the largest within 12 pixels.
    Selection flat;
    ASSERT_OK(terrain.select({.camera = lookDown(750, 1000)}, DVec3(0), flat));
    EXPECT_EQ(flat.triangles, 2 * 64 * 64);
}

TEST(Selection, ListsPatchesFrontToBack) {
    const Selection selection = selectAround(flatField({257, 257}).terrain(), {100, 5, 100}, 0);
    EXPECT_EQ(selection.whole.front().corner, IVec2(224));
    EXPECT_EQ(selection.whole.back().corner, IVec2(0));
}

TEST(Selection, RefusesABadViewByName) {
    const Terrain terrain = flatField({9, 9}).terrain();
    const auto select = [&](const View& view, double origin = 0) {
        Selection selection;
        return terrain.select(view, DVec3(origin), selection);
    };
    const Camera camera = lookDown(5, 10);
    constexpr ErrorCode code = ErrorCode::InvalidArgument;
    EXPECT_THAT(select({}), FailsWith(code, "viewport"));
    EXPECT_THAT(select({.camera = lookAt(Vec3(1), Vec3(1))}), FailsWith(code, "finite"));
    EXPECT_THAT(select({.camera = camera, .cellPixels = -1}), FailsWith(code, "cell pixels"));
    EXPECT_THAT(select({.camera = camera}, NAN), FailsWith(code, "origin"));
}

class Lod : public ::testing::Test {
protected:
    const LodSettings& use(const LodSettings& settings) {
        warnings.clear();
        unwrap(terrain.setLod(settings));
        return terrain.lod();
    }

    std::vector<std::string> warnings;
    Terrain terrain =
        flatField({1025, 513}).terrain({}, {.log = [this](LogLevel, std::string_view text) {
                                           warnings.emplace_back(text);
                                       }});
};

TEST_F(Lod, ReachesTheSampleGridByDefault) {
    EXPECT_EQ(terrain.lod().levels, 6); // 1024 = 32 * 2^5
    EXPECT_EQ(use({.resolution = 16, .rootGridSize = 4}).levels, 5);
    EXPECT_THAT(warnings, ElementsAre());
}

TEST_F(Lod, RoundsWithAWarningAndReadsBack) {
    EXPECT_EQ(use({.resolution = 31}).resolution, 32);
    EXPECT_THAT(warnings, ElementsAre(HasSubstr("from 31 to 32")));
    EXPECT_EQ(use({.resolution = 1}).resolution, 4);
    EXPECT_EQ(use({.resolution = 21}).resolution, 20);
    EXPECT_EQ(use({.rootGridSize = 7}).rootGridSize, 8);
    EXPECT_THAT(warnings, ElementsAre(HasSubstr("from 7 to 8")));
    const LodSettings inUse = terrain.lod();
    EXPECT_EQ(use(inUse), inUse);
}

TEST_F(Lod, WidensRangesThatWouldCrack) {
    const std::vector<double> ranges = use({.rootGridSize = 4, .ranges = {10, 500}}).ranges;
    EXPECT_THAT(ranges, ElementsAre(::testing::DoubleNear(2.1 * 32, 0.1), 500, 1000, 2000));
    EXPECT_THAT(warnings, ElementsAre(HasSubstr("range 0 was widened")));
    ASSERT_OK(terrain.setTransform({.scale = {2, 1, 2}}));
    EXPECT_NEAR(terrain.lod().ranges[0], 2.1 * 64, 0.2);
}

TEST_F(Lod, StopsShortOfTheSamplesOrSubdividesThem) {
    use({.levels = 4});
    EXPECT_EQ(selectAround(terrain, Vec3(0), 0).triangles, 2 * 256 * 128);
    use({.levels = 7});
    EXPECT_EQ(selectAround(terrain, Vec3(0), 0).triangles, 2 * 2048 * 1024);
}

TEST_F(Lod, RefusesSettingsPastItsLimitsAndStaysAsItWas) {
    using enum ErrorCode;
    EXPECT_THAT(terrain.setLod({.levels = 14}), FailsWith(LimitExceeded, "node budget"));
    EXPECT_THAT(terrain.setLod({.levels = INT_MAX}), FailsWith(LimitExceeded, "node budget"));
    EXPECT_THAT(terrain.setLod({.rootGridSize = 100000}), FailsWith(LimitExceeded, "node budget"));
    EXPECT_THAT(terrain.setLod({.nodeBudget = 682}), FailsWith(LimitExceeded, "683 nodes"));
    EXPECT_THAT(terrain.setLod({.levels = 15, .nodeBudget = UINT64_MAX}),
                FailsWith(LimitExceeded, "halve"));
    EXPECT_THAT(terrain.setLod({.resolution = 1000}), FailsWith(LimitExceeded, "resolution"));
    EXPECT_THAT(terrain.setLod({.rootGridSize = 0}), FailsWith(InvalidArgument, "root grid"));
    EXPECT_THAT(terrain.setLod({.levels = -1}), FailsWith(InvalidArgument, "levels"));
    EXPECT_THAT(terrain.setLod({.ranges = {NAN}}), FailsWith(InvalidArgument, "ranges"));
    EXPECT_EQ(terrain.lod().levels, 6);
}

} // namespace
} // namespace talus::test
