#include "cover.h"
#include "sample/pixels.h"
#include "sample/sample.h"
#include "support/results.h"

#include <talus/streaming.h>

#include <glm/geometric.hpp>
#include <gtest/gtest.h>

#include <cmath>

namespace talus::examples {
namespace {

using test::coverAt;
using test::unwrap;

Terrain covered(const Field& heights, double spacing, const TerrainDesc& desc = {}) {
    const HeightMap map =
        unwrap(HeightMap::create(unwrap(toImage(heights, {})), {.spacing = DVec2(spacing)}));
    Terrain terrain = unwrap(Terrain::create(map, desc));
    EXPECT_OK(addBuiltInLayers(terrain, {}));
    return terrain;
}

/// 101 samples a side: a cone with a radius of 45 cells, on a plain at height 0.
Field cone(float height) {
    return generate(IVec2(101), {}, [&](IVec2 at) {
        return height * std::max(1 - glm::length(Vec2(at - 50)) / 45, 0.0f);
    });
}

TEST(BuiltInLayers, FlatMapsOfAnyShapeAndHeightAreGrass) {
    EXPECT_EQ(coverAt(covered(Field({2, 2}, 0), 1), 0, 0), "grass");
    EXPECT_EQ(coverAt(covered(Field({2, 700}, 5000), 30), 0, 0), "grass");
    EXPECT_EQ(coverAt(covered(Field({33, 2}, -400), 0.001), 0, 0), "grass");
}

TEST(BuiltInLayers, AnIslandVolcanoHasSeaWoodsBareGroundAndSnow) {
    const Terrain island = covered(cone(3000), 200);
    EXPECT_EQ(coverAt(island, 9800, 0), "sea");
    EXPECT_EQ(coverAt(island, 6000, 0), "woods");
    EXPECT_EQ(coverAt(island, 1700, 0), "bare ground");
    EXPECT_EQ(coverAt(island, 300, 0), "snow");
}

TEST(BuiltInLayers, ReadLittleOfALargeMap) {
    const auto readCone = [](SourceTile& tile) {
        for (int index = 0; float& height : tile.values) {
            const IVec2 sample =
                tile.sampleAt({index % SourceTile::side, index / SourceTile::side});
            height = 3000 * std::max(1 - glm::length(Vec2(sample - 8192)) / 7200, 0.0f);
            ++index;
        }
        tile.margin = static_cast<float>(1 << tile.level);
        return Result<>();
    };
    const Streamer streamer = unwrap(Streamer::create(32 << 20));
    Terrain island = unwrap(
        Terrain::create(unwrap(streamHeights({IVec2(16385), readCone}, DVec2(1.25), streamer))));
    ASSERT_OK(addBuiltInLayers(island, {}));
    EXPECT_LT(streamer.statistics().loads, 256U * 256 / 16);
    EXPECT_EQ(coverAt(island, 9800, 0), "sea");
    EXPECT_EQ(coverAt(island, 1700, 0), "bare ground");
    EXPECT_EQ(coverAt(island, 300, 0), "snow");
}

TEST(BuiltInLayers, AGardenHasRockWhereItIsSteepAndNoSnowOrSea) {
    const Field terrace = generate(IVec2(101), {}, [](IVec2 at) {
        return 2 * static_cast<float>(std::clamp(at.x - 50, -3, 3));
    });
    const Terrain garden = covered(terrace, 1);
    EXPECT_EQ(coverAt(garden, -30, 0), "grass");
    EXPECT_EQ(coverAt(garden, 0, 0), "rock");
    EXPECT_EQ(coverAt(garden, 30, 0), "grass");
}

TEST(BuiltInLayers, GoByTheSizeAfterScaling) {
    const Terrain island = covered(cone(3), 1, {.transform = {.scale = {200, 1000, 200}}});
    EXPECT_EQ(coverAt(island, 6000, 0), "woods");
    EXPECT_EQ(coverAt(island, 300, 0), "snow");
}

TEST(BuiltInLayers, MissingSamplesAreNeitherSeaNorInTheWay) {
    Field heights = cone(3000);
    std::ranges::replace(heights.values(), 0.0f, NAN);
    const Terrain mountain = covered(heights, 200);
    EXPECT_EQ(coverAt(mountain, 8500, 0), "woods");
    EXPECT_EQ(coverAt(mountain, 300, 0), "snow");
    EXPECT_NE(mountain.layer(mountain.layerCount() - 1).name, "sea");
}

} // namespace
} // namespace talus::examples
