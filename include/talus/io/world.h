#pragma once

// The .talus file, which holds a whole scene to the bit and can be streamed. Of the libraries for
// files, these functions need only zstd.

#include <talus/io/scene.h>
#include <talus/packing_check.h>

namespace talus::io {

struct World {
    Scene scene{};
    Tag tag{};
    /// Tells this content from any other. For a world that it generates, a host gives its own.
    std::uint64_t id = 0;
};

/// Whether the file starts as a world does, or else its name ends in .talus.
TALUS_IO_API bool isWorldFile(const Source& source, const ReadOptions& options = {});

/// With ReadOptions::streamer, and unless the source is in memory, it leaves the tiles of heights,
/// paint, colour and holes, and packed layer maps, in the file. That stays open while any of them
/// is kept.
TALUS_IO_API Result<World> loadWorld(const Source& source, const SceneOptions& options = {});

struct SaveWorldOptions {
    Tag tag{};
    /// If it is given, a world at the path that has another id is left alone, with
    /// ErrorCode::Outdated: someone else has saved it since.
    std::optional<std::uint64_t> replaces{};
    Hooks hooks{};
};

/// Writes in the manner of saveFile, also over the file that the scene streams from, and gives the
/// new id. Tiles that have not been edited are copied, and need no room in memory.
TALUS_IO_API Result<std::uint64_t> saveWorld(std::string_view path, const Scene& scene,
                                             const SaveWorldOptions& options = {});

/// For a save game: what makes `scene` of `world`, which is as it was loaded. Tiles, images and
/// meshes that they share are left out.
TALUS_IO_API Result<std::vector<std::byte>> packChanges(const Scene& scene, const World& world,
                                                        const Hooks& hooks = {});

/// The scene that was packed, sharing all else with `world`. ErrorCode::Outdated if that is
/// another.
TALUS_IO_API Result<Scene> loadChanges(const Source& changes, const World& world,
                                       const SceneOptions& options = {});

} // namespace talus::io
