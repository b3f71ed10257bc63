// A terrain's roads.

#include "road/ribbon.h"
#include "terrain/terrain_state.h"

namespace talus {
namespace {

Error unknownRoad() {
    return invalid("the road is not on this terrain: it was removed, or belongs to another");
}

Result<Course> courseOn(const Terrain& terrain, const Road& road) {
    if (road.layer && !terrain.findLayer(*road.layer))
        return invalid("the road's layer is not on this terrain");
    return Course::create(road, terrain.space());
}

void composeAll(TerrainState& state, std::span<const Rect> rects) {
    for (const Rect& samples : rects)
        state.compose(samples);
}

} // namespace

Result<RoadId> Terrain::addRoad(const Road& road) {
    Result<Course> course = courseOn(*this, road);
    TALUS_TRY(course);
    if (data_->roads.full())
        return overLimit("a terrain can be given at most 2^30 roads in all its life");
    RoadId id;
    TALUS_TRY(changeState(data_, [&](TerrainState& state) {
        const auto [added, changed] = state.roads.add(state.base(), *std::move(course));
        id = added;
        composeAll(state, changed);
        return Result<>();
    }));
    return id;
}

Result<> Terrain::setRoad(const RoadId& id, const Road& road) {
    if (data_->roads.find(id) == nullptr)
        return unknownRoad();
    Result<Course> course = courseOn(*this, road);
    TALUS_TRY(course);
    return changeState(data_, [&](TerrainState& state) {
        composeAll(state, state.roads.set(state.base(), id, *std::move(course)));
        return Result<>();
    });
}

Result<> Terrain::removeRoad(const RoadId& id) {
    if (data_->roads.find(id) == nullptr)
        return unknownRoad();
    return changeState(data_, [&](TerrainState& state) {
        composeAll(state, state.roads.remove(state.base(), id));
        return Result<>();
    });
}

std::optional<Road> Terrain::road(const RoadId& id) const {
    const Course* course = data_->roads.find(id);
    return course != nullptr ? std::optional(course->road()) : std::nullopt;
}

std::vector<RoadId> Terrain::roads() const {
    return data_->roads.ids();
}

Result<Ribbon> makeRibbon(const Terrain& terrain, const RoadId& road, const RibbonDesc& desc) {
    const TerrainState& state = *Internals::of(terrain);
    const Course* course = state.roads.find(road);
    if (course == nullptr)
        return unknownRoad();
    const LoadWatch watch;
    return watch.checked(state, ribbonAlong(*course, state.map(), state.placement, desc));
}

} // namespace talus
