#include "cli/program_test.h"
#include "common/failure.h"

#include <talus/io/image_file.h>

#include <cmath>

namespace talus::test {
namespace {

class RockBlend : public ProgramTest {
protected:
    void SetUp() override { requireGpu(); }

    Image draw(const std::string& flags) const {
        const Outcome outcome =
            Process(folder(), TALUS_ROCK_BLEND, "--size 320x180 --validate" + flags).finish();
        EXPECT_TRUE(succeeds(outcome));
        EXPECT_EQ(outcome.errors, "");
        return examples::orThrow(io::loadImage((folder() / "rock_blend.png").string()));
    }
};

/// 0 for grey, and about 0.25 for grass. Light and shade change it little.
float greenness(const Image& picture, IVec2 at) {
    const Vec4 color = picture.pixel(at);
    return 1 - (color.x + color.z) / (2 * color.y);
}

bool isStone(const Image& picture, IVec2 at) {
    return greenness(picture, at) < 0.05f;
}

TEST_F(RockBlend, HidesTheLineWhereRockMeetsGround) {
    const Image bare = draw(" --no-blend");
    const Image blended = draw("");

    // The left third has the rock that never blends. Elsewhere, the line of contact is where the
    // bare picture has stone above grass.
    const IVec2 reach(0, 1);
    int contacts = 0;
    float bareStep = 0;
    float blendedStep = 0;
    int bareStone = 0;
    int blendedStone = 0;
    for (IVec2 at(0, 1); at.y < bare.size().y - 1; ++at.y) {
        for (at.x = bare.size().x / 3; at.x < bare.size().x; ++at.x) {
            bareStone += isStone(bare, at) ? 1 : 0;
            blendedStone += isStone(blended, at) ? 1 : 0;
            if (isStone(bare, at - reach) && !isStone(bare, at) && !isStone(bare, at + reach)) {
                const auto stepIn = [&](const Image& picture) {
                    return std::abs(greenness(picture, at + reach) -
                                    greenness(picture, at - reach));
                };
                ++contacts;
                bareStep += stepIn(bare);
                blendedStep += stepIn(blended);
            }
        }
    }
    EXPECT_GT(contacts, 100);
    EXPECT_LT(blendedStep, bareStep / 4);
    EXPECT_GT(blendedStone, bareStone / 3) << "Only the rocks' feet should be covered";
}

} // namespace
} // namespace talus::test
