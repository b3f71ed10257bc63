#include "physics/ball_game.h"
#include "physics/bowl.h"
#include "support/placements.h"

namespace talus::test {
namespace {

using examples::BallGame;
using examples::BulletTerrain;
using examples::fromBullet;
using examples::toBullet;

struct CollisionWorld {
    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher{&configuration};
    btDbvtBroadphase broadphase;
    btCollisionWorld world{&dispatcher, &broadphase, &configuration};

    std::optional<DVec3> firstHit(const DVec3& from, const DVec3& to) const {
        btCollisionWorld::ClosestRayResultCallback hit(toBullet(from), toBullet(to));
        world.rayTest(hit.m_rayFromWorld, hit.m_rayToWorld, hit);
        return hit.hasHit() ? std::optional(fromBullet(hit.m_hitPointWorld)) : std::nullopt;
    }
};

void play(BallGame& game, int seconds) {
    for (int step = 0; step < seconds * BallGame::stepsPerSecond; ++step)
        game.step();
}

// The noise is rough enough that the wrong diagonal would be off by decimetres.
double roughHills(int x, int y) {
    return hills(x, y) + noise(x, y, 1);
}

TEST(BulletTerrain, VerticalRaysMeetTheSurfaceAndPassThroughHoles) {
    const Field field({45, 38}, roughHills, {1.5, 0.75});
    Dice dice;
    for (const TerrainDesc& placement : everyKindOfPlacement()) {
        Terrain terrain = field.terrain(placement);
        unwrap(terrain.cutHoles({{14, 3}, {5, 7}}));    // In two tiles.
        unwrap(terrain.cutHoles({{16, 16}, {16, 16}})); // A whole tile.
        const DVec3 origin = placement.transform.position + DVec3(3, -2, 5);
        CollisionWorld bullet;
        BulletTerrain ground(bullet.world, origin, 16);
        ASSERT_OK(ground.build(terrain));
        ASSERT_EQ(bullet.world.getNumCollisionObjects(), 8);

        forEachPlace(field.size() - 1, [&](IVec2 cell) {
            const DVec2 grid = DVec2(cell) + DVec2{dice(0.01, 0.99), dice(0.01, 0.99)};
            const DVec2 flat = grid * field.spacing - field.extent() / 2.0;
            const auto at = [&](double y) {
                return placed(placement, {flat.x, y, flat.y}) - origin;
            };
            const std::optional<DVec3> hit = bullet.firstHit(at(30), at(-30));
            ASSERT_EQ(hit.has_value(), !terrain.isHole(cell));
            if (hit) {
                ASSERT_THAT(*hit, IsNear(at(field.heightAtGrid(grid)), 1e-3));
            }
        });
    }
}

TEST(BulletTerrain, SlantedRaysMeetTheSurfaceAcrossTiles) {
    const Field field({45, 38}, roughHills, {1.5, 0.75});
    Dice dice;
    const auto pointAt = [&](double y) {
        return DVec3{dice(-0.5, 0.5) * field.extent().x, y, dice(-0.5, 0.5) * field.extent().y};
    };
    for (const TerrainDesc& placement : everyKindOfPlacement()) {
        const DVec3 origin = placement.transform.position;
        const auto inBullet = [&](const DVec3& local) { return placed(placement, local) - origin; };
        CollisionWorld bullet;
        BulletTerrain ground(bullet.world, origin);
        ASSERT_OK(ground.build(field.terrain(placement)));
        for (int i = 0; i < 100; ++i) {
            const DVec3 from = pointAt(20);
            const DVec3 to = pointAt(-20);
            const DVec3 expected = glm::mix(from, to, field.castRay(from, to - from));
            ASSERT_THAT(bullet.firstHit(inBullet(from), inBullet(to)).value(),
                        IsNear(inBullet(expected), 1e-2));
        }
    }
}

TEST(BulletTerrain, LeavesTheWorldAsItFoundIt) {
    const Terrain terrain = flatField({65, 65}).terrain();
    CollisionWorld bullet;
    {
        BulletTerrain ground(bullet.world);
        ASSERT_OK(ground.build(terrain));
        ASSERT_OK(ground.build(terrain, {{30, 0}, {4, 4}}));
        EXPECT_EQ(bullet.world.getNumCollisionObjects(), 4);
    }
    EXPECT_THAT(BulletTerrain(bullet.world, DVec3(0), 0).build(terrain),
                FailsWith(ErrorCode::InvalidArgument, "side"));
    EXPECT_EQ(bullet.world.getNumCollisionObjects(), 0);
}

TEST(BulletTerrain, DropsASleepingBallWhenTheGroundUnderItIsRebuilt) {
    const Terrain terrain = flatField({65, 65}).terrain();
    BallGame game(terrain, std::array{DVec3(10, 1, 10), DVec3(20, 1, 20), DVec3(-10, 1, -10)});
    play(game, 5); // Bullet lets a body sleep after 2 seconds at rest.

    unwrap(game.terrain.cutHoles({{40, 40}, {4, 4}}));
    play(game, 2);
    EXPECT_LT(game.balls()[0].y, -10);
    EXPECT_THAT(game.balls()[1], IsNear(DVec3(20, BallGame::ballRadius, 20), 0.02));
    EXPECT_THAT(game.balls()[2], IsNear(DVec3(-10, BallGame::ballRadius, -10), 0.02));
}

TEST(BallGame, ASleepingBallSettlesIntoACraterThatIsDugUnderIt) {
    BallGame game(flatField({129, 129}, DVec2(0.25)).terrain(), std::array{DVec3(1.5, 1, -1)});
    play(game, 5);
    examples::digCrater(game.terrain, DVec3(0)); // Where four collider tiles meet.
    play(game, 40);
    EXPECT_THAT(game.balls()[0],
                IsNear(DVec3(0, BallGame::ballRadius - examples::craterDepth, 0), 0.3));
}

TEST(BallGame, BallsLeaveTheBowlOnlyThroughItsHole) {
    const Terrain bowl = examples::makeBowl();
    const Field surface(
        bowl.heightMap().samples(), [&](int x, int y) { return *bowl.heightMap().sample({x, y}); },
        bowl.heightMap().spacing());
    const std::vector<DVec3> starts = examples::startsAbove(bowl);
    BallGame game(bowl, starts);

    std::vector<bool> fallen(starts.size());
    for (int step = 0; step < 20 * BallGame::stepsPerSecond; ++step) {
        game.step();
        const std::vector<DVec3> balls = game.balls();
        for (std::size_t i = 0; i < balls.size(); ++i) {
            if (fallen[i])
                continue;
            const DVec2 grid = surface.gridAt(balls[i].x, balls[i].z);
            ASSERT_THAT(grid, IsNear(DVec2(64), 64)) << "Ball " << i << " has left the bowl";
            fallen[i] = balls[i].y < surface.heightAtGrid(grid);
            ASSERT_TRUE(!fallen[i] || bowl.isHole(IVec2(grid))) << "Ball " << i << " has sunk";
        }
    }
    const auto fallenCount = std::count(fallen.begin(), fallen.end(), true);
    EXPECT_GE(fallenCount, 5);
    EXPECT_LE(fallenCount, std::ssize(fallen) - 5);
}

} // namespace
} // namespace talus::test
