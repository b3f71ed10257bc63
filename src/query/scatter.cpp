// The foliage instances in an area of the world.

#include "base/rotations.h"
#include "base/spaces.h"
#include "base/trigonometry.h"
#include "query/heights_over.h"

#include <talus/scatter.h>

namespace talus {
namespace {

/// Metres by which the search reaches past the area, for rounding.
constexpr double searchMargin = 1e-3;

/// Where the vertical lines through `area` run between two levels, seen along the terrain's own up.
/// A level is a coordinate along `axis`, a direction in scaled space.
FlatBox sweptBetween(const GridPlacement& grid, const FlatBox& area, const DVec3& axis,
                     const DVec2& levels) {
    const DVec3 vertical = grid.withHeight(DVec3(0), 1) * grid.axes;
    FlatBox swept{DVec2(infinity), DVec2(-infinity)};
    for (const double x : {area.low.x, area.high.x})
        for (const double z : {area.low.y, area.high.y})
            for (const double level : {levels.x, levels.y}) {
                const DVec3 start =
                    (grid.withHeight({x, z, z}, grid.baseHeight) - grid.position) * grid.axes;
                const DVec3 end =
                    start + vertical * ((level - glm::dot(start, axis)) / glm::dot(vertical, axis));
                swept = swept.with({{end.x, end.z}, {end.x, end.z}});
            }
    return swept;
}

/// A rectangle of scaled space that holds all the ground under and over `area`.
FlatBox scaledAround(const Terrain& terrain, const FlatBox& area) {
    const TerrainState& state = *Internals::of(terrain);
    const GridPlacement& grid = state.grid;
    const Box bounds = terrain.bounds();
    const FlatBox inside = area.within(
        FlatBox{grid.flatten(bounds.low), grid.flatten(bounds.high)}.grown(searchMargin));
    if (!inside.holds(inside.low))
        return {};
    const DVec3 vertical = grid.withHeight(DVec3(0), 1) * grid.axes;
    const DVec2 worldHeights =
        DVec2(grid.heightOf(bounds.low), grid.heightOf(bounds.high)) - grid.baseHeight;
    FlatBox around = sweptBetween(grid, inside, vertical, worldHeights)
                         .within(state.soil().box())
                         .grown(searchMargin);

    // On a tilted map, a smaller rectangle has fewer heights, which make it smaller again.
    constexpr int rounds = 8;
    const bool isTilted = !grid.upright && std::abs(vertical.y) > 1e-6;
    for (int round = 0; isTilted && round < rounds && around.holds(around.low); ++round) {
        const DVec2 heights = heightsOver(state, around) + DVec2(-searchMargin, searchMargin);
        around = around.within(sweptBetween(grid, inside, {0, 1, 0}, heights).grown(searchMargin));
    }
    return around;
}

/// The pattern has a spot for each square of 512 m to look at, however low the density.
double workIn(const FlatBox& scaled, const FoliageLayer& layer) {
    const DVec2 sides = glm::max(scaled.high - scaled.low - 2 * searchMargin, 0.0);
    return sides.x * sides.y * (layer.density > 0 ? std::max<double>(layer.density, 0x1p-18) : 0);
}

FlatBox flatOf(const Terrain& terrain, const Box& area) {
    const GridPlacement& grid = Internals::of(terrain)->grid;
    return {grid.flatten(area.low), grid.flatten(area.high)};
}

/// From 0 up to 360.
float withinOneTurn(double degrees) {
    const auto turned = static_cast<float>(degrees - 360 * std::floor(degrees / 360));
    return turned < 360 ? turned : 0;
}

} // namespace

double expectedInstances(const Terrain& terrain, FoliageId layer, const Box& area) {
    const FoliageEntry* entry = Internals::of(terrain)->foliage->find(layer);
    return entry != nullptr ? workIn(scaledAround(terrain, flatOf(terrain, area)), *entry->layer)
                            : 0;
}

Result<QueryStatus> scatter(const Terrain& terrain, FoliageId layer, const Box& area,
                            std::vector<FoliageInstance>& instances, Loading loading) {
    const TerrainState& state = *Internals::of(terrain);
    const GridPlacement& grid = state.grid;
    const Result<std::size_t> index = state.foliage->indexOf(layer);
    TALUS_TRY(index);
    const FoliageEntry& entry = state.foliage->entries[*index];

    const FlatBox flat = flatOf(terrain, area);
    if (!glm::all(glm::lessThanEqual(flat.low, flat.high)))
        return invalid("the area must go from low to high, but it is (", flat.low.x, ", ",
                       flat.low.y, ") to (", flat.high.x, ", ", flat.high.y, ")");
    const FlatBox scaled = scaledAround(terrain, flat);
    if (const double expected = workIn(scaled, *entry.layer); expected > scatterLimit)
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
