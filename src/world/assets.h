#pragma once

// What terrains share is stored once, and named by its number. Numbers count from 1, in the order
// of first mention; 0 is none.

#include "heights/height_map_data.h"
#include "world/map_record.h"

#include <talus/packed.h>

namespace talus {

using SharedHeights = std::shared_ptr<const HeightMapData>;

struct Assets {
    std::vector<AnyMap> maps;
    std::vector<SharedHeights> heightMaps;
    std::vector<Image> images;
    std::vector<std::optional<TriangleMesh>> meshes;
    std::vector<PackedSlice> slices;

    /// By map, for reading: so that all who name a raster get one mask.
    std::vector<Mask> masks;

    using Counts = std::array<std::uint32_t, 5>;
    Counts counts() const {
        const auto count = [](const auto& list) { return static_cast<std::uint32_t>(list.size()); };
        return {count(maps), count(heightMaps), count(images), count(meshes), count(slices)};
    }
};

template <class Asset>
void mention(ByteWriter& writer, std::vector<Asset> Assets::* member, const Asset& asset,
             bool isNone) {
    std::vector<Asset>& list = writer.assets->*member;
    auto found = isNone ? list.end() : std::ranges::find(list, asset);
    if (found == list.end() && !isNone)
        found = list.insert(found, asset);
    writer(static_cast<std::uint32_t>(isNone ? 0 : found - list.begin() + 1));
}

/// Null for none.
template <class Asset>
const Asset* mentioned(ByteReader& reader, std::vector<Asset> Assets::* member) {
    const std::vector<Asset>& list = reader.assets->*member;
    std::uint32_t number = 0;
    reader(number);
    return reader.check(number <= list.size(), "it names something that the file lacks") &&
                   number > 0
               ? &list[number - 1]
               : nullptr;
}

/// For an asset whose default value is none.
template <class Archive, class Asset>
void assetField(Archive& archive, std::vector<Asset> Assets::* member, Asset& asset) {
    if constexpr (!Archive::reads)
        mention(archive, member, asset, asset == Asset());
    else if (const Asset* found = mentioned(archive, member))
        asset = *found;
}

void fields(auto& archive, Image& image) {
    assetField(archive, &Assets::images, image);
}

void fields(auto& archive, PackedSlice& slice) {
    assetField(archive, &Assets::slices, slice);
}

void fields(auto& archive, SharedHeights& heights) {
    assetField(archive, &Assets::heightMaps, heights);
}

template <class Map>
concept IsMap = std::is_same_v<Map, HeightTree> || std::is_same_v<Map, Raster> ||
                std::is_same_v<Map, WordGrid> || std::is_same_v<Map, BitGrid>;

template <class Archive, IsMap Map>
void fields(Archive& archive, Map& map) {
    if constexpr (!Archive::reads)
        mention(archive, &Assets::maps, AnyMap(map), map == Map());
    else if (const AnyMap* found = mentioned(archive, &Assets::maps);
             found != nullptr &&
             archive.check(std::holds_alternative<Map>(*found), "it names a map of the wrong kind"))
        map = *std::get_if<Map>(found);
}

template <class Archive>
void fields(Archive& archive, Mask& mask) {
    if constexpr (!Archive::reads) {
        archive(mask.empty() ? Raster() : *Internals::of(mask));
    } else if (const Mask* found = mentioned(archive, &Assets::masks)) {
        archive.check(!found->empty(), "it names a map of the wrong kind");
        mask = *found;
    }
}

} // namespace talus
