#include "sample/drainage.h"

#include "sample/noise.h"

#include <gtest/gtest.h>

namespace talus::examples {
namespace {

TEST(Drainage, RunsStraightDownAPlaneAtAnyAngle) {
    const Field plane =
        generate(IVec2(5), {}, [](IVec2 at) { return static_cast<float>(at.x - 4 * at.y); });
    const Outflow outflow = drain(plane, {}).outflows[IVec2(2, 2)];
    EXPECT_EQ(outflow.straight, plane.index({2, 3}));
    EXPECT_EQ(outflow.diagonal, plane.index({1, 3}));
    EXPECT_FLOAT_EQ(outflow.diagonalShare, 0.25f);
}

TEST(Drainage, AllRainReachesTheOutletOnceHollowsAreFilled) {
    Field heights = generate({40, 30}, {}, [](IVec2 at) { return 10 * randomAt(at, 1).x; });
    const IVec2 outlet(0, 17);
    heights[outlet] = -1;
    EXPECT_LT(drain(heights, {}).catchment[outlet], 100);
    fillHollows(heights);
    EXPECT_NEAR(drain(heights, {}).catchment[outlet], 40 * 30, 0.01);
}

} // namespace
} // namespace talus::examples
