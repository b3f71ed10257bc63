#pragma once

#include <talus/io/file.h>
#include <talus/mesh_terrain.h>
#include <talus/packing_check.h>
#include <talus/terrain.h>

#include <vector>

namespace talus::io {

/// At least one terrain, of either kind. Each list is in the file's order.
struct Scene {
    std::vector<Terrain> terrains{};
    std::vector<MeshTerrain> meshTerrains{};
    std::vector<TerrainKind> order{}; ///< For each of the file's entries, the list that holds it.
};

struct SceneOptions {
    /// The host's space. A scene file is always written in Space::RightHandedYUp; its positions,
    /// rotations and scales are converted, so that it looks the same in every space.
    Space space = Space::RightHandedYUp;

    ReadOptions read{};
};

/// Reads a scene file (TOML) and the files that it names. What is named several times in the same
/// way is loaded once and shared. An error gives the scene file's path, the line and the cause.
TALUS_IO_API Result<Scene> loadScene(const Source& source, const SceneOptions& options = {});

/// Writes a scene file from which loadScene makes the same terrains, and beside it a folder with
/// the files that it names: "island_files" for "island.toml". Hooks::log hears of what is not kept.
/// With an empty Scene::order, the height maps come first.
///
/// After a failure, an earlier scene of that name opens as it did. No earlier file is deleted.
TALUS_IO_API Result<> saveScene(std::string_view path, const Scene& scene, const Hooks& hooks = {});

} // namespace talus::io
