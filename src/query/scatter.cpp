// The foliage instances in an area of the world.

#include "base/rotations.h"
#include "base/spaces.h"
#include "base/trigonometry.h"
#include "terrain/terrain_state.h"

#include <talus/scatter.h>

namespace talus {
namespace {

/// A rectangle of scaled space that holds all the ground under and over `area`.
FlatBox scaledAround(const TerrainState& terrain, const Box& bounds, const FlatBox& area) {
    constexpr double rounding = 1e-3;
    const GridPlacement& grid = terrain.grid;
    const FlatBox inside =
        area.within(FlatBox{grid.flatten(bounds.low), grid.flatten(bounds.high)}.grown(rounding));
    if (!inside.holds(inside.low))
        return {};
    FlatBox around{DVec2(infinity), DVec2(-infinity)};
    for (const double x : {inside.low.x, inside.high.x})
        for (const double z : {inside.low.y, inside.high.y})
            for (const double height : {grid.heightOf(bounds.low), grid.heightOf(bounds.high)}) {
                const DVec3 scaled =
                    (grid.withHeight({x, z, z}, height) - grid.position) * grid.axes;
                around = around.with({{scaled.x, scaled.z}, {scaled.x, scaled.z}});
            }
    return around.within(terrain.soil().box()).grown(rounding);
}

/// From 0 up to 360.
float withinOneTurn(double degrees) {
    const auto turned = static_cast<float>(degrees - 360 * std::floor(degrees / 360));
    return turned < 360 ? turned : 0;
}

} // namespace

Result<QueryStatus> scatter(const Terrain& terrain, FoliageId layer, const Box& area,
                            std::vector<FoliageInstance>& instances, Loading loading) {
    const TerrainState& state = *Internals::of(terrain);
    const GridPlacement& grid = state.grid;
    const Result<std::size_t> index = state.foliage->indexOf(layer);
    if (!index)
        return index.error();
    const FoliageEntry& entry = state.foliage->entries[*index];

    const FlatBox flat{grid.flatten(area.low), grid.flatten(area.high)};
    if (!glm::all(glm::lessThanEqual(flat.low, flat.high)))
        return invalid("the area must go from low to high, but it is (", flat.low.x, ", ",
                       flat.low.y, ") to (", flat.high.x, ", ", flat.high.y, ")");
    const FlatBox scaled = scaledAround(state, terrain.bounds(), flat);
    const DVec2 sides = glm::max(scaled.high - scaled.low, 0.0);
    if (const double expected = sides.x * sides.y * entry.layer->density; expected > scatterLimit)
        return overLimit("one area may hold ", scatterLimit,
                         " foliage instances, but the density gives ", std::round(expected),
                         " in this one; ask for it in parts");

    const std::size_t start = instances.size();
    const double heading = state.placement.heading(terrain.space());
    const DVec3 lift = grid.axes[1] * double{entry.layer->offset};
    const glm::mat3 axes(grid.axes);
    Fetcher fetcher(loading);
    const LoadWatch watch;
    Grower(state.soil(), entry).grow(scaled, fetcher, [&](std::span<const Plant> plants) {
        for (const Plant& plant : plants)
            if (const DVec3 foot = grid.position + grid.axes * plant.foot;
                flat.holds(grid.flatten(foot)))
                instances.push_back({plant.id, foot + lift * double{plant.scale}, axes * plant.up,
                                     withinOneTurn(heading + plant.yaw), plant.scale});
    });
    if (fetcher.missedAny() || !watch.check(state)) {
        instances.resize(start);
        return QueryStatus::NotLoaded;
    }
    return instances.size() > start ? QueryStatus::Hit : QueryStatus::Miss;
}

Transform transformOf(const FoliageInstance& instance, Space space) {
    // The shortest turn from +Y, or half a turn about X if it hangs straight down.
    const DVec3 up = glm::normalize(fromSpace(instance.up, space));
    const DVec4 lean =
        up.y > -1 + 1e-12 ? glm::normalize(DVec4(up.z, 0, -up.x, 1 + up.y)) : DVec4(1, 0, 0, 0);
    const DVec2 turn = cosineAndSine(instance.yaw);
    const Rotation rotation =
        rotationOf({rotate(lean, {turn.x, 0, -turn.y}), rotate(lean, {0, 1, 0}),
                    rotate(lean, {turn.y, 0, turn.x})});
    return {instance.position, inSpace(Transform{.rotation = rotation}, space).rotation,
            DVec3(instance.scale)};
}

} // namespace talus
