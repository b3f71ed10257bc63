#pragma once

#include "world/map_record.h"

namespace talus {

/// The tiles of one map in a world's file.
class PackedMap final : public StoredMap {
public:
    /// `record` has passed checkMapRecord. `base` may be null, and has no base itself.
    PackedMap(MapRecord record, std::shared_ptr<const WorldInput> input, const std::string& name,
              std::shared_ptr<const PackedMap> base, const std::shared_ptr<TileCache>& cache,
              const Hooks& hooks);

    const MapRecord& record() const { return record_; }

    /// Where this map itself has a tile, if it has.
    Result<FramePlace> locate(const TileAddress& address) const;

    /// This or its base: the one that has the tile. Null if it is blank.
    Result<const PackedMap*> holderOf(const TileAddress& address) const;

    /// The tile as it lies in the file, sound or not. Empty if it is blank.
    Result<Bytes> frameOf(const TileAddress& address) const;
    /// Whether what that gave passes its checksum.
    Result<> checkFrame(std::span<const std::byte> frame) const;

    bool isBlank(const TileAddress& address) const override;
    const PackedMap* packed() const override { return this; }

private:
    struct Page {
        const GroupRecord* group = nullptr;
        PerGroup<FramePlace> places{};
    };

    Result<MadeTile> read(const TileAddress& address) const override;
    Rect samplesUnder(const TileAddress& address) const override {
        const int level = address.level + (record_.holdsBits() ? bitPageShift : 0);
        return levels().samplesUnder(level, address.position);
    }
    const GroupRecord* findGroup(const TileAddress& tile) const;
    Result<Page> readPage(const GroupRecord& group) const;

    MapRecord record_;
    std::shared_ptr<const WorldInput> input_;
    std::shared_ptr<const PackedMap> base_;
    Hooks hooks_;

    mutable std::mutex paging_;
    mutable std::vector<Page> pages_; ///< Those last used, the latest last.
};

/// The bytes of a group's page, and where it counts from.
std::pair<Bytes, std::uint64_t> packPage(const PerGroup<FramePlace>& places);

} // namespace talus
