#include "common/failure.h"
#include "deferred/world.h"
#include "process/program_test.h"

#include <talus/io/image_file.h>

#include <cmath>
#include <map>
#include <numeric>
#include <sstream>

namespace talus::test {
namespace {

using examples::impact;
using examples::toSun;

constexpr IVec2 pictureSize(320, 180);

// The camera always ends in the same place. The crater takes four frames to arrive.
constexpr const char* firstFrame = "--frames 1";
constexpr const char* bareBoulders = "--frames 1 --no-blend";
constexpr const char* afterImpact = "--frames 8";

struct Ending {
    std::string output;
    Image picture;
};

class Deferred : public ProgramTest {
protected:
    void SetUp() override { requireGpu(); }

    /// Each set of flags is run only once.
    const Ending& run(const std::string& flags) const {
        static std::map<std::string, Ending> endings;
        if (!endings.contains(flags)) {
            const Outcome outcome = Process(folder(), TALUS_DEFERRED,
                                            "--size 320x180 --no-mountains --validate " + flags)
                                        .finish();
            EXPECT_TRUE(succeeds(outcome));
            EXPECT_EQ(outcome.errors, "");
            endings[flags] = {outcome.output, examples::orThrow(io::loadImage(
                                                  (folder() / "deferred.png").string()))};
        }
        return endings[flags];
    }
};

/// The heights that a frame printed, at 0, 0.5 and 2 radii.
Vec3 raysOfFrame(const std::string& output, int frame) {
    const std::string start = "Frame " + std::to_string(frame) + ": rays land at";
    Vec3 heights(NAN);
    if (const std::size_t at = output.find(start); at != std::string::npos)
        std::istringstream(output.substr(at + start.size())) >> heights.x >> heights.y >> heights.z;
    return heights;
}

/// Where the last frame shows the ground that was at x and z, if it has sunk by `drop`.
IVec2 pixelOf(Vec2 place, float drop = 0) {
    const Camera camera = perspectiveCamera(examples::lastViewpoint, pictureSize, DVec3(0));
    const Vec4 clip = camera.projection * camera.view *
                      Vec4(place.x, examples::hilltopHeight(place) - drop, place.y, 1);
    return {(0.5f * Vec2(clip) / clip.w + 0.5f) * Vec2(pictureSize)};
}

Vec4 colorAround(const Image& picture, IVec2 at, int reach = 1) {
    const int side = 2 * reach + 1;
    Vec4 sum(0);
    for (int i = 0; i < side * side; ++i)
        sum += picture.pixel(at + IVec2(i % side, i / side) - reach);
    return sum / static_cast<float>(side * side);
}

/// The detail between two sizes, in the part of the foreground that the impact leaves alone.
std::vector<float> foregroundPattern(const Image& picture, int fine, int coarse) {
    std::vector<float> pattern;
    for (IVec2 at(0, 150); at.y < 175; ++at.y)
        for (at.x = 180; at.x < 290; ++at.x)
            pattern.push_back(colorAround(picture, at, fine).y -
                              colorAround(picture, at, coarse).y);
    return pattern;
}

double dot(const std::vector<float>& a, const std::vector<float>& b) {
    return std::inner_product(a.begin(), a.end(), b.begin(), 0.0);
}

/// 0 for grey, and about 0.3 for grass. Light and shade change it little.
float greenness(const Vec4& color) {
    return 1 - (color.x + color.z) / (2 * color.y);
}

TEST_F(Deferred, RaysFindTheCraterAsSoonAsItsFrameIsDone) {
    // Dug in frame 1, with three in flight. The bowl is a parabola.
    const Vec3 landed = raysOfFrame(run(afterImpact).output, 4);
    const auto groundAt = [](float radii) {
        return examples::hilltopHeight(impact.center + Vec2(radii * impact.radius, 0));
    };
    EXPECT_NEAR(landed.x, groundAt(0) - impact.depth, 2e-4);
    EXPECT_NEAR(landed.y, groundAt(0.5f) - 0.75f * impact.depth, 2e-4);
    EXPECT_NEAR(landed.z, groundAt(2), 2e-4);
}

TEST_F(Deferred, ScorchesTheCraterAndFillsItWithEmbers) {
    // The near rim hides the very middle.
    const IVec2 at = pixelOf(impact.center - Vec2(0, 0.3f * impact.radius), 0.91f * impact.depth);
    const Vec4 before = colorAround(run(firstFrame).picture, at, 3);
    const Vec4 after = colorAround(run(afterImpact).picture, at, 3);
    EXPECT_GT(before.y, before.x);
    EXPECT_GT(after.x, 1.4f * after.y);

    const IVec2 rim = pixelOf(impact.center + Vec2(0, impact.radius));
    EXPECT_LT(colorAround(run(afterImpact).picture, rim).y,
              0.6f * colorAround(run(firstFrame).picture, rim).y);
}

TEST_F(Deferred, ShadesTheGroundBehindABoulder) {
    const Vec4 boulder = examples::boulderPlaces[0];
    const Vec2 sunward = 1.3f * boulder.z * glm::normalize(Vec2(toSun.x, toSun.z));
    const Image& picture = run(firstFrame).picture;
    EXPECT_LT(colorAround(picture, pixelOf(Vec2(boulder) - sunward)).y,
              0.7f * colorAround(picture, pixelOf(Vec2(boulder) + sunward)).y);
}

TEST_F(Deferred, DrawsSkyOnlyWhereTheStencilHasNoMark) {
    const Image& picture = run(firstFrame).picture;
    for (int x = 0; x < pictureSize.x; ++x) {
        const Vec4 top = picture.pixel({x, 0});
        const Vec4 bottom = picture.pixel({x, pictureSize.y - 1});
        ASSERT_GT(top.z, 0.5f) << x;
        ASSERT_LT(bottom.z, 0.5f) << x;
        ASSERT_GT(bottom.y, 0) << x;
    }
}

TEST_F(Deferred, HistoryFollowsTheGroundUnderAMovingCamera) {
    // History from the wrong place would shift the foreground's pattern. One pixel of that leaves a
    // correlation of 0.8 at most.
    const std::vector<float> still = foregroundPattern(run(firstFrame).picture, 1, 3);
    const std::vector<float> moved = foregroundPattern(run(afterImpact).picture, 1, 3);
    EXPECT_GT(dot(still, moved) / std::sqrt(dot(still, still) * dot(moved, moved)), 0.9);
}

TEST_F(Deferred, AveragesAwayTheNoiseOfSinglePixels) {
    const std::vector<float> one = foregroundPattern(run(firstFrame).picture, 0, 1);
    const std::vector<float> many = foregroundPattern(run(afterImpact).picture, 0, 1);
    EXPECT_LT(dot(many, many), dot(one, one) / 2);
}

TEST_F(Deferred, HidesTheLineWhereABoulderMeetsTheGround) {
    const Image& bare = run(bareBoulders).picture;
    const Image& blended = run(firstFrame).picture;
    const auto isStone = [](const Image& picture, IVec2 at) {
        return greenness(picture.pixel(at)) < 0.05f;
    };

    // Below the sky, the line of contact is where the bare picture has stone above grass.
    const IVec2 reach(0, 1);
    int contacts = 0;
    float bareStep = 0;
    float blendedStep = 0;
    int bareStone = 0;
    int blendedStone = 0;
    for (IVec2 at(0, pixelOf({0, -5}).y); at.y < pictureSize.y - 1; ++at.y) {
        for (at.x = 0; at.x < pictureSize.x; ++at.x) {
            bareStone += isStone(bare, at) ? 1 : 0;
            blendedStone += isStone(blended, at) ? 1 : 0;
            if (isStone(bare, at - reach) && !isStone(bare, at) && !isStone(bare, at + reach)) {
                const auto stepIn = [&](const Image& picture) {
                    return std::abs(greenness(picture.pixel(at + reach)) -
                                    greenness(picture.pixel(at - reach)));
                };
                ++contacts;
                bareStep += stepIn(bare);
                blendedStep += stepIn(blended);
            }
        }
    }
    EXPECT_GT(contacts, 100);
    EXPECT_LT(blendedStep, bareStep / 4);
    EXPECT_GT(blendedStone, bareStone / 3) << "Only the boulders' feet should be covered";
}

} // namespace
} // namespace talus::test
