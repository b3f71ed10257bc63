#pragma once

// The .talus format, as talus::io calls it; docs/world-format.md specifies it. It lives in the core
// because it stores what terrains keep to themselves. Files and zstd are the caller's business.

#include <talus/mesh_terrain.h>
#include <talus/streaming.h>

namespace talus {

using Bytes = std::vector<std::byte>;

/// Makes frames that carry a checksum. Any threads call it.
struct Codec {
    /// The last `parts` runs of `partBytes` each have statistics of their own. Empty if memory
    /// runs out.
    Bytes (*compress)(std::span<const std::byte> bytes, std::size_t partBytes, std::size_t parts);
    /// Refuses a frame that holds more than `limit`.
    Result<Bytes> (*decompress)(std::span<const std::byte> frame, std::uint64_t limit);
};

struct WorldInput {
    std::string name{}; ///< For the messages of tiles that fail later.
    std::uint64_t size = 0;
    std::function<Result<>(std::uint64_t offset, std::span<std::byte> into)> read{};
    Codec codec{};
};

struct WorldOutput {
    std::function<Result<>(std::span<const std::byte> bytes)> append{};
    Codec codec{};
};

struct WorldContent {
    std::vector<Terrain> terrains{};
    std::vector<MeshTerrain> meshTerrains{};
    std::vector<TerrainKind> order{};
    Tag tag{};
    std::uint64_t id = 0;
};

struct WorldReading {
    Space space = Space::RightHandedYUp;
    std::optional<Streamer> streamer{}; ///< Without one, all is loaded.
    Hooks hooks{};
    std::uint64_t mostPixels = 0;
    std::uint64_t mostBytes = 0;
    std::uint64_t mostTriangles = 0;
};

TALUS_API bool startsAsWorld(std::span<const std::byte> start);

/// Gives the file's id. With a `base`, it writes only what differs from that.
TALUS_API Result<std::uint64_t> writeWorld(const WorldContent& world, const WorldContent* base,
                                           const WorldOutput& output, const Hooks& hooks);

/// `base` must be there just if the file was written with one.
TALUS_API Result<WorldContent> readWorld(const WorldInput& input, const WorldContent* base,
                                         const WorldReading& reading);

TALUS_API Result<std::uint64_t> readWorldId(const WorldInput& input);

/// An empty file, for one map that is too large for memory. `input.size` is not used.
struct Spill {
    WorldOutput output;
    WorldInput input;
    Streamer streamer;
};

/// As HeightMap::fromRows and Mask::fromRows, but the tiles go to the file as they are made, and
/// the result is streamed from there.
TALUS_API Result<HeightMap> spillHeights(const ImageRows& rows, const HeightMapDesc& desc,
                                         const Spill& spill, const Hooks& hooks);
TALUS_API Result<Mask> spillMask(const ImageRows& rows, std::optional<Channel> channel,
                                 const Spill& spill, const Hooks& hooks);

} // namespace talus
