#include "conformance/gaps.h"
#include "support/scenes.h"
#include "support/streamed.h"

#include <talus/brush.h>

namespace talus::test {
namespace {

using examples::perspectiveCamera;
using examples::Viewpoint;

using Streams = Conformance;

TEST_F(Streams, TilesThatComeLateAndInAnyOrderOpenNoCrackAndBreakNoBudget) {
    FieldSource source{Field({1025, 800}, [](int x, int y) { return 30 * noise(x, y); })};
    const Streamer streamer = unwrap(Streamer::create(2 * mebibyte));
    const Terrain terrain = source.terrain(streamer, {.lod = {.resolution = 8}});
    frame.terrains = {&terrain, 1};
    frame.uploadBudget = 100000;

    Dice dice;
    std::vector<TileRequest> late;
    int unsettled = 0;
    for (int step = 0; step < 60; ++step) {
        const Viewpoint viewpoint{{-420 + 13 * step, 70, 250 - 7 * step},
                                  {-350 + 13 * step, 0, 200 - 7 * step}};
        const View view{.camera = perspectiveCamera(viewpoint, {160, 120}), .cellPixels = 2};
        frame.origin = viewpoint.eye;
        frame.views = {&view, 1};
        const Picture picture = unwrap(renderer().render(frame, {.show = Show::Normal}));
        ASSERT_EQ(countGaps(source.field, viewpoint, picture), 0) << step;
        unsettled += renderer().statistics().pendingUploads > 0 ? 1 : 0;
        // Tables, patches and uniforms come on top, and at first the coarsest pages.
        ASSERT_LE(renderer().statistics().uploadedBytes, frame.uploadBudget + 60000) << step;

        for (std::optional<TileRequest> next; late.size() < 24 && (next = streamer.next());)
            late.push_back(*next);
        std::erase_if(late, [&](const TileRequest& it) { return dice(0, 1) < 0.2 && it.run(); });
        ASSERT_LE(streamer.statistics().bytes, 2 * mebibyte);
    }
    EXPECT_GT(unsettled, 30);
    EXPECT_GT(streamer.statistics().loads, 100);
}

TEST_F(Streams, SettleToThePictureOfTheSameTerrainInMemory) {
    FieldSource source{Field({1100, 700}, hills)};
    const Streamer streamer = unwrap(Streamer::create(2 * mebibyte));
    std::array terrains{source.field.terrain(), source.terrain(streamer)};
    for (Terrain& terrain : terrains) {
        unwrap(terrain.addLayer({.material = {.color = speckled(1)}}));
        unwrap(terrain.addLayer({.material = {.tint = {1, 0, 0}}, .slope = Rule{25, 90}}));
        unwrap(dab(terrain, {.radius = 20}, tool::Raise{15}, {-400, 0, 220}));
    }
    const Viewpoint viewpoint{{-480, 45, 280}, {0, 0, 0}};
    const View view{.camera = perspectiveCamera(viewpoint, {320, 180})};
    frame.origin = viewpoint.eye;
    const Picture expected = draw(terrains[0], view);

    frame.terrains = {&terrains[1], 1};
    frame.views = {&view, 1};
    int frames = 0;
    do
        unwrap(renderer().upload(frame));
    while (serve(streamer) + renderer().statistics().pendingUploads > 0 && ++frames < 200);
    const Picture picture = unwrap(renderer().drawAgain(view.camera));
    EXPECT_TRUE(picture.depth == expected.depth);
    EXPECT_TRUE(picture.color == expected.color);
}

} // namespace
} // namespace talus::test
