#pragma once

#include <talus/io/scene.h>

#include <variant>

namespace talus::examples {

struct RoadPointId {
    RoadId road;
    std::size_t point = 0;

    bool operator==(const RoadPointId&) const = default;
};

/// One of the scene's mesh terrains.
enum class MeshIndex : std::size_t {};

/// Something that can be dragged. The first two belong to one height map.
using Object = std::variant<ModifierId, RoadPointId, MeshIndex>;

/// What the tools and the panels work on.
struct Chosen {
    std::size_t heightMap = 0;
    std::size_t layer = 0;
    std::size_t foliage = 0;
    std::optional<Object> object{};
    std::optional<DVec3> roadStart{}; ///< A road's first point, until it has a second.

    /// These three are null, or none, if the scene has no such thing.
    const Terrain* terrainIn(const io::Scene& scene) const;
    std::optional<LayerId> layerIn(const io::Scene& scene) const;
    std::optional<FoliageId> foliageIn(const io::Scene& scene) const;

    template <class Id>
    const Id* objectAs() const {
        return object ? std::get_if<Id>(&*object) : nullptr;
    }

    /// For after any change to the scene, which may have taken away what was chosen.
    void fitTo(const io::Scene& scene);
};

struct Marker {
    Object object;
    DVec3 position{0}; ///< In the world.
};

/// Those of one height map, if there is one, and of all meshes.
std::vector<Marker> markersOf(const io::Scene& scene, std::size_t heightMap);

/// Moves it as far as from `from` to `to`, which both lie on the ground. It starts from where it is
/// in `start`, a copy of the scene from before the drag.
void moveObject(const Object& object, const DVec3& from, const DVec3& to, const io::Scene& start,
                io::Scene& scene, std::size_t heightMap);

/// A road goes with its last but one point.
void removeObject(const Object& object, io::Scene& scene, std::size_t heightMap);

/// Between the world and the local metres in which roads are given.
DVec3 toLocal(const Terrain& terrain, const DVec3& world);
DVec3 fromLocal(const Terrain& terrain, const DVec3& local);

} // namespace talus::examples
