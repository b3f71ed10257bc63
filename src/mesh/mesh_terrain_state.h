#pragma once

#include "heights/placement.h"
#include "mesh/mesh_data.h"

#include <talus/mesh_terrain.h>

namespace talus {

/// One moment of a mesh terrain. It never changes, so pointers tell what has.
struct MeshTerrainState {
    TriangleMesh mesh;
    const Hierarchy* hierarchy = nullptr; ///< The mesh's, at hand without its lock.
    Space space = Space::RightHandedYUp;
    Transform transform{};
    Placement placement{}; ///< Of the positions, so with the mesh's origin in it.
    std::shared_ptr<const std::vector<MeshLayer>> layers{}; ///< By slot.
};

/// Whether the mesh has that slot, and can be drawn with that layer in it.
Result<> checkSlot(const TriangleMesh& mesh, std::size_t slot, const MeshLayer& layer);

} // namespace talus
