#include "physics/ball_game.h"

#include "common/failure.h"

#include <talus/changes.h>

namespace talus::examples {

BallGame::BallGame(const Terrain& ground, std::span<const DVec3> starts)
    : terrain(ground), seen_(ground) {
    world_.setGravity({0, -9.81f, 0});
    orThrow(ground_.build(terrain));

    btRigidBody::btRigidBodyConstructionInfo ball(1, nullptr, &sphere_);
    sphere_.calculateLocalInertia(ball.m_mass, ball.m_localInertia);
    ball.m_angularDamping = 0.4f; // Stands in for the drag of grass.
    for (const DVec3& start : starts) {
        ball.m_startWorldTransform.setOrigin(toBullet(start));
        world_.addRigidBody(&balls_.emplace_back(ball));
    }
}

BallGame::~BallGame() {
    for (btRigidBody& ball : balls_)
        world_.removeRigidBody(&ball);
}

void BallGame::step() {
    const Changes changes = changesBetween(std::exchange(seen_, terrain), terrain);
    for (const std::vector<Rect>* areas : {&changes.heights, &changes.holes})
        for (const Rect& cells : *areas)
            orThrow(ground_.build(terrain, cells));

    constexpr int substeps = 0; // Exactly one step of the given length.
    world_.stepSimulation(btScalar(1) / stepsPerSecond, substeps);
}

std::vector<DVec3> BallGame::balls() const {
    std::vector<DVec3> centres;
    centres.reserve(balls_.size());
    for (const btRigidBody& ball : balls_)
        centres.push_back(fromBullet(ball.getCenterOfMassPosition()));
    return centres;
}

} // namespace talus::examples
