#include "sample/cave.h"

#include "sample/pixels.h"
#include "sample/sample.h"
#include "support/results.h"

#include <talus/query.h>

#include <gtest/gtest.h>

namespace talus::examples {
namespace {

using test::unwrap;

TEST(Cave, LeadsIntoAHillsideThroughAHoleThatItCovers) {
    // It rises by 3 in 5 towards +X.
    const Field slope =
        generate(IVec2(65), {}, [](IVec2 at) { return 2.4f * static_cast<float>(at.x - 32); });
    const DVec3 mouth(caveMouth.x, 100, caveMouth.y);
    Terrain hill = unwrap(Terrain::create(
        unwrap(HeightMap::create(unwrap(toImage(slope, {})), {.spacing = DVec2(4)})),
        {.transform = {.position = mouth}}));
    ASSERT_OK(hill.addLayer({}));
    const MeshTerrain cave = unwrap(digCave(hill));
    const TerrainSet both({&hill, 1}, {&cave, 1});

    int open = 0;
    for (int z = -40; z <= 40; ++z) {
        for (int x = -40; x <= 40; ++x) {
            const DVec3 point = mouth + DVec3(x + 0.5, 0, z + 0.5);
            open += groundAt(hill, point) ? 0 : 1;
            ASSERT_TRUE(groundAt(both, point)) << x << ' ' << z;
        }
    }
    EXPECT_GT(open, 100);

    const Hit back = raycast(both, {mouth + DVec3(-10, 2, 0), {1, 0, 0}});
    ASSERT_TRUE(back);
    EXPECT_GT(back.distance, 30);
    const Hit roof = raycast(both, {mouth + DVec3(15, 2, 0), {0, 1, 0}});
    ASSERT_TRUE(roof);
    EXPECT_LT(roof.normal.y, 0);
}

} // namespace
} // namespace talus::examples
