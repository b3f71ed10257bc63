#include "program/scenery.h"
#include "viewer/tools/gesture.h"

#include <talus/scatter.h>

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>
#include <random>
#include <utility>

namespace talus::examples {
namespace {

/// The chosen point's road grows from that point. Otherwise a new one starts.
std::optional<Object> addRoadPoint(const Workbench& bench, const DVec3& point) {
    const RoadPoint added{toLocal(bench.terrain(), point)};
    RoadPointId id;
    if (const auto* chosen = bench.chosen.objectAs<RoadPointId>()) {
        Road road = bench.terrain().road(chosen->road).value();
        id = {chosen->road, chosen->point == 0 ? 0 : chosen->point + 1};
        road.points.insert(road.points.begin() + static_cast<std::ptrdiff_t>(id.point), added);
        bench.changeTerrain([&](Terrain& terrain) { return terrain.setRoad(id.road, road); });
        return id;
    }
    const std::optional<DVec3> start = std::exchange(bench.chosen.roadStart, point);
    if (!start) {
        bench.chosen.object.reset();
        return std::nullopt;
    }
    // A road that is narrower than the cells would leave no mark.
    const double width = std::max(Road{}.width, 2 * bench.terrain().heightMap().spacing().x);
    const Road road{.points = {{toLocal(bench.terrain(), *start)}, added},
                    .width = width,
                    .falloff = 1.5 * width};
    bench.changeTerrain([&](Terrain& terrain) {
        id = {orThrow(terrain.addRoad(road)), 1};
        return Result<>();
    });
    return id;
}

/// The round hill is as wide as the brush. An image has a pixel for each sample.
Object addModifier(const Workbench& bench, const DVec3& point) {
    const ToolSettings& settings = bench.settings;
    const Terrain& ground = bench.terrain();
    const DVec3 scale = glm::abs(ground.transform().scale);
    const double cells = settings.brush.radius / (ground.heightMap().spacing().x * scale.x);
    const Image image = settings.relief.empty()
                            ? roundHill(2 * static_cast<int>(std::clamp(cells, 2.0, 1024.0)) + 1)
                            : settings.relief;
    const DVec3 grid = glm::round(ground.toGrid(point));
    const HeightModifier modifier{
        image, IVec2(grid.x, grid.z) - image.size() / 2,
        static_cast<float>(settings.brush.radius * settings.reliefRadii / scale.y)};
    ModifierId id;
    bench.changeTerrain([&](Terrain& terrain) {
        id = orThrow(terrain.addModifier(modifier));
        return Result<>();
    });
    return id;
}

/// The middle of its underside goes to the point.
Object addMesh(const Workbench& bench, const DVec3& point) {
    if (!bench.settings.model) {
        throw Failure("choose a model to place first");
    }
    MeshTerrain mesh = *bench.settings.model;
    const auto [low, high] = mesh.bounds();
    Transform transform = mesh.transform();
    transform.position += point - DVec3((low.x + high.x) / 2, low.y, (low.z + high.z) / 2);
    orThrow(mesh.setTransform(transform));
    bench.document.change([&](io::Scene& scene) { addTerrain(scene, mesh); });
    return MeshIndex{bench.document.scene().meshTerrains.size() - 1};
}

/// Turned and scaled by chance, as those that grow are.
void placeInstance(const Workbench& bench, const DVec3& point) {
    const FoliageId id = bench.foliage();
    const FoliageLayer& layer = bench.terrain().foliage(bench.chosen.foliage);
    std::mt19937 chance(static_cast<std::uint32_t>(std::hash<double>()(point.x + point.z)));
    std::uniform_real_distribution<float> share;
    const float yaw = (share(chance) - 0.5f) * layer.yawJitter;
    const float scale = std::lerp(layer.scale.low, layer.scale.high, share(chance));
    bench.changeTerrain([&](Terrain& terrain) {
        orThrow(terrain.placeInstance(id, point, yaw, scale));
        return Result<>();
    });
}

void removeInstance(const Workbench& bench, const DVec3& point, double reach) {
    const FoliageId id = bench.foliage();
    std::vector<FoliageInstance> near;
    orThrow(scatter(bench.terrain(), id, {point - reach, point + reach}, near, Loading::Wait));
    if (near.empty()) {
        return;
    }
    const FoliageInstance nearest = std::ranges::min(
        near, {}, [&](const FoliageInstance& one) { return glm::distance(one.position, point); });
    bench.changeTerrain([&](Terrain& terrain) { return terrain.removeInstance(id, nearest.id); });
}

std::optional<DVec3> placeFor(const Workbench& bench, ToolKind kind, const Ray& ray) {
    if (kind != ToolKind::AddMesh) {
        return aimAt(bench.terrain(), bench.terrain().heightMap(), ray);
    }
    const Hit hit = raycast(terrainsOf(bench.document.scene(), Loading::Wait), ray);
    return hit ? std::optional(hit.position) : std::nullopt;
}

} // namespace

std::unique_ptr<Gesture> startPlacing(const Workbench& bench, ToolKind kind, const Ray& ray) {
    const std::optional<DVec3> point = placeFor(bench, kind, ray);
    if (!point) {
        return nullptr;
    }
    std::optional<Object> placed;
    switch (kind) {
    case ToolKind::PlaceOne: placeInstance(bench, *point); break;
    case ToolKind::RemoveOne:
        removeInstance(bench, *point,
                       std::clamp(0.05 * glm::distance(ray.origin, *point), 1.0, 20.0));
        break;
    case ToolKind::AddRoad: placed = addRoadPoint(bench, *point); break;
    case ToolKind::AddModifier: placed = addModifier(bench, *point); break;
    case ToolKind::AddMesh: placed = addMesh(bench, *point); break;
    default: break;
    }
    return placed ? startDragging(bench, {*placed, *point}, ray) : nullptr;
}

} // namespace talus::examples
