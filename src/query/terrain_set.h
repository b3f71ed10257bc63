#pragma once

#include "mesh/mesh_terrain_state.h"
#include "terrain/terrain_state.h"

#include <talus/query.h>

namespace talus {

/// Calls visit(state, index) with a TerrainState or a MeshTerrainState.
template <class Visit>
void forEachTerrain(const TerrainSet& set, const Visit& visit) {
    for (std::size_t i = 0; i < set.terrains.size(); ++i)
        visit(*Internals::of(set.terrains[i]), TerrainIndex{TerrainKind::HeightMap, i});
    for (std::size_t i = 0; i < set.meshTerrains.size(); ++i)
        visit(*Internals::of(set.meshTerrains[i]), TerrainIndex{TerrainKind::Mesh, i});
}

} // namespace talus
