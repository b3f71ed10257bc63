#pragma once

// One tile of each kind of map, to a frame and back.

#include "world/map_record.h"

namespace talus {

/// No tile's frame holds more.
inline constexpr std::uint64_t mostTileBytes = 1U << 16U;

/// What a BitPage takes in memory at most.
inline constexpr std::size_t largestBitPage =
    sizeof(BitPage) + std::tuple_size_v<BitPage> * (sizeof(BitTile) + 32);

/// They read stored tiles as by StoredMap::need, and may run within jobs.
Bytes packTile(const HeightTree& tree, const TileAddress& address, const FrameWriter& frames);
Bytes packTile(const Raster& raster, const TileAddress& address, const FrameWriter& frames);
Bytes packTile(const WordGrid& words, const TileAddress& address, const FrameWriter& frames);
Bytes packTile(const BitGrid& bits, const TileAddress& address, const FrameWriter& frames);

/// From what the frame held.
Result<MadeTile> unpackTile(const MapRecord& map, const TileAddress& address,
                            std::span<const std::byte> content, const Hooks& hooks);

/// For any but heights.
MadeTile blankTile(const MapRecord& map, const Hooks& hooks);

} // namespace talus
