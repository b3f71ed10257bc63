#include "viewer/document/document.h"

#include "common/picture.h"

#include <talus/history.h>

#include <algorithm>

namespace talus::examples {
namespace {

bool areSame(const io::Scene& a, const io::Scene& b) {
    return a.terrains == b.terrains && a.meshTerrains == b.meshTerrains && a.order == b.order;
}

std::size_t costOfKeeping(const io::Scene& kept, const io::Scene& other) {
    std::size_t bytes = sizeof(io::Scene) + sizeof(Terrain) * kept.order.size();
    for (std::size_t index = 0; index < kept.terrains.size(); ++index) {
        const Terrain& terrain = kept.terrains[index];
        if (std::ranges::find(other.terrains, terrain) != other.terrains.end()) {
            continue;
        }
        const bool isRemoved = other.terrains.size() < kept.terrains.size();
        bytes += isRemoved ? sizeof(float) * pixelCount(terrain.heightMap().samples())
                           : bytesNotShared(terrain, other.terrains[index]);
    }
    return bytes;
}

template <class Items>
void eraseAt(Items& items, std::size_t index) {
    items.erase(items.begin() + static_cast<std::ptrdiff_t>(index));
}

} // namespace

Document::Document(OpenInput opened, std::size_t undoBytes)
    : opened_(std::move(opened)), undoBytes_(undoBytes), recorded_(scene()), saved_(scene()) {}

Document::Document() : Document({orThrow(Streamer::create(Streamer::smallestBudget))}) {}

void Document::change(const std::function<void(io::Scene&)>& edit) {
    io::Scene changed = scene();
    edit(changed);
    if (!areSame(changed, scene())) {
        opened_.scene = std::move(changed);
        ++revision_;
    }
}

void Document::changeTerrain(std::size_t index, const std::function<Result<>(Terrain&)>& edit) {
    if (index >= scene().terrains.size()) {
        throw Failure("that needs a height map, and there is none");
    }
    change([&](io::Scene& changed) { orThrow(edit(changed.terrains[index])); });
}

void Document::endStep() {
    if (areSame(recorded_, scene())) {
        return;
    }
    future_.clear();
    past_.push_back({recorded_, costOfKeeping(recorded_, scene())});
    recorded_ = scene();

    // The last step is kept whatever it costs.
    std::size_t bytes = 0;
    for (const Step& step : past_) {
        bytes += step.bytes;
    }
    while (bytes > undoBytes_ && past_.size() > 1) {
        bytes -= past_.front().bytes;
        past_.pop_front();
    }
}

bool Document::canUndo() const {
    return !past_.empty() || !areSame(recorded_, scene());
}

bool Document::canRedo() const {
    return !future_.empty() && areSame(recorded_, scene());
}

void Document::undo() {
    travel(past_, future_);
}

void Document::redo() {
    travel(future_, past_);
}

void Document::travel(std::deque<Step>& from, std::deque<Step>& to) {
    endStep();
    if (from.empty()) {
        return;
    }
    to.push_back({scene(), costOfKeeping(scene(), from.back().scene)});
    recorded_ = opened_.scene = from.back().scene;
    from.pop_back();
    ++revision_;
}

bool Document::isModified() const {
    return !areSame(saved_, scene());
}

void Document::markSaved(const io::Scene& saved, std::optional<std::uint64_t> worldId) {
    saved_ = saved;
    opened_.worldId = worldId;
}

void addTerrain(io::Scene& scene, const Terrain& terrain) {
    scene.terrains.push_back(terrain);
    scene.order.push_back(TerrainKind::HeightMap);
}

void addTerrain(io::Scene& scene, const MeshTerrain& terrain) {
    scene.meshTerrains.push_back(terrain);
    scene.order.push_back(TerrainKind::Mesh);
}

void removeTerrain(io::Scene& scene, TerrainIndex terrain) {
    if (terrain.kind == TerrainKind::HeightMap) {
        eraseAt(scene.terrains, terrain.index);
    } else {
        eraseAt(scene.meshTerrains, terrain.index);
    }
    std::size_t before = terrain.index;
    scene.order.erase(std::ranges::find_if(
        scene.order, [&](TerrainKind kind) { return kind == terrain.kind && before-- == 0; }));
}

} // namespace talus::examples
