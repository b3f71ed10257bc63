#pragma once

// Puts a terrain into a Bullet world. This pair of files needs only talus::core and Bullet, and is
// meant to be copied.

#include <talus/collider.h>

#include <btBulletCollisionCommon.h>

#include <map>
#include <memory>
#include <utility>

namespace talus::examples {

inline btVector3 toBullet(const DVec3& vector) {
    return {btScalar(vector.x), btScalar(vector.y), btScalar(vector.z)};
}

inline DVec3 fromBullet(const btVector3& vector) {
    return {vector.x(), vector.y(), vector.z()};
}

/// One static object for each collider tile: a height field, or triangles where there are holes.
/// It takes them out of the world when it ends, so the world must outlive it.
class BulletTerrain {
public:
    /// `origin` is the point of Talus's world that lies at Bullet's zero.
    explicit BulletTerrain(btCollisionWorld& world, const DVec3& origin = DVec3(0),
                           int tileSide = 32);
    ~BulletTerrain();

    /// Builds the tiles that hold `cells`, in place of any that were there, and wakes the bodies
    /// near them. Call it at the start, and between steps with the cells that have changed.
    Result<> build(const Terrain& terrain, const Rect& cells = everyCell);

private:
    class Tile;

    btCollisionWorld& world_;
    DVec3 origin_;
    ColliderTiling tiling_;
    std::map<std::pair<int, int>, std::unique_ptr<Tile>> tiles_;
};

} // namespace talus::examples
