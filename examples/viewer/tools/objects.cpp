#include "viewer/tools/objects.h"

#include "viewer/document/document.h"

#include <talus/query.h>

#include <glm/common.hpp>

namespace talus::examples {
namespace {

DVec3 gridCenterOf(const Terrain& terrain) {
    const DVec2 center = DVec2(terrain.heightMap().samples() - 1) / 2.0;
    return {center.x, 0, center.y};
}

DVec3 gridStepOf(const Terrain& terrain) {
    const DVec2 spacing = terrain.heightMap().spacing();
    return {spacing.x, 1, spacing.y};
}

DVec3 middleOf(const Terrain& terrain, const HeightModifier& modifier) {
    const DVec2 middle = DVec2(modifier.position) + DVec2(modifier.image.size() - 1) / 2.0;
    DVec3 point = terrain.toWorld({middle.x, 0, middle.y});
    if (const Height ground = heightAt(terrain, point)) {
        point.y = ground.value;
    }
    return point;
}

bool exists(const Object& object, const io::Scene& scene, const Terrain* terrain) {
    if (const auto* mesh = std::get_if<MeshIndex>(&object)) {
        return static_cast<std::size_t>(*mesh) < scene.meshTerrains.size();
    }
    if (terrain == nullptr) {
        return false;
    }
    if (const auto* point = std::get_if<RoadPointId>(&object)) {
        return point->point < terrain->road(point->road).value_or(Road()).points.size();
    }
    return terrain->modifier(std::get<ModifierId>(object)).has_value();
}

std::size_t within(std::size_t index, std::size_t count) {
    return std::min(index, std::max<std::size_t>(count, 1) - 1);
}

} // namespace

const Terrain* Chosen::terrainIn(const io::Scene& scene) const {
    return heightMap < scene.terrains.size() ? &scene.terrains[heightMap] : nullptr;
}

std::optional<LayerId> Chosen::layerIn(const io::Scene& scene) const {
    const Terrain* terrain = terrainIn(scene);
    return terrain != nullptr && layer < terrain->layerCount()
               ? std::optional(terrain->layerId(layer))
               : std::nullopt;
}

std::optional<FoliageId> Chosen::foliageIn(const io::Scene& scene) const {
    const Terrain* terrain = terrainIn(scene);
    return terrain != nullptr && foliage < terrain->foliageCount()
               ? std::optional(terrain->foliageId(foliage))
               : std::nullopt;
}

void Chosen::fitTo(const io::Scene& scene) {
    heightMap = within(heightMap, scene.terrains.size());
    const Terrain* terrain = terrainIn(scene);
    layer = within(layer, terrain != nullptr ? terrain->layerCount() : 0);
    foliage = within(foliage, terrain != nullptr ? terrain->foliageCount() : 0);
    if (object && !exists(*object, scene, terrain)) {
        object.reset();
    }
}

std::vector<Marker> markersOf(const io::Scene& scene, std::size_t heightMap) {
    std::vector<Marker> markers;
    for (std::size_t index = 0; index < scene.meshTerrains.size(); ++index) {
        const Box bounds = scene.meshTerrains[index].bounds();
        markers.push_back({MeshIndex{index}, (bounds.low + bounds.high) / 2.0});
    }
    if (heightMap >= scene.terrains.size()) {
        return markers;
    }
    const Terrain& terrain = scene.terrains[heightMap];
    for (const ModifierId& id : terrain.modifiers()) {
        markers.push_back({id, middleOf(terrain, terrain.modifier(id).value())});
    }
    for (const RoadId& id : terrain.roads()) {
        const Road road = terrain.road(id).value();
        for (std::size_t point = 0; point < road.points.size(); ++point) {
            markers.push_back(
                {RoadPointId{id, point}, fromLocal(terrain, road.points[point].position)});
        }
    }
    return markers;
}

void moveObject(const Object& object, const DVec3& from, const DVec3& to, const io::Scene& start,
                io::Scene& scene, std::size_t heightMap) {
    if (const auto* mesh = std::get_if<MeshIndex>(&object)) {
        const auto index = static_cast<std::size_t>(*mesh);
        Transform transform = start.meshTerrains.at(index).transform();
        transform.position += to - from;
        orThrow(scene.meshTerrains.at(index).setTransform(transform));
        return;
    }
    const Terrain& before = start.terrains.at(heightMap);
    Terrain& terrain = scene.terrains.at(heightMap);
    if (const auto* point = std::get_if<RoadPointId>(&object)) {
        Road road = before.road(point->road).value();
        road.points.at(point->point).position += toLocal(before, to) - toLocal(before, from);
        orThrow(terrain.setRoad(point->road, road));
        return;
    }
    const auto& id = std::get<ModifierId>(object);
    HeightModifier modifier = before.modifier(id).value();
    const DVec3 way = glm::round(before.toGrid(to) - before.toGrid(from));
    modifier.position += IVec2(way.x, way.z);
    orThrow(terrain.setModifier(id, modifier));
}

void removeObject(const Object& object, io::Scene& scene, std::size_t heightMap) {
    if (const auto* mesh = std::get_if<MeshIndex>(&object)) {
        removeTerrain(scene, {TerrainKind::Mesh, static_cast<std::size_t>(*mesh)});
        return;
    }
    Terrain& terrain = scene.terrains.at(heightMap);
    if (const auto* point = std::get_if<RoadPointId>(&object)) {
        Road road = terrain.road(point->road).value();
        road.points.erase(road.points.begin() + static_cast<std::ptrdiff_t>(point->point));
        orThrow(road.points.size() < 2 ? terrain.removeRoad(point->road)
                                       : terrain.setRoad(point->road, road));
        return;
    }
    orThrow(terrain.removeModifier(std::get<ModifierId>(object)));
}

DVec3 toLocal(const Terrain& terrain, const DVec3& world) {
    return (terrain.toGrid(world) - gridCenterOf(terrain)) * gridStepOf(terrain);
}

DVec3 fromLocal(const Terrain& terrain, const DVec3& local) {
    return terrain.toWorld(local / gridStepOf(terrain) + gridCenterOf(terrain));
}

} // namespace talus::examples
