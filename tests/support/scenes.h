#pragma once

// Terrains with something to see on them.

#include "support/meshes.h"

namespace talus::test {

inline Image speckled(unsigned seed) {
    return makeImage({16, 16}, [&](int x, int y) {
        return 255.0 * DVec3(noise(x, y, seed), noise(y, x, seed), 0.9);
    });
}

/// Has every kind of page and map.
inline Terrain landscape(const TerrainDesc& desc = {}) {
    Terrain terrain = Field({300, 260}, hills).terrain(desc);
    unwrap(terrain.addLayer({.material = {.color = speckled(1), .normal = speckled(2)},
                             .tiling = {.scale = DVec2(0.13), .rotation = 20, .noTile = true}}));
    unwrap(terrain.addLayer(
        {.material = {.color = speckled(3), .roughness = speckled(4)}, .slope = Rule{25, 90}}));
    unwrap(terrain.setColorMap(speckled(5)));
    unwrap(terrain.cutHoles({{140, 120}, {5, 5}}));
    return terrain;
}

inline Terrain dappledHills(const TerrainDesc& desc = {}) {
    Terrain terrain = Field({200, 200}, hills).terrain(desc);
    const Image color = makeImage({64, 64}, [](int x, int y) { return Vec3(255 * noise(x, y)); });
    unwrap(terrain.addLayer(
        {.material = {.color = color},
         .tiling = {.scale = DVec2(0.03), .triplanar = false, .distanceTiling = false}}));
    return terrain;
}

inline MeshTerrain block(const Transform& transform, const Vec3& tint = Vec3(1)) {
    return unwrap(MeshTerrain::create(
        unwrap(TriangleMesh::create(cube())),
        {.transform = transform, .layers = std::vector(6, MeshLayer{.material = {.tint = tint}})}));
}

} // namespace talus::test
