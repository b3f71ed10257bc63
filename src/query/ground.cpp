// What terrains answer about vertical lines.

#include "heights/gradients.h"
#include "query/mesh_queries.h"
#include "query/surface_point.h"
#include "query/terrain_set.h"

#include <glm/trigonometric.hpp>

namespace talus {
namespace {

DVec3 smoothNormalAt(const TerrainState& terrain, const SurfacePoint& point) {
    Scratch scratch;
    const Gradients corners = readGradients(terrain.map(), 0, {point.cell, IVec2(2)}, scratch);
    const std::array<double, 4> shares = bilinearShares(point.within);
    DVec3 sum(0);
    for (std::size_t i = 0; i < shares.size(); ++i)
        sum += shares[i] * terrain.placement.normalToWorld({-corners.x[i], 1, -corners.z[i]});
    return glm::normalize(sum);
}

double worldHeightOf(const TerrainState& terrain, const SurfacePoint& point) {
    const GridPlacement& grid = terrain.grid;
    if (grid.upright)
        return grid.toWorldHeight(point.height());
    return grid.heightOf(grid.toWorld({point.place().x, point.height(), point.place().y}));
}

Height heightOnTilted(const TerrainState& terrain, const DVec3& point) {
    const std::optional<SurfacePoint> found = surfaceUnderTilted(terrain, point);
    return found ? Height{QueryStatus::Hit, worldHeightOf(terrain, *found)} : Height{};
}

Height heightOn(const TerrainState& terrain, const DVec3& point) {
    if (!terrain.grid.upright)
        return heightOnTilted(terrain, point);
    const std::optional<SurfacePoint> found = surfaceAt(terrain, terrain.grid.under(point));
    return found ? Height{QueryStatus::Hit, terrain.grid.toWorldHeight(found->height())} : Height{};
}

Ground groundOn(const TerrainState& terrain, const DVec3& point) {
    const std::optional<SurfacePoint> found = surfaceUnder(terrain, point);
    if (!found)
        return {};
    const GridPlacement& grid = terrain.grid;
    const DVec3 normal = grid.normalFor(found->rise());
    return {
        .status = QueryStatus::Hit,
        .position = grid.withHeight(point, worldHeightOf(terrain, *found)),
        .normal = normal,
        .smoothNormal = smoothNormalAt(terrain, *found),
        .slope = glm::degrees(
            std::atan2(glm::length(grid.flatten(normal)), std::abs(grid.heightOf(normal)))),
        .face = found->face({}),
    };
}

Ground groundOnChecked(const MeshTerrainState& terrain, const DVec3& point) {
    const DVec3 level = glm::mix(point, DVec3(0), glm::notEqual(terrain.placement.up, DVec3(0)));
    return isFinite(level) ? groundOn(terrain, level) : Ground{};
}

Height heightOn(const MeshTerrainState& terrain, const DVec3& point) {
    const Ground ground = groundOnChecked(terrain, point);
    return {ground.status, glm::dot(ground.position, terrain.placement.up)};
}

void keepHigher(Height& top, const Height& other) {
    if (other && (!top || other.value > top.value))
        top = other;
}

void heightsOn(const TerrainState& terrain, std::span<const DVec3> points,
               std::span<Height> heights) {
    const HeightTree& tree = terrain.map().heights;
    IVec2 lastTile(-1);
    for (std::size_t i = 0; i < points.size();) {
        const std::optional<SurfacePoint> found = surfaceUnder(terrain, points[i]);
        heights[i++] = found ? Height{QueryStatus::Hit, worldHeightOf(terrain, *found)} : Height{};
        if (!found)
            continue;
        // Two points in one tile promise more.
        const IVec2 tile = found->cell >> tileShift;
        if (std::exchange(lastTile, tile) != tile || !terrain.grid.upright ||
            terrain.holes.tree().find(tile) != nullptr)
            continue;
        const SolidTile solid{tree.tile(0, tile), tree.encoding(), tile * tileCells,
                              glm::min((tile + 1) * tileCells, tree.size() - 1)};
        i += terrain.kernels->heightsInTile(terrain.grid, solid, points.subspan(i),
                                            heights.subspan(i));
    }
}

} // namespace

Height heightAt(const TerrainSet& set, const DVec3& point) {
    if (set.terrains.size() == 1 && set.meshTerrains.empty()) [[likely]]
        return heightOn(*Internals::of(set.terrains[0]), point);
    Height top;
    forEachTerrain(
        set, [&](const auto& terrain, TerrainIndex) { keepHigher(top, heightOn(terrain, point)); });
    return top;
}

void heightAt(const TerrainSet& set, std::span<const DVec3> points, std::span<Height> heights) {
    assert(heights.size() >= points.size());
    if (set.terrains.empty())
        std::fill_n(heights.begin(), points.size(), Height{});
    else
        heightsOn(*Internals::of(set.terrains[0]), points, heights);

    for (std::size_t index = 1; index < set.terrains.size(); ++index) {
        std::array<Height, 256> others;
        for (std::size_t first = 0; first < points.size(); first += others.size()) {
            const std::size_t count = std::min(others.size(), points.size() - first);
            heightsOn(*Internals::of(set.terrains[index]), points.subspan(first, count), others);
            for (std::size_t i = 0; i < count; ++i)
                keepHigher(heights[first + i], others[i]);
        }
    }
    for (const MeshTerrain& mesh : set.meshTerrains)
        for (std::size_t i = 0; i < points.size(); ++i)
            keepHigher(heights[i], heightOn(*Internals::of(mesh), points[i]));
}

Ground groundAt(const TerrainSet& set, const DVec3& point) {
    Ground top;
    forEachTerrain(set, [&]<class State>(const State& terrain, TerrainIndex index) {
        Ground ground;
        if constexpr (std::is_same_v<State, TerrainState>)
            ground = groundOn(terrain, point);
        else
            ground = groundOnChecked(terrain, point);
        if (ground &&
            (!top || glm::dot(ground.position - top.position, terrain.placement.up) > 0)) {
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
