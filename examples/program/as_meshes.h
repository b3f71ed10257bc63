#pragma once

#include "common/failure.h"

#include <talus/bake.h>
#include <talus/io/scene.h>

namespace talus::examples {

/// All of a scene, with its height maps baked.
inline std::vector<MeshTerrain> asMeshes(const io::Scene& scene, const BakeDesc& desc) {
    std::vector<MeshTerrain> placed;
    for (const Terrain& terrain : scene.terrains) {
        for (const TriangleMesh& chunk : orThrow(bake(terrain, desc))) {
            placed.push_back(
                orThrow(MeshTerrain::create(chunk, {terrain.space(), terrain.transform()})));
        }
    }
    placed.insert(placed.end(), scene.meshTerrains.begin(), scene.meshTerrains.end());
    return placed;
}

} // namespace talus::examples
