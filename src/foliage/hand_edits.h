#pragma once

#include "foliage/pattern.h"

namespace talus {

inline constexpr float largestInstanceScale = 1e6f;

/// Single instances, by where they are, in a persistent tree. A copy shares them.
class InstanceBuckets {
public:
    static constexpr unsigned sideBits = 20;

    /// For a place within Pattern::reach.
    static IVec2 bucketAt(const DVec2& place);

    bool operator==(const InstanceBuckets&) const = default;

    bool has(IVec2 bucket, InstanceId id) const;
    /// An id is there only once.
    void add(std::span<const PlacedInstance> instances);
    void remove(IVec2 bucket, InstanceId id);

    /// Calls visit(instance) for at least those in `area`.
    template <class Visit>
    void forEachNear(const FlatBox& area, const Visit& visit) const {
        if (!tree_.empty())
            tree_.forEachTileIn(spanning(bucketAt(area.low), bucketAt(area.high)),
                                [&](const Bucket& all) { std::ranges::for_each(all, visit); });
    }

    /// Those that only one of the two has, ordered by id.
    std::vector<PlacedInstance> differences(const InstanceBuckets& other) const;
    std::size_t bytesNotIn(const InstanceBuckets& other) const;

private:
    using Bucket = std::vector<PlacedInstance>; ///< Ordered by id.

    TileTree<Bucket> tree_{IVec2(1 << sideBits)};
};

/// What has been done to single instances of one foliage layer. A call that fails may leave it
/// half changed.
class HandEdits {
public:
    static Result<HandEdits> create(const FoliageEdits& edits, std::uint32_t seed);

    bool operator==(const HandEdits&) const = default;

    /// In local metres, so that they move with the ground when the terrain is scaled.
    const InstanceBuckets& placed() const { return placed_; }
    /// In scaled space, as the pattern has them.
    const InstanceBuckets& removed() const { return removed_; }

    /// It gives the instance its id.
    Result<InstanceId> place(PlacedInstance instance);
    Result<> remove(InstanceId id, std::uint32_t seed);
    void forgetRemovals() { removed_ = {}; }
    void skipIdsOf(const HandEdits& other) {
        everPlaced_ = std::max(everPlaced_, other.everPlaced_);
    }

    FoliageEdits list() const;

private:
    InstanceBuckets placed_;
    InstanceBuckets removed_;
    std::uint32_t everPlaced_ = 0;
};

} // namespace talus
