#include "bullet_terrain.h"

#include <BulletCollision/CollisionShapes/btHeightfieldTerrainShape.h>

namespace talus::examples {
namespace {

/// A sleeping body would not notice that the ground under it has changed.
void wakeBodiesNear(btCollisionWorld& world, const btCollisionObject& ground) {
    struct Waker : btBroadphaseAabbCallback {
        bool process(const btBroadphaseProxy* proxy) override {
            static_cast<btCollisionObject*>(proxy->m_clientObject)->activate();
            return true;
        }
    } waker;
    const btBroadphaseProxy& bounds = *ground.getBroadphaseHandle();
    world.getBroadphase()->aabbTest(bounds.m_aabbMin, bounds.m_aabbMax, waker);
}

} // namespace

/// It is in the world for as long as it lives, and keeps the arrays that its shape points into.
class BulletTerrain::Tile {
public:
    Tile(btCollisionWorld& world, const DVec3& origin, ColliderTile tile)
        : world_(world), tile_(std::move(tile)) {
        const auto& [position, rotation, scale] = tile_.transform;
        const btTransform corner(btQuaternion(btScalar(rotation.x), btScalar(rotation.y),
                                              btScalar(rotation.z), btScalar(rotation.w)),
                                 toBullet(position - origin));
        if (tile_.holeCount == 0) {
            makeHeightField();
            // Bullet puts a height field's origin at the centre of its bounds.
            const DVec3 centre =
                0.5 * DVec3(tile_.samples.x - 1, tile_.lowest + tile_.highest, tile_.samples.y - 1);
            object_.setWorldTransform(
                btTransform(corner.getBasis(), corner(toBullet(scale * centre))));
        } else {
            makeMesh();
            object_.setWorldTransform(corner);
        }
        object_.setCollisionShape(shape_.get());
        object_.setActivationState(ISLAND_SLEEPING); // Or no body that lies on it could sleep.
        world_.addCollisionObject(&object_, btBroadphaseProxy::StaticFilter,
                                  btBroadphaseProxy::AllFilter ^ btBroadphaseProxy::StaticFilter);
    }
    ~Tile() { world_.removeCollisionObject(&object_); }

    const btCollisionObject& object() const { return object_; }

private:
    void makeHeightField() {
        constexpr int upAxis = 1;            // A tile has Y up in every Space.
        constexpr bool flipQuadEdges = true; // Bullet's own diagonal is the other one.
        auto field = std::make_unique<btHeightfieldTerrainShape>(
            tile_.samples.x, tile_.samples.y, tile_.heights.data(), tile_.lowest, tile_.highest,
            upAxis, flipQuadEdges);
        field->setLocalScaling(toBullet(tile_.transform.scale));
        field->buildAccelerator();
        shape_ = std::move(field);
    }

    void makeMesh() {
        triangulate(tile_, mesh_);
        btIndexedMesh part;
        part.m_numTriangles = static_cast<int>(mesh_.triangles.size());
        part.m_triangleIndexBase = reinterpret_cast<const unsigned char*>(mesh_.triangles.data());
        part.m_triangleIndexStride = sizeof(IndexedTriangle);
        part.m_numVertices = static_cast<int>(mesh_.positions.size());
        part.m_vertexBase = reinterpret_cast<const unsigned char*>(mesh_.positions.data());
        part.m_vertexStride = sizeof(Vec3);
        part.m_vertexType = PHY_FLOAT;
        meshParts_.addIndexedMesh(part, PHY_INTEGER);
        constexpr bool quantizeBounds = true;
        shape_ = std::make_unique<btBvhTriangleMeshShape>(&meshParts_, quantizeBounds);
    }

    btCollisionWorld& world_;
    ColliderTile tile_;
    ColliderMesh mesh_;
    btTriangleIndexVertexArray meshParts_;
    std::unique_ptr<btCollisionShape> shape_;
    btCollisionObject object_;
};

BulletTerrain::BulletTerrain(btCollisionWorld& world, const DVec3& origin, int tileSide)
    : world_(world), origin_(origin), tiling_{.side = tileSide, .layers = false} {}

BulletTerrain::~BulletTerrain() = default;

Result<> BulletTerrain::build(const Terrain& terrain, const Rect& cells) {
    const Result<Rect> indices = colliderTilesOver(terrain, tiling_, cells);
    if (!indices)
        return indices.error();

    const IVec2 end = indices->corner + indices->size;
    for (int row = indices->corner.y; row < end.y; ++row)
        for (int column = indices->corner.x; column < end.x; ++column) {
            ColliderTile fresh;
            if (Result<> read = readColliderTile(terrain, tiling_, {column, row}, fresh); !read)
                return read;

            std::unique_ptr<Tile>& tile = tiles_[{column, row}];
            if (tile)
                wakeBodiesNear(world_, tile->object());
            tile = nullptr;
            if (fresh.holeCount < fresh.holes.size()) {
                tile = std::make_unique<Tile>(world_, origin_, std::move(fresh));
                wakeBodiesNear(world_, tile->object());
            }
        }
    return {};
}

} // namespace talus::examples
