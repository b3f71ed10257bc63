#pragma once

// Foliage without a GPU: for the host's own renderer, its physics and its servers.

#include <talus/packing_check.h>
#include <talus/terrain.h>

#include <vector>

namespace talus {

/// In the world.
struct FoliageInstance {
    InstanceId id{};
    DVec3 position{0}; ///< On the ground, but for the layer's offset.
    Vec3 up{0};        ///< The unit vector that it leans to.
    float yaw = 0;     ///< From 0 to 360 degrees, anticlockwise seen from above, before it leans.
    float scale = 1;

    bool operator==(const FoliageInstance&) const = default;
};

/// The layer's density times `area`, which counts as the rectangle around it along the map's sides:
/// about the most that scatter gives, and a measure of its time. It is never under 4 a square km
/// unless the density is 0.
TALUS_API double expectedInstances(const Terrain& terrain, FoliageId layer, const Box& area);

/// The most that may be expected of one call of scatter.
inline constexpr std::size_t scatterLimit = std::size_t{1} << 25U;

/// Appends the instances whose foot lies in `area`, seen from above: its low sides are included and
/// its high sides are not, so neighbouring areas share none and miss none. Its extent along the up
/// axis is not used, and its sides may lie at infinity. The bits are the same on every machine.
///
/// It gives Hit if there are any. With NotLoaded it appends none. The Result is true with Miss and
/// NotLoaded too, so look at its value. It runs on the calling thread, and any number of threads
/// may ask at once.
TALUS_API Result<QueryStatus> scatter(const Terrain& terrain, FoliageId layer, const Box& area,
                                      std::vector<FoliageInstance>& instances,
                                      Loading loading = Loading::Never);

/// Where an instance's mesh is drawn: a MeshTerrain with this transform lies just there.
TALUS_API Transform transformOf(const FoliageInstance& instance, Space space);

} // namespace talus
