#pragma once

#include <talus/io/file.h>
#include <talus/terrain.h>

#include <vector>

namespace talus::io {

struct Scene {
    std::vector<Terrain> terrains{}; ///< In the file's order. At least one.
};

struct SceneOptions {
    /// The host's space. A scene file is always written in Space::RightHandedYUp; its positions,
    /// rotations and scales are converted, so that it looks the same in every space.
    Space space = Space::RightHandedYUp;

    ReadOptions read{};
};

/// Reads a scene file (TOML) and the files that it names. What is named several times in the same
/// way is loaded once and shared. An error gives the scene file's path, the line and the cause.
TALUS_IO_API Result<Scene> loadScene(std::string_view path, const SceneOptions& options = {});

} // namespace talus::io
