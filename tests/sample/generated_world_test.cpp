#include "sample/generated_world.h"
#include "sample/grid.h"
#include "support/results.h"

#include <talus/query.h>

#include <gtest/gtest.h>

namespace talus::examples {
namespace {

using test::unwrap;

constexpr int cells = SourceTile::side - 1;

/// Samples on a summit, on a mountainside, on a lake's shore and in the last corner.
constexpr std::array<IVec2, 4> places{
    {{21760, 26330}, {24000, 27900}, {32800, 33300}, {65535, 65535}}};

struct Tile {
    IVec2 first;
    int level;
    Field heights{IVec2(SourceTile::side)};
    float margin = 0;

    /// The one that lies over a sample.
    Tile(int tileLevel, IVec2 sample)
        : first((sample / (cells << tileLevel)) * (cells << tileLevel)), level(tileLevel) {
        const TileSource source = generatedHeights();
        SourceTile tile{level, sample / (cells << level), source.size, heights.values()};
        unwrap(source.read(tile));
        margin = tile.margin;
    }

    /// The height of its triangles.
    float over(IVec2 sample) const {
        const Vec2 place = Vec2(sample - first) / static_cast<float>(1 << level);
        const IVec2 cell = glm::min(IVec2(place), cells - 1);
        const Vec2 within = place - Vec2(cell);
        const float most = std::max(within.x, within.y);
        const float least = std::min(within.x, within.y);
        const IVec2 side = within.x > within.y ? IVec2(1, 0) : IVec2(0, 1);
        return (1 - most) * heights[cell] + (most - least) * heights[cell + side] +
               least * heights[cell + 1];
    }
};

template <class Visit>
void forEachSampleOf(const Tile& tile, const Visit& visit) {
    for (IVec2 at(0); at.y <= cells; ++at.y)
        for (at.x = 0; at.x <= cells; ++at.x)
            visit(tile.first + (at << tile.level), tile.heights[at]);
}

TEST(GeneratedWorld, ASampleHasOneHeightAtEveryLevelAndInEveryTile) {
    for (int level = 1; level <= 10; ++level) {
        const Tile coarse(level, places[1]);
        forEachSampleOf(Tile(level - 1, places[1]), [&](IVec2 sample, float height) {
            if (sample % (1 << level) == IVec2(0)) {
                ASSERT_EQ(coarse.heights[(sample - coarse.first) >> level], height) << level;
            }
        });
    }
    const Tile home(0, places[0]);
    const Tile right(0, places[0] + IVec2(cells, 0));
    const Tile below(0, places[0] + IVec2(0, cells));
    for (int along = 0; along <= cells; ++along) {
        EXPECT_EQ(home.heights[IVec2(cells, along)], right.heights[IVec2(0, along)]);
        EXPECT_EQ(home.heights[IVec2(along, cells)], below.heights[IVec2(along, 0)]);
    }
}

TEST(GeneratedWorld, TheFinestGroundLiesWithinEveryLevelsMargin) {
    for (const IVec2 place : places) {
        std::vector<Tile> above;
        for (int level = 1; level <= 10; ++level)
            above.emplace_back(level, place);
        // All the finest tiles under that of level 2.
        for (int index = 0; index < 16; ++index) {
            const Tile finest(0, above[1].first + cells * IVec2(index % 4, index / 4));
            for (const Tile& tile : above) {
                if (finest.first / (cells << tile.level) != tile.first / (cells << tile.level))
                    continue;
                float farthest = 0;
                forEachSampleOf(finest, [&](IVec2 sample, float height) {
                    farthest = std::max(farthest, std::abs(height - tile.over(sample)));
                });
                ASSERT_LE(farthest, tile.margin) << "level " << tile.level;
            }
        }
    }
}

TEST(GeneratedWorld, OpensWithAFewTilesAndHasItsViewpointInTheAir) {
    const Streamer streamer = unwrap(Streamer::create(Streamer::smallestBudget));
    const Terrain world = unwrap(makeGeneratedWorld(streamer, {}));
    EXPECT_EQ(world.heightMap().samples(), IVec2(65537));
    EXPECT_LT(streamer.statistics().loads, 30U);

    const DVec3 eye = generatedViewpoint().eye;
    const Height ground = heightAt({world, Loading::Wait}, eye);
    ASSERT_TRUE(ground);
    EXPECT_LT(ground.value, eye.y - 10);
}

} // namespace
} // namespace talus::examples
