#include "foliage/hand_edits.h"

#include "base/errors.h"

#include <map>

namespace talus {
namespace {

constexpr double bucketWidth = 32;

// A placed instance's id is its bucket's column and row, then a serial number.
constexpr unsigned fieldBits = InstanceBuckets::sideBits;
constexpr std::uint32_t fieldMask = (1U << fieldBits) - 1;

InstanceId idInBucket(IVec2 bucket, std::uint32_t serial) {
    const glm::vec<2, std::uint64_t> wide(bucket);
    return InstanceId{(wide.x << fieldBits | wide.y) << fieldBits | (serial & fieldMask)};
}

IVec2 bucketOfId(InstanceId id) {
    const auto bits = static_cast<std::uint64_t>(id);
    return {bits >> 2 * fieldBits & fieldMask, bits >> fieldBits & fieldMask};
}

Error noSuchInstance(InstanceId id) {
    return invalid("the foliage layer has no instance ", static_cast<std::uint64_t>(id));
}

Result<> checkPlaced(const PlacedInstance& instance) {
    if (!FlatBox{DVec2(-Pattern::reach), DVec2(Pattern::reach)}.holds(instance.place))
        return invalid("a placed instance must lie within ", Pattern::reach / 1000,
                       " km of the map's centre");
    if (!std::isfinite(instance.yaw))
        return invalid("a placed instance's yaw must be finite");
    if (!(instance.scale > 0 && instance.scale <= largestInstanceScale))
        return invalid("a placed instance's scale must be above 0 and at most ",
                       largestInstanceScale, ", but it is ", instance.scale);
    return {};
}

} // namespace

IVec2 InstanceBuckets::bucketAt(const DVec2& place) {
    const DVec2 within = glm::clamp(place, -Pattern::reach, Pattern::reach);
    return IVec2(glm::floor(within / bucketWidth)) + (1 << (sideBits - 1));
}

bool InstanceBuckets::has(IVec2 bucket, InstanceId id) const {
    const Bucket* all = tree_.find(bucket);
    return all != nullptr && std::ranges::binary_search(*all, id, {}, &PlacedInstance::id);
}

void InstanceBuckets::add(std::span<const PlacedInstance> instances) {
    std::map<std::pair<int, int>, Bucket> added;
    for (const PlacedInstance& instance : instances) {
        const IVec2 bucket = bucketAt(instance.place);
        added[{bucket.x, bucket.y}].push_back(instance);
    }
    for (auto& entry : added)
        tree_.update(
            {{entry.first.first, entry.first.second}, IVec2(1)}, [&](IVec2, const auto& old) {
                Bucket& all = entry.second;
                if (old)
                    all.insert(all.begin(), old->begin(), old->end());
                std::ranges::sort(all, {}, &PlacedInstance::id);
                all.erase(std::ranges::unique(all, {}, &PlacedInstance::id).begin(), all.end());
                return old && *old == all ? old : std::make_shared<const Bucket>(std::move(all));
            });
}

void InstanceBuckets::remove(IVec2 bucket, InstanceId id) {
    tree_.update({bucket, IVec2(1)}, [&](IVec2, const auto& old) {
        Bucket rest = old ? *old : Bucket();
        std::erase_if(rest, [&](const PlacedInstance& instance) { return instance.id == id; });
        return rest.empty() ? nullptr : std::make_shared<const Bucket>(std::move(rest));
    });
}

std::vector<PlacedInstance> InstanceBuckets::differences(const InstanceBuckets& other) const {
    std::vector<PlacedInstance> found;
    const auto addOnlyIn = [&](const Bucket* these, const Bucket* those) {
        if (these == nullptr)
            return;
        const std::span<const PlacedInstance> twins =
            those ? *those : std::span<const PlacedInstance>();
        for (const PlacedInstance& instance : *these) {
            const auto twin = std::ranges::lower_bound(twins, instance.id, {}, &PlacedInstance::id);
            if (twin == twins.end() || *twin != instance)
                found.push_back(instance);
        }
    };
    tree_.forEachDifference(other.tree_, [&](IVec2 bucket) {
        addOnlyIn(tree_.find(bucket), other.tree_.find(bucket));
        addOnlyIn(other.tree_.find(bucket), tree_.find(bucket));
    });
    std::ranges::sort(found, {}, &PlacedInstance::id);
    return found;
}

std::size_t InstanceBuckets::bytesNotIn(const InstanceBuckets& other) const {
    constexpr std::size_t pathBytes = 7 << 10; // The nodes above a bucket.
    std::size_t bytes = 0;
    tree_.forEachNotIn(other.tree_, [&](const Bucket& all) {
        bytes += std::span(all).size_bytes() + (bytes == 0 ? pathBytes : 0);
    });
    return bytes;
}

Result<HandEdits> HandEdits::create(const FoliageEdits& edits, std::uint32_t seed) {
    HandEdits made;
    made.everPlaced_ = edits.everPlaced;

    Pattern pattern(seed);
    std::vector<PlacedInstance> instances;
    for (const InstanceId id : edits.removed) {
        const std::optional<DVec2> place = pattern.placeOf(id);
        if (!place)
            return noSuchInstance(id);
        instances.push_back({id, *place});
    }
    made.removed_.add(instances);

    instances.clear();
    for (PlacedInstance instance : edits.placed) {
        TALUS_TRY(checkPlaced(instance));
        const IVec2 bucket = InstanceBuckets::bucketAt(instance.place);
        if (instance.id == InstanceId{})
            instance.id = idInBucket(bucket, made.everPlaced_++);
        if (isGrown(instance.id) || bucketOfId(instance.id) != bucket)
            return invalid("the placed instance ", static_cast<std::uint64_t>(instance.id),
                           " does not lie where its id says; one that moves needs a new id");
        instances.push_back(instance);
    }
    std::ranges::sort(instances, {}, &PlacedInstance::id);
    if (const auto twice = std::ranges::adjacent_find(instances, {}, &PlacedInstance::id);
        twice != instances.end())
        return invalid("two placed instances have the id ", static_cast<std::uint64_t>(twice->id));
    made.placed_.add(instances);
    return made;
}

Result<InstanceId> HandEdits::place(PlacedInstance instance) {
    TALUS_TRY(checkPlaced(instance));
    const IVec2 bucket = InstanceBuckets::bucketAt(instance.place);
    for (std::uint32_t tries = 0; tries <= fieldMask; ++tries) {
        instance.id = idInBucket(bucket, everPlaced_++);
        if (!placed_.has(bucket, instance.id)) {
            placed_.add({&instance, 1});
            return instance.id;
        }
    }
    return overLimit("at most ", fieldMask + 1, " instances can be placed within ", bucketWidth,
                     " m");
}

Result<> HandEdits::remove(InstanceId id, std::uint32_t seed) {
    if (const std::optional<DVec2> place = Pattern(seed).placeOf(id))
        removed_.add(std::array{PlacedInstance{id, *place}});
    else if (placed_.has(bucketOfId(id), id))
        placed_.remove(bucketOfId(id), id);
    else
        return noSuchInstance(id);
    return {};
}

FoliageEdits HandEdits::list() const {
    FoliageEdits edits{.placed = placed_.differences({}), .everPlaced = everPlaced_};
    for (const PlacedInstance& instance : removed_.differences({}))
        edits.removed.push_back(instance.id);
    return edits;
}

} // namespace talus
