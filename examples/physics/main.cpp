// Rolls balls down a terrain and through a hole, with Bullet. Start at bullet_terrain.h.

#include "common/program/values.h"
#include "physics/ball_game.h"
#include "physics/bowl.h"
#include "physics/picture.h"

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

void play(const Options& options) {
    const Terrain bowl = makeBowl();
    const std::vector<DVec3> starts = startsAbove(bowl);
    BallGame game(bowl, starts);

    const double floor = bowl.bounds().low.y - BallGame::ballRadius;
    std::vector<bool> fallen(starts.size());
    for (int step = 1; step <= options.seconds * BallGame::stepsPerSecond; ++step) {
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
    std::printf("After %g s, %td of %zu balls have fallen.\n", options.seconds,
                std::count(fallen.begin(), fallen.end(), true), fallen.size());

    if (!options.picture.empty())
        drawBalls(bowl, game.balls(), BallGame::ballRadius, options.picture);
}

} // namespace
} // namespace talus::examples

int main(int argc, char** argv) {
    using namespace talus::examples;

    Options options;
    CommandLine program("talus-physics", "Rolls balls down a bowl that has a hole, with Bullet.");
    program.addOption("--seconds", "S", "How long they roll; default 20",
                      [&](const std::string& text) { options.seconds = readSeconds(text); });
    program.addOption("-o,--output", "FILE", "Draw the last moment to a PNG, with Vulkan",
                      [&](const std::string& text) { options.picture = readPath(text); });
    program.setAction([&] { play(options); });
    return program.run(argc, argv);
}
