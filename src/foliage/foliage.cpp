#include "foliage/foliage.h"

#include "base/errors.h"
#include "mesh/mesh_terrain_state.h"

#include <numbers>
#include <tuple>

namespace talus {
namespace {

constexpr float farthest = 1e6f;

Result<> checkOrder(std::string_view name, const Range& range) {
    if (!(range.low <= range.high))
        return invalid("the foliage's ", name, " must go from low to high, but it is ", range.low,
                       " to ", range.high);
    return {};
}

float sizeOf(const TriangleMesh& mesh) {
    const Vec3 size = dataOf(mesh).high - dataOf(mesh).low;
    return std::max({size.x, size.y, size.z});
}

Result<> checkGrowth(const FoliageLayer& layer) {
    if (layer.placementVersion != 1)
        return unsupported("the foliage has placement version ", layer.placementVersion,
                           ", but this release knows only 1");
    if (layer.density > FoliageLayer::densityLimit)
        return overLimit("the foliage's density may be at most ", FoliageLayer::densityLimit,
                         " instances a square metre, but it is ", layer.density);
    TALUS_TRY(checkWithin(layer.density, 0, FoliageLayer::densityLimit, "the foliage's density"));
    TALUS_TRY(checkOrder("slope", layer.slope));
    if (layer.slope.low > 90 || layer.slope.high < 0)
        return invalid("the foliage's slope, ", layer.slope.low, " to ", layer.slope.high,
                       ", is outside 0 to 90 degrees");
    TALUS_TRY(checkOrder("altitude", layer.altitude));
    TALUS_TRY(checkOrder("scale", layer.scale));
    if (!(layer.scale.low > 0 && layer.scale.high <= largestInstanceScale))
        return invalid("the foliage's scale must be above 0 and at most ", largestInstanceScale,
                       ", but it is ", layer.scale.low, " to ", layer.scale.high);
    TALUS_TRY(checkWithin(layer.roadClearance.value_or(0), -farthest, farthest,
                          "the foliage's road clearance"));
    TALUS_TRY(checkWithin(layer.yawJitter, 0, 360, "the foliage's yaw jitter"));
    TALUS_TRY(checkWithin(layer.tiltJitter, 0, 60, "the foliage's tilt jitter"));
    TALUS_TRY(checkWithin(layer.alignment, 0, 1, "the foliage's alignment"));
    return checkWithin(layer.offset, -farthest, farthest, "the foliage's offset");
}

Result<> checkMeshes(const FoliageLayer& layer) {
    if (layer.drawn && layer.meshes.empty())
        return invalid("the foliage has no mesh to draw");
    if (layer.meshes.size() > FoliageLayer::meshLimit)
        return overLimit("a foliage layer may have ", FoliageLayer::meshLimit,
                         " meshes, but this one has ", layer.meshes.size());
    for (std::size_t index = 0; index < layer.meshes.size(); ++index) {
        const FoliageMesh& one = layer.meshes[index];
        if (!(sizeOf(one.mesh) > 0))
            return invalid("the foliage's mesh ", index, " is empty: it is a single point");
        if (index == 0 ? one.from != 0
                       : !(one.from > layer.meshes[index - 1].from && one.from <= farthest))
            return invalid(
                "the distances of the foliage's meshes must start at 0 and rise, but mesh ", index,
                " is drawn from ", one.from, " m");
        TALUS_TRY(checkWithin(one.rounding, 0, 1, "the foliage's rounding"));
        for (std::size_t slot = 0; slot < one.layers.size(); ++slot)
            TALUS_TRY(checkSlot(one.mesh, slot, one.layers[slot]));
    }
    return {};
}

Result<> checkDistances(const FoliageLayer& layer, const DVec2& extent) {
    TALUS_TRY(
        checkWithin(layer.drawDistance.value_or(0), 0, farthest, "the foliage's draw distance"));
    TALUS_TRY(checkWithin(layer.minDistance, 0, farthest, "the foliage's minimum distance"));
    const double distance = drawDistanceOf(layer);
    if (layer.minDistance > distance)
        return invalid("the foliage's minimum distance, ", layer.minDistance,
                       " m, is past its draw distance, ", static_cast<float>(distance), " m");
    const DVec2 sides = glm::min(extent, 2 * distance);
    const double inRange =
        layer.density * std::min(std::numbers::pi * distance * distance, sides.x * sides.y);
    if (layer.drawn && inRange > FoliageLayer::inRangeLimit)
        return overLimit("a foliage layer may have ", FoliageLayer::inRangeLimit,
                         " instances within its draw distance, but this density gives ",
                         static_cast<std::uint64_t>(inRange));
    return {};
}

} // namespace

const FoliageEntry* Foliage::find(FoliageId id) const {
    const auto found = std::ranges::find(entries, id, &FoliageEntry::id);
    return found != entries.end() ? &*found : nullptr;
}

Result<std::size_t> Foliage::indexOf(FoliageId id) const {
    if (const FoliageEntry* entry = find(id))
        return static_cast<std::size_t>(entry - entries.data());
    return invalid("the terrain has no foliage layer with the id ", static_cast<std::uint32_t>(id));
}

float drawDistanceOf(const FoliageLayer& layer) {
    if (layer.drawDistance)
        return *layer.drawDistance;
    // At 1080p an instance is then some eight pixels tall.
    constexpr float sizesAway = 150;
    constexpr float mostInRange = 500'000;
    const float size = layer.meshes.empty() ? 1 : sizeOf(layer.meshes[0].mesh);
    const float affordable =
        layer.density > 0 ? std::sqrt(mostInRange / std::numbers::pi_v<float> / layer.density)
                          : farthest;
    const float least =
        std::max(layer.minDistance, layer.meshes.empty() ? 0 : layer.meshes.back().from);
    return std::min(std::max(std::min(sizesAway * size * layer.scale.high, affordable), 2 * least),
                    farthest);
}

Result<> checkFoliage(const FoliageLayer& layer, const DVec2& extent) {
    TALUS_TRY(checkGrowth(layer));
    TALUS_TRY(checkMeshes(layer));
    TALUS_TRY(checkWithin(layer.sway, 0, 1, "the foliage's sway"));
    TALUS_TRY(checkWithin(layer.tintJitter, 0, 1, "the foliage's tint jitter"));
    return checkDistances(layer, extent);
}

bool growAlike(const FoliageLayer& a, const FoliageLayer& b) {
    const auto growth = [](const FoliageLayer& one) {
        return std::tie(one.density, one.growsOn, one.slope, one.altitude, one.roadClearance,
                        one.seed, one.placementVersion, one.scale, one.yawJitter, one.tiltJitter,
                        one.alignment, one.offset);
    };
    return growth(a) == growth(b);
}

} // namespace talus
