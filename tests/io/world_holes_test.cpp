#include "support/cameras.h"
#include "support/recording_backend.h"
#include "worlds.h"

#include <talus/changes.h>

#include <set>

namespace talus::test {
namespace {

using enum QueryStatus;

bool isSea(int x, int y) {
    return (x > 900 && y > 20) || (x * 5 + y * 3) % 211 == 0;
}

/// Three pages of bits wide, the last of them for one column of samples.
class StreamedHoles : public Worlds {
protected:
    StreamedHoles() {
        unwrap(whole.cutHoles({{100, 10}, {450, 30}}));
        streamed = reopened(sceneOf(whole), options).scene.terrains[0];
    }

    /// Uploads until it settles, and gives each page of normals that was sent.
    std::set<std::vector<std::byte>> settle(Planner& planner, const Terrain& terrain) {
        std::set<std::vector<std::byte>> pages;
        do {
            backend.writes.clear();
            const std::uint64_t loads = streamer.statistics().loads;
            unwrap(planner.upload({.terrains = {&terrain, 1}, .views = {&view, 1}}));
            EXPECT_EQ(streamer.statistics().loads, loads);
            for (const RecordingBackend::Write& write : backend.writesTo("normal pages")) {
                pages.insert(write.texels);
            }
        } while (serve(streamer) + planner.statistics().pendingUploads > 0);
        return pages;
    }

    io::SceneOptions options = streamingWith(2 * mebibyte);
    const Streamer& streamer = *options.read.streamer;
    Terrain whole =
        Field({1025, 140}, [](int x, int y) { return isSea(x, y) ? NAN : hills(x, y); }).terrain();
    Terrain streamed = whole;
    RecordingBackend backend;
    View view{.camera = lookDown(520, 1040), .cellPixels = 0};
};

TEST_F(StreamedHoles, AreNeverGuessedEvenWhereTheHeightsAreLoaded) {
    // This loads a tile of heights and its missing samples, and no holes.
    EXPECT_TRUE(streamed.heightMap().sample({300, 20}));

    unwrap(streamed.writeHeights({{310, 50}, {1, 1}},
                                 std::array{1.0f})); // So the branch is there too.
    const DVec3 over = whole.toWorld({300.5, 50, 20.5});
    const Ray slanted{over, {0.01, -1, 0}};
    EXPECT_EQ(heightAt(streamed, over).status, NotLoaded);
    EXPECT_EQ(raycast(streamed, slanted).status, NotLoaded);
    EXPECT_EQ(sphereCast(streamed, slanted, 0.5).status, NotLoaded);
    EXPECT_EQ(heightsIn(streamed, {over - 1.0, over + 1.0}).status, NotLoaded);
    unwrap(loadArea({&streamed, 1}, {over, 5}));
    EXPECT_EQ(heightAt(streamed, over).status, Miss);
    EXPECT_EQ(raycast(streamed, slanted).status, Miss);
    EXPECT_EQ(sphereCast(streamed, slanted, 0.5).status, Miss);
}

TEST_F(StreamedHoles, AnswerAsInMemoryAndTakeEdits) {
    const Terrain before = streamed;
    for (Terrain* terrain : {&whole, &streamed}) {
        unwrap(terrain->closeHoles({{120, 0}, {400, 64}}));
        unwrap(terrain->cutHoles({{700, 100}, {9, 9}}));
    }
    const std::uint64_t loads = streamer.statistics().loads;
    EXPECT_FALSE(changesBetween(before, streamed).holes.empty());
    EXPECT_EQ(streamer.statistics().loads, loads);

    Dice dice;
    const TerrainSet loading(streamed, Loading::Wait);
    for (int i = 0; i < 500; ++i) {
        const Ray ray{{dice(-512, 512), 20, dice(-70, 70)}, {dice(-1, 1), -0.3, dice(-0.2, 0.2)}};
        ASSERT_EQ(raycast(loading, ray).face, raycast(whole, ray).face);
        ASSERT_EQ(groundAt(loading, ray.origin).smoothNormal,
                  groundAt(whole, ray.origin).smoothNormal);
        ASSERT_EQ(sphereCast(loading, ray, 0.3).status, sphereCast(whole, ray, 0.3).status);
    }
    expectSame(whole, streamed);
    expectSame(whole, reopened(sceneOf(streamed), options).scene.terrains[0]);
}

TEST_F(StreamedHoles, GiveTheSameNormalsAtEveryLevel) {
    Planner first(backend, {}, {});
    const auto expected = settle(first, whole);
    Planner second(backend, {}, {});
    EXPECT_TRUE(std::ranges::includes(settle(second, streamed), expected));
}

} // namespace
} // namespace talus::test
