// What terrains answer about vertical lines.

#include "heights/gradients.h"
#include "query/mesh_queries.h"
#include "query/quick_path.h"
#include "query/terrain_set.h"

#include <glm/trigonometric.hpp>

namespace talus {
namespace {

std::optional<DVec3> smoothNormalAt(const TerrainState& terrain, const SurfacePoint& point) {
    const LoadWatch watch;
    Scratch scratch;
    const Gradients corners = readGradients(terrain.map(), 0, {point.cell, IVec2(2)}, scratch);
    const std::array<double, 4> shares = bilinearShares(point.within);
    DVec3 sum(0);
    for (std::size_t i = 0; i < shares.size(); ++i)
        sum += shares[i] * terrain.placement.normalToWorld({-corners.x[i], 1, -corners.z[i]});
    return watch.check(terrain.map()) ? std::optional(glm::normalize(sum)) : std::nullopt;
}

double worldHeightOf(const TerrainState& terrain, const SurfacePoint& point) {
    const GridPlacement& grid = terrain.grid;
    if (grid.upright)
        return grid.toWorldHeight(point.height());
    return grid.heightOf(grid.toWorld({point.place().x, point.height(), point.place().y}));
}

Height heightOn(const TerrainState& terrain, const DVec3& point, Loading loading) {
    Fetcher fetcher(loading);
    const std::optional<SurfacePoint> found = surfaceUnder(terrain, point, fetcher);
    return found ? Height{QueryStatus::Hit, worldHeightOf(terrain, *found)}
                 : Height{fetcher.absence()};
}

Ground groundOn(const TerrainState& terrain, const DVec3& point, Loading loading) {
    Fetcher fetcher(loading);
    const std::optional<SurfacePoint> found = surfaceUnder(terrain, point, fetcher);
    if (found)
        fetchGradients(terrain.map(), 0, {found->cell, IVec2(2)}, fetcher);
    if (!found || fetcher.missedAny())
        return {fetcher.absence()};
    const std::optional<DVec3> smoothNormal = smoothNormalAt(terrain, *found);
    if (!smoothNormal)
        return {QueryStatus::NotLoaded};
    const GridPlacement& grid = terrain.grid;
    const DVec3 normal = grid.normalFor(found->rise());
    return {
        .status = QueryStatus::Hit,
        .position = grid.withHeight(point, worldHeightOf(terrain, *found)),
        .normal = normal,
        .smoothNormal = *smoothNormal,
        .slope = glm::degrees(
            std::atan2(glm::length(grid.flatten(normal)), std::abs(grid.heightOf(normal)))),
        .face = found->face({}),
    };
}

Ground groundOn(const MeshTerrainState& terrain, const DVec3& point, Loading /*loading*/) {
    const DVec3 level = glm::mix(point, DVec3(0), glm::notEqual(terrain.placement.up, DVec3(0)));
    return isFinite(level) ? talus::groundOn(terrain, level) : Ground{};
}

Height heightOn(const MeshTerrainState& terrain, const DVec3& point, Loading loading) {
    const Ground ground = groundOn(terrain, point, loading);
    return {ground.status, glm::dot(ground.position, terrain.placement.up)};
}

/// What is not loaded could be the highest, so it beats all.
bool beats(QueryStatus status, bool isHigher, QueryStatus top) {
    return status != QueryStatus::Miss && top != QueryStatus::NotLoaded &&
           (status == QueryStatus::NotLoaded || top == QueryStatus::Miss || isHigher);
}

void keepHigher(Height& top, const Height& other) {
    if (beats(other.status, other.value > top.value, top.status))
        top = other;
}

void heightsOn(const TerrainState& terrain, std::span<const DVec3> points,
               std::span<Height> heights, Loading loading) {
    const HeightTree& tree = terrain.map().heights;
    IVec2 lastTile(-1);
    for (std::size_t i = 0; i < points.size();) {
        Fetcher fetcher(loading);
        const std::optional<SurfacePoint> found = surfaceUnder(terrain, points[i], fetcher);
        heights[i++] = found ? Height{QueryStatus::Hit, worldHeightOf(terrain, *found)}
                             : Height{fetcher.absence()};
        if (!found)
            continue;
        // Two points in one tile promise more.
        const IVec2 tile = found->cell >> tileShift;
        if (std::exchange(lastTile, tile) != tile || !terrain.grid.upright ||
            terrain.holes.tile(tile, &fetcher) || fetcher.missedAny())
            continue;
        const TileRef own = tree.tile(0, tile);
        const HeldTile held = own ? nullptr : fetcher.fetch(*tree.stored(), {0, tile});
        if (!own && !held)
            continue;
        const SolidTile solid{own ? own : TileRef::in(held), tree.encoding(), tile * tileCells,
                              glm::min((tile + 1) * tileCells, tree.size() - 1)};
        i += terrain.kernels->heightsInTile(terrain.grid, solid, points.subspan(i),
                                            heights.subspan(i));
    }
}

TALUS_OUT_OF_LINE Height topmostHeight(const TerrainSet& set, const DVec3& point) {
    Height top;
    forEachTerrain(set, [&](const auto& terrain, TerrainIndex) {
        keepHigher(top, heightOn(terrain, point, set.loading));
    });
    return top;
}

} // namespace

TALUS_QUICK_PATH Height heightAt(const TerrainSet& set, const DVec3& point) {
    if (const TerrainState* terrain = soleUprightMap(set)) [[likely]] {
        const DVec2 place = terrain->grid.under(point);
        if (const TileRef tile = plainTileAt(*terrain, place)) [[likely]]
            return {QueryStatus::Hit,
                    terrain->grid.toWorldHeight(surfaceIn(tile, *terrain, place).height())};
    }
    return topmostHeight(set, point);
}

void heightAt(const TerrainSet& set, std::span<const DVec3> points, std::span<Height> heights) {
    assert(heights.size() >= points.size());
    if (set.terrains.empty())
        std::fill_n(heights.begin(), points.size(), Height{});
    else
        heightsOn(*Internals::of(set.terrains[0]), points, heights, set.loading);

    for (std::size_t index = 1; index < set.terrains.size(); ++index) {
        std::array<Height, 256> others;
        for (std::size_t first = 0; first < points.size(); first += others.size()) {
            const std::size_t count = std::min(others.size(), points.size() - first);
            heightsOn(*Internals::of(set.terrains[index]), points.subspan(first, count), others,
                      set.loading);
            for (std::size_t i = 0; i < count; ++i)
                keepHigher(heights[first + i], others[i]);
        }
    }
    for (const MeshTerrain& mesh : set.meshTerrains)
        for (std::size_t i = 0; i < points.size(); ++i)
            keepHigher(heights[i], heightOn(*Internals::of(mesh), points[i], set.loading));
}

Ground groundAt(const TerrainSet& set, const DVec3& point) {
    Ground top;
    forEachTerrain(set, [&](const auto& terrain, TerrainIndex index) {
        const Ground ground = groundOn(terrain, point, set.loading);
        const bool isHigher = glm::dot(ground.position - top.position, terrain.placement.up) > 0;
        if (beats(ground.status, isHigher, top.status)) {
            top = ground;
            top.face.terrain = index;
        }
    });
    return top;
}

void groundAt(const TerrainSet& set, std::span<const DVec3> points, std::span<Ground> grounds) {
    assert(grounds.size() >= points.size());
    for (std::size_t i = 0; i < points.size(); ++i)
        grounds[i] = groundAt(set, points[i]);
}

} // namespace talus
