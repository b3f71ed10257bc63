#include "edit/painting.h"
#include "edit/sculpting.h"

namespace talus {
namespace {

/// Whether a tool has left everything alone, so that undo has no step to make of it.
bool isUntouched(const TerrainState& state, const TerrainState& before) {
    bool sameHoles = true;
    state.holes.tree().forEachDifference(before.holes.tree(), [&](IVec2) { sameHoles = false; });
    return sameHoles && &state.base() == &before.base() && state.surface == before.surface &&
           state.colorMap == before.colorMap;
}

} // namespace

Result<> dab(Terrain& terrain, const Brush& brush, const Tool& tool, const DVec3& center) {
    std::shared_ptr<const TerrainState> state = Internals::of(terrain);
    const Result<Footprint> footprint = Footprint::create(*state, brush, center);
    if (!footprint)
        return footprint.error();
    TALUS_TRY(changeState(state, [&](TerrainState& changed) {
        return std::visit([&](const auto& one) { return talus::apply(one, *footprint, changed); },
                          tool);
    }));
    if (!isUntouched(*state, *Internals::of(terrain)))
        terrain = Internals::wrap<Terrain>(std::move(state));
    return {};
}

} // namespace talus
