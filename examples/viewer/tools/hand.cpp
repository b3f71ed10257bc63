#include "viewer/tools/hand.h"

#include "program/scenery.h"

#include <glm/geometric.hpp>

#include <utility>

namespace talus::examples {
namespace {

ToolKind kindInUse(const Workbench& bench, const Pointing& pointing) {
    const ToolKind kind = bench.settings.kind;
    return pointing.inverted ? infoOf(kind).inverse : kind;
}

std::optional<Marker> markerUnder(const Workbench& bench, const Pointing& pointing) {
    std::optional<Marker> nearest;
    double reach = std::max(10.0, pointing.lens.area.size.y / 60.0);
    for (const Marker& marker : markersOf(bench.document.scene(), bench.chosen.heightMap)) {
        const std::optional<DVec2> pixel = pointing.lens.pixelOf(marker.position);
        if (pixel && glm::distance(*pixel, pointing.position) < reach) {
            reach = glm::distance(*pixel, pointing.position);
            nearest = marker;
        }
    }
    return nearest;
}

/// A mesh can be gripped anywhere. A height map is chosen.
std::unique_ptr<Gesture> startMoving(const Workbench& bench, const Ray& ray) {
    bench.chosen.object.reset();
    const Hit hit = raycast(terrainsOf(bench.document.scene(), Loading::Wait), ray);
    const TerrainIndex met = hit.face.terrain;
    if (hit && met.kind == TerrainKind::Mesh) {
        return startDragging(bench, {MeshIndex{met.index}, hit.position}, ray);
    }
    bench.chosen.heightMap = hit ? met.index : bench.chosen.heightMap;
    return nullptr;
}

std::unique_ptr<Gesture> startGesture(const Workbench& bench, const Pointing& pointing) {
    const ToolKind kind = kindInUse(bench, pointing);
    const Ray ray = pointing.lens.rayAt(pointing.position);
    if (usesBrush(kind)) {
        return startBrushing(bench, kind, ray);
    }
    if (infoOf(kind).group == ToolGroup::Objects) {
        if (const std::optional<Marker> marker = markerUnder(bench, pointing)) {
            return startDragging(bench, *marker, ray);
        }
    }
    return kind == ToolKind::Move ? startMoving(bench, ray) : startPlacing(bench, kind, ray);
}

std::vector<DVec3> ringAround(const Terrain& terrain, const DVec3& center, double radius) {
    std::vector<DVec3> ring(96);
    outlineOfDab(terrain, radius, center, ring);
    return ring;
}

void joinRoadPoints(Guides& guides) {
    for (std::size_t i = 1; i < guides.markers.size(); ++i) {
        const auto* point = std::get_if<RoadPointId>(&guides.markers[i].object);
        if (point != nullptr && point->point > 0) {
            guides.lines.push_back({guides.markers[i - 1].position, guides.markers[i].position});
        }
    }
}

} // namespace

void Hand::update(const Workbench& bench, const Pointing& pointing) {
    const bool pressed = !std::exchange(wasDown_, pointing.down) && pointing.down;
    if (pressed && pointing.isFree && bench.settings.kind != ToolKind::Look) {
        gesture_ = startGesture(bench, pointing);
    } else if (gesture_) {
        follow(pointing);
    }
}

void Hand::follow(const Pointing& pointing) {
    std::unique_ptr<Gesture> gesture = std::move(gesture_);
    for (const DVec2& pixel : pointing.path) {
        gesture->moveTo(pointing.lens.rayAt(pixel));
    }
    if (!pointing.down) {
        gesture->release();
        return;
    }
    if (pointing.path.empty()) {
        gesture->rest(pointing.seconds);
    }
    gesture_ = std::move(gesture);
}

Guides Hand::guides(const Workbench& bench, const Pointing& pointing) const {
    const io::Scene& scene = bench.document.scene();
    const ToolKind kind = kindInUse(bench, pointing);
    Guides guides;
    if (infoOf(kind).group == ToolGroup::Objects) {
        guides.markers = markersOf(scene, bench.chosen.heightMap);
        joinRoadPoints(guides);
    }
    const Terrain* terrain = bench.chosen.terrainIn(scene);
    if (terrain == nullptr || kind == ToolKind::Look || !(pointing.isFree || isWorking())) {
        return guides;
    }
    const std::optional<DVec3> point =
        aimAt(*terrain, terrain->heightMap(), pointing.lens.rayAt(pointing.position));
    if (!point) {
        return guides;
    }
    const Brush& brush = bench.settings.brush;
    if (usesBrush(kind) || (kind == ToolKind::AddModifier && bench.settings.relief.empty())) {
        guides.rim = ringAround(*terrain, *point, brush.radius);
    }
    if (usesBrush(kind) && infoOf(kind).group != ToolGroup::Holes) {
        guides.core = ringAround(*terrain, *point, brush.radius * (1 - brush.falloff));
    }
    const std::optional<DVec3> anchor = gesture_                    ? gesture_->anchor()
                                        : kind == ToolKind::AddRoad ? bench.chosen.roadStart
                                                                    : std::nullopt;
    if (anchor) {
        guides.lines.push_back({*anchor, *point});
    }
    return guides;
}

} // namespace talus::examples
