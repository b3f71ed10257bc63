#pragma once

#include "physics/bullet_terrain.h"

#include <btBulletDynamicsCommon.h>

#include <deque>

namespace talus::examples {

/// A Bullet world with Y up, a terrain, and balls.
class BallGame {
public:
    static constexpr double ballRadius = 0.5;
    static constexpr int stepsPerSecond = 120;

    /// Each ball starts at rest, with its centre at one of `starts`.
    BallGame(const Terrain& ground, std::span<const DVec3> starts);
    ~BallGame();

    void step();

    /// The balls' centres, in the order of their starts.
    std::vector<DVec3> balls() const;

    /// It may be edited at any time: each step begins by catching up with it.
    Terrain terrain;

private:
    btDefaultCollisionConfiguration configuration_;
    btCollisionDispatcher dispatcher_{&configuration_};
    btDbvtBroadphase broadphase_;
    btSequentialImpulseConstraintSolver solver_;
    btDiscreteDynamicsWorld world_{&dispatcher_, &broadphase_, &solver_, &configuration_};

    BulletTerrain ground_{world_};
    Terrain seen_; ///< What Bullet has.
    btSphereShape sphere_{ballRadius};
    std::deque<btRigidBody> balls_; ///< A deque, as the world points to them.
};

} // namespace talus::examples
