// Rolls balls down a terrain, through a hole and into craters that are dug on their way, with
// Bullet. Start at bullet_terrain.h.

#include "physics/ball_game.h"
#include "physics/bowl.h"
#include "physics/picture.h"
#include "program/values.h"

#include <glm/geometric.hpp>

#include <algorithm>
#include <cstdio>

namespace talus::examples {
namespace {

struct Options {
    double seconds = 20;
    std::string picture{};
};

double readSeconds(const std::string& text) {
    const double seconds = readNumbers(text, 1, 1).front();
    if (!(seconds >= 0 && seconds <= 3600))
        throw UsageError("expected a time from 0 to 3600");
    return seconds;
}

/// One every half second, from the first second on, under a ball that is rolling.
void digCraters(BallGame& game, int step, std::vector<DVec3>& craters) {
    constexpr int interval = BallGame::stepsPerSecond / 2;
    constexpr std::size_t count = 4;
    if (step < BallGame::stepsPerSecond || step % interval != 0 || craters.size() == count)
        return;
    const DVec3 center = game.balls()[game.balls().size() - 1 - 4 * craters.size()];
    digCrater(game.terrain, center);
    craters.push_back(center);
    std::printf("%5.2f s: a crater is dug at x = %.1f, z = %.1f\n",
                static_cast<double>(step) / BallGame::stepsPerSecond, center.x, center.z);
}

std::ptrdiff_t ballsIn(const std::vector<DVec3>& craters, const std::vector<DVec3>& balls) {
    return std::ranges::count_if(balls, [&](const DVec3& ball) {
        return std::ranges::any_of(craters, [&](const DVec3& crater) {
            return glm::distance(ball, crater) < craterRadius;
        });
    });
}

void play(const Options& options) {
    const Terrain bowl = makeBowl();
    const std::vector<DVec3> starts = startsAbove(bowl);
    BallGame game(bowl, starts);

    const double floor = bowl.bounds().low.y - BallGame::ballRadius;
    std::vector<DVec3> craters;
    std::vector<bool> fallen(starts.size());
    for (int step = 1; step <= options.seconds * BallGame::stepsPerSecond; ++step) {
        digCraters(game, step, craters);
        game.step();
        const std::vector<DVec3> balls = game.balls();
        for (std::size_t i = 0; i < balls.size(); ++i)
            if (!fallen[i] && balls[i].y < floor) {
                fallen[i] = true;
                std::printf("%5.2f s: ball %zu falls out at x = %.1f, z = %.1f\n",
                            static_cast<double>(step) / BallGame::stepsPerSecond, i, balls[i].x,
                            balls[i].z);
            }
    }
    std::printf("After %g s, %td lie in craters, and %td of %zu balls have fallen.\n",
                options.seconds, ballsIn(craters, game.balls()),
                std::count(fallen.begin(), fallen.end(), true), fallen.size());

    if (!options.picture.empty())
        drawBalls(game.terrain, game.balls(), BallGame::ballRadius, options.picture);
}

} // namespace
} // namespace talus::examples

int main(int argc, char** argv) {
    using namespace talus::examples;

    Options options;
    CommandLine program("talus-physics",
                        "Rolls balls down a bowl with a hole and craters, with Bullet.");
    program.addOption("--seconds", "S", "How long they roll; default 20",
                      [&](const std::string& text) { options.seconds = readSeconds(text); });
    program.addOption("-o,--output", "FILE", "Draw the last moment to a PNG, with Vulkan",
                      [&](const std::string& text) { options.picture = readPath(text); });
    program.setAction([&] { play(options); });
    return program.run(argc, argv);
}
