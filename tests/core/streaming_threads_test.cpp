#include "support/streamed.h"

#include <talus/brush.h>

#include <thread>

namespace talus::test {
namespace {

TEST(StreamingThreads, ReadersLoadersAndAnEditorShareOneSmallBudget) {
    FieldSource source{Field({900, 600}, hills)};
    const Streamer streamer = unwrap(Streamer::create(2 * mebibyte));
    const Terrain terrain = source.terrain(streamer);
    std::atomic<bool> done = false;
    std::atomic<int> wrong = 0;
    std::atomic<int> answered = 0;

    const auto ask = [&](Loading loading, unsigned seed) {
        for (int i = 0; !done; ++i) {
            const DVec3 point(898 * noise(i, 0, seed) - 449, 30, 598 * noise(i, 1, seed) - 299);
            const Hit hit = raycast({terrain, loading}, {point, {0, -1, 1e-9}});
            const bool isRight =
                hit ? std::abs(hit.position.y - source.field.heightAt(point.x, point.z)) < 1e-5
                    : hit.status == QueryStatus::NotLoaded && loading == Loading::Never;
            wrong += isRight ? 0 : 1;
            answered += hit ? 1 : 0;
        }
    };
    std::array threads{std::thread(ask, Loading::Never, 1), std::thread(ask, Loading::Wait, 2),
                       std::thread([&] {
                           while (!done)
                               if (serve(streamer) == 0)
                                   std::this_thread::yield();
                       })};
    for (int i = 0; i < 40 || answered < 200; ++i) {
        // Each of these maps goes while its tiles are wanted, or on their way.
        std::array terrains{terrain, source.terrain(streamer)};
        const Interest interest{{800 * noise(i, 2) - 400, 0, 0}, 60};
        EXPECT_OK(streamer.setInterests(terrains, {&interest, 1}));
        EXPECT_OK(dab(terrains[0], {.radius = 9}, tool::Raise{1}, interest.position));
        EXPECT_LE(streamer.statistics().bytes, 2 * mebibyte);
    }
    done = true;
    for (std::thread& thread : threads)
        thread.join();
    EXPECT_EQ(wrong, 0);
}

} // namespace
} // namespace talus::test
